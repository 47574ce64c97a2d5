"""Monoids by generating maps, and by equations between words."""

from collections.abc import Sequence
from typing import Any

from relsub_verify.replay.kernel.outcome import Meter, require
from relsub_verify.replay.kernel.symbols import read_against
from relsub_verify.replay.kernel.values import Relation, by_letter, read_word
from relsub_verify.replay.recompute.relations import classes


def maps(meter: Meter, pairs: Sequence[Any]) -> Relation:
    map_of, points = by_letter(pairs), range(len(pairs[0][1]))
    for targets in map_of.values():
        require(len(targets) == len(points) and all(q in points for q in targets), "not a map")

    def step(targets: tuple[int, ...], letter: str) -> tuple[int, ...]:
        meter.spend(len(points) // 8)
        return tuple(map(map_of[letter].__getitem__, targets))

    return Relation(tuple(points), step, tuple(sorted(map_of)), tuple(sorted(map_of)))


def merged(meter: Meter, r: Relation, pairs: Sequence[Any]) -> Relation:
    return _merged(meter, r, pairs, frozenset(r.named))


def _merged(meter: Meter, r: Relation, pairs: Sequence[Any], symbols: frozenset[str]) -> Relation:
    """Joins the classes of ux and uy for each pair and each u, and then what follows them."""
    words = [(read_word(x, symbols), read_word(y, symbols)) for x, y in pairs]
    symbols = symbols.union(*(x + y for x, y in words))
    r, letters = read_against(r, symbols), tuple(sorted(symbols))
    word_of = classes(r, letters, meter)
    block = {state: [state] for state in word_of}
    meter.spend(sum(len(u) * len(words) for u in word_of.values()))
    pending = [(r.image(u + x), r.image(u + y)) for u in word_of.values() for x, y in words]
    while pending:
        p, q = pending.pop()
        if block[p] is not block[q]:
            small, large = sorted([block[p], block[q]], key=len)
            meter.spend(len(small) + len(letters))
            large += small
            block.update(dict.fromkeys(small, large))
            pending += [(r.step(p, letter), r.step(q, letter)) for letter in letters]
    relation = Relation(
        block[r.start][0],
        lambda state, letter: block[r.step(state, letter)][0],
        letters,
        letters,
        against=lambda more: (
            relation if more <= symbols else _merged(meter, r, pairs, more | symbols)
        ),
    )
    return relation
