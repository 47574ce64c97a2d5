"""String rewriting, and what one more letter does to a normal form."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from relsub_verify.replay.kernel.outcome import Meter, NotReplayed
from relsub_verify.replay.kernel.parser import Word

Pair = tuple[Word, Word]

_DEEPEST = 3  # how far back a letter may act, in left sides


class Case(NamedTuple):
    """end·letter has the normal form `result`. If the case is `settled`, z·end·letter has the
    normal form z·result whenever z·end is irreducible."""

    letter: str
    end: Word
    result: Word
    settled: bool


class System:
    """Rules that each lead to an earlier word in shortlex order."""

    def __init__(self, rules: Iterable[Pair], meter: Meter) -> None:
        self.rules, self.meter = dict(rules), meter
        self._lengths = sorted(set(map(len, self.rules)))
        self._before: dict[Word, list[Word]] = {(): []}  # for each proper end of a left side
        for left in self.rules:
            meter.spend(len(left))
            for cut in range(1, len(left)):
                self._before.setdefault(left[cut:], []).append(left[:cut])

    def normal(self, word: Word) -> Word:
        done: Word = ()
        ahead = list(reversed(word))
        while ahead:
            self.meter.spend(1 + len(done) // 32)
            done += (ahead.pop(),)
            for length in self._lengths:
                if (left := done[-length:]) in self.rules:
                    done = done[: -len(left)]
                    ahead += reversed(self.rules[left])
                    break
        return done

    def irreducible(self, word: Word) -> bool:
        return self.normal(word) == word

    def rewritten(self, word: Word) -> Iterator[Word]:
        """The result of each single step."""
        self.meter.spend(len(word) * len(self._lengths))
        for length in self._lengths:
            for start in range(len(word) - length + 1):
                if (right := self.rules.get(word[start : start + length])) is not None:
                    yield word[:start] + right + word[start + length :]

    def overhangs(self, word: Word) -> Iterator[tuple[Word, int]]:
        """Each non-empty u and n for which u·word[:n] is a left side."""
        for cut in range(1, len(word) + 1):
            yield from ((before, cut) for before in self._before.get(word[:cut], ()))

    def exposed(self, word: Word) -> Word:
        """The longest beginning of the word that a left side may reach into."""
        return next(word[:cut] for cut in range(len(word), -1, -1) if word[:cut] in self._before)

    def cases(self, spelling: Mapping[str, Word], viable: Callable[[Word], bool]) -> Iterator[Case]:
        """For each letter, which stands for the word that `spelling` gives, the shortest ends of
        irreducible words that settle what it does. That covers x·letter wherever the factors of
        all that it rewrites to are viable."""
        symbols = sorted({symbol for word in spelling.values() for symbol in word})
        deepest = _DEEPEST * max([1, *self._lengths, *map(len, spelling.values())])
        pending: list[tuple[str, Word, Word]]
        pending = [(letter, (), self.normal(word)) for letter, word in spelling.items()]
        for letter, end, result in pending:
            if len(end) > deepest:
                raise NotReplayed("one letter sets off too long a run of rewriting")
            if self.irreducible(end) and viable(result):
                settled = not any(
                    self.irreducible(before + end) and viable(before + result)
                    for before, _ in self.overhangs(result)
                )
                yield Case(letter, end, result, settled)
                for symbol in () if settled else symbols:
                    pending.append((letter, (symbol, *end), self.normal((symbol, *result))))
