from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given

import relsub_verify as rv
from relsub_verify.replay.kernel.outcome import NotReplayed, Rejected
from tests.plain_training import weighted_problems
from tests.replay.checking import confirm

STUCK = rv.problem(rv.grammar("S -> a | a a | a S"), rv.words("a", "aaa"))
TIE = rv.problem(rv.grammar("S -> A A; A -> B | C; B -> a; C -> a"), rv.words("aa"))


@given(weighted_problems())
def test_questions_about_best_trees_are_confirmed_one_way_only(problem):
    grammar, corpus = rv.grammar_of(problem), rv.corpus_of(problem)
    confirm(
        "smallest_tree", rv.smallest_tree(grammar, corpus.entries[0]), grammar, corpus.entries[0]
    )
    assume(rv.likelihood(grammar, corpus) > 0)
    for name in "fixed_point", "local_maximum", "tied":
        confirm(name, verdict := getattr(rv, name)(problem), problem)
        with pytest.raises(Rejected):
            confirm(name, ~verdict, problem)


def test_viterbi_em_is_replayed_only_where_its_end_is_forced():
    confirm("viterbi_em", end := rv.viterbi_em(STUCK), STUCK)
    better = replace(end.plain, weights=(Fraction(1, 2), Fraction(0), Fraction(1, 2)))
    for value, *call in (better, STUCK), (end, STUCK, "random"), (rv.viterbi_em(TIE), TIE):
        with pytest.raises(NotReplayed):
            confirm("viterbi_em", value, *call)
    with pytest.raises(Rejected):
        confirm("viterbi_em", end, TIE)


@pytest.mark.parametrize("value_one", [True, False])
def test_the_assignments_of_a_reduction(value_one):
    read = f"assignments_read(reduction(formula([[1, 2], [-1, 2]])), {value_one})"
    assert rv.ask(f"[1, 2] in {read}").basis == "replayed"


@pytest.mark.parametrize("text", ["S -> a S | a", "S -> a S | b", "S -> a a", "S -> λ"])
def test_hidden_markov(text):
    confirm("hidden_markov", verdict := rv.hidden_markov(rv.grammar(text)), rv.grammar(text))
    with pytest.raises(Rejected):
        confirm("hidden_markov", ~verdict, rv.grammar(text))
