"""The three training methods, their starts, and `relsub train`."""

import json
import math
import os
import subprocess
import sys
from fractions import Fraction
from itertools import pairwise

import pytest
from click.testing import CliRunner
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import relsub_verify as rv
from relsub_verify.cli.main import relsub
from relsub_verify.errors import InputError
from relsub_verify.formats.files import file
from relsub_verify.languages.language import accepts
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.sample import Sample, words
from relsub_verify.training.em.methods import conditional_viterbi_em, em, viterbi_em
from relsub_verify.training.em.rounding import as_fractions
from relsub_verify.training.em.stationary import fixed_point
from relsub_verify.training.likelihood.exact import likelihood
from relsub_verify.training.likelihood.floating import log_likelihoods, viterbi_parses
from relsub_verify.training.optimum.search import optimum
from relsub_verify.training.problem import Problem
from tests.plain import all_words, grammars
from tests.running import run_process

METHODS = {"viterbi": viterbi_em, "marginal": em, "conditional": conditional_viterbi_em}
STUCK_RULES = "S -> a | a a | a S"
STUCK = Problem(grammar(STUCK_RULES), words("a", "aaa"))

starts = st.sampled_from(["uniform", "parse", "random"])


@st.composite
def problems(draw):
    g = draw(grammars(rules=8))
    language = [word for word in all_words("ab", 4) if accepts(g, word)]
    assume(language)
    entries = draw(st.lists(st.sampled_from(language), min_size=1, max_size=4))
    return Problem(g, Sample(tuple(entries)))


@pytest.mark.parametrize("objective", METHODS)
@settings(max_examples=40)
@given(problem=problems(), start=starts)
def test_no_step_lowers_its_objective(objective, problem, start):
    found = METHODS[objective](problem, start, iterations=8)
    (curve,) = found.figures[0].curves.values()
    assert all(before <= after + 1e-6 for before, after in pairwise(curve))
    trained = found.value
    assert all(sum(trained.weights[k] for k in own) == 1 for own in trained.rules_of if own)
    reached = sum(log_likelihoods(trained, problem.corpus, objective))
    assert reached == pytest.approx(curve[-1], abs=1e-4)


@given(problem=problems(), start=starts)
def test_viterbi_em_ends_at_an_exact_fixed_point_below_the_optimum(problem, start):
    found = viterbi_em(problem, start)
    value = likelihood(found.value, problem.corpus).value
    assert math.log(value) == pytest.approx(found.witness["log_likelihood"], abs=1e-6)
    assert value <= optimum(problem).value
    assert fixed_point(Problem(found.value, problem.corpus))


def test_the_figure_has_each_start_and_the_optimum():
    found = viterbi_em(STUCK, restarts=4, seed=0)
    (figure,) = found.figures
    assert list(figure.curves) == ["uniform", "random 1", "random 2", "random 3", "random 4"]
    assert figure.curves["uniform"] == pytest.approx([math.log(1 / 27)] * 2)
    assert figure.optimum == pytest.approx(math.log(1 / 16))
    assert found.value.weights == (Fraction(1, 2), 0, Fraction(1, 2))


def test_the_seed_decides_the_draws():
    def curves(seed):
        return em(STUCK, "random", iterations=1, seed=seed, restarts=1).figures[0].curves

    assert curves(1) == curves(1) != curves(2)
    assert curves(1)["random 1"] != curves(1)["random 2"]


def test_training_starts_from_the_grammars_weights():
    weighted = Problem(grammar("S -> a [0.5] | a a [0.01] | a S [0.49]"), STUCK.corpus)
    assert likelihood(viterbi_em(weighted).value, STUCK.corpus).value == Fraction(1, 16)
    assert likelihood(viterbi_em(weighted, "uniform").value, STUCK.corpus).value == Fraction(1, 27)
    for train in METHODS.values():
        assert train(weighted, iterations=0).value.weights == weighted.grammar.weights


def test_the_iteration_limit_is_reported():
    stopped = em(STUCK, iterations=3)
    assert "stopped at the limit of 3 iterations" in stopped.reason
    assert (stopped.witness["converged"], stopped.witness["iterations"]) == (False, 3)
    assert stopped.value.notes == (stopped.reason,)
    assert viterbi_em(STUCK).witness["converged"]


def test_only_a_bare_grammar_comes_with_a_warning(recwarn):
    assert "limit of 100 iterations" in rv.em(STUCK, explain=True).reason
    assert "limit of 100 iterations" in em(STUCK).value.notes[0]  # as a claim calls it
    assert not recwarn
    with pytest.warns(RuntimeWarning, match="limit of 100 iterations") as caught:
        rv.em(STUCK)
    assert caught[0].filename == __file__


def test_conditional_training_keeps_a_needed_rule_above_zero():
    g = grammar("S -> b a; A -> a; B -> b; S -> A a; B -> S S | A S | a a; S -> S A | B B")
    corpus = words("babaaa", "baabab", "abbba", "aabab")
    trained = conditional_viterbi_em(Problem(g, corpus), "random", seed=347).value
    assert likelihood(trained, corpus).value > 0


def test_em_finds_simple_fractions_exactly():
    trained = em(Problem(grammar("S -> a S | b S | λ"), words("aab", "", "aa"))).value
    assert trained.weights == (Fraction(1, 2), Fraction(1, 8), Fraction(3, 8))


def test_conditional_training_removes_the_rivals():
    problem = Problem(grammar("S -> a S | S a | a"), words("aaa", "aa"))
    trained = conditional_viterbi_em(problem).value
    assert likelihood(trained, problem.corpus, "conditional").value == 1


@given(st.lists(st.floats(1e-40, 1), min_size=3, max_size=3))
def test_rounded_weights_sum_to_one_and_stay_close(amounts):
    weights = [amount / sum(amounts) for amount in amounts]
    exact = as_fractions(STUCK.grammar, weights)
    assert sum(exact) == 1
    assert list(map(float, exact)) == pytest.approx(weights, rel=1e-7, abs=1e-29)


@pytest.mark.parametrize("train", METHODS.values())
@pytest.mark.parametrize("start", [None, "parse", "random"])
def test_every_sentence_without_a_parse_is_named(train, start):
    corpus = Sample((("a",), ("a", "x"), ()), path="corpus.txt", lines=(1, 4, 9))
    with pytest.raises(InputError, match=r"line 4 of corpus.txt.*'x'.*\n.*line 9.*has no parse"):
        train(Problem(STUCK.grammar, corpus), start)


@pytest.mark.parametrize(
    ("rules", "arguments", "message"),
    [
        ("S -> a [1] | a S [0]", {}, "Sentence 2 .* rule of weight 0"),
        ("S -> a [0.5] | a S [0.2]", {}, "sum to 7/10"),
        (STUCK_RULES, {"start": "unifrom"}, "Did you mean 'uniform'"),
        (STUCK_RULES, {"iterations": -1}, "natural number"),
        (STUCK_RULES, {"restarts": 10**9}, "past the limit"),
        (STUCK_RULES, {"seed": -1}, "natural number"),
    ],
)
def test_bad_input(rules, arguments, message):
    with pytest.raises(InputError, match=message):
        viterbi_em(Problem(grammar(rules), STUCK.corpus), **arguments)


def test_floating_results_keep_the_order_and_mark_missing_parses():
    corpus = words("aaa", "b", "a", "aaa")
    assert [p and p.tree for p in viterbi_parses(STUCK.grammar, corpus)] == [
        "(S a (S a a))",
        None,
        "(S a)",
        "(S a (S a a))",
    ]
    logs = log_likelihoods(STUCK.grammar, corpus, "conditional")
    assert list(map(math.exp, logs)) == pytest.approx([3 / 4, 0, 1, 3 / 4])


def test_a_small_job_does_not_load_numba():
    script = (
        "import sys, relsub_verify as rv;"
        "rv.em(rv.problem(rv.grammar('S -> S S | a S | a | λ'), rv.words('aaaa', 'aa')));"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.fixture
def train(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(corpus, *options):
        (tmp_path / "corpus.txt").write_text(corpus)
        return CliRunner().invoke(relsub, ["train", STUCK_RULES, "corpus.txt", *options])

    return run


def test_the_command_compares_starts_and_writes_the_best(train):
    result = train("a\naaa\n", "--restarts", "3", "-o", "best.cfg")
    assert result.exit_code == 0
    assert "Exact optimum: 1/16" in result.stdout
    assert ["uniform", "-3.2958", "0.5232", "1", "converged"] in map(
        str.split, result.stdout.splitlines()
    )
    assert likelihood(file("best.cfg"), STUCK.corpus).value == Fraction(1, 16)
    again = train("a\n", "-o", "best.cfg")
    assert again.exit_code == 2 and "already exists" in again.stderr


def test_the_command_reports_the_iteration_limit(train):
    result = train("a\naaa\n", "--method", "em", "--start", "uniform", "--iterations", "2")
    assert "stopped at limit" in result.stdout and "--iterations" in result.stdout


def test_the_command_leaves_a_sentence_out_only_when_asked(train):
    corpus = "a\n\nab\naaa\nab\n"
    refused = train(corpus)
    assert refused.exit_code == 2 and "line 3 of corpus.txt" in refused.stderr
    result = train(corpus, "--skip-unparsed", "--json", "--exact")
    report = json.loads(result.stdout)
    assert [entry["line"] for entry in report["left_out"]] == [3, 5]
    assert (report["sentences"], report["optimum"]["value"]) == (2, "1/16")
    assert "line 3 of corpus.txt" in result.stderr


def test_nltk_grammars_and_lists_are_taken_as_by_any_other_function():
    import nltk

    pcfg = nltk.PCFG.fromstring("S -> 'we' V [1.0]\nV -> 'run' [0.75] | 'go' [0.25]")
    for corpus in [["we", "go"], ["go"]], ["we go", "go"]:
        assert [p and p.tree for p in rv.viterbi_parses(pcfg, corpus)] == ["(S we (V go))", None]
        assert rv.log_likelihoods(pcfg, corpus) == [pytest.approx(math.log(1 / 4)), -math.inf]
    with pytest.raises(InputError, match="needs grammar to be a grammar"):
        rv.log_likelihoods([1], ["we go"])
    with pytest.raises(InputError, match="needs corpus to be a corpus"):
        rv.viterbi_parses(pcfg, [1])


def test_training_runs_where_numba_can_write_no_cache(tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("a" * 100)
    # The only place that numba may try is a folder below a file.
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(corpus / "cache"),
    }
    options = "--method", "em", "--start", "uniform"
    result = run_process("train", "S -> S S | a", corpus, *options, env=os.environ | nowhere)
    assert (result.returncode, result.stderr) == (0, "")
