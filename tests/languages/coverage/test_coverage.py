"""The searches past the bound, against the definitions."""

from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given

from relsub_verify import file, grammar, unambiguous
from relsub_verify.effort import Effort
from relsub_verify.languages.coverage.ambiguity import ambiguous_past
from relsub_verify.languages.coverage.kinds import Kinds
from relsub_verify.languages.coverage.sentences import RuleSentences
from relsub_verify.languages.coverage.variants import variants
from relsub_verify.languages.grammars.dependencies import useful_rules
from relsub_verify.languages.grammars.grammar import START, Rule
from relsub_verify.languages.parsing.chart import parse, recognises
from tests.hits import hit, least_hits
from tests.plain import all_words, grammars, words_of
from tests.running import replayed


def marking(whole, rule):
    """The grammar in which the rule may also write a #."""
    return replace(whole, rules=(*whole.rules, Rule(rule.head, ("#", *rule.body))))


@given(grammars())
def test_each_useful_rule_gets_a_shortest_sentence_through_it(drawn):
    sentences = RuleSentences(drawn)
    assert set(sentences.grammar.rules) == {drawn.rules[n] for n in useful_rules(drawn)}
    for rule in sentences.grammar.rules:
        sentence = sentences.through(rule)
        marked = [w for w in words_of(marking(drawn, rule), len(sentence) + 1) if "#" in w]
        assert sentence in {tuple(a for a in word if a != "#") for word in marked}
        assert min(map(len, marked)) - 1 == len(sentence) == sentences.lengths[rule]


@given(grammars())
def test_kinds_agree_with_the_rules(drawn):
    kinds = Kinds(drawn, Effort())
    derived = {word for word in all_words("abc", 4) if kinds.of(word) >> START & 1}
    assert derived == words_of(drawn, 4)


@given(grammars())
def test_variants_are_words_of_their_nonterminals(drawn):
    sentences = RuleSentences(drawn)
    found = list(islice(variants(sentences, Kinds(drawn, Effort()), Effort()), 30))
    assert len(set(found)) == len(found)
    assert all(recognises(drawn, sentences.in_context(head, word)) for head, word in found)


@least_hits(unambiguous=5, ambiguous=5)
@given(grammars())
def test_ambiguity_is_found_behind_a_long_prefix(drawn):
    rules = [
        Rule(h + 1, tuple(s if isinstance(s, str) else s + 1 for s in b)) for h, b in drawn.rules
    ]
    padded = replace(drawn, names=("P", *drawn.names), rules=(Rule(0, (*"a" * 20, 1)), *rules))
    word = ambiguous_past(RuleSentences(padded), 4)
    if word is None:
        hit("unambiguous")
        assert all(parse(drawn, short).count() == 1 for short in words_of(drawn, 4))
    else:
        hit("ambiguous")
        assert parse(padded, word).count() > 1


def test_two_long_rules_that_overlap_only_together():
    condition = "if ( x is not x ) then"
    text = f"P -> begin S end; S -> do x now | I; I -> {condition} S E; E -> λ | or else S"
    word = ambiguous_past(RuleSentences(grammar(text)), 12)
    assert " ".join(word) == f"begin {condition} {condition} do x now or else do x now end"


@pytest.mark.parametrize("name", ["grammars/pascal.y", "epfl/AntlrPascalGrammar.gram"])
@pytest.mark.filterwarnings("ignore:Read as terminals")
def test_pascals_dangling_else_is_found_unless_an_engine_is_named(shared, name):
    path = str(shared / "data" / name)
    word = replayed(f"unambiguous(file({path!r}))").witness["word"]
    assert (len(word), word.count("IF"), word.count("ELSE")) == (13, 2, 1)
    assert unambiguous(file(path), engine="slices").status == "bounded"


def test_a_witness_that_may_not_be_the_shortest_says_so():
    verdict = unambiguous(grammar(f"S -> {'p ' * 300} E; E -> E + E | x"))
    assert len(verdict.witness["word"]) == 305 and "shorter word" in verdict.details[-1]
