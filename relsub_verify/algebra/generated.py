"""Monoids as papers give them: by generating maps, or as a quotient by equations between words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from relsub_verify import limits, settings
from relsub_verify.algebra.monoid import Monoid, monoid_of
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import quoted
from relsub_verify.algebra.syntactic import StateMap, StateMaps
from relsub_verify.errors import InputError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.words import Word, WordLike, as_words, by_letter
from relsub_verify.verdict import Json

_Pairs = Sequence[tuple[WordLike, WordLike]]


@dataclass(frozen=True, eq=False, repr=False)
class Maps(StateMaps):
    def letter(self, symbol: str) -> StateMap:
        if symbol not in self._letters:
            raise InputError(
                f"`maps` gives no map for the letter {quoted(symbol)}. Add a pair for it; the "
                "map [0, 1, ...] makes the relation ignore the letter."
            )
        return self._letters[symbol]

    def to_json(self) -> Json:
        pairs = [[letter, list(targets)] for letter, targets in self._letters.items()]
        return {"type": "relation", "kind": "maps", "pairs": pairs}

    def __repr__(self) -> str:
        pairs = (f"({quoted(letter)}, {list(row)})" for letter, row in self._letters.items())
        return f"maps([{', '.join(pairs)}])"


def maps(pairs: Sequence[tuple[str, Sequence[int]]]) -> Relation:
    """Words that compose to one map on 0 to n − 1, left to right; `pairs` gives each letter's."""
    map_of = dict(sorted(by_letter(pairs).items()))
    if not pairs or not (size := len(pairs[0][1])):
        raise InputError('`maps` needs a letter with its map, such as [("a", [1, 0])].')
    limits.AUTOMATON_STATES.enforce(size, "The map")
    for letter, targets in map_of.items():
        if len(targets) != size or not all(0 <= target < size for target in targets):
            raise InputError(
                f"The map of {quoted(letter)} must list a target from 0 to {size - 1} for each "
                f"of those {size} points, as the first map has {size} entries."
            )
    moves = tuple(zip(*map_of.values(), strict=True))
    return Maps(Automaton(tuple(map_of), moves, frozenset()))


@dataclass(frozen=True, eq=False, repr=False)
class Merged(Relation):
    """An element is the least of the elements of `monoid` that were merged into it."""

    finer: Relation
    pairs: _Pairs
    monoid: Monoid
    least: Sequence[int]

    identity = 0

    @property
    def alphabet(self) -> tuple[str, ...]:
        return self.monoid.alphabet

    @property
    def index(self) -> int:
        return self.finer.index

    def against(self, symbols: frozenset[str]) -> Relation:
        is_read = symbols.issubset(self.alphabet)
        return self if is_read else _merged(self.finer, self.pairs, symbols.union(self.alphabet))

    def letter(self, symbol: str) -> int:
        return self.least[self.monoid.image([symbol])]

    def multiply(self, left: int, right: int) -> int:
        return self.least[self.monoid.multiply(left, right)]

    def to_json(self) -> Json:
        fields = {"r": self.finer.to_json(), "pairs": self.pairs, "alphabet": self.alphabet}
        return {"type": "relation", "kind": "merged", **fields}

    def __repr__(self) -> str:
        texts = [[w if isinstance(w, str) else " ".join(w) for w in pair] for pair in self.pairs]
        return (
            f"merged({self.finer}, [{', '.join(f'({quoted(x)}, {quoted(y)})' for x, y in texts)}])"
        )


def merged(r: Relation, pairs: _Pairs) -> Relation:
    """The finest coarsening of r that relates each of the `pairs` of words."""
    return _merged(r, pairs, frozenset())


def _merged(r: Relation, pairs: _Pairs, symbols: frozenset[str]) -> Merged:
    words = as_words([word for pair in pairs for word in pair], symbols.union(r.letters))
    r = r.against(symbols := symbols.union(r.letters, *words))
    monoid = monoid_of(r, symbols)
    return Merged(r, pairs, monoid, _congruence(monoid, words))


def _congruence(monoid: Monoid, words: Sequence[Word]) -> list[int]:
    """Merges ux with uy for each pair and element u; a merger calls for those of its successors."""
    least = list(range(monoid.size))
    width = len(monoid.generators)
    columns = [list(monoid.steps[column::width]) for column in range(width)]

    def products(word: Word) -> list[int]:
        elements = list(range(monoid.size))
        for letter in word:
            settings.checkpoint()
            elements = [*map(columns[monoid.columns[letter]].__getitem__, elements)]
        return elements

    pending: list[tuple[int, int]] = []
    for left, right in zip(words[::2], words[1::2], strict=True):
        pending += set(zip(products(left), products(right), strict=True))
    for x, y in pending:  # union-find, halving the paths
        while least[x] != x:
            least[x] = x = least[least[x]]
        while least[y] != y:
            least[y] = y = least[least[y]]
        if x != y:
            least[max(x, y)] = min(x, y)
            pending += [(column[x], column[y]) for column in columns]
    for element, smaller in enumerate(least):
        least[element] = least[smaller]
    return least
