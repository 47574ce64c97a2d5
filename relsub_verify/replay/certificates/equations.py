"""Equations with ω-powers: refuted by words, and proved by trying every value."""

import re
from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from relsub_verify.replay.certificates.related_words import letters_for, witness_words
from relsub_verify.replay.kernel.outcome import Meter, Recorded, require
from relsub_verify.replay.kernel.parser import Word
from relsub_verify.replay.kernel.values import Relation
from relsub_verify.replay.recompute.relations import classes

_VARIABLE = r"[A-Za-z](?:_\d+)?'*"
_EXPONENT = r"(?:\^|\*\*)\s*(?:[({][^)}]*[)}]|ω|\\?omega|w|\d+)"


class Power(NamedTuple):
    base: tuple[Any, ...]  # a term: a product of variables, powers and elements
    omega: bool = False
    exponent: int = 1  # added to ω, if that is there


def read_term(text: str) -> tuple[Any, ...]:
    terms: list[list[Any]] = [[]]
    for token in re.findall(rf"{_EXPONENT}|{_VARIABLE}|[^\s·]", text):
        if re.fullmatch(_EXPONENT, token):
            number = re.sub(r"[^-\d]", "", token) or "0"
            terms[-1][-1] = Power((terms[-1][-1],), bool(re.search("[ωow]", token)), int(number))
        elif token == "(":
            terms.append([])
        elif token in (")", "1"):
            inner = terms.pop() if token == ")" else ()
            terms[-1].append(Power(tuple(inner)))
        else:
            require(re.fullmatch(_VARIABLE, token), "the equation cannot be read")
            terms[-1].append(token)
    [term] = terms
    return tuple(term)


class Elements:
    """A relation's classes, numbered as they are met, with a word for each."""

    def __init__(self, relation: Relation, meter: Meter) -> None:
        self.words: list[Word] = [()]
        self._states = [relation.start]
        self._numbers: dict[Hashable, int] = {relation.start: 0}
        self._products: dict[tuple[int, int], int] = {}
        self._step, self._meter = relation.step, meter

    def of(self, word: Word, left: int = 0) -> int:
        self._meter.spend(len(word) + len(self.words[left]) // 8 + 1)
        state = self._states[left]
        for letter in word:
            state = self._step(state, letter)
        if self._numbers.setdefault(state, len(self.words)) == len(self.words):
            self.words.append(self.words[left] + word)
            self._states.append(state)
        return self._numbers[state]

    def _times(self, x: int, y: int) -> int:
        self._meter.spend()
        if (x, y) not in self._products:
            self._products[x, y] = self.of(self.words[y], x)
        return self._products[x, y]

    def _power(self, x: int, power: Power) -> int:
        """The powers go round a cycle, on which ω is a multiple of its length."""
        exponents: dict[int, int] = {}
        last = 0
        while last not in exponents:
            exponents[last], last = len(exponents), self._times(last, x)
        index, n = exponents[last], power.exponent
        if power.omega or n >= index:
            n = index + (n - index) % (len(exponents) - index)
        return list(exponents)[n]

    def reduced(self, term: tuple[Any, ...], values: Mapping[str, int]) -> tuple[Any, ...]:
        """The term with those values put in, and neighbouring elements multiplied."""
        parts: list[Any] = [0]
        for part in term:
            if isinstance(part, Power):
                base = self.reduced(part.base, values)
                part = part._replace(base=base) if base[1:] else self._power(base[0], part)
            elif isinstance(part, str):
                part = values.get(part, part)
            if isinstance(part, int):
                parts[-1] = self._times(parts[-1], part)
            else:
                parts += [part, 0]
        return tuple(parts)


def check_obeys(
    recorded: Recorded, r: Relation, equation: str, alphabet: Any = None, empty: bool = True
) -> None:
    sides, letters = tuple(map(read_term, equation.split("="))), letters_for(alphabet, r)
    names = sorted(set(re.findall(_VARIABLE, re.sub(_EXPONENT, " ", equation))))
    is_open = alphabet is None and r.alphabet is None  # then the claim is about every alphabet
    if recorded.verdict == "refuted":
        if is_open:
            letters = tuple(letter for name in names for letter in recorded.word(name))
        words = witness_words(recorded, letters, *names)
        require(empty or all(words), "a word is empty")
        elements = Elements(r, recorded.meter)
        values = dict(zip(names, map(elements.of, words), strict=True))
        require(len({elements.reduced(side, values) for side in sides}) > 1, "the sides agree")
        return
    for part in r.parts or [r]:
        require(not (is_open and any(part.window or ())), "it depends on the alphabet")
        elements = Elements(part, recorded.meter)
        domain = {elements.of(word) for word in classes(part, letters, recorded.meter).values()}
        if not empty:
            domain = {elements.of((letter,), x) for x in domain for letter in letters}
        # What is left to show, as the variables get their values.
        left = {tuple(elements.reduced(side, {}) for side in sides)}
        for name in sorted(names, key=lambda name: any(name in side for side in sides)):
            left = {
                tuple(elements.reduced(side, {name: x}) for side in rest)
                for rest in left
                for x in domain
            }
        require(all(len(set(rest)) == 1 for rest in left), "some values break the equation")
