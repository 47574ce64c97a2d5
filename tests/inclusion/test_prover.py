from random import Random

import pytest
from hypothesis import given, settings

import relsub_verify as rv
from relsub_verify.inclusion.argument import induction_table, lemma_lines
from relsub_verify.inclusion.prover import prove_inclusion
from relsub_verify.inclusion.sampling import Samples
from relsub_verify.languages.grammars.grammar import Grammar, GrammarBuilder, Rule
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.replay.certificates.inclusion import check_inclusion
from tests.plain import grammars, words_of
from tests.replay.checking import decoded, meter
from tests.soak.drawing import draw_grammar, varied

DYCK = grammar("S -> a S b S | λ")
EQUAL_COUNTS = grammar("S -> a S b S | b S a S | λ")
EXPRESSIONS = grammar("E -> E + T | T; T -> T * F | F; F -> ( E ) | x")


class Credulous(Samples):
    """Prunes nothing, so that only the rules of proof stand between a false goal and a proof."""

    def bounds(self, form, wanted):
        return wanted


def checked(inner, outer, **options):
    proof = prove_inclusion(inner, outer, **options)
    if proof is not None:
        check_inclusion(proof.to_json(), decoded(inner), decoded(outer), meter())
    return proof


@pytest.mark.parametrize(
    "left, right",
    [
        ("S -> a S b S | λ", "S -> S a S b | λ"),
        ("S -> a B | b A | λ; A -> a S | b A A; B -> b S | a B B", "S -> a S b | b S a | S S | λ"),
        ("S -> i S | i S e S | x", "S -> M | U; M -> i M e M | x; U -> i S | i M e U"),
        ("S -> A | a S b; A -> B | c; B -> S | A | D; D -> D", "S -> a S b E | c; E -> λ | E E"),
        (f"S -> a S b | c | {'c ' * 300}", f"S -> a T | c | U; T -> S b; U -> {'c ' * 300}"),
        ("S -> S", "S -> a S"),
        ("S -> A A; A -> λ", "S -> λ"),
    ],
)
def test_equal_grammars_have_proofs_both_ways(left, right):
    assert checked(grammar(left), grammar(right)) and checked(grammar(right), grammar(left))


def test_a_quotient_turns_the_recursion_round():
    proof = checked(grammar("S -> b A; A -> S a A | λ"), grammar("T -> T T a | b"))
    assert proof.auxiliary and any(line.startswith("  where") for line in lemma_lines(proof))


@pytest.mark.parametrize("target", [EQUAL_COUNTS, EXPRESSIONS])
def test_typing_keeps_the_language(target):
    typed = rv.typed(target, rv.window(1, 1)).plain
    assert checked(target, typed) and checked(typed, target)


def test_a_learned_grammar_is_bounded_by_forms_of_its_target():
    learned = rv.learn(rv.characteristic(EQUAL_COUNTS, rv.trivial()), rv.trivial()).plain
    assert checked(EQUAL_COUNTS, learned) and checked(learned, EQUAL_COUNTS).auxiliary


@pytest.mark.parametrize("sampling", [Samples, Credulous])
def test_only_true_inclusions_are_proved(sampling):
    random, proved, false = Random(1), 0, 0
    for _ in range(120):
        _, inner = draw_grammar(random)
        outer = varied(inner, random)
        holds = words_of(inner, 7) <= words_of(outer, 7)
        proof = checked(inner, outer, steps=40_000, sampling=sampling)
        assert holds or proof is None
        proved, false = proved + (proof is not None), false + (not holds)
    assert proved >= 30 and false >= 15


@settings(max_examples=100)
@given(grammars())
def test_a_grammar_lies_within_its_rules_in_another_order(inner):
    assert checked(inner, Grammar(inner.names, inner.rules[::-1], inner.alphabet))


def test_the_empty_word_is_not_overlooked():
    assert prove_inclusion(DYCK, grammar("S -> S S | a S b | a b")) is None


def test_one_changed_rule_of_a_large_grammar_needs_few_lemmas_of_its_own():
    builder = GrammarBuilder(0)
    for level in range(150):
        head, lower = builder.nonterminal(level), builder.nonterminal(level + 1)
        builder.add(head, [head, f"op{level}", lower])
        builder.add(head, [lower])
    builder.add(lower, ["x"])
    builder.add(lower, ["(", 0, ")"])
    left = builder.build()
    turned = Rule(140, (141, "op140", 140))
    rules = tuple(turned if "op140" in rule.body else rule for rule in left.rules)
    proof = checked(left, Grammar(left.names, rules, left.alphabet))
    assert sum(len(lemma.form) > 1 for lemma in proof.lemmas) <= 3
    assert "op140" in lemma_lines(proof)[0] and len(lemma_lines(proof)) <= 12


def test_the_induction_is_laid_out_case_by_case():
    proof = checked(grammar("P -> P P | a P b | λ"), DYCK)
    assert lemma_lines(proof) == ["  (1) S S ⊆ S", "  (2) P ⊆ S"]
    rows = [row[1:] for row in induction_table(proof, "Title").rows]
    assert ["P → P P", "P P ⊆ S P by (2) ⊆ S S by (2) ⊆ S by (1)"] in rows
    assert rows[-1] == ["", "P ⊆ S by (2)"]
