"""Whether a monoid satisfies an equation, for all values of its variables.

The variables get values in turn. Values that leave the same equation behind, once adjacent
constants are multiplied out, are tried once: in `x^ω y x^ω`, x runs over the idempotents only.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from relsub_verify import limits, settings
from relsub_verify.algebra.equations import Power, Term, read_equation, variables_of
from relsub_verify.algebra.monoid import Monoid, monoid_of
from relsub_verify.algebra.questions import (
    is_open_quotient,
    letters_for,
    no_alphabet,
    tells_all_letters_apart,
)
from relsub_verify.algebra.relation import Relation
from relsub_verify.languages.words import Word, WordLike, show
from relsub_verify.phrases import show_values
from relsub_verify.verdict import Status, Verdict

Elements = NDArray[Any]


def obeys(
    r: Relation, equation: str, alphabet: WordLike | None = None, empty: bool = True
) -> Verdict:
    """The monoid satisfies an equation such as "x^ω y x^ω = x^ω", for all or non-empty words."""
    sides, letters = read_equation(equation), letters_for(r, alphabet)
    # Without the empty word it matters even whether some letter is ignored.
    if alphabet is None and (tells_all_letters_apart(r) or (not empty and is_open_quotient(r))):
        raise no_alphabet(r)
    # The monoid lies within the product of its factors' monoids, and maps onto each.
    for factor in r.factors:
        size = factor.size_by_formula(letters) or 1
        limits.EQUATION_ELEMENTS.enforce(size, "The monoid")
        words = _Search(monoid_of(factor, letters), sides, empty).counterexample()
        if words is not None:
            shown = show_values({name: show(word, letters) for name, word in words.items()})
            return Verdict(
                Status.REFUTED,
                reason=f"The sides of {equation} are in different classes for {shown}.",
                method="finite monoid",
                witness={name: list(word) for name, word in words.items()},
            )
    reason = f"{equation} holds for all {'' if empty else 'non-empty '}words."
    return Verdict(Status.PROVED, reason=reason, method="finite monoid")


class _Search:
    def __init__(self, monoid: Monoid, sides: Sequence[Term], empty: bool) -> None:
        limits.EQUATION_ELEMENTS.enforce(monoid.size, "The monoid")
        self._monoid, self._sides = monoid, sides
        width = len(monoid.generators)
        steps = np.asarray(monoid.steps).reshape(monoid.size, width).T.astype(np.int16)
        # The product xy is at [y, x]. Each row follows from that of y's least word less a letter.
        self._table = np.empty((monoid.size, monoid.size), np.int16)
        self._table[0] = np.arange(monoid.size)
        for element in range(1, monoid.size):
            shorter, letter = divmod(monoid.origins[element], width)
            self._table[element] = steps[letter].take(self._table[shorter])
        self._identity_word: Word = ()
        if not empty and (returns := np.argwhere(steps.T == 0)).size:
            self._identity_word = (*monoid.word(returns[0, 0]), monoid.generators[returns[0, 1]])
        self._domain = self._table[0, 0 if empty or self._identity_word else 1 :]

    def counterexample(self) -> dict[str, Word] | None:
        names = sorted({name for side in self._sides for name in variables_of(side)})
        plain = {factor for side in self._sides for factor in side if isinstance(factor, str)}
        values = self._failure({}, sorted(names, key=plain.__contains__)) if names else None
        if values is None:
            return None
        return {name: self._monoid.word(int(values[name])) or self._identity_word for name in names}

    def _failure(self, values: dict[str, Elements], rest: list[str]) -> dict[str, Elements] | None:
        """Gives the next variable all its values at once."""
        settings.checkpoint()
        name, *later = rest
        constants: list[Elements] = []
        for side in self._sides:
            if (value := self._value(side, values | {name: self._domain}, constants)) is not None:
                constants.append(value)
        if not later:
            differs = np.zeros(len(self._domain), bool)
            for other in constants[1:]:
                differs |= other != constants[0]
            return values | {name: self._domain[differs.argmax()]} if differs.any() else None
        kinds = np.zeros(len(self._domain), np.int64)
        for constant in filter(np.ndim, constants):
            keys = kinds * self._monoid.size + constant
            _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
        for element in self._domain[np.sort(firsts)]:
            if (found := self._failure(values | {name: element}, later)) is not None:
                return found
        return None

    def _value(
        self, term: Term, values: Mapping[str, Elements], constants: list[Elements]
    ) -> Elements | None:
        """None if a variable has no value yet; the longest parts that have one join `constants`."""
        product: Elements = self._table[0, 0]
        is_open = False
        for factor in term:
            if isinstance(factor, str):
                value = values.get(factor)
            elif (value := self._value(factor.base, values, constants)) is not None:
                value = self._power(value, factor)
            if value is None:
                constants.append(product)
                is_open = True
            product = self._table[0, 0] if value is None else self._table[value, product]
        if is_open:
            constants.append(product)
        return None if is_open else product

    def _power(self, base: Elements, power: Power) -> Elements:
        result: Elements = self._table[0, 0]
        if power.omega:
            inverse = self._below_omega[base]
            result, base = self._table[base, inverse], base if power.exponent > 0 else inverse
        for bit in reversed(f"{abs(power.exponent):b}"):
            if bit == "1":
                result = self._table[base, result]
            base = self._table[base, base]
        return result if np.ndim(result) == np.ndim(base) else np.full_like(base, result)

    @cached_property
    def _below_omega(self) -> Elements:
        """x^(ω - 1) for each x."""
        found: Elements = np.zeros_like(self._table[0])
        bases, before = self._table[0], found.copy()
        while len(bases):
            power = self._table[bases, before]
            done = self._table[power, power] == power
            found[bases[done]] = self._table[power[done], before[done]]
            bases, before = bases[~done], power[~done]
        return found
