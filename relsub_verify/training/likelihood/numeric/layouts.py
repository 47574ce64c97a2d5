"""Two ways to lay out sentences for the kernel, given a grammar without empty rules or cycles.

A parse forest holds only what some parse uses, but the exact parser must build it edge by edge.
A chart needs no building and runs on long vectors, but visits every span.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np

from relsub_verify import limits
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.graph_search import strong_components
from relsub_verify.languages.parsing.forest import Forest
from relsub_verify.languages.words import Word
from relsub_verify.training.likelihood.numeric.kernel import ALIGNMENT, NONE, STEP
from relsub_verify.training.likelihood.numeric.sweeps import Batch, Integers

Term = tuple[int, int, int, int]  # target, left, right, rule

_ROW_LENGTH = 512  # the positions of a batch: enough for vector loops, few enough for the cache
_BATCH_ENTRIES = 4_000_000


def _integers(numbers: Sequence[int]) -> Integers:
    return np.array(numbers, np.int64)


def forest_batch(grammar: Grammar, forests: dict[int, Forest | None]) -> Batch:
    """A row of one entry for each node. Row 0 is never written, and row 1 stands for a terminal."""
    no_rule = len(grammar.rules)
    terms: list[Term] = []
    roots, rows = [], 2
    for forest in forests.values():
        roots.append(0 if forest is None else rows + forest.root)
        if forest is not None:
            terms += [
                (
                    rows + node,
                    rows + children[0] if children else 1,
                    rows + children[1] if len(children) == 2 else NONE,
                    no_rule if rule < 0 else rule,
                )
                for (node,) in forest.components
                for rule, children in forest.edges[node]
            ]
            rows += len(forest.edges)
    return Batch(
        sentences=_integers(list(forests)),
        steps=np.array([[0, len(terms), 0, 0, 0, 0, 1, 1]], np.uint32),
        terms=np.array(terms or [(0, 0, 0, 0)], np.uint32),
        rows=rows,
        entries=rows,
        work=len(terms),
        leaf_rows=_integers([1]),
        leaf_terminals=_integers([-1]),
        leaf_size=1,
        leaf_places=_integers([0]),
        root_rows=_integers(roots),
        root_places=np.zeros(len(roots), np.int64),
    )


def _padded(size: int) -> int:
    """Room for whole vectors, so that the next row starts on a cache line."""
    return -(-size // ALIGNMENT) * ALIGNMENT


class ChartLayout:
    """CKY. A row holds one symbol at one width, for each position and then each sentence.

    The symbols are the nonterminals and the beginnings of bodies. Rules share those, so a dense
    grammar costs N³ for each span and only N² for each way to split it.
    """

    def __init__(self, grammar: Grammar) -> None:
        self._letters = {letter: number for number, letter in enumerate(grammar.alphabet)}
        products, units = self._binarise(grammar)
        wide = self._wide_symbols(products, units)
        # Symbols that only cover one word, such as terminals and tags, are not tried elsewhere.
        # Products go by which operands are wide; units by use at width 1, or at greater widths.
        tables: list[list[Term]] = [[] for _ in range(6)]
        for term in products:
            tables[2 * (term[1] in wide) + (term[2] in wide)].append(term)
        for term in units:
            if not len(grammar.names) <= term[1] < self._block:
                tables[4].append(term)
            if term[1] in wide:
                tables[5].append(term)
        terms: list[Term] = []
        self._tables = []
        for table in tables:
            self._tables.append((len(terms), len(terms) + len(table)))
            terms += table
        self._terms = np.array(terms or [(0, 0, 0, 0)], np.uint32)
        self._narrow_rows = len({term[0] for term in tables[4]})
        self._wide_rows = len(wide)
        self._steps = cache(self._make_steps)

    def _binarise(self, grammar: Grammar) -> tuple[list[Term], list[Term]]:
        """A term with two operands for each beginning of a body, and one with one for each rule."""
        count, no_rule = len(grammar.names), len(grammar.rules)
        pairs: dict[tuple[int, int], int] = {}
        bodies = []
        below: list[list[int]] = [[] for _ in grammar.names]
        for head, body in grammar.rules:
            left, *rest = (s if isinstance(s, int) else ~self._letters[s] for s in body)
            for symbol in rest:
                left = pairs.setdefault((left, symbol), count + len(pairs))
            bodies.append(left)
            if 0 <= left < count:
                below[head].append(left)
        self._block = count + len(pairs)

        def row(symbol: int) -> int:
            return symbol if symbol >= 0 else self._block + ~symbol

        level = [0] * count
        for (symbol,) in strong_components(below):
            level[symbol] = max((level[child] + 1 for child in below[symbol]), default=0)
        products = [(pair, row(x), row(y), no_rule) for (x, y), pair in pairs.items()]
        units = [(rule.head, row(bodies[k]), NONE, k) for k, rule in enumerate(grammar.rules)]
        # A row is finished before any row that reads it is begun, which `kernel.trace` relies on.
        # Within a level, going by source reads each row from memory once.
        return products, sorted(units, key=lambda term: (level[term[0]], term[1]))

    @staticmethod
    def _wide_symbols(products: list[Term], units: list[Term]) -> set[int]:
        wide = {term[0] for term in products}
        for target, source, _, _ in units:
            if source in wide:
                wide.add(target)
        return wide

    def work(self, length: int) -> int:
        """The most multiplications that one sentence can need."""
        neither, right, left, both, narrow, wide = (last - first for first, last in self._tables)
        spans, splits = length * (length - 1) // 2, (length**3 - length) // 6
        return (neither + narrow) * length + (left + right + wide) * spans + both * splits

    def room(self, length: int) -> int:
        """The memory that one sentence needs for its rows and steps, counted in entries."""
        return self._entries(length, 1) + len(STEP) * length**2 // 4

    def _entries(self, length: int, lanes: int) -> int:
        narrow = self._narrow_rows * (length * lanes + 2 * ALIGNMENT)
        return narrow + self._wide_rows * (length - 1) * (length * lanes + 4 * ALIGNMENT) // 2

    def batches(self, sentences: dict[int, Word]) -> list[Batch]:
        """Sentences of like length go together. The grouping depends on nothing but the corpus."""
        pending = sorted(sentences, key=lambda number: -len(sentences[number]))
        batches = []
        while pending:
            length = len(sentences[pending[0]])
            limits.CHART_ENTRIES.enforce(self.room(length), f"A sentence of {length:,} words")
            entries = self._entries(length, 1) - self._entries(length, 0)  # a lane adds no padding
            alike = sum(4 * len(sentences[number]) >= 3 * length for number in pending)
            lanes = max(min(_ROW_LENGTH // length, _BATCH_ENTRIES // max(entries, 1)), 1)
            parts = -(-alike // lanes)
            if alike * length > _ROW_LENGTH // 4:  # an even number keeps two cores equally busy
                parts = min(parts + parts % 2, alike)
            for group in np.array_split(pending[:alike], parts):
                batches.append(self._batch({k: sentences[k] for k in group.tolist()}))
            del pending[:alike]
        return batches

    def _batch(self, sentences: dict[int, Word]) -> Batch:
        length, lanes = max(map(len, sentences.values())), len(sentences)
        leaves: dict[int, int] = {}
        size = _padded(length * lanes)
        places = [
            leaves.setdefault(self._letters[letter], len(leaves)) * size + position * lanes + lane
            for lane, word in enumerate(sentences.values())
            for position, letter in enumerate(word)
            if letter in self._letters
        ]
        widths = _integers([len(word) for word in sentences.values()])
        return Batch(
            sentences=_integers(list(sentences)),
            steps=self._steps(length, lanes),
            terms=self._terms,
            rows=length * self._block + len(self._letters),
            entries=self._entries(length, lanes),
            work=self.work(length) * lanes,
            leaf_rows=length * self._block + _integers(list(leaves)),
            leaf_terminals=_integers(list(leaves)),
            leaf_size=size,
            leaf_places=_integers(places),
            root_rows=(length - widths) * self._block + START,
            root_places=np.arange(lanes),
        )

    def _make_steps(self, length: int, lanes: int) -> np.typing.NDArray[np.uint32]:
        # The block of width 1 comes last, so that the terminals can follow it.
        blocks = (length - np.arange(length + 1)) * self._block
        neither, right, left, both, narrow, wide = self._tables
        sizes = length * lanes, _padded(length * lanes)
        steps = [np.array([(*narrow, blocks[1], blocks[1], 0, 0, *sizes)], np.uint32)]
        for width in range(2, length + 1):
            tables = [neither if width == 2 else (0, 0), right, left, both]
            ranges = np.repeat(tables, [1, 1, 1, width - 1], axis=0)
            cuts = np.concatenate([[1, 1, width - 1], np.arange(1, width)])
            here, size = blocks[width], (length - width + 1) * lanes
            sizes = size, _padded(size)
            columns = *ranges.T, here, blocks[cuts], blocks[width - cuts], cuts * lanes, *sizes
            steps.append(np.stack(np.broadcast_arrays(*columns), axis=1).astype(np.uint32))
            steps.append(np.array([(*wide, here, here, 0, 0, *sizes)], np.uint32))
        return np.concatenate(steps)
