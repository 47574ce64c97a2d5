"""A grammar with two symbols in every alternative, and as many trees for each word as before."""

from heapq import heappop, heappush
from operator import mul
from typing import NamedTuple

from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.grammars.shortest import shortest_lengths
from relsub_verify.languages.graph_search import strong_components


class Place(NamedTuple):
    """Where a symbol stands in its shortest context."""

    width: int  # letters in the whole context
    parent: int
    sibling: int
    is_left: bool


class Block(NamedTuple):
    """Symbols that can stand alone for one another, and so have the same words."""

    members: list[int]
    alternatives: list[tuple[int, int]]
    units: list[int]  # other symbols that can stand alone for them, beside the empty word
    width: int  # letters in their shortest context


class BinaryGrammar:
    """Symbols are numbers: the nonterminals, `empty`, then letters and the tails of long bodies.

    Rules that derive no word are left out. `places` has the useful symbols, narrowest first.
    `blocks` has them widest first, and among equals each after its units.
    """

    def __init__(self, grammar: Grammar) -> None:
        lengths = shortest_lengths(grammar)
        self.empty = len(lengths)
        self.shortest = [length or 0 for length in lengths] + [0]
        self.alternatives: list[list[tuple[int, int]]] = [[] for _ in self.shortest]
        self.letters: dict[int, str] = {}
        self._symbols: dict[str | tuple[int, int], int] = {}
        for head, body in grammar.rules:
            if all(isinstance(s, str) or lengths[s] is not None for s in body):
                symbols = [self._symbol(s) if isinstance(s, str) else s for s in body]
                symbols += [self.empty] * (2 - len(symbols))
                tail = symbols.pop()
                for symbol in reversed(symbols[1:]):
                    tail = self._symbol((symbol, tail))
                self.alternatives[head].append((symbols[0], tail))
        self.places = self._shortest_contexts()
        self.blocks = self._unit_blocks()

    def _symbol(self, meaning: str | tuple[int, int]) -> int:
        if meaning not in self._symbols:
            symbol = self._symbols[meaning] = len(self.shortest)
            if isinstance(meaning, str):
                self.letters[symbol] = meaning
                self.alternatives.append([])
                self.shortest.append(1)
            else:
                self.alternatives.append([meaning])
                self.shortest.append(self.shortest[meaning[0]] + self.shortest[meaning[1]])
        return self._symbols[meaning]

    def _shortest_contexts(self) -> dict[int, Place]:
        places: dict[int, Place] = {}
        queue = [(Place(0, START, self.empty, True), START)]
        while queue:
            place, symbol = heappop(queue)
            if symbol in places:
                continue
            places[symbol] = place
            for left, right in self.alternatives[symbol]:
                for child, sibling, is_left in (left, right, True), (right, left, False):
                    if child not in places:
                        width = place.width + self.shortest[sibling]
                        heappush(queue, (Place(width, symbol, sibling, is_left), child))
        return places

    def _unit_blocks(self) -> list[Block]:
        units = [
            [
                alone
                for left, right in alternatives
                for alone, other in ((left, right), (right, left))
                if not self.shortest[other] and alone != self.empty
            ]
            for alternatives in self.alternatives
        ]
        blocks = [
            Block(
                members,
                [two for member in members for two in self.alternatives[member]],
                sorted({unit for member in members for unit in units[member]}.difference(members)),
                self.places[members[0]].width,
            )
            for members in strong_components(units)
            if members[0] in self.places
        ]
        return sorted(blocks, key=lambda block: -block.width)

    def nullable(self, symbol: int) -> bool:
        has_words = symbol == self.empty or bool(self.alternatives[symbol])
        return has_words and not self.shortest[symbol]

    def ways(self, symbol: int, length: int, sizes: dict[int, list[int]]) -> int:
        """How many choices of a rule and a word for each side there are, given sizes by length."""
        total = 0
        for left, right in self.alternatives[symbol]:
            least, most = self.shortest[left], length - self.shortest[right]
            # A letter and the empty word have one length, which fixes the cut.
            if not self.alternatives[left]:
                most = min(most, least)
            elif not self.alternatives[right]:
                least = max(least, most)
            if least <= most:
                ends = sizes[right][length - most : length - least + 1]
                total += sum(map(mul, sizes[left][least : most + 1], reversed(ends)))
        return total
