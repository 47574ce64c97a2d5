"""Languages, relations and formulas by their plain definitions."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any
from unicodedata import normalize

from relsub_verify.replay.kernel.outcome import Meter, recorded_word, require
from relsub_verify.replay.kernel.parser import Body, Word, chart_of


def split_words(entries: Iterable[str | Sequence[str]]) -> list[Word]:
    texts = [normalize("NFC", e).strip() if isinstance(e, str) else e for e in entries]
    spaced = any(isinstance(text, str) and len(text.split()) > 1 for text in texts)

    def symbols(text: str | Sequence[str]) -> Sequence[str]:
        if text in ("", "λ", "ε"):
            return ()
        return text.split() if spaced and isinstance(text, str) else text

    return [tuple(normalize("NFC", symbol) for symbol in symbols(text)) for text in texts]


def by_letter(pairs: Iterable[Any]) -> dict[str, Any]:
    return {normalize("NFC", letter): value for letter, value in pairs}


def read_word(word: str | Sequence[str], alphabet: Collection[str] = ()) -> Word:
    if isinstance(word, str) and (text := normalize("NFC", word).strip()) in alphabet:
        return (text,)
    return split_words([word])[0]


@dataclass(frozen=True, eq=False)
class Automaton:
    """Complete and deterministic, starting in state 0. Not assumed to be minimal."""

    alphabet: tuple[str, ...]
    moves: tuple[tuple[int, ...], ...]
    accepting: frozenset[int]

    @cached_property
    def _column(self) -> dict[str, int]:
        return {letter: column for column, letter in enumerate(self.alphabet)}

    def step(self, state: int | None, letter: str) -> int | None:
        """None is the state after a letter outside the alphabet."""
        if state is None or letter not in self._column:
            return None
        return self.moves[state][self._column[letter]]

    def accepts(self, word: Word, meter: Meter) -> bool:
        meter.spend(len(word))
        state: int | None = 0
        for letter in word:
            state = self.step(state, letter)
        return state in self.accepting


@dataclass(frozen=True, eq=False)
class Grammar:
    """Nonterminals are numbers, 0 being the start; terminals are strings."""

    alphabet: tuple[str, ...]
    names: tuple[str, ...]
    rules: tuple[tuple[int, Body], ...]
    weights: tuple[Fraction, ...] | None = None
    automaton: Automaton | None = None  # with the same words, once that has been checked

    def accepts(self, word: Word, meter: Meter) -> bool:
        return (0, 0, len(word)) in chart_of(self.rules, word, meter)

    def leaves(self, derivation: Sequence[int]) -> Word:
        """The word of a tree, given as the rule numbers of its leftmost derivation."""
        word: list[str] = []
        pending: list[int | str] = [0]
        for number in derivation:
            require(type(number) is int and 0 <= number < len(self.rules), "no such rule")
            head, body = self.rules[number]
            require(pending and pending.pop() == head, "a rule of the tree does not fit its place")
            pending.extend(reversed(body))
            while pending and isinstance(pending[-1], str):
                word.append(str(pending.pop()))
        require(not pending, "the tree is unfinished")
        return tuple(word)


@dataclass(frozen=True, eq=False)
class Sample:
    entries: tuple[Word, ...]

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        return tuple(sorted({symbol for word in self.entries for symbol in word}))

    def accepts(self, word: Word, meter: Meter) -> bool:
        meter.spend(len(self.entries))
        return word in self.entries


Language = Automaton | Grammar | Sample


@dataclass(frozen=True, eq=False)
class Relation:
    """A deterministic reader of words: related words are those that end in the same state."""

    start: Hashable
    step: Callable[[Any, str], Hashable]
    alphabet: tuple[str, ...] | None = None  # its own, if it has one
    named: tuple[str, ...] = ()  # the letters that it mentions
    window: tuple[int, int] | None = None
    parts: tuple[Relation, ...] = ()  # of a product
    # Reads its words again, against the symbols of a call; None if they have but one reading.
    against: Callable[[frozenset[str]], Relation] | None = None

    def image(self, word: Iterable[str]) -> Hashable:
        state = self.start
        for letter in word:
            state = self.step(state, letter)
        return state


@dataclass(frozen=True, eq=False)
class Formula:
    clauses: tuple[tuple[int, ...], ...]
    variables: int


@dataclass(frozen=True, eq=False)
class Problem:
    grammar: Grammar
    corpus: Sample


def decode(record: dict[str, Any]) -> Language | Formula | Problem:
    match record["type"]:
        case "automaton":
            alphabet, moves = recorded_word(record["alphabet"]), tuple(map(tuple, record["moves"]))
            states = range(len(moves))
            require(len(set(alphabet)) == len(alphabet), "a letter is listed twice")
            require(moves and all(len(row) == len(alphabet) for row in moves), "missing moves")
            require(all(q in states for row in moves for q in row), "a move leads to no state")
            return Automaton(alphabet, moves, frozenset(record["accepting"]))
        case "grammar":
            alphabet, names = recorded_word(record["alphabet"]), recorded_word(record["names"])
            rules = tuple((head, tuple(body)) for head, body in record["rules"])
            symbols = {*alphabet, *range(len(names))}
            require(all(symbols.issuperset((h, *body)) for h, body in rules), "an unlisted symbol")
            require(all(type(s) in (int, str) for h, b in rules for s in (h, *b)), "not a symbol")
            require(all(type(head) is int for head, _ in rules), "a letter has a rule")
            require(len(set(rules)) == len(rules), "a rule is listed twice")
            weights = record["weights"] and tuple(map(read_fraction, record["weights"]))
            return Grammar(alphabet, names, rules, weights)
        case "sample":
            return Sample(tuple(map(recorded_word, record["entries"])))
        case "formula":
            return Formula(tuple(map(tuple, record["clauses"])), record["variables"])
        case "problem":
            grammar, corpus = decode(record["grammar"]), decode(record["corpus"])
            if isinstance(grammar, Grammar) and isinstance(corpus, Sample):
                return Problem(grammar, corpus)
    raise ValueError("an input is of no known type")


def read_fraction(text: str) -> Fraction:
    """Only "p" or "p/q": Fraction alone would also expand "1e999999999"."""
    return Fraction(*map(int, text.split("/")))
