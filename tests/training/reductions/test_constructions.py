import json
from fractions import Fraction

import pytest
from hypothesis import given, settings

import relsub_verify as rv
from relsub_verify.errors import InputError, LimitError
from relsub_verify.formats.files import read_corpus
from relsub_verify.training.reductions.constructions import KINDS
from tests.hits import hit, least_hits
from tests.plain_training import ALL_EIGHT, EXAMPLE, TIGHT, brute_least_false, formulas
from tests.running import run


@given(formulas())
def test_questions_about_the_formula_follow_the_truth_table(phi):
    least = brute_least_false(phi)
    assert rv.least_false(phi) == least
    assert bool(rv.satisfiable(phi)) == (least == 0)


@pytest.mark.parametrize("kind", KINDS)
@least_hits(satisfiable=10)
@given(phi=formulas(variables=3, clauses=5))
@settings(max_examples=40)
def test_value_one_means_satisfiable(kind, phi):
    objective = "conditional" if kind == "conditional" else "viterbi"
    verdict = rv.reaches(rv.reduction(phi, kind), 1, objective)
    assert bool(verdict) == (brute_least_false(phi) == 0)
    if verdict:
        hit("satisfiable")
        true = set(verdict.witness["assignment"])
        assert all(true & set(c) or any(-x in c for x in c) for c in phi.clauses)


@given(formulas(variables=3, clauses=5))
@settings(max_examples=30)
def test_the_hmm_optimum_counts_false_clauses(phi):
    assert rv.optimum(rv.reduction(phi, "hmm")) == Fraction(1, 4 ** brute_least_false(phi))


def test_sizes():
    slides = rv.reduction(EXAMPLE)
    assert len(slides.grammar.rules) == 6 * 4 + 8 * 3 + 1
    assert rv.parses(slides.grammar, slides.corpus.entries[0]) == 7**3
    universal = rv.reduction(EXAMPLE, "universal").grammar
    assert len(universal.rules) == 6 * 4 + 72 * 4 + 1
    assert universal.rules == rv.reduction(TIGHT, "universal").grammar.rules


def test_optima():
    assert rv.optimum(rv.reduction(TIGHT, copies=3)) == Fraction(1, 16**3)
    assert rv.optimum(rv.reduction(ALL_EIGHT, "universal")) == Fraction(7**7, 8**8) ** 2
    assert rv.reaches(rv.reduction(ALL_EIGHT), 1, "conditional")
    assert rv.reaches(rv.reduction(ALL_EIGHT, "conditional"), Fraction(1, 2), "conditional")


def test_bad_input():
    with pytest.raises(InputError, match="Choose from viterbi, conditional, hmm, universal"):
        rv.reduction(EXAMPLE, "other")
    with pytest.raises(InputError, match="at least one copy"):
        rv.reduction(EXAMPLE, copies=0)
    with pytest.raises(LimitError, match="universal grammar for 250 variables"):
        rv.reduction(rv.formula([[1, 2, 250]]), "universal")


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("phi", [EXAMPLE, rv.formula([[1], []]), rv.formula([])], ids=repr)
def test_what_reduce_writes_reads_back_as_the_same_problem(kind, phi, tmp_path):
    name = tmp_path / "out"
    assert run("reduce", repr(phi), "--kind", kind, "--copies", 2, "-o", name).exit_code == 0
    grammar, corpus = rv.file(f"{name}.cfg"), read_corpus(f"{name}.txt")
    expected = rv.reduction(phi, kind, copies=2)
    assert len(grammar.rules) == len(expected.grammar.rules)
    assert corpus.entries == expected.corpus.entries
    assert rv.optimum(rv.problem(grammar, corpus)) == rv.optimum(expected)


def test_reduce_prints_and_refuses(tmp_path):
    source = tmp_path / "f.cnf"
    source.write_text("p cnf 2 1\n1 -2 0\n")
    assert run("reduce", source).stdout.endswith("# sentence: 1 0 1 0\n")
    assert json.loads(run("reduce", source, "--json").stdout)["sentence"] == list("1010")
    (tmp_path / "out.txt").write_text("mine")
    assert run("reduce", source, "-o", tmp_path / "out").exit_code == 2
    assert not (tmp_path / "out.cfg").exists()
    assert run("reduce", source, "-o", tmp_path / "out", "--force").exit_code == 0
    assert "not a formula" in run("reduce", "S -> a").stderr
