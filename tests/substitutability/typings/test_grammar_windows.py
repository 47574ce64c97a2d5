from math import inf

import pytest
from hypothesis import given, settings

from relsub_verify.algebra.relations import modulo, window
from relsub_verify.languages.grammars.dependencies import is_self_embedding
from relsub_verify.languages.language import accepts
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.settings import using
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.substitutability.pumping.counterexamples import pumped
from relsub_verify.substitutability.typings.windows import least_windows, some_window
from relsub_verify.substitutability.witness import Counterexample
from tests.evidence import REFUSALS, record, refuses_however_damaged, replay
from tests.hits import hit, least_hits
from tests.plain import grammars
from tests.running import replayed

AN_BN = grammar("S -> a S b | a b")
BLOCKS = grammar("S -> T S | λ; T -> a T b | λ")
PARITY = grammar("S -> U | E; U -> c | a O b; O -> d | a U b; E -> e | a E b")
PREFIX_CODE = grammar("S -> a S S | b")


@pytest.mark.parametrize(
    "language", [BLOCKS, PARITY, PREFIX_CODE, grammar("E -> E + T | T; T -> ( E ) | id")]
)
def test_no_window_works(language):
    verdict, found = some_window(language), least_windows(language)
    assert verdict.status == "refuted" and "family" in verdict.certificate
    assert (found.value, found.bound) == ([], None)
    replay(some_window, record(verdict), language)
    replay(least_windows, record(found), language, value=[])


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("S -> a S b | a b", [(1, 1)]),
        ("S -> a S a | b S b | c", [(0, 0)]),
        ("S -> a S b | c | c c", [(2, 2)]),
    ],
)
def test_least_windows_are_exact(text, steps):
    language = grammar(text)
    found = least_windows(language)
    assert (found.value, found.bound) == (steps, None)
    replay(least_windows, record(found), language, value=steps)
    with using(engine="slices", bound=16):
        for k, l in [(k, l) for k in range(3) for l in range(3)]:
            fails = substitutable(language, window(k, l)).status == "refuted"
            assert fails != any(k >= i and l >= j for i, j in steps)


@least_hits(pumped=5)
@settings(max_examples=25)
@given(grammars(rules=4, width=4).filter(is_self_embedding))
def test_a_pumped_counterexample_is_one_at_every_n(language):
    with using(engine="slices", bound=9):
        witness = substitutable(language, window(1, 1)).witness
    if witness and (family := pumped(language, Counterexample.from_json(witness), inf, inf)):
        hit("pumped")
        found = family.at(family.first_within(5, 7))
        assert found.x[:5] == found.y[:5] and found.x[-7:] == found.y[-7:]
        assert [accepts(language, word) for word in found.words()] == [True] * 3 + [False]
        evidence = ["refuted", found.to_json(), family.to_json(language.alphabet)]
        replay(some_window, evidence, language)


def test_a_family_for_one_end_does_not_rule_out_every_window():
    for witness, certificate in least_windows(AN_BN).certificate["failures"]:
        refuses_however_damaged(some_window, ["refuted", witness, certificate], AN_BN)


def test_a_family_that_does_not_grow_is_refused():
    status, witness, certificate = record(some_window(BLOCKS))
    certificate["family"] = {
        key: [side.replace("n", "0") for side in text] if key[0] == "s" else text.replace("n", "0")
        for key, text in certificate["family"].items()
    }
    with pytest.raises(REFUSALS):
        replay(some_window, [status, witness, certificate], BLOCKS)


@pytest.mark.parametrize("value", [[], [(2, 1)], [(1, 2)], [(0, 1)], [(1, 1), (2, 0)]])
def test_other_lists_of_windows_are_refused(value):
    with pytest.raises(REFUSALS):
        replay(least_windows, record(least_windows(AN_BN)), AN_BN, value=value)


@pytest.mark.parametrize("relation", [window(10, 10), window(0, 40), window(9, 9) & modulo("a", 3)])
def test_a_wide_window_is_refuted_whatever_the_bound(relation):
    verdict = substitutable(PREFIX_CODE, relation)
    assert (verdict.status, verdict.method) == ("refuted", "pumped counterexample")
    assert relation.image(verdict.witness["x"]) == relation.image(verdict.witness["y"])


def test_a_named_engine_keeps_to_its_bound_and_gives_no_advice():
    with using(engine="slices"):
        assert substitutable(PREFIX_CODE, window(10, 10)).status == "bounded"
        verdict = some_window(BLOCKS)
    assert verdict.status == "unknown" and "bound" not in verdict.reason


def test_a_space_in_a_family_is_a_letter_only_in_quotes():
    spaced = "grammar(\"S -> a S S | ' '\")"
    assert replayed(f"some_window({spaced}) or regular({spaced})").verdict == "refuted"


def test_the_grid_leaves_out_the_windows_that_were_not_tried():
    with using(engine="slices", bound=8):
        found = least_windows(grammar("S -> a a a A; A -> a A | B; B -> b B | c B | d B | λ"))
    assert found.value == [(3, 1)] and "wider ones are open" in found.reason
    assert found.figures[0].verdicts[2] == ["refuted"] * 4 + [""]
