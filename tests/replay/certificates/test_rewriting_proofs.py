"""Proofs by rewriting replay, and damaged or misplaced ones do not."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import relsub_verify as rv
from relsub_verify.replay.certificates.congruence import check_congruent
from relsub_verify.replay.certificates.rewriting.factors import Factors
from relsub_verify.replay.certificates.rewriting.proof import check_rewriting
from relsub_verify.replay.certificates.rewriting.replacing import replaced
from relsub_verify.replay.kernel.outcome import Meter, Recorded, Rejected
from relsub_verify.replay.kernel.values import decode
from relsub_verify.replay.recompute.relations import decode_input
from tests.plain import grammars, words_of
from tests.running import replayed

EQUAL = "S -> a S b S | b S a S | λ"
MIRROR = "S -> a S a | b S b | c"
TWICE = "S -> S S | a S b S b | b S a S b | b S b S a | λ"
ANBN = "S -> a S b | a b"
TRIVIAL, ENDS = rv.trivial(), rv.window(1, 1)
short_words = st.text("ab", max_size=2).map(tuple)


def check(certificate, language, relation=TRIVIAL, empty=False):
    language = rv.grammar(language) if isinstance(language, str) else language
    meter, certificate = Meter(5_000_000), json.loads(json.dumps(certificate))
    rebuilt = decode_input(relation.to_json(), meter)
    check_rewriting(certificate, decode(language.to_json()), rebuilt, empty, meter)


def proof_of(text, relation=TRIVIAL):
    certificate = rv.substitutable(rv.grammar(text), relation).certificate
    check(certificate, text, relation)
    return certificate


def by_rules(*rules, relation=TRIVIAL, empty=True):
    listed = [[list(side) for side in rule.split(">")] for rule in rules]
    cuts = {"expanded": [], "longest": 0, "avoided": []}
    return {"rules": listed, "relation": relation.to_json(), "empty": empty, "cuts": cuts}


@pytest.mark.parametrize(
    ("certificate", "text", "complaint"),
    [
        (by_rules("aca>c"), MIRROR, "two forms"),
        (by_rules("c>aca", "bcb>c"), MIRROR, "earlier word"),
        (by_rules("aca>c", "bcb>c", "aacaa>c"), MIRROR, "nest"),
        (by_rules("aca>c", "bcb>c", "dd>d"), MIRROR, "foreign"),
        (by_rules("aca>c", "bcb>c", empty=False, relation=ENDS), MIRROR, "another relation"),
        (by_rules("ab>", empty=False), ANBN, "not related"),
        (by_rules("ab>"), ANBN, "not a word"),
        # In each of these the claim is false, and only one condition fails.
        (by_rules("aabb>ab"), ANBN, "cancel"),
        (by_rules("ab>"), "S -> a S b S | λ", "cancel"),
        (by_rules("abb>b"), "S -> a S S | b", "cancel"),
        (by_rules("ab>", "ba>"), "S -> a S b S | λ", "no derivation"),
        (by_rules("aca>c", "bcb>c"), "S -> a S a | b c b | c", "no derivation"),
        (by_rules("aba>"), "S -> S a S b S a S | λ", "disagree"),
    ],
)
def test_each_condition_is_needed(certificate, text, complaint):
    with pytest.raises(Rejected, match=complaint):
        check(certificate, text)


def test_a_proof_covers_finer_relations_only():
    certificate = proof_of(ANBN, ENDS)
    check(certificate, ANBN, rv.window(2, 1) & rv.length(2))
    for relation in rv.window(1, 0), rv.window(0, 5) & rv.length(2):
        with pytest.raises(Rejected, match="another relation"):
            check(certificate, ANBN, relation)


def test_a_proof_for_non_empty_factors_says_nothing_of_the_empty_one():
    text = "S -> a B | b A; A -> a | a S | b A A; B -> b | b S | a B B"
    with pytest.raises(Rejected, match="empty factor"):
        check(proof_of(text), text, empty=True)


def test_the_start_may_not_avoid_its_hard_words():
    cuts = {"expanded": [], "longest": 0, "avoided": [[0, [["b"]]]]}
    with pytest.raises(Rejected, match="start"):
        check(by_rules("ab>", "ba>") | {"cuts": cuts}, "S -> a S b S | λ")


@pytest.mark.parametrize(
    ("change", "text", "complaint"),
    [
        ({"weights": {"a": 1, "b": -1}}, TWICE, "differ"),
        ({"weights": {"a": 2.0, "b": -1}}, TWICE, "whole"),
        ({"weights": {"a": 0, "b": 0}}, TWICE, "no derivation"),
        ({}, "S -> S S | a S b S b | b S b S a | λ", "no derivation"),
        ({}, "S -> S S | a b b", "empty word"),
        ({"relation": rv.syntactic(rv.regex("a*b*")).to_json()}, "S -> a S b b | λ", "contexts"),
    ],
)
def test_a_counter_must_give_the_language(change, text, complaint):
    with pytest.raises(Rejected, match=complaint):
        check(proof_of(TWICE) | change, text)


def test_a_larger_language_must_be_substitutable_and_hold_the_words():
    cuts = {"expanded": [], "longest": 0, "avoided": []}

    def within(text, proof):
        larger = rv.grammar(text).to_json()
        return {"larger": larger, "proof": proof, "relation": TRIVIAL.to_json(), "cuts": cuts}

    check(within(EQUAL, proof_of(EQUAL)), EQUAL)
    with pytest.raises(Rejected, match="outside"):
        check(within(EQUAL, proof_of(EQUAL)), "S -> E a E; E -> a E b E | b E a E | λ")
    with pytest.raises(Rejected, match="cancel"):
        check(within("S -> a S b S | λ", by_rules("ab>")), "S -> a S b S | λ")


@pytest.mark.parametrize("language", [MIRROR, "S -> a S b S | c S | λ"])
def test_evidence_of_congruence_fits_its_own_words_only(language):
    grammar = rv.grammar(language)
    for x, y in [("c", "aca"), ("c", "cc"), ("cc", "ccc")]:
        verdict = rv.congruent(grammar, x, y)
        evidence = json.loads(json.dumps([verdict.witness, verdict.certificate]))
        recorded = Recorded(str(verdict.status), None, None, *evidence, Meter(5_000_000))
        check_congruent(recorded, decode(grammar.to_json()), x, y)
        with pytest.raises(Rejected):
            check_congruent(recorded, decode(grammar.to_json()), x, "a")


@given(grammars(), short_words, short_words)
def test_factors_and_replacing_agree_with_the_words(grammar, old, new):
    factors = Factors(decode(grammar.to_json()), Meter(10**7))
    cuts = [(w, i, i + len(old)) for w in words_of(grammar, 7) for i in range(len(w) + 1)]
    expected = {w[:i] + new + w[j:] for w, i, j in cuts if w[i:j] == old}
    assert words_of(replaced(factors, [(old, new)]), 5) == {w for w in expected if len(w) <= 5}
    assert old in factors or not expected


@pytest.mark.parametrize(
    "language, relation",
    [
        (EQUAL, 'modulo("ab", 2)'),
        ("S -> A S | λ; A -> a A b | a b", 'window(1, 1) & count("ba", 0)'),
        (EQUAL, 'merged(window(1, 1), [("ab", "ba")])'),
        ("S -> op S cl | op cl", 'count("op", 0) & count("cl", 0)'),
    ],
)
def test_counted_factors_long_symbols_and_mergers_are_rebuilt_as_they_were(language, relation):
    assert replayed(f'substitutable(grammar("{language}"), {relation})').verdict == "proved"


def test_a_counted_symbol_is_not_taken_for_its_characters():
    counter = decode_input(rv.count(["id"], 1).to_json(), Meter(100))
    assert counter.image(["id"]) != counter.image(["i", "d"]) == counter.image([])
