"""The checker confirms each grammar that the product constructs, and no damaged one."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import relsub_verify as rv
from relsub_verify.languages.operations import intersection
from relsub_verify.replay.kernel.outcome import NotReplayed, Rejected
from relsub_verify.replay.kernel.values import Grammar
from relsub_verify.replay.recompute.automata import automaton_of
from relsub_verify.replay.recompute.grammars import require_renaming
from relsub_verify.replay.recompute.learning.learner import hypothesis
from relsub_verify.replay.recompute.learning.reduced_hypothesis import have_same_words
from relsub_verify.replay.recompute.lr1 import is_lr1
from relsub_verify.replay.recompute.training.reductions import reduction
from tests.plain import all_words, grammars, words_of
from tests.plain_algebra import automata, relations
from tests.plain_training import formulas
from tests.replay.checking import confirm, decoded, meter

NESTED = ["S -> a S b S | λ", "S -> a S b | b S a | S S | λ", "S -> S a S b S | b | A; A -> b A a"]
samples = st.lists(st.text("ab", max_size=5), min_size=1, max_size=4)


def damaged(value):
    value = getattr(value, "plain", value)
    if hasattr(value, "entries"):
        return replace(value, entries=(*value.entries, ("a",)))
    if hasattr(value, "moves"):
        return replace(value, accepting=value.accepting ^ {0})
    return replace(value, rules=value.rules[1:] if value.rules else ((0, ()),))


def confirm_only(name, value, *arguments):
    confirm(name, value, *arguments)
    with pytest.raises(Rejected):
        confirm(name, damaged(value), *arguments)


@given(grammars(), relations(), st.booleans())
def test_typed_grammars(grammar, r, flag):
    per = "rule" if flag else "nonterminal"
    confirm_only("chomsky_form", rv.chomsky_form(grammar), grammar)
    confirm_only("typed", rv.typed(grammar, r, flag), grammar, r, flag)
    confirm_only("characteristic", rv.characteristic(grammar, r, per), grammar, r, per)
    confirm_only("words_upto", rv.words_upto(grammar, 3), grammar, 3)
    confirm("thickness", rv.thickness(grammar), grammar)
    confirm("well_typed", verdict := rv.well_typed(grammar, r), grammar, r)
    with pytest.raises((Rejected, KeyError)):
        confirm("well_typed", ~verdict, grammar, r)


@given(st.sampled_from(NESTED), automata(), samples)
def test_a_grammar_meets_a_regular_language(text, automaton, entries):
    grammar, sample = rv.grammar(text), rv.words(*entries)
    finite = sample | sample
    for regular in automaton, sample, finite:
        confirm_only("intersection", grammar & regular, grammar, regular)
        confirm_only("intersection", intersection(regular, grammar), regular, grammar)
        confirm_only("difference", grammar - regular, grammar, regular)
    confirm_only("difference", sample - grammar, sample, grammar)
    confirm_only("difference", finite - grammar, finite, grammar)


def test_equal_words_do_not_make_a_renaming():
    one, renamed, untied = (
        decoded(rv.grammar(text))
        for text in (
            "S -> A A | B B; A -> a | b; B -> a | b",
            "T -> D D | C C; C -> b | a; D -> a | b",
            "S -> A B | B A; A -> a | b; B -> a | b",
        )
    )
    require_renaming(one, renamed, meter())
    with pytest.raises((Rejected, NotReplayed)):
        require_renaming(one, untied, meter())


@given(samples, relations())
def test_the_reduced_hypothesis_has_the_words_of_the_literal_one(entries, r):
    sample = rv.words(*entries)
    literal, reduced = hypothesis(sample.entries, decoded(r), meter()), decoded(rv.learn(sample, r))
    assert have_same_words(literal, reduced, meter())
    more = Grammar(reduced.alphabet, reduced.names, (*reduced.rules, (0, ("b", "z"))))
    assert not have_same_words(literal, more, meter())
    fewer = replace(reduced, rules=reduced.rules[1:])
    alike = all(fewer.accepts(w, meter()) for w in sample.entries)
    assert alike or not have_same_words(literal, fewer, meter())


def test_only_the_words_of_a_learned_grammar_are_replayed():
    learned = 'learn(words("a", "aa"), trivial())'
    assert rv.ask(f'equal({learned} | words("b"), regex("aa* | b"))').basis == "replayed"
    assert rv.ask(f"rule_count({learned}) > 0").basis != "replayed"
    assert rv.ask(f"rule_count(star({learned})) > 0").basis != "replayed"


@given(grammars())
def test_an_lr1_grammar_is_unambiguous(grammar):
    verdict = rv.unambiguous(grammar, bound=5)
    assert is_lr1(decoded(grammar), meter()) == (verdict.method == "LR(1) test")


@pytest.mark.parametrize("text", ["S -> a S | S b | c", "S -> S a S | S S | b S | a | λ"])
def test_recursion_at_both_ends_is_regular(text):
    grammar = rv.grammar(text)
    automaton = automaton_of(decoded(grammar), meter())
    assert {w for w in all_words("abc", 5) if automaton.accepts(w, meter())} == words_of(grammar, 5)


@given(formulas(), st.sampled_from(["viterbi", "conditional", "hmm", "universal"]))
def test_a_reduction_is_rebuilt_with_its_names(phi, kind):
    grammar = rv.grammar_of(rv.reduction(phi, kind)).plain
    rebuilt = reduction(meter(), decoded(phi), kind)
    confirm("grammar_of", grammar, rebuilt)
    with pytest.raises(Rejected, match="names"):
        confirm("grammar_of", replace(grammar, names=("Z", *grammar.names[1:])), rebuilt)


def test_rules_are_compared_by_name_only_where_names_are_confirmed():
    one, other = 'grammar("S -> A; A -> a")', 'grammar("S -> B; B -> a")'
    assert (
        rv.ask(f"same_rules({one}, {one}) and not same_rules({one}, {other})").basis == "replayed"
    )
    assert rv.ask(f"same_rules({one}, chomsky_form({one}))").basis != "replayed"
