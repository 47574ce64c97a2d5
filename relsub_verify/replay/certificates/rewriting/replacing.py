"""A grammar for the words that come from a language's words when one factor is replaced.

Replacing x by y never leaves the language exactly when that grammar is included in the first.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from relsub_verify.replay.certificates.rewriting.factors import Factors
from relsub_verify.replay.kernel.parser import Body, Word
from relsub_verify.replay.kernel.values import Grammar


def replaced(factors: Factors, pairs: Sequence[tuple[Word, Word]]) -> Grammar:
    """The words u·new·v, where (old, new) is a pair and u·old·v is a word of the grammar.

    Nonterminal 1 is the start of the grammar itself.
    """
    builder = _Replacing(factors)
    for old, new in pairs:
        if old:
            builder.add(old, new)
        else:
            builder.rules.append((0, (*new, 1)))
            for letter in factors.grammar.alphabet:
                builder.add((letter,), (letter, *new))
    alphabet = sorted({*factors.grammar.alphabet, *(a for _, new in pairs for a in new)})
    return Grammar(tuple(alphabet), tuple(builder.names), tuple(dict.fromkeys(builder.rules)))


class _Replacing:
    """A new start, then the grammar's nonterminals, then one for each part of an old factor that
    a nonterminal's word may end with, begin with or hold."""

    def __init__(self, factors: Factors) -> None:
        self.factors = factors
        self.names = [f"{factors.grammar.names[0]}[changed]", *factors.grammar.names]
        self.rules: list[tuple[int, Body]] = [
            (head + 1, tuple(s if isinstance(s, str) else s + 1 for s in body))
            for head, bodies in factors.bodies.items()
            for body in bodies
        ]
        self._numbers: dict[object, int] = {}

    def add(self, old: Word, new: Word) -> None:
        last, outputs = len(old), _outputs(old, new)
        pending: list[tuple[int, int, int, int]] = []

        def part(symbol: int | str, first: int, stop: int) -> Body:
            if stop == 0 or first == last:
                return (symbol if isinstance(symbol, str) else symbol + 1,)
            if isinstance(symbol, str) or 0 < first <= stop < last:
                return sum(outputs[first:stop], ())
            key = symbol, first == 0, old[first:stop], outputs[first:stop], stop == last
            if key not in self._numbers:
                self._numbers[key] = len(self.names)
                pending.append((len(self.names), symbol, first, stop))
                self.names.append(_name(self.names[symbol + 1], *key[1:]))
            return (self._numbers[key],)

        def rewritten(body: Body, first: int, stop: int) -> Iterator[Body]:
            ways: list[tuple[list[tuple[int | str, int, int]], int]] = [([], first)]
            for symbol in body:
                self.factors.meter.spend(len(ways) * len(body))
                ways = [
                    ([*cuts, (symbol, state, end)], end)
                    for cuts, state in ways
                    for end in self.factors.places(old, state, symbol)
                ]
            return (sum((part(*c) for c in cuts), ()) for cuts, end in ways if end == stop)

        self.rules += [(0, body) for body in rewritten((0,), 0, last)]
        for number, head, first, stop in pending:
            for body in self.factors.bodies[head]:
                self.rules += [(number, marked) for marked in rewritten(body, first, stop)]


def _outputs(old: Word, new: Word) -> tuple[Word, ...]:
    """`new` cut into a piece for each letter of `old`. Letters at both ends stay where they can."""
    kept = 0
    while kept < min(len(old) - 1, len(new)) and old[-1 - kept] == new[-1 - kept]:
        kept += 1
    front, letters = new[: len(new) - kept], len(old) - kept
    pieces = [front[place : place + 1] for place in range(letters - 1)]
    return (*pieces, front[letters - 1 :], *((letter,) for letter in old[letters:]))


def _name(head: str, before: bool, old: Word, outputs: tuple[Word, ...], after: bool) -> str:
    """Such as S[…ab] for the words of S that end in ab, and S[…ab↦aab] if those are replaced."""
    new = sum(outputs, ())
    join = ("" if all(len(letter) == 1 for letter in old + new) else "·").join
    change = "" if new == old else f"↦{join(new) or 'λ'}"
    return f"{head}[{'…' * before}{join(old)}{change}{'…' * after}]"
