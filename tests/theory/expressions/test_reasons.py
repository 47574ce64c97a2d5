"""Reasons name things as the theory does, and say what is so."""

import pytest

from tests.running import record_of, run, write_theory

DEFINE = """
AnBn = { grammar = "S -> a S b | a b" }
Plus = { regex = "a+" }
Talk = { grammar = "S -> the language" }
R = "window(0, 1)"
"""
REASONS = {
    '"ab" in AnBn': "ab is in AnBn.",
    '"a" in regex("a+")': "a is in the language.",
    '"the language" in Talk': "the language is in the language.",
    "subset(AnBn, Plus)": "ab is in AnBn, but not in Plus.",
    "equal(Plus, AnBn | Plus)": "ab is in AnBn | Plus, but not in Plus.",
    'equal(Plus, regex("aa*"))': 'Plus has the same words as regex("aa*").',
    'all(subset(G, G - G) for G in grammars(1, "a", 1))': (
        "λ is in (S → λ), but not in (S → λ) - (S → λ)."
    ),
    'subset(words("a" * 90), Plus)': "Every word of words(…) is in Plus.",
    'equal(regex("a" * 90), regex("a" * 89 + " a"))': (
        "regex(…) on the left has the same words as regex(…) on the right."
    ),
    'related(R, "a", "b")': "a and b are in different classes of R.",
    "2 ** 5 <= 5 ** 2": "The comparison fails, because 32 > 25.",
    "1 > 1": "The comparison fails, because both sides are 1.",
    "1 not in [2, 3]": "The comparison holds, because 1 is not in [2, 3].",
    "states(Plus) == 2": "states(Plus) is 2.",
    'inequality("k * k >= 2 * k", where="k >= 2")': "It holds for all natural k with k ≥ 2.",
    'contains_all(AnBn, "a^n b^n", where="n >= 1")': (
        "Every word of the family a^n b^n with n ≥ 1 is in AnBn."
    ),
    '"a" in Plus and "a" not in AnBn': "Each part holds:\n- a is in Plus.\n- a is not in AnBn.",
    '"" in Plus or "b" in AnBn': "Each part is false:\n- λ is not in Plus.\n- b is not in AnBn.",
    'implies("a" in Plus, "a" in AnBn)': (
        "The premise holds, but not the conclusion:\n- a is in Plus.\n- a is not in AnBn."
    ),
    "not substitutable(AnBn, trivial())": (
        "substitutable(AnBn, trivial()) is false. "
        "The related factors x = a and y = aab share one context but not another."
    ),
    'all("a" in L for L in [Plus])': "a is in Plus.",
    "all(k >= 0 for k in upto(1))": (
        "It holds in both instances. Only part of an infinite class was tried, so this is no proof."
    ),
}


def test_reasons(tmp_path):
    record = record_of(write_theory(tmp_path, *REASONS, define=DEFINE), "--jobs", 1)
    assert {claim["check"]: claim["reason"] for claim in record["claims"]} == REASONS


@pytest.mark.parametrize(("negation", "is_shown"), [("not ", False), ("", True)])
def test_only_a_false_all_shows_a_counterexample(negation, is_shown):
    luk = 'grammar("S -> a S S | b")'
    claim = f"all({negation}substitutable({luk}, window(k, 0)) for k in range(2))"
    printed = run("ask", claim).output
    assert ("Instance" in printed, "separating" in printed) == (is_shown, is_shown)
