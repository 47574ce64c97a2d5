import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify import grammar, regex
from relsub_verify.arithmetic.inequalities.decide import inequality
from relsub_verify.arithmetic.word_families.decide import contains_all, contains_none
from relsub_verify.languages.sample import words
from relsub_verify.replay.certificates.linear_sets import cover, is_within
from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, Rejected
from relsub_verify.substitutability.typings.no_typing import no_typing
from tests.evidence import REFUSALS, damaged, record, refuses_however_damaged, replay
from tests.plain import grammars
from tests.plain_arithmetic import conditions, patterns

ANBN = grammar("S -> a S b | λ")
PREFIX_CODE = grammar("S -> a S S | b")
STAMPS = grammar("S -> a a a S | a a a a a S | λ")
ARGUMENT = ("b^i a^i", ("a^j", "b^(j+1)"), ("a^i", "b^(i+1)"))


@pytest.mark.parametrize(
    ("check", "arguments"),
    [
        (no_typing, (PREFIX_CODE,)),
        (no_typing, (PREFIX_CODE, *ARGUMENT)),
        (no_typing, (grammar("S -> a S b | a S | λ"),)),
        (no_typing, (grammar("E -> E + E | ( E ) | id"),)),
        (no_typing, (regex("a*b"),)),
        (contains_all, (STAMPS, "a^n", "n >= 2^3")),
        (contains_none, (STAMPS, "a^n", "n == 7 or n == 4")),
        (contains_all, (regex("(ab)* (c | dd)*"), "(ab)^{n} d^(2*m)c^n")),
        (contains_none, (regex("b (aa)*"), "b a^n", "n % 2 = 1")),
        (contains_none, (words("ab", "aab"), "a^n b", "n > 2")),
        (contains_all, (ANBN - regex("a{30}b{30}"), "a^nb^n")),
        (contains_all, (PREFIX_CODE - regex("a{9}b{4}a{4}b{10}"), "a^n b^n a^k b^(k+1)", "n > 0")),
        (inequality, ("(1 + 1/k)^k ≤ 2.7", "k >= 1")),
        (inequality, ("0^0 + 7 // 2 == 4",)),
    ],
)
def test_evidence_replays(check, arguments):
    assert replay(check, record(check(*arguments)), *arguments) is None


@settings(max_examples=150)
@given(grammars(), patterns, conditions, st.sampled_from([contains_all, contains_none]))
def test_every_verdict_on_a_family_replays(language, pattern, where, check):
    evidence = record(check(language, pattern, where))
    assert replay(check, evidence, language, pattern, where) is None


def test_what_rests_on_z3_is_not_replayed():
    with pytest.raises(NotReplayed):
        replay(inequality, record(inequality("3^n >= n^3")), "3^n >= n^3")


# A true claim, and a false one that its evidence must not establish.
NEIGHBOURS = [
    (contains_all, (ANBN, "a^n b^n"), (ANBN, "a^n b^(2*n)")),
    (contains_all, (ANBN, "a^i b^j", "i == j"), (ANBN, "a^i b^j", "i <= j")),
    (contains_all, (STAMPS, "a^n", "n >= 8"), (STAMPS, "a^n", "n >= 7")),
    (contains_all, (ANBN, "a^n b^n"), (grammar("S -> a T b | λ; T -> λ"), "a^n b^n")),
    (contains_none, (ANBN, "a^i b^j", "i < j"), (ANBN, "a^i b^j", "i <= j")),
    (contains_none, (STAMPS, "a^n", "n == 7"), (STAMPS, "a^n", "n == 7 or n == 23")),
    (contains_none, (ANBN, "a^i b^j", "i < j"), (ANBN | words("aaabbbb"), "a^i b^j", "i < j")),
    (
        contains_none,
        (ANBN, "a^i b^j", "i > j"),
        (grammar("S -> a S b | a S | λ"), "a^i b^j", "i > j"),
    ),
    (contains_all, (ANBN, "a^i b^j", "i >= 2"), (ANBN, "a^i b^j", "i == j")),
    (no_typing, (PREFIX_CODE,), (grammar("S -> a S b | b"),)),
    (no_typing, (PREFIX_CODE, *ARGUMENT), (PREFIX_CODE, "a^i b^i", *ARGUMENT[1:])),
    (inequality, ("2^n >= n^2",), ("2^n >= n^2", "n >= 4")),
    (inequality, ("2^n >= n^2",), ("2^n >= n",)),
    (inequality, ("2^n > n",), ("2^n > n + 1",)),
]


@pytest.mark.parametrize(("check", "true", "false"), NEIGHBOURS)
def test_evidence_for_another_claim_is_refused_however_it_is_changed(check, true, false):
    refuses_however_damaged(check, record(check(*true)), *false)


def test_damaged_evidence_is_refused():
    """A few changes leave a valid proof: a looser invariant, or another true condition."""
    good, chance = record(no_typing(PREFIX_CODE)), random.Random(0)
    accepted = 0
    for _ in range(150):
        with suppress(*REFUSALS):
            replay(no_typing, damaged(good, chance), PREFIX_CODE)
            accepted += 1
    assert accepted < 15


@pytest.mark.parametrize(
    "split",
    [["peel", 1], ["compare", 0, 2], ["compare", 2, 1], ["residue", 0, 3], ["trade", [2, 1, -1]]],
)
def test_each_split_covers_its_set(split):
    whole, meter = ((1, 0), ((1, 0), (0, 2), (2, 2))), Meter(10**7)
    count = 3 if split[0] in ("residue", "trade") else 2
    parts = list(cover([whole], [split, *[[]] * count], meter))
    for x in range(9):
        for y in range(9):
            inside = x >= 1 and y % 2 == 0
            assert any(is_within(((x, y), ()), part, meter) for part in parts) == inside


@pytest.mark.parametrize(
    "splits",
    [
        [],
        [["peel", 0], []],
        [["peel", -1], [], []],
        [["compare", 0, 0], [], []],
        [["residue", 0, 0]],
        [["trade", [0, 0]]],
        [["trade", [1, -1]], []],
    ],
)
def test_splits_that_leave_values_out_are_refused(splits):
    with pytest.raises(Rejected):
        list(cover([((0, 0), ((1, 0), (0, 1)))], splits, Meter(1000)))
