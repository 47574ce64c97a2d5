"""Subregular classes: refuted by words that break a law of the class, and proved by its test."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, product
from typing import Any

from relsub_verify.replay.certificates.equations import Elements, read_term
from relsub_verify.replay.kernel.outcome import Meter, Recorded, recorded_word, require
from relsub_verify.replay.kernel.values import Automaton, Language
from relsub_verify.replay.recompute.automata import automaton_of, minimal, reachable
from relsub_verify.replay.recompute.relations import syntactic

Map = tuple[int, ...]  # the target of each state

# The classes that obey each law, and its words. If all but the last are in the language, so is the
# last; an equation also holds the other way. The words e and f are not empty.
_LAWS = {
    "suffix substitution": ("SL", ["u e^ω t", "s e^ω v", "u e^ω v"]),
    "deletion": ("SP", ["u x v", "u v"]),
    "period": ("LT LTT SF", "u x^ω v = u x^ω x v"),
    "alternation": ("PT", "u (x y)^ω v = u (x y)^ω x v"),
    "alternation order": ("PT", "u (x y)^ω v = u (y x)^ω v"),
    "repetition": ("LT", "u e^ω x e^ω v = u e^ω x e^ω x e^ω v"),
    "order": ("LT LTT", "u e^ω x e^ω y e^ω v = u e^ω y e^ω x e^ω v"),
    "exchange": ("LTT", "u e^ω x f^ω z e^ω y f^ω v = u e^ω y f^ω z e^ω x f^ω v"),
}


def check_in_class(recorded: Recorded, language: Language, name: str) -> None:
    meter = recorded.meter
    automaton = minimal(automaton_of(language, meter), meter)
    letters = dict(zip(automaton.alphabet, zip(*automaton.moves, strict=True), strict=True))
    if name in ("TSL", "TLT", "TLTT"):
        # Every tier holds the letters that move a state, and a larger tier serves no better.
        still = tuple(range(len(automaton.moves)))
        name, letters = name[1:], {a: column for a, column in letters.items() if column != still}
        if recorded.verdict == "proved":
            require(recorded.witness == {"tier": list(letters)}, "that is not the tier")
    if recorded.verdict == "refuted":
        _check_breach(recorded, automaton, name, letters)
    else:
        require(_is_in(name, automaton, set(letters.values()), meter), "it is not in the class")


def _check_breach(recorded: Recorded, automaton: Automaton, name: str, letters: Any) -> None:
    meter, certificate, witness = recorded.meter, recorded.certificate or {}, recorded.witness or {}
    classes, law = _LAWS[certificate["law"]]
    require(name in classes.split(), "the class does not obey that law")
    words = {key: recorded_word(word) for key, word in certificate["values"].items()}
    require(set().union(*words.values()).issubset(letters), "a word leaves the alphabet")
    require(all(words[key] for key in words.keys() & {"e", "f"}), "a repeated word is empty")
    elements = Elements(syntactic(meter, automaton), meter)
    values = {key: elements.of(word) for key, word in words.items()}
    inside: list[int] = []
    outside: list[int] = []
    for term in law.split("=") if isinstance(law, str) else law:
        [element] = elements.reduced(read_term(term), values)
        (inside if automaton.accepts(elements.words[element], meter) else outside).append(element)
    require(len(outside) == 1 and (isinstance(law, str) or element in outside), "the law holds")
    shown = [elements.of(recorded_word(word)) for word in (*witness["inside"], witness["outside"])]
    require({*shown[:-1]} == {*inside} and shown[-1:] == outside, "the witness has other words")


def _is_in(name: str, automaton: Automaton, letters: set[Map], meter: Meter) -> bool:
    states, accepting = range(len(automaton.moves)), automaton.accepting

    def local() -> bool:
        """No word loops on two live states."""
        live = [q for q in states if q in accepting or set(automaton.moves[q]) - {q}]
        meter.spend(len(live) ** 2 * (len(letters) + 1))
        pairs = map(frozenset, combinations(live, 2))
        return _is_acyclic({p: [frozenset(a[q] for q in p) for a in letters] for p in pairs})

    def piecewise() -> bool:
        """The only cycles are loops, and ab and ba, when repeated, end in the same state."""
        return _is_acyclic({q: {a[q] for a in letters} - {q} for q in states}) and all(
            _omega(_times(a, b, meter), meter) == _omega(_times(b, a, meter), meter)
            for a, b in combinations(letters, 2)
        )

    if name == "SP":
        skips = [(a[q], q) for a in letters for q in states]
        pairs = reachable(skips, lambda pair: [(a[pair[0]], a[pair[1]]) for a in letters], meter)
        return all(q in accepting for p, q in pairs if p in accepting)
    if name in ("SL", "PT"):
        return local() if name == "SL" else piecewise()
    require(name in ("LT", "LTT", "SF"), "there is no such class")
    return (name == "SF" and piecewise()) or local() or _obeys_laws(name, letters, meter)


def _obeys_laws(name: str, letters: set[Map], meter: Meter) -> bool:
    def times(x: Map, y: Map) -> Map:
        return _times(x, y, meter)

    def multiples(starts: Iterable[Map]) -> list[Map]:
        return reachable(starts, lambda x: [times(x, a) for a in letters], meter)

    omegas = {x: _omega(x, meter) for x in multiples(sorted(letters))}
    if any(times(power, x) != power for x, power in omegas.items()):
        return False
    if name == "SF":
        return True
    # An idempotent that is a multiple of another inherits the laws from it.
    tops: list[Map] = []
    ideal: set[Map] = set()

    def sides(x: Map) -> list[Map]:
        return [] if x in ideal else [y for a in letters for y in (times(x, a), times(a, x))]

    for x, power in omegas.items():
        if x == power and x not in ideal:
            tops.append(x)
            ideal.update(reachable([x], sides, meter))
    rows = {e: multiples([e]) for e in tops}
    if name == "LT":
        monoids = ({times(x, e) for x in rows[e]} for e in tops)
        pairs = (pair for monoid in monoids for pair in product(monoid, repeat=2))
        return all(times(x, y) == (x if x == y else times(y, x)) for x, y in pairs)
    spans = {(e, f): {times(x, f) for x in rows[e]} for e in tops for f in tops}
    return all(
        times(times(x, z), y) == times(times(y, z), x)
        for (e, f), forth in spans.items()
        for (x, y), z in product(combinations(forth, 2), spans[f, e])
    )


def _times(x: Map, y: Map, meter: Meter) -> Map:
    meter.spend(1 + len(x) // 16)
    return tuple([y[q] for q in x])


def _omega(x: Map, meter: Meter) -> Map:
    """A power beyond the number of states: x^ω, if x is aperiodic."""
    for _ in range(len(x).bit_length()):
        if x == (x := _times(x, x, meter)):
            break
    return x


def _is_acyclic(graph: Mapping[Any, Iterable[Any]]) -> bool:
    try:
        TopologicalSorter(graph).prepare()
    except CycleError:
        return False
    return True
