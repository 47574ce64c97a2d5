from random import Random

import pytest
from hypothesis import given, settings

import relsub_verify as rv
from relsub_verify.errors import InternalError
from relsub_verify.inclusion.argument import lemma_lines
from relsub_verify.inclusion.moves import Move
from relsub_verify.inclusion.prover import prove_by_simulation, prove_inclusion
from relsub_verify.inclusion.search import Search
from relsub_verify.languages.grammars.grammar import Grammar, Rule
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.learning.normal_form import chomsky_form
from relsub_verify.learning.typing import typed
from relsub_verify.replay.certificates.inclusion import check_inclusion, halved
from relsub_verify.replay.kernel.outcome import Rejected
from tests.plain import grammars, words_of
from tests.replay.checking import decoded, meter
from tests.running import replayed
from tests.soak.drawing import draw_grammar, varied

STATEMENTS = (
    "P -> P s T | T; T -> i E t T | i E t T e T | w E d T | b P n | v q E; "
    "E -> E p F | F; F -> v | l E r"
)


@given(grammars())
def test_halving_keeps_the_words(whole):
    size, rules = halved(len(whole.names), whole.rules)
    short = Grammar(tuple(map(str, range(size))), tuple(Rule(*r) for r in rules), whole.alphabet)
    assert all(len(body) <= 2 for _, body in rules) and words_of(short, 5) == words_of(whole, 5)


@settings(max_examples=60)
@given(grammars().filter(lambda drawn: any(words_of(drawn, 4))))
def test_a_grammar_and_its_normal_and_typed_forms_simulate_each_other(given_grammar):
    for other in chomsky_form(given_grammar), typed(given_grammar, rv.window(1, 1)):
        assert prove_by_simulation(given_grammar, other)
        assert prove_by_simulation(other, given_grammar)


def test_only_true_inclusions_are_simulated():
    random, proved, false = Random(4), 0, 0
    for _ in range(100):
        _, inner = draw_grammar(random)
        outer = typed(varied(inner, random), rv.length(2))
        holds, proof = words_of(inner, 5) <= words_of(outer, 5), prove_by_simulation(inner, outer)
        assert holds or proof is None
        proved, false = proved + (proof is not None), false + (not holds)
    assert proved >= 20 and false >= 10


@pytest.mark.parametrize("form", ["chomsky_form({})", "typed({}, window(1, 1))"])
def test_long_rules_are_compared_with_their_halves(form):
    statements = f'grammar("{STATEMENTS}")'
    assert replayed(f"equal({statements}, {form.format(statements)})").verdict == "proved"


def test_a_tail_is_named_by_its_symbols_and_a_lemma_may_end_in_a_letter():
    long = grammar("S -> a S b c | d")
    lines = " ".join(lemma_lines(prove_by_simulation(chomsky_form(long), long)))
    assert "⊆ ⟨S′ b c⟩" in lines and "Ta ⊆ a" in lines


def test_many_nullable_symbols_in_a_rule_do_not_multiply_its_cases():
    body = " ".join(f"A{n}" for n in range(20))
    parts = "; ".join(f"A{n} -> x{n} | λ" for n in range(20))
    left, right = (f'grammar("S -> {rule} | {body}; {parts}")' for rule in ("S l", "T; T -> S l"))
    nested = [text.replace("S l", "r S l") for text in (left, right)]
    assert replayed(f"equal({', '.join(nested)}, bound=2)").verdict == "proved"


def test_a_proof_about_halved_rules_is_refused_for_others():
    inner = grammar("S -> a S b c | d")
    proof = prove_by_simulation(inner, inner).to_json()
    for certificate, outer in (
        (proof | {"halved": False}, inner),
        (proof, grammar("S -> a S c b | d")),
    ):
        with pytest.raises(Rejected):
            check_inclusion(certificate, decoded(inner), decoded(outer), meter())


def test_a_faulty_search_gives_no_proof(monkeypatch):
    def run(search, root):
        search._proved[root] = Move(())
        yield

    monkeypatch.setattr(Search, "run", run)
    with pytest.raises(InternalError):
        prove_inclusion(grammar("S -> a"), grammar("S -> b"))
