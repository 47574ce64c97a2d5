"""Relations by their definitions."""

from collections.abc import Callable, Hashable, Sequence
from itertools import product as tuples
from typing import Any
from unicodedata import normalize

from relsub_verify.replay.calls import builder_for
from relsub_verify.replay.kernel.outcome import Meter, Rejected, recorded_word, require
from relsub_verify.replay.kernel.parser import Word
from relsub_verify.replay.kernel.symbols import read_against
from relsub_verify.replay.kernel.values import Language, Relation, decode, read_word
from relsub_verify.replay.recompute.automata import automaton_of, minimal


def window(meter: Meter, k: int, l: int) -> Relation:
    require(_naturals(k, l), "a window's sides are natural numbers")

    def step(word: tuple[Hashable, ...], letter: Hashable) -> Hashable:
        meter.spend((k + l) // 64)
        longer = (*word, letter)
        return longer if len(longer) <= k + l else longer[:k] + longer[k + 1 :]

    return Relation((), step, window=(k, l))


def trivial(meter: Meter) -> Relation:
    return window(meter, 0, 0)


def count(meter: Meter, a: Any, d: int) -> Relation:
    require(_naturals(d), "a threshold is a natural number")
    return _counter(meter, a, lambda n: min(n, d + 1))


def modulo(meter: Meter, a: Any, m: int) -> Relation:
    require(_naturals(m, m - 1), "a modulus is positive")
    return _counter(meter, a, lambda n: n % m)


def _counter(meter: Meter, a: Any, kept: Callable[[int], int]) -> Relation:
    """A longer factor is counted after each of its prefixes, with the part that is then matched."""
    factor = read_word(a, ("λ", "ε"))
    require(factor, "the empty word is not counted")
    if len(factor) == 1:
        return Relation(0, lambda n, letter: kept(n + (letter == factor[0])), named=factor)

    def entry(end: Word, n: int) -> tuple[Word, int]:
        meter.spend(len(factor))
        n = kept(n + (end == factor))
        ends = (end[i:] for i in range(len(end) + 1))
        matched = next(part for part in ends if part == factor[:-1][: len(part)])
        return (matched if kept(n + 1) != n else ()), n

    whole = normalize("NFC", a).strip() if isinstance(a, str) else None
    relation = Relation(
        tuple(entry(factor[:n], 0) for n in range(len(factor))),
        lambda entries, letter: tuple(entry((*end, letter), n) for end, n in entries),
        named=tuple(sorted(set(factor))),
        against=lambda symbols: _counter(meter, [whole], kept) if whole in symbols else relation,
    )
    return relation


def length(meter: Meter, m: int) -> Relation:
    require(_naturals(m, m - 1), "a modulus is positive")
    return Relation(0, lambda n, _: (n + 1) % m)


def table(meter: Meter, rows: Sequence[Sequence[int]], images: Sequence[Any]) -> Relation:
    elements = range(len(rows))
    image = {normalize("NFC", letter): element for letter, element in images}
    meter.spend(len(rows) ** 3)
    require(rows and all(len(row) == len(rows) for row in rows), "the table is not square")
    entries = [*image.values(), *(entry for row in rows for entry in row)]
    require(_naturals(*entries) and max(entries) < len(rows), "an entry is no element")
    require(all(rows[0][x] == x == rows[x][0] for x in elements), "0 is not the identity")
    require(
        all(rows[rows[x][y]][z] == rows[x][rows[y][z]] for x, y, z in tuples(elements, repeat=3)),
        "the table is not associative",
    )
    letters = tuple(sorted(image))
    return Relation(0, lambda x, letter: rows[x][image[letter]], letters, letters)


def syntactic(meter: Meter, language: Language) -> Relation:
    """A word's class is where it takes each state of the minimal automaton; None is dead."""
    automaton = minimal(automaton_of(language, meter), meter)
    live = [
        state
        for state, row in enumerate(automaton.moves)
        if state in automaton.accepting or set(row) - {state}
    ]
    alive: dict[int | None, int] = {state: state for state in live}

    def step(targets: tuple[int | None, ...], letter: str) -> Hashable:
        meter.spend(len(targets))
        return tuple(alive.get(automaton.step(state, letter)) for state in targets)

    return Relation(tuple(live), step, language.alphabet, language.alphabet)


def word_classes(meter: Meter, classes: Sequence[Any], k: int, l: int) -> Relation:
    marks: dict[str, Any] = {word: frozenset(recorded_word(names)) for word, names in classes}
    ends, words = window(meter, k, l), tuple(sorted(marks))
    return Relation((), lambda state, word: ends.step(state, marks.get(word, word)), words, words)


def product(meter: Meter, *factors: Relation) -> Relation:
    parts = tuple(part for factor in factors for part in factor.parts or (factor,))

    def reread(symbols: frozenset[str]) -> Relation:
        return product(meter, *(read_against(part, symbols) for part in parts))

    owned = [part.alphabet for part in parts if part.alphabet is not None]
    return Relation(
        tuple(part.start for part in parts),
        lambda states, a: tuple(p.step(q, a) for p, q in zip(parts, states, strict=True)),
        tuple(sorted(set().union(*owned))) if owned else None,
        tuple(sorted({letter for part in parts for letter in part.named})),
        parts=parts,
        against=reread if any(part.against for part in parts) else None,
    )


def decode_input(record: dict[str, Any], meter: Meter) -> Any:
    """As `decode`, and a relation is built again from its kind and parameters."""
    if record["type"] != "relation":
        return decode(record)
    fields = {key: value for key, value in record.items() if key not in ("type", "kind")}
    if record["kind"] == "product":
        return product(meter, *(decode_input(part, meter) for part in record["parts"]))
    if "language" in fields:
        fields["language"] = decode(fields["language"])
    if "r" in fields:
        fields["r"] = decode_input(fields["r"], meter)
    if "a" in fields:  # its symbols were told apart when it was recorded
        fields["a"] = fields.pop("factor", [fields["a"]])
    symbols = frozenset(fields.pop("alphabet", ()))
    build = word_classes if record["kind"] == "word_classes" else builder_for(record["kind"])
    if not isinstance(relation := build and build(meter, **fields), Relation):
        raise Rejected("not a relation")
    return read_against(relation, symbols)


def classes(relation: Relation, alphabet: Sequence[str], meter: Meter) -> dict[Any, Word]:
    """Every class of words over the alphabet, with one of its words."""
    words: dict[Any, Word] = {relation.start: ()}
    queue = [relation.start]
    for state in queue:
        meter.spend(1 + len(alphabet) + len(words[state]))
        for letter in alphabet:
            if (target := relation.step(state, letter)) not in words:
                words[target] = (*words[state], letter)
                queue.append(target)
    return words


def _naturals(*numbers: object) -> bool:
    return all(type(number) is int and number >= 0 for number in numbers)
