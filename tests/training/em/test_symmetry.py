"""Runs that end on ties or on interchangeable nonterminals, and smoothing."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import given

import relsub_verify as rv
from tests.plain_training import weighted_problems
from tests.running import record_of, write_theory

CORPUS = rv.words(*("".join(Random(k).choices(["dn", "vdn", "pn"], k=2)) for k in range(12)))
DENSE = rv.problem(rv.dense_grammar(3, CORPUS), CORPUS)


@pytest.mark.parametrize(("train", "state"), [(rv.viterbi_em, "tied"), (rv.em, "symmetric")])
def test_the_seed_breaks_a_symmetry_unless_that_start_is_named(train, state):
    named = train(DENSE, "uniform", iterations=20, explain=True)
    assert [named.witness[key] for key in ("state", "converged", "perturbed")] == [
        state,
        False,
        False,
    ]
    assert named.value.notes == (named.reason,)
    first, again, other = (train(DENSE, iterations=20, seed=s, explain=True) for s in (0, 0, 1))
    assert first.witness["perturbed"] and first.witness["state"] != "symmetric"
    assert first.witness["log_likelihood"] > named.witness["log_likelihood"]
    assert first.value.weights == again.value.weights != other.value.weights


def test_a_perturbed_run_never_ends_below_its_start():
    problem = rv.problem(rv.grammar("S -> A | B; A -> a | b; B -> a | b"), rv.words("a", "b"))
    for iterations in range(4):
        trained = rv.em(problem, iterations=iterations, explain=True).value
        assert rv.likelihood(trained, problem.corpus, "marginal") >= Fraction(1, 4) - 1e-8


def has_no_empty_or_unit_rule(problem):
    plain = all(
        body and (body[1:] or isinstance(body[0], str)) for _, body in problem.grammar.rules
    )
    return plain and rv.likelihood(problem.grammar, problem.corpus) > 0


@given(weighted_problems().filter(has_no_empty_or_unit_rule))
def test_a_default_run_ends_at_a_local_maximum_and_knows_its_ties(problem):
    found = rv.viterbi_em(problem, explain=True)
    trained = rv.problem(found.value, problem.corpus)
    assert rv.local_maximum(trained)
    assert found.witness["converged"] == (not rv.tied(trained))


def test_ties_between_the_same_rules_stop_only_viterbi_em():
    problem = rv.problem(rv.grammar("S -> S S | a"), rv.words("aaa", "aaa", "aa"))
    assert rv.viterbi_em(problem, explain=True).witness["tied"] == 2
    assert rv.em(problem, explain=True).witness["converged"]


@pytest.mark.parametrize("train", [rv.viterbi_em, rv.em])
def test_smoothing_is_added_to_each_count(train):
    problem = rv.problem(rv.grammar("S -> a | b | c"), [["a"], ["a"], ["b"]])
    assert train(problem, smoothing=0.5).weights == (Fraction(5, 9), Fraction(1, 3), Fraction(1, 9))
    with pytest.raises(rv.InputError, match="smoothing"):
        train(problem, smoothing=-1)


def test_a_claim_on_smoothed_weights_is_replayed(tmp_path):
    trained = 'viterbi_em(problem(grammar("S -> a | b"), words("a")), smoothing=1/2)'
    theory = write_theory(tmp_path, f'likelihood({trained}, words("b")) == 1/4')
    (claim,) = record_of(theory)["claims"]
    assert (claim["verdict"], claim["basis"]) == ("proved", "replayed")
