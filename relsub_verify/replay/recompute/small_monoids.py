"""Whether any small monoid keeps given pairs of words apart, by trying them all."""

from collections.abc import Sequence

from relsub_verify.replay.kernel.outcome import Meter
from relsub_verify.replay.kernel.parser import Word

_Moves = dict[tuple[int | None, str], int]


def can_separate(pairs: Sequence[tuple[Word, Word]], most: int, meter: Meter) -> bool:
    """Every right Cayley graph on at most `most` elements is built, move by move.

    New elements are numbered as they appear, and `words` holds a word for each.
    """
    letters = sorted({letter for x, y in pairs for letter in x + y})

    def meet(moves: _Moves, start: int, x: Word, y: Word) -> bool | None:
        """Whether the words lead from `start` to one element; None if a move is still open."""
        meter.spend(1 + len(x) + len(y))
        ends = []
        for word in (x, y):
            element: int | None = start
            for letter in word:
                element = moves.get((element, letter))
            ends.append(element)
        return None if None in ends else ends[0] == ends[1]

    pending: list[tuple[_Moves, list[Word]]] = [({}, [()])]
    while pending:
        moves, words = pending.pop()
        # Where u·a = v, a monoid has s·u·a = s·v for every s.
        laws = [((*words[p], a), words[q]) for (p, a), q in moves.items() if p is not None]
        if any(meet(moves, 0, x, y) for x, y in pairs) or any(
            meet(moves, s, u, v) is False for u, v in laws for s in range(1, len(words))
        ):
            continue
        if len(moves) == len(words) * len(letters):
            return True
        p, letter = len(moves) // len(letters), letters[len(moves) % len(letters)]
        pending += [(moves | {(p, letter): q}, words) for q in range(len(words))]
        if len(words) < most:
            pending.append((moves | {(p, letter): len(words)}, [*words, (*words[p], letter)]))
    return False
