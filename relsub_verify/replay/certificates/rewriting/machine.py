"""A rewriting system as a pushdown automaton, seen only when its stack is in a finite set.

The stack holds the normal form of what has been read. What happens above a cell of the stack until
that cell is popped does not depend on what lies below, so it is worked out once for all, as a least
fixed point.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from relsub_verify.replay.certificates.rewriting.classes import Kind
from relsub_verify.replay.certificates.rewriting.system import System
from relsub_verify.replay.kernel.parser import Word
from relsub_verify.replay.recompute.automata import reachable


class Step(NamedTuple):
    """From one stack of the set to the next. The word's first letter is the one read; the rest
    stands for any non-empty word of its kind."""

    word: Word
    target: Word


class _Frame(NamedTuple):
    """A letter read on a stack of the set; or, with no letter, cells pushed outside the set."""

    letter: str | None
    cells: Word


class _Moment(NamedTuple):
    """Since `frame` began, a word like `read` has been read. `stack` is what is known of the
    stack. Now `letter` has popped `word` or, if there is no letter, `word` is to be pushed."""

    frame: _Frame
    read: Word
    stack: Word
    letter: str | None
    word: Word


class Machine:
    """A letter pushes the word that `spelling` gives. Runs through stacks that are not `viable`
    may be left out."""

    def __init__(
        self,
        system: System,
        spelling: Mapping[str, Word],
        kind: Kind,
        viable: Callable[[Word], bool],
    ) -> None:
        self.system, self.spelling, self.kind, self.viable = system, spelling, kind, viable
        self._cases = {(case.letter, case.end): case for case in system.cases(spelling, viable)}
        self._examples: dict[object, Word] = {}
        self.join, self.after = cache(self._join), cache(self._after)

    def _join(self, u: Word, v: Word) -> Word:
        """One word stands for all of the kind of uv, but the empty word only for itself."""
        return u + v and self._examples.setdefault(self.kind(u + v), u + v)

    def _after(self, stack: Word, word: Word) -> Word:
        return self.system.normal(sum(map(self.spelling.__getitem__, word), stack))

    def beginnings(self, kinds: Collection[Hashable]) -> set[Word]:
        """The results of `join` that begin some word of one of these kinds."""
        ends = [word for word in self._shorter if self.kind(word) in kinds]
        return set(reachable(ends, self._shorter.__getitem__, self.system.meter))

    @cached_property
    def _shorter(self) -> dict[Word, list[Word]]:
        def longer(word: Word) -> list[Word]:
            return [self.join(word, (letter,)) for letter in self.spelling]

        start: Word = ()
        shorter: dict[Word, list[Word]] = {
            w: [] for w in reachable([start], longer, self.system.meter)
        }
        for word in shorter:
            for target in longer(word):
                shorter[target].append(word)
        return shorter

    def steps(self, stacks: Collection[Word]) -> dict[Word, list[Step]]:
        """All steps between these stacks, which must include the prefixes of each."""
        found: dict[Word, list[Step]] = {stack: [] for stack in stacks}
        callers: dict[Word, list[_Moment]] = defaultdict(list)
        exits: dict[Word, list[_Moment]] = defaultdict(list)
        pending = [_Moment(_Frame(a, s), (), s, a, ()) for s in stacks for a in self.spelling]
        seen = set()

        def resumed(caller: _Moment, leaving: _Moment) -> _Moment:
            read = self.join(caller.read, leaving.read)
            return _Moment(caller.frame, read, caller.stack, leaving.letter, leaving.word)

        while pending:
            self.system.meter.spend(3)
            if (moment := pending.pop()) in seen:
                continue
            seen.add(moment)
            frame, read, stack, letter, word = moment
            if letter is None and not word:
                if frame.letter is not None:
                    found[frame.cells].append(Step((frame.letter, *read), stack))
                for a in self.spelling if frame.letter is None else ():
                    pending.append(_Moment(frame, self.join(read, (a,)), stack, a, ()))
            elif letter is None and frame.letter is not None and stack + word[:1] in stacks:
                pending.append(_Moment(frame, read, stack + word[:1], None, word[1:]))
            elif letter is None:
                callers[word].append(moment)
                pending.append(_Moment(_Frame(None, word), (), word[:1], None, word[1:]))
                pending += [resumed(moment, leaving) for leaving in exits[word]]
            elif (case := self._cases.get((letter, word))) is None:
                continue
            elif case.settled or not stack:
                pending.append(_Moment(frame, read, stack, None, case.result))
            else:
                popped = _Moment(frame, read, stack[:-1], letter, stack[-1:] + word)
                if frame.letter is not None:
                    pending.append(popped)
                else:
                    exits[frame.cells].append(popped)
                    pending += [resumed(caller, popped) for caller in callers[frame.cells]]
        return found
