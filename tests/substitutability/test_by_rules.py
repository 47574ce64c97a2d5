"""Counterexamples that only a rule past the bound gives."""

from hypothesis import given
from hypothesis import strategies as st

from relsub_verify import settings
from relsub_verify.algebra.relations import trivial
from relsub_verify.languages.coverage.sentences import RuleSentences
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.substitutability.bounded.search import check_bounded
from relsub_verify.substitutability.by_rules import try_each_rule
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.verdict import Status, Verdict
from tests.plain import grammars
from tests.plain_algebra import relations
from tests.running import replayed

LONG = " ".join("p" * 14)
TWO_PLACES = f"S -> ( S S ) | x | < {LONG} A > | [ {LONG} B ]; A -> l u r | l v r; B -> l u r"


def test_factors_that_part_ways_only_in_long_sentences():
    result = replayed(f'substitutable(grammar("{TWO_PLACES}"), window(1, 1))')
    assert result.verdict == "refuted" and "p" in result.witness["separating"][0]


def test_a_named_engine_keeps_to_the_bound():
    with settings.using(engine="slices"):
        assert substitutable(grammar(TWO_PLACES), trivial()).status is Status.BOUNDED


def test_most_short_counterexamples_are_found_from_the_rules_alone():
    found = []

    @given(grammars(), relations(), st.booleans())
    def compare(drawn, relation, empty):
        with settings.using(bound=0):  # a refutation is checked against the definition when made
            verdict = try_each_rule(
                Verdict(Status.BOUNDED), drawn, RuleSentences(drawn), relation, empty
            )
        if verdict.status is Status.BOUNDED:
            assert "each useful rule was tried" in verdict.reason
        with settings.using(bound=5):
            if check_bounded(drawn, relation, empty).status is Status.REFUTED:
                found.append(verdict.status is Status.REFUTED)

    compare()
    assert len(found) >= 10 and sum(found) >= 0.9 * len(found)
