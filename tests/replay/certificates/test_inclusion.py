from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
from hypothesis import given

from relsub_verify.inclusion.prover import prove_inclusion
from relsub_verify.inclusion.regular import unmasked as find_automaton
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.regex import regex
from relsub_verify.languages.operations import difference
from relsub_verify.languages.questions.lexicographic import shortest_word
from relsub_verify.replay.certificates.inclusion import (
    check_inclusion,
    check_within_automaton,
    unmasked,
)
from relsub_verify.replay.kernel.outcome import Rejected
from tests.hits import hit, least_hits
from tests.plain import grammars, words_of
from tests.replay.checking import decoded, meter
from tests.soak.drawing import draw_grammar, varied

PAIRS, DYCK = grammar("S -> S S | a S b | λ"), grammar("S -> a S b S | λ")


def check(certificate, inner, outer):
    check_inclusion(certificate, decoded(inner), decoded(outer), meter())


def lemma(form, within, cases, through=()):
    return {"form": form, "within": within, "split": 0, "through": [*through], "cases": cases}


def proof_of(*lemmas, auxiliary=()):
    return {"auxiliary": [*auxiliary], "lemmas": [*lemmas], "conclusion": [[0, 1, 1]]}


@pytest.mark.parametrize(
    "damage, complaint",
    [
        (lambda proof: proof["lemmas"].reverse(), "circular"),
        (lambda proof: proof["lemmas"].pop(0), "neither a rule nor a lemma"),
        (lambda proof: proof["lemmas"][0]["cases"].pop(), "lacks a case"),
        (lambda proof: proof["lemmas"][0]["cases"][0][1].pop(), "does not reach"),
        (lambda proof: proof["lemmas"][0].update(split=-1), "splits no symbol"),
        (lambda proof: proof["lemmas"][0].update(through=["a"]), "a letter has no cases"),
        (lambda proof: proof["conclusion"].clear(), "does not reach"),
        (lambda proof: proof.update(conclusion=[[0, 2, 1]]), "outside its form"),
    ],
)
def test_a_damaged_proof_is_refused(damage, complaint):
    proof = prove_inclusion(PAIRS, DYCK).to_json()
    check(proof, PAIRS, DYCK)
    damage(proof)
    with pytest.raises(Rejected, match=complaint):
        check(proof, PAIRS, DYCK)


def test_a_lemma_cannot_rest_on_itself_for_the_same_word():
    folded_back = lemma([0], 1, [[["a"], [[0, 1, 0], [0, 1, 1]]]])
    with pytest.raises(Rejected, match="circular"):
        check(proof_of(folded_back), grammar("S -> a"), grammar("S -> b"))


def test_going_through_more_nonterminals_drops_no_case():
    with pytest.raises(Rejected, match="lacks a case"):
        proof = proof_of(lemma([0], 1, [], through=[2]), auxiliary=[["X", []]])
        check(proof, grammar("S -> a"), grammar("S -> b"))


def test_the_empty_word_is_checked_apart():
    proper = grammar("S -> S S | a S b | a b")
    with pytest.raises(Rejected, match="empty word"):
        check(prove_inclusion(proper, proper).to_json(), PAIRS, proper)


@least_hits(false=40)
def test_no_proof_carries_over_to_a_false_inclusion():
    random = Random(3)
    for _ in range(300):
        _, inner = draw_grammar(random)
        outer = varied(inner, random)
        if not words_of(inner, 6) <= words_of(outer, 6):
            hit("false")
            with pytest.raises(Rejected):
                check(prove_inclusion(inner, inner).to_json(), inner, outer)


def test_the_regular_grammar_between_must_hold_the_inner_one():
    even = grammar("S -> a S a | a S b | b S a | b S b | λ")
    proof = find_automaton(even).proof.to_json()
    check(proof, DYCK, even)
    with pytest.raises(Rejected, match="rejects a word"):
        check(proof, grammar("S -> a S b | a"), even)
    wider = deepcopy(proof)
    wider["via"]["rules"].append([0, ["a"]])
    with pytest.raises(Rejected, match="lacks a case"):
        unmasked(wider, decoded(even), meter())


@given(grammars())
def test_words_within_an_automaton_are_those_that_leave_no_difference(inner):
    for automaton in map(regex, ["a*b*", "((a|b)(a|b))*", "a*", "(a|b)*"]):
        confirmed = False
        with suppress(Rejected):
            check_within_automaton(decoded(inner), decoded(automaton), meter())
            confirmed = True
        assert confirmed == (shortest_word(difference(inner, automaton)) is None)
