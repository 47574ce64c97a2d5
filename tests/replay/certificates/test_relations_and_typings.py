"""The checker confirms what the product says of relations and typings, and nothing else."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify.algebra.questions import aperiodic, refines, related, size
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import WordClasses, count, length, table, trivial, window
from relsub_verify.languages.language import Language
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.regex import regex
from relsub_verify.languages.sample import words
from relsub_verify.replay.calls import check_for
from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, Recorded, Rejected
from relsub_verify.replay.kernel.values import decode
from relsub_verify.replay.recompute import relations as rebuilt
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.substitutability.typings.least_typing import least_typing
from relsub_verify.substitutability.typings.windows import least_windows, some_window
from relsub_verify.verdict import Finding, Status, Verdict
from tests.hits import hit, least_hits
from tests.plain_algebra import automata, is_substitutable, relations

ONE_A = "b* | b*ab*"
short_words = st.text("ab", max_size=4)


def _decoded(value, meter):
    if isinstance(value, Relation):
        return rebuilt.decode_input(json.loads(json.dumps(value.to_json())), meter)
    return decode(value.to_json()) if isinstance(value, Language) else value


def confirms(name, result, *args):
    meter = Meter(3_000_000)
    result = result if isinstance(result, Verdict | Finding) else Finding(result)
    verdict = result.status.value if isinstance(result, Verdict) else None
    value = None if verdict else _decoded(result.value, meter)
    evidence = json.loads(json.dumps([result.witness, result.certificate]))
    recorded = Recorded(verdict, value, result.bound, *evidence, meter)
    try:
        check_for(name)(recorded, *(_decoded(argument, meter) for argument in args))
    except (Rejected, KeyError, TypeError, IndexError, ValueError):
        return False
    return True


def confirms_and_refuses_the_opposite(function, *args):
    verdict, name = function(*args), function.__name__
    return confirms(name, verdict, *args) and not confirms(name, ~verdict, *args)


@given(relations(), relations(), short_words, short_words)
def test_claims_on_relations(r, s, x, y):
    assert confirms("size", size(r, "ab"), r, "ab")
    assert not confirms("size", size(r, "ab") + 1, r, "ab")
    assert confirms_and_refuses_the_opposite(related, r, x, y)
    assert confirms_and_refuses_the_opposite(refines, r, s, "ab")
    assert confirms_and_refuses_the_opposite(aperiodic, r, "ab")
    forged = Verdict(Status.REFUTED, witness={"x": list(x), "y": list(y)})
    assert confirms("refines", forged, r, s, "ab") == bool(related(r, x, y) & ~related(s, x, y))


def test_claims_with_no_alphabet():
    classes = WordClasses(1, 1, "", (("a", ("D",)), ("dog", ("N",)), ("the", ("D",))))
    for r in [count("a", 2), length(3), trivial(), classes, classes & length(2)]:
        assert confirms("size", size(r), r)
        assert confirms_and_refuses_the_opposite(aperiodic, r)
    assert confirms_and_refuses_the_opposite(related, classes, "a dog", "the dog")
    assert not confirms("size", 3, window(1, 1))
    assert not confirms("aperiodic", aperiodic(length(2), "z"), length(2), "ab")


def test_a_size_past_the_allowance_gets_a_short_try():
    def replay(modulus, claimed, meter):
        recorded = Recorded(None, claimed, None, None, None, meter, None)
        check_for("size")(recorded, _decoded(length(modulus), meter), ["a"])

    with pytest.raises(Rejected):
        replay(3, 10**12, Meter(10**6))
    with pytest.raises(NotReplayed):
        replay(10**6, 10**6, meter := Meter(10**5))
    assert meter.left > 10**5 // 2


def test_the_checker_refuses_a_table_that_is_no_monoid():
    with pytest.raises(Rejected, match="associative"):
        rebuilt.table(Meter(100), [[0, 1, 2], [1, 2, 1], [2, 2, 2]], [])


@settings(max_examples=120)
@given(automata(most=3), relations(), st.booleans())
def test_substitutable(automaton, relation, empty):
    assert confirms_and_refuses_the_opposite(substitutable, automaton, relation, empty)


@least_hits(valid=1, invalid=30)
@settings(max_examples=400)
@given(automata(most=3), relations(), st.data())
def test_a_damaged_witness_passes_only_if_it_still_is_one(automaton, relation, data):
    witness = substitutable(automaton, trivial()).witness
    if witness is None:
        return
    parts = [witness["x"], witness["y"], *witness["shared"], *witness["separating"]]
    data.draw(st.sampled_from(parts))[:] = data.draw(short_words)
    x, y, u, v, s, t = parts
    fits = [automaton.accepts(tuple(w)) for w in (u + x + v, u + y + v, s + x + t, s + y + t)]
    valid = bool(x and y and related(relation, x, y)) and fits == [True, True, True, False]
    hit("valid" if valid else "invalid")
    forged = Verdict(Status.REFUTED, witness=witness)
    assert confirms("substitutable", forged, automaton, relation) == valid


@least_hits(other_verdict=3, other_windows=30)
@settings(max_examples=200)
@given(automata(most=3), automata(most=3))
def test_windows_and_their_evidence_on_another_language(automaton, other):
    assert confirms_and_refuses_the_opposite(some_window, automaton)
    verdict, found = some_window(automaton), least_windows(automaton)
    assert confirms("least_windows", found, automaton)
    if verdict.status is not some_window(other).status:
        hit("other_verdict")
        assert not confirms("some_window", verdict, other)
    if found.value != least_windows(other).value:
        hit("other_windows")
        assert not confirms("least_windows", found, other)


def test_damaged_staircases():
    language = words("aa", "aaa")
    found = least_windows(language)
    steps, failures = found.value, found.certificate["failures"]
    for value in [steps[1:], steps[::-1], [*steps[:3], (4, 0)], [(0, 2), (1, 1), (2, 0)], []]:
        for evidence in (failures, failures[:2], []):
            damaged = replace(found, value=value, certificate={"failures": evidence})
            assert not confirms("least_windows", damaged, language)


@pytest.mark.parametrize(
    "damage",
    [{"pumps": [[], ["b"]]}, {"pumps": [["a"], ["b"]]}, {"pumps": [["b"], ["a"]]}, {"prefix": 2}],
)
def test_damaged_pumps(damage):
    verdict = some_window(regex(ONE_A))
    damaged = replace(verdict, certificate=verdict.certificate | damage)
    assert not confirms("some_window", damaged, regex(ONE_A))


@least_hits(larger=5)
@settings(max_examples=20)
@given(automata(most=2))
def test_least_typing(automaton):
    found = least_typing(automaton)
    assert confirms("least_typing", found, automaton)
    larger = found.value & length(2)
    if size(larger) > size(found.value):
        hit("larger")
        assert is_substitutable(automaton, larger)
        assert not confirms("least_typing", replace(found, value=larger), automaton)


def test_damaged_typings():
    language = words("a", "aa", "aaa")
    found = least_typing(language)
    for distinct in ([], ["a"], ["a", "aa", "aa"], ["a", "aa", "aaaa"], ["", "a", "aaa"]):
        certificate = {"distinct": [*map(list, distinct)], "counterexamples": []}
        assert not confirms("least_typing", replace(found, certificate=certificate), language)
    too_small = table([[0, 1], [1, 0]], [("a", 1)])
    assert not confirms("least_typing", replace(found, value=too_small), language)


def test_grammars_that_are_not_regular():
    luk, an_bn = grammar("S -> a S S | b"), grammar("S -> a S b | a b")
    assert confirms("substitutable", substitutable(luk, window(1, 1)), luk, window(1, 1))
    assert confirms("some_window", some_window(luk), luk)
    assert confirms("least_windows", least_windows(luk), luk)
    assert not confirms("some_window", some_window(luk), an_bn)
    for function in (some_window, least_windows, least_typing):
        assert confirms(function.__name__, function(an_bn), an_bn)
