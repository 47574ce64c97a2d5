"""The words of a language, length by length, as nodes of a decision diagram.

A word of length n of the symbol A is either a non-empty word of B followed by one of C, for a rule
A -> B C, or a word of length n of a symbol that can stand alone for A. The first kind needs only
shorter slices, and the second is a closure. A symbol whose shortest context has c letters is
needed only up to length n - c, which leaves most of a large grammar untouched.
"""

from __future__ import annotations

from collections.abc import Callable

from relsub_verify import limits, settings
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.grammars.binary import BinaryGrammar, Block
from relsub_verify.languages.grammars.grammar import START
from relsub_verify.languages.language import Language
from relsub_verify.languages.slices.diagram import EMPTY_WORD, NOTHING, Nodes


class Diagram(Nodes):
    """One store for the slices of any languages whose letters are in its alphabet."""

    def slices(self, language: Language) -> Slices:
        return Slices(self, BinaryGrammar(language.to_grammar()))


class Slices:
    """Computed on demand, and kept. `table[symbol][n]` is the node of its words of length n."""

    def __init__(self, diagram: Nodes, grammar: BinaryGrammar) -> None:
        self.diagram = diagram
        self.grammar = grammar
        self.table: dict[int, list[int]] = {}
        for block in grammar.blocks:
            shared_row: list[int] = []
            self.table.update(dict.fromkeys(block.members, shared_row))
        self._non_empty = {symbol: [NOTHING] for symbol in self.table}
        self._completers: dict[int, Callable[[int, int], int]] = {}

    def at(self, length: int) -> int:
        """The node of the words with exactly `length` symbols."""
        limits.BOUND.enforce(length, "The length")
        for stage in range(len(self.table[START]), length + 1):
            self._complete(stage)
        return self.table[START][length]

    def upto(self, length: int) -> int:
        """The node of the words with at most `length` symbols."""
        self.at(length)
        return self.diagram.union(self.at(0), self._non_empty_upto(START, length))

    def count_upto(self, length: int) -> int:
        return sum(self.diagram.count(self.at(n)) for n in range(length + 1))

    @collector_paused()
    def _complete(self, stage: int) -> None:
        """Add what words of length `stage` need, or the rest of it if the time ran out before."""
        settings.checkpoint()
        for block in self.grammar.blocks:
            row = self.table[block.members[0]]
            if len(row) == stage - block.width:
                row.append(self._words(block, len(row)))

    def _joined(self, left: int, right: int, length: int) -> int:
        """The words of that length which are a non-empty word of `left`, then one of `right`."""
        shortest = self.grammar.shortest
        longest_left = length - max(1, shortest[right])
        if longest_left < max(1, shortest[left]) or right == self.grammar.empty:
            return NOTHING
        if right not in self._completers:
            self._completers[right] = self.diagram.completer(self.table[right])
        return self._completers[right](self._non_empty_upto(left, longest_left), length)

    def _non_empty_upto(self, symbol: int, length: int) -> int:
        unions = self._non_empty[symbol]
        while len(unions) <= length:
            unions.append(self.diagram.union(unions[-1], self.table[symbol][len(unions)]))
        return unions[length]

    def _words(self, block: Block, length: int) -> int:
        grammar, diagram, symbol = self.grammar, self.diagram, block.members[0]
        if length == 0:
            return EMPTY_WORD if grammar.nullable(symbol) else NOTHING
        if length < grammar.shortest[symbol]:
            return NOTHING
        if length == 1 and symbol in grammar.letters:
            letter = diagram.letter_numbers[grammar.letters[symbol]]
            return diagram.node(False, ((letter, EMPTY_WORD),))
        joined = [self._joined(left, right, length) for left, right in block.alternatives]
        return diagram.union_of(joined + [self.table[unit][length] for unit in block.units])
