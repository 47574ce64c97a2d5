import subprocess
import sys
from fractions import Fraction
from itertools import combinations, permutations, product

import pytest

import relsub_verify as rv
from relsub_verify.theory.expressions.argument_types import describe
from relsub_verify.theory.expressions.calling import entry
from relsub_verify.theory.vocabulary import MODULE_OF
from tests.running import write_theory

EQUAL = "S -> a S b | b S a | S S | λ"


@pytest.mark.parametrize("name", MODULE_OF)
def test_each_name_is_exported_documented_and_annotated(name):
    assert getattr(rv, name).__doc__
    _, signature, annotations = entry(name)
    assert all(describe(annotations[parameter]) for parameter in signature.parameters)


def test_only_a_settled_verdict_has_a_truth_value():
    assert rv.substitutable(rv.regex("a+"), rv.trivial())
    assert not rv.substitutable(rv.regex("a+"), rv.trivial(), empty=True)
    bounded = rv.substitutable(rv.grammar(EQUAL), rv.trivial(), bound=8, engine="slices")
    assert (bounded.status, bounded.bound, (~bounded).status) == ("bounded", 8, "unknown")
    with pytest.raises(rv.Undecided, match="neither true nor false"):
        bool(bounded)


def test_verdicts_compare_by_what_they_say():
    true, false = rv.finite(rv.words("a")), rv.equal(rv.words("a"), rv.words("b"))
    assert rv.equal(rv.words("a"), rv.regex("a")) == true != false
    assert (false == "refuted", false != "refuted") == (True, False)
    assert (rv.all(k == k for k in rv.upto(1)) == true).status == "bounded"


def test_settings_apply_inside_a_block():
    with rv.using(bound=6, engine="enumerate"):
        assert rv.substitutable(rv.regex("a+"), rv.trivial()).bound == 6


def test_quantifiers_know_an_infinite_class():
    assert rv.all(k < 9 for k in rv.range(4)).status == "proved"
    assert rv.all(k < 9 for k in rv.upto(4)).status == "bounded"
    assert rv.any(k > 9 for k in rv.upto(4)).status == "unknown"
    assert rv.all(rv.any(j > k for j in rv.upto(5)) for k in range(3)).status == "proved"
    assert "all" not in rv.__all__
    with pytest.raises(rv.InputError, match="without square brackets"):
        rv.all([k < 9 for k in rv.upto(4)])


@rv.using(engine="slices")
def test_a_value_found_up_to_a_bound_caps_what_uses_it():
    language = rv.grammar(EQUAL)
    assert (rv.least_windows(language) == [(0, 0)]).status == "bounded"
    assert (rv.size(rv.least_typing(language)) == 1).status == "bounded"
    assert (rv.size(rv.least_typing(language)) == 2).status == "unknown"
    with pytest.raises(rv.Undecided):
        bool(rv.least_windows(language))
    assert rv.aperiodic(rv.least_typing(language)).status == "bounded"
    forced = f'grammar("{EQUAL}"), engine="slices"'
    assert rv.ask(f"size(least_typing({forced})) == 1").verdict == "bounded"
    assert rv.ask(f"not least_windows({forced}) == [(1, 1)]").verdict == "bounded"


def test_values_are_plain_and_exact():
    pair = rv.problem(rv.grammar("S -> A A; A -> a | b"), rv.words("ab"))
    assert rv.optimum(pair) == Fraction(1, 4)
    assert rv.optimum(pair, explain=True).witness
    assert rv.reaches(pair, 0.25)
    with pytest.raises(rv.InputError, match="not exact"):
        rv.reaches(pair, 1 / 27)


def test_mistakes_are_named():
    with pytest.raises(rv.InputError, match="needs relation to be a relation"):
        rv.substitutable(rv.regex("a"), "window")
    with pytest.raises(AttributeError, match="Did you mean 'substitutable'"):
        _ = rv.substituable


def test_a_file_may_be_named_by_a_path_object(tmp_path):
    (tmp_path / "g.cfg").write_text("S -> 'a' S | 'b'")
    assert "aab" in rv.file(tmp_path / "g.cfg")


def test_identifies_refuses_words_too_long_to_learn_from_before_it_builds_them():
    doubling = "; ".join(f"N{n} -> N{n + 1} N{n + 1}" for n in range(40)) + "; N40 -> a"
    with pytest.raises(rv.LimitError, match="occurrences of factors"):
        rv.identifies(rv.grammar(doubling), rv.trivial())


G = rv.grammar("S -> a S b | λ")


def test_a_result_is_true_only_if_its_statement_is(tmp_path):
    assert (bool(rv.ask("1 == 1")), bool(rv.ask("1 == 2"))) == (True, False)
    assert rv.check(write_theory(tmp_path, "1 == 1", {"check": "1 == 2", "expect": "refuted"}))
    assert not rv.check(write_theory(tmp_path, "1 == 1", "1 == 2"))
    with pytest.raises(rv.Undecided):
        bool(rv.check(write_theory(tmp_path, "any(k > 5 for k in upto(1))")))
    with pytest.raises(rv.Undecided):
        bool(rv.ask("all(k < 5 for k in upto(1))"))


def test_every_statement_is_a_verdict():
    assert (~rv.has_empty_rule(G)).status == "refuted"
    assert [name for name in MODULE_OF if entry(name).annotations["return"] is bool] == []


@pytest.mark.parametrize(
    "slip",
    [
        lambda: rv.all(~(w in G) for w in ["ab"]),
        lambda: rv.any(G for _ in range(1)),
        lambda: rv.all(rv.ask("1 == 2") for _ in range(1)),
        lambda: rv.has_empty_rule(G) & ~("ab" in G),
        lambda: ~("ab" in G) | rv.finite(G),
        lambda: rv.finite(G) != ~("ab" in G),
        lambda: rv.finite(G) != "refutd",
        lambda: rv.implies(True, ~("ab" in G)),
        lambda: bool(rv.ask("1 - 1")),
        lambda: rv.ask("1 + 1") != 2,
        lambda: rv.regex("a*") != rv.regex("a*a*"),
        lambda: rv.regex("a") == rv.words("a"),
        lambda: rv.words("a") != {"a"},
        lambda: rv.trivial() != rv.length(1),
        lambda: 9 not in rv.upto(3),
    ],
)
def test_what_python_would_get_wrong_raises(slip):
    with pytest.raises(rv.InputError):
        slip()


def test_a_language_is_true_if_it_has_a_word():
    assert [bool(G & rv.regex(text)) for text in ("ab", "ba")] == [True, False]


@pytest.mark.parametrize(
    ("source", "status"),
    [
        (lambda: product(rv.upto(3), rv.upto(3)), "bounded"),
        (lambda: enumerate(product(range(2), rv.upto(3))), "bounded"),
        (lambda: (pair for pair in combinations(rv.automata(1, "a"), 2)), "bounded"),
        (lambda: zip(range(2), permutations(rv.formulas(3), 1), strict=False), "bounded"),
        (lambda: product(range(3), range(3)), "proved"),
        (lambda: list(rv.upto(3)), "proved"),
    ],
)
def test_a_family_is_known_through_itertools(source, status):
    assert rv.all(True for _ in source()).status == status
    inner = source()
    assert rv.all(True for _ in [1] for _ in inner).status == status
    assert rv.any(False for _ in source()).status == (
        "refuted" if status == "proved" else "unknown"
    )


def test_a_family_s_numbers_serve_as_any_others():
    for k in rv.upto(1):
        assert rv.all(k < 2 + j for j in (k, 1)).status == "proved"
        with rv.using(bound=k):
            assert rv.states(rv.regex("a"), bound=k) == 3


def test_a_timeout_stops_even_the_solver_and_changes_no_answer(tmp_path, monkeypatch):
    stopped = rv.inequality("(n-1)**(70-n) != n", timeout=1)
    assert (stopped.status, "timeout" in stopped.reason) == ("unknown", True)
    with rv.using(timeout=100):
        assert (
            rv.all(rv.substitutable(L, rv.syntactic(L)) for L in rv.automata(1, "a")) == "bounded"
        )
        (tmp_path / "g.cfg").write_text("S -> 'a'")
        monkeypatch.chdir(tmp_path)
        assert "a" in rv.file("g.cfg")
        with pytest.raises(rv.InputError):
            rv.regex("(")


def test_the_process_keeps_its_limit_on_digits_and_long_numbers_still_work():
    script = """
import sys
before = sys.get_int_max_str_digits()
from relsub_verify import *
assert ask("10**5000").value == "1" + "0" * 5000
assert likelihood(grammar("S -> a | b"), words(*"a" * 20_000)) * 2**20_000 == 1
assert not inequality("10**5000 < 10**4999")
assert sys.get_int_max_str_digits() == before
"""
    subprocess.run([sys.executable, "-c", script], check=True)
