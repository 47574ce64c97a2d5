import random
from collections import Counter
from itertools import combinations, product

import pytest

import relsub_verify as rv
from relsub_verify.algebra.subregular.classes import CLASSES
from relsub_verify.languages.automata.minimise import minimise
from relsub_verify.replay.certificates.subregular import check_in_class
from relsub_verify.replay.kernel.outcome import Meter, Recorded, Rejected
from relsub_verify.replay.kernel.values import decode
from tests.plain import all_words

EQUATIONS = {
    "SF": ["x^ω x = x^ω"],
    "PT": ["(x y)^ω x = (x y)^ω = y (x y)^ω"],
    "LT": ["e^ω x e^ω = (e^ω x e^ω)^2", "e^ω x e^ω y e^ω = e^ω y e^ω x e^ω"],
    "LTT": ["x^ω x = x^ω", "e^ω x f^ω z e^ω y f^ω = e^ω y f^ω z e^ω x f^ω"],
}


def automata(number):
    """Most moves lead onwards, since nearly all other automata are in no class."""
    draw = random.Random(0)
    for _ in range(number):
        size, alphabet = draw.randint(2, 5), draw.choice(["ab", "ab", "abc"])
        moves = [
            [draw.randrange(0 if draw.random() < 0.3 else q, size) for _ in alphabet]
            for q in range(size)
        ]
        yield minimise(alphabet, moves, [q for q in range(size) if draw.random() < 0.5])


def by_definition(automaton, name):
    """SL and SP by words, the others by their published equations, and tiers by trying each."""
    if name in ("TSL", "TLT", "TLTT"):
        return any(by_definition(part, name[1:]) for part in projections(automaton))
    if name in EQUATIONS:
        return all(rv.obeys(rv.syntactic(automaton), e, empty=False) for e in EQUATIONS[name])
    states = range(len(automaton.moves))
    if name == "SP":
        inside = filter(automaton.accepts, all_words(automaton.alphabet, 6))
        return all(automaton.accepts(w[:n] + w[n + 1 :]) for w in inside for n in range(len(w)))
    ends = {frozenset(states) - {automaton.dead_state}}  # of the words of each length
    for _ in range(len(states) ** 2):
        columns = range(len(automaton.alphabet))
        ends = {frozenset(automaton.moves[q][a] for q in end) for end in ends for a in columns}
    return all(len(end - {automaton.dead_state}) < 2 for end in ends)


def projections(automaton):
    letters = range(len(automaton.alphabet))
    for tier in (tier for n in range(len(letters) + 1) for tier in combinations(letters, n)):
        others = set(letters) - set(tier)
        if all(row[a] == q for q, row in enumerate(automaton.moves) for a in others):
            moves = [[row[a] for a in tier] for row in automaton.moves]
            yield minimise([automaton.alphabet[a] for a in tier], moves, automaton.accepting)


def check(language, name, status, verdict):
    recorded = Recorded(status, None, None, verdict.witness, verdict.certificate, Meter(10**8))
    check_in_class(recorded, decode(language.to_json()), name)


def test_each_class_against_its_definition_and_the_checker():
    met = Counter()
    for automaton, name in product(automata(250), CLASSES):
        verdict = rv.in_class(automaton, name)
        assert bool(verdict) == by_definition(automaton, name), (automaton.to_json(), name)
        check(automaton, name, verdict.status, verdict)
        if not verdict:
            met[verdict.certificate["law"]] += 1
            with pytest.raises(Rejected):
                check(automaton, name, "proved", verdict)
        met[name, verdict.status] += 1
    assert len(met) >= 18 + 7 and min(met.values()) >= 2, met


@pytest.mark.parametrize(
    ("regex", "classes"),
    [
        ("(ab)*", "SL TSL LT TLT LTT TLTT SF"),
        ("(s|n)* | (z|n)*", "TSL SP LT TLT LTT TLTT PT SF"),
        ("b*ab*", "TSL TLT LTT TLTT PT SF"),
        ("(a|b)* aa (a|b)*", "LT TLT LTT TLTT SF"),
        ("c*ac*bc*", "TSL TLT TLTT PT SF"),
        ("a* b* a* b*", "SP LTT TLTT PT SF"),
        ("(aa)*", ""),
    ],
)
def test_textbook_languages(regex, classes):
    language = rv.regex(regex)
    verdicts = {name: rv.in_class(language, name) for name in CLASSES}
    assert [name for name in CLASSES if verdicts[name]] == classes.split()
    for name, other in product(CLASSES, repeat=2):
        check(language, name, verdicts[name].status, verdicts[name])
        if verdicts[name] and not verdicts[other]:
            with pytest.raises(Rejected):
                check(language, name, "refuted", verdicts[other])


def test_two_factors_may_not_change_places_in_a_threshold_class():
    language = rv.regex("a+ x b+ a+ y b+")
    verdict = rv.in_class(language, "LTT")
    assert verdict.certificate["law"] == "exchange"
    check(language, "LTT", "refuted", verdict)
    with pytest.raises(Rejected):
        check(language, "LTT", "proved", verdict)


def test_the_witness_reads_as_patterns_and_a_proof_names_its_tier():
    harmony = rv.regex("(s|t)* | (z|t)*")
    assert rv.in_class(harmony, "TSL").witness == {"tier": ["s", "z"]}
    assert "not in the language: s t^n z" in rv.in_class(harmony, "SL").details


def test_a_grammar_with_no_automaton_is_unknown_and_a_wrong_name_is_refused():
    assert rv.in_class(rv.grammar("S -> a S b | c"), "SF").status == "unknown"
    with pytest.raises(rv.InputError, match=r"one of 'SL', .*is the string `sl`"):
        rv.in_class(rv.regex("a"), "sl")
