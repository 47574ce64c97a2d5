from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify import grammar, regex
from relsub_verify.arithmetic.semilinear import case_splitting as cases
from relsub_verify.arithmetic.semilinear.constraints import constraint, satisfied
from relsub_verify.arithmetic.terms import holds, read_where
from relsub_verify.arithmetic.word_families import decide as families
from relsub_verify.arithmetic.word_families.decide import contains_all, contains_none
from relsub_verify.arithmetic.word_families.membership import (
    WordFamily,
    decide_family,
    first_derived,
)
from relsub_verify.arithmetic.word_families.needed_sets import decide_by_parsing
from relsub_verify.arithmetic.word_families.patterns import (
    over,
    parameters,
    read_pattern,
    show_pattern,
    word_at,
)
from relsub_verify.effort import Effort, TooHard
from relsub_verify.errors import InputError
from relsub_verify.verdict import Basis
from tests.hits import hit, least_hits
from tests.plain import grammars, words_of
from tests.plain_arithmetic import conditions, patterns

ANBN = grammar("S -> a S b | λ")
DYCK = grammar("S -> a S b S | λ")
EQUAL = grammar("S -> a S b | b S a | S S | λ")
SUMS = grammar("E -> E + T | T; T -> T * F | F; F -> ( E ) | x")
PALINDROMES = grammar("S -> a S a | b S b | a | b | λ") - regex("a{30}b{10}a{30}")
STAMPS = regex("(a{7} | a{11})*")


@pytest.mark.parametrize(
    ("check", "language", "pattern", "where"),
    [
        (contains_all, ANBN, "a^nb^n", ""),
        (contains_all, ANBN, "a^{i+j} b^i b^j", ""),
        (contains_none, ANBN, "a^i b^j", "i != j"),
        (contains_all, DYCK, "a^i (ab)^k b^j a^j b^i", "j <= i"),
        (contains_all, DYCK, "a^j b^i b^(j-i)", "i <= j"),
        (contains_none, DYCK, "a^i b^j a^j b^i", "i < j"),
        (contains_all, EQUAL, "a^i b^(i+j) a^(j+k) b^k", ""),
        (contains_none, EQUAL, "a^i b^j a^k", "(i + j + k) % 2 == 1"),
        (contains_all, SUMS, "'('^n x (+x)^m (')' * x)^n", ""),
        (contains_none, SUMS, "'('^n x ')'^m", "not n == m"),
        (contains_all, STAMPS, "a^n", "n >= 60"),
        (contains_none, STAMPS, "a^n", "n == 59 or 0 < n < 7"),
        (contains_all, DYCK, "λ", ""),
        (contains_all, EQUAL, "a^i b^i b^j a^j a^k b^k b^l a^l", ""),
        (contains_all, regex("(a{31} | a{37})*"), "a^n", "n >= 1080"),
        (contains_none, DYCK, "a z^n b", "n > 0"),
    ],
)
def test_true_families_are_proved_with_a_certificate(check, language, pattern, where):
    verdict = check(language, pattern, where)
    assert verdict.status == "proved"
    assert verdict.certificate is not None


@pytest.mark.parametrize(
    ("check", "language", "pattern", "where", "values"),
    [
        (contains_all, ANBN - regex("a{70}b{70}"), "a^n b^n", "", {"n": 70}),
        (contains_none, ANBN | regex("a{50}b{61}"), "a^i b^j", "i < j", {"i": 50, "j": 61}),
        (contains_all, STAMPS, "a^n", "n >= 53", {"n": 59}),
        (contains_none, ANBN, "a^(97*i) b^(89*j)", "i > 0", {"i": 89, "j": 97}),
        (contains_all, ANBN, "a^n b^m", "n >= 1000000", {"m": 0, "n": 1000000}),
        (contains_all, DYCK, "ba", "", {}),
        (contains_all, PALINDROMES, "a^i b^j a^i", "", {"i": 30, "j": 10}),
    ],
)
def test_false_families_give_their_least_values(check, language, pattern, where, values):
    verdict = check(language, pattern, where)
    assert (verdict.status, verdict.witness["values"]) == ("refuted", values)


@least_hits(refuted=10)
@given(grammars(), patterns, conditions, st.booleans())
def test_families_agree_with_the_listed_words(language, text, where, inside):
    verdict = (contains_all if inside else contains_none)(language, text, where)
    pattern, listed = over(read_pattern(text, "ab"), "ij"), words_of(language, 8)
    failing = [
        point
        for point in product(range(6), repeat=2)
        if holds(read_where(where), dict(zip("ij", point, strict=True)), Effort(1000))
        and len(word := word_at(pattern, point)) <= 8
        and (word in listed) != inside
    ]
    assert verdict.status in (["refuted"] if failing else ["proved", "refuted"])
    if failing:
        hit("refuted")
        assert sum(verdict.witness["values"].values()) <= min(map(sum, failing))


@settings(max_examples=30)
@given(conditions, conditions)
def test_splitting_and_z3_find_the_same_least_solution(first, second):
    where = read_where(f"({first or '0 == 0'}) and not ({second or 'i < 9'})")
    formula = constraint(where, "ij")
    ours, theirs = cases.solve([formula], 2).solution, cases._by_solver(formula, 2)
    assert (ours and sum(ours)) == (theirs and sum(theirs))
    for point in product(range(5), repeat=2):
        values = dict(zip("ij", point, strict=True))
        assert satisfied(formula, point) == holds(where, values, Effort(1000))


@settings(max_examples=30)
@given(grammars(), patterns, conditions)
def test_rule_counts_agree_with_the_parikh_image(language, text, where):
    family = WordFamily(
        over(read_pattern(text, "ab"), "ij"), constraint(read_where(where), "ij"), 2
    )
    ours = decide_family(language, family, False, Effort(10**7)).failure
    theirs = first_derived(language, family, Effort(10**7))
    assert (ours and sum(ours)) == (theirs and sum(theirs))


@given(grammars(), patterns, conditions)
def test_parsing_for_sets_agrees_with_the_parikh_image(language, text, where):
    family = WordFamily(
        over(read_pattern(text, "ab"), "ij"), constraint(read_where(where), "ij"), 2
    )
    whole = decide_family(language, family, True, Effort(10**7)).failure
    guided = decide_by_parsing(language, family, Effort(10**7)).failure
    assert (whole and sum(whole)) == (guided and sum(guided))


def give_up(*arguments):
    raise TooHard


def test_a_proof_by_z3_says_so(monkeypatch):
    monkeypatch.setattr(cases, "by_splitting", give_up)
    verdict = contains_none(ANBN, "a^i b^j", "i != j")
    assert (verdict.status, verdict.basis, verdict.certificate) == ("proved", Basis.SOLVER, None)


def test_rule_counts_decide_where_the_parikh_image_is_too_large(monkeypatch):
    monkeypatch.setattr(families, "decide_family", give_up)
    verdict = contains_none(PALINDROMES, "a^i b^j a^k", "i != k and j > 0")
    assert (verdict.status, verdict.basis) == ("proved", Basis.SOLVER)


def test_with_no_exact_method_a_family_is_at_best_bounded(monkeypatch):
    monkeypatch.setattr(families, "decide_family", give_up)
    monkeypatch.setattr(families, "decide_by_parsing", give_up)
    assert contains_all(ANBN, "a^n b^n").status == "bounded"
    assert contains_all(ANBN, "a^n b^(2*n)").witness["values"] == {"n": 1}


def test_an_unsatisfiable_where_is_no_pass():
    assert contains_all(ANBN, "a^n", "n < 0").status == "unknown"


@pytest.mark.parametrize(
    ("pattern", "where", "complaint"),
    [
        ("a^(n-1)", "", "negative exponent at n = 0"),
        ("a^(n*n)", "", "linear"),
        ("a^n", "n * m > 1", "linear"),
        ("a^(n/2)", "", "whole coefficients"),
        ("a^2n", "", "not a symbol"),
        ("a^n+1", "", "not a symbol"),
        ("a*", "", "not a symbol"),
        ("aⁿbⁿ", "", "not a symbol"),
        ("a^", "", "needs an exponent"),
        ("a^n^m", "", "must follow"),
        ("(a^n b)^m", "", "inside brackets"),
        ("(ab", "", "not closed"),
        ("a^n", "n", "comparison"),
    ],
)
def test_bad_patterns_are_refused(pattern, where, complaint):
    with pytest.raises(InputError, match=complaint):
        contains_all(ANBN, pattern, where)


@given(
    st.lists(st.sampled_from([*"ab()^n1' ", "^n", "^(2*n+1)", "'('", "if", "λ"]), max_size=6),
    st.sampled_from([("a", "b"), ("(", "a", "if"), ("'", "1", "a")]),
)
def test_any_pattern_is_refused_or_reads_back(pieces, alphabet):
    try:
        written = read_pattern("".join(pieces), alphabet)
        names = parameters(written)
        pattern = over(written, names)
    except InputError:
        return
    assert over(read_pattern(show_pattern(pattern, names, alphabet), alphabet), names) == pattern
