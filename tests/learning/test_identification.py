from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from relsub_verify import settings
from relsub_verify.algebra.relations import count, trivial, window
from relsub_verify.algebra.syntactic import syntactic
from relsub_verify.errors import InputError, LimitError
from relsub_verify.languages.grammars.dependencies import useless
from relsub_verify.languages.language import accepts, automaton_of
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.regex import regex
from relsub_verify.languages.sample import Sample, words
from relsub_verify.learning.characteristic import (
    characteristic,
    sample_size,
    thickness,
    total_length,
)
from relsub_verify.learning.learner import learn
from relsub_verify.learning.normal_form import chomsky_form
from relsub_verify.learning.online import identifies, learn_online
from relsub_verify.learning.typing import typed, well_typed
from relsub_verify.replay.certificates.presentations import check_identifies
from relsub_verify.replay.kernel import values
from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, Recorded, Rejected
from relsub_verify.replay.kernel.parser import count_trees
from relsub_verify.replay.recompute.learning import learner as replay
from relsub_verify.verdict import Status
from tests.hits import hit, least_hits
from tests.plain import grammars, samples, words_of
from tests.plain_learning import literal_grammar, relations

LUK = "S -> a S S | b"


def doubling(n):
    return grammar("; ".join(f"A{i} -> A{i - 1} A{i - 1}" for i in range(n, 0, -1)) + "; A0 -> a")


@given(grammars(width=4))
def test_chomsky_form(g):
    normal = chomsky_form(g)
    assert words_of(normal, 5) == words_of(g, 5)
    assert not normal.rules or not useless(normal)
    for head, body in normal.rules:
        assert [type(symbol) for symbol in body] in ([], [str], [int, int])
        assert body or (head == 0 and all(0 not in other for _, other in normal.rules))


@given(grammars(), relations)
def test_typing_keeps_the_language_and_gives_each_nonterminal_one_type(g, r):
    result = typed(g, r)
    assert words_of(result, 5) == words_of(g, 5)
    assert well_typed(result, r)
    for head in range(1, min(4, len(result.names))):
        rooted = replace(result, rules=((0, (head,)), *(r for r in result.rules if r.head)))
        assert len(set(map(r.image, words_of(rooted, 4)))) <= 1
    assert not typed(g, r, start_rules=False).rules


def test_a_nonterminal_with_two_types_is_found():
    verdict = well_typed(grammar("S -> S S | a"), window(1, 1))
    assert verdict.witness == {"nonterminal": "S", "x": ["a"], "y": ["a", "a"]}


@given(grammars(), relations)
def test_the_characteristic_sample_is_in_the_language_and_teaches_all_of_it(g, r):
    sample = characteristic(g, r)
    assert all(accepts(g, word) for word in sample.entries)
    assert sample_size(sample) <= len(typed(g, r).rules)
    assert set(characteristic(g, r, per="nonterminal").entries) <= set(sample.entries)
    learned = learn(sample, r)
    assert all(accepts(learned, word) for word in words_of(g, 6))


@least_hits(regular=20)
@given(grammars(), st.randoms())
def test_the_learner_is_sound_on_a_substitutable_target(g, random):
    target = automaton_of(g)
    if target is not None and (stock := sorted(words_of(g, 6))):
        hit("regular")
        sample = Sample(tuple(random.choices(stock, k=5)))
        assert words_of(learn(sample, syntactic(target)), 6) <= set(stock)


def test_characteristic_samples_and_their_size():
    assert characteristic(grammar("S -> a S b | c"), trivial()).entries == words("c", "acb").entries
    assert characteristic(regex("a*b").to_grammar(), trivial()).entries == words("b", "ab").entries
    assert total_length(characteristic(doubling(10), trivial())) == thickness(doubling(10)) == 1024
    with pytest.raises(LimitError):
        characteristic(doubling(40), trivial())
    with pytest.raises(InputError, match="per"):
        characteristic(doubling(1), trivial(), per="word")


@given(samples(size=5), relations)
def test_the_online_learner_rebuilds_only_on_a_miss(entries, r):
    known, rebuilt = set(), []
    for place, word in enumerate(entries, 1):
        rebuilt.append(word not in known)
        if rebuilt[-1]:
            known = words_of(literal_grammar(entries[:place], r), 5)
    finding = learn_online(Sample(tuple(entries)), r)
    assert words_of(finding.value, 5) == known
    assert [row[2] != "unchanged" for row in finding.figures[0].rows] == rebuilt


@given(samples(size=8), relations)
def test_skipping_to_a_late_miss_keeps_the_last_hypothesis(entries, r):
    every_step = learn_online(Sample(tuple(entries)), r)
    # Repeats change no hypothesis, and put the other words past the 200 that the trace shows.
    skipping = learn_online(Sample((*entries[:1] * 200, *entries)), r)
    assert skipping.value.rules == every_step.value.rules


def test_a_learned_grammar_that_was_not_recorded_has_only_words():
    everything, meter = values.Relation(0, lambda state, _: state), Meter(10**6)
    sample = values.Sample((tuple("ab"), tuple("aabb")))
    for build in replay.learn, replay.learn_online:
        learned = build(meter, sample, everything)
        assert learned.accepts(tuple("aababb"), meter) and not learned.accepts(("a",), meter)
        with pytest.raises(NotReplayed):
            count_trees(learned.rules, tuple("ab"), meter)
    part = replay.learn(meter, sample, everything, factor="a")
    assert part.accepts(tuple("aab"), meter) and not part.accepts(tuple("ab"), meter)


@pytest.mark.parametrize(
    ("text", "r", "status"),
    [
        ("S -> a S b | c", trivial(), Status.BOUNDED),
        ("S -> a S b | λ", window(1, 1), Status.BOUNDED),
        ("S -> A A; A -> a | b A | A b", count("a", 2), Status.BOUNDED),
        ("S -> S a", trivial(), Status.BOUNDED),
        ("S -> a S b | a b", trivial(), Status.REFUTED),
        (LUK, window(1, 1), Status.REFUTED),
    ],
)
def test_identification(text, r, status):
    assert identifies(grammar(text), r).status is status


def test_identification_is_unknown_if_no_word_is_within_the_bound():
    target = grammar("S -> a S b | c c c")
    with settings.using(bound=2, engine="slices"):
        assert identifies(target, window(1, 1)).status is Status.UNKNOWN


def test_each_order_ends_on_a_grammar_that_is_proved_equal():
    with settings.using(bound=2):
        verdict = identifies(grammar("S -> a S b | c c c"), window(1, 1))
    assert verdict.status is Status.BOUNDED and verdict.bound is None


def test_a_refutation_replays_and_damage_is_refused():
    target = grammar("S -> a S b | a b")
    witness = identifies(target, trivial()).witness
    everything = values.Relation(0, lambda state, _: state)
    by_length = values.Relation(0, lambda state, _: state + 1)

    def run(evidence, r=everything, verdict="refuted"):
        recorded = Recorded(verdict, None, None, evidence, None, Meter(10**8))
        check_identifies(recorded, values.decode(target.to_json()), r)

    run(witness)
    damaged = [
        witness | {"word": list("aabb")},
        witness | {"word": list("ba")},
        witness | {"sample": witness["sample"][:1]},
        witness | {"sample": [*witness["sample"], witness["word"]]},
        {"word": witness["word"]},
    ]
    for evidence in damaged:
        with pytest.raises(Rejected):
            run(evidence)
    with pytest.raises(Rejected):
        run(witness, by_length)
    with pytest.raises(Rejected):
        run(witness, verdict="proved")
