"""Finite languages as nodes of one hash-consed decision diagram.

A node is a state of a minimal acyclic automaton, so two nodes hold the same words exactly when
they are the same number. A node's number is larger than those of its children.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence

from relsub_verify import settings
from relsub_verify.languages.words import Word

NOTHING = 0
EMPTY_WORD = 1

Edges = tuple[tuple[int, int], ...]  # (letter number, child), by letter; no child is NOTHING
Pair = tuple[int, int]
Memo = dict[Pair, int]

_STEPS_BETWEEN_CHECKPOINTS = 1024


class Nodes:
    """The store, and the set operations on its nodes."""

    def __init__(self, alphabet: Iterable[str]) -> None:
        self.alphabet = tuple(sorted(set(alphabet)))
        self.letter_numbers = {letter: number for number, letter in enumerate(self.alphabet)}
        self.edges: list[Edges] = [(), ()]
        self.accepts = [False, True]  # whether the node has the empty word
        self._numbers: list[dict[Edges, int]] = [{(): NOTHING}, {(): EMPTY_WORD}]
        self._counts = [0, 1]
        self._unions: Memo = {}
        self._differences: Memo = {}
        self._cuts: Memo = {}
        self._longest = [0, 0]

    def node(self, accepts: bool, edges: Edges) -> int:
        fresh = len(self.edges)
        number = self._numbers[accepts].setdefault(edges, fresh)
        if number == fresh:
            self.edges.append(edges)
            self.accepts.append(accepts)
        return number

    def union(self, first: int, second: int) -> int:
        if not first or not second or first == second:
            return first or second
        pair = (first, second) if first < second else (second, first)
        return _evaluate(pair, self._unions, self._try_union)

    def _try_union(self, pair: Pair, waiting: list[Pair]) -> int | None:
        first, second = pair
        known = len(waiting)
        few, many = self.edges[first], self.edges[second]
        if len(few) > len(many):
            few, many = many, few
        merged = list(many)  # shares its edges, which matters where there are thousands
        for edge in few:
            letter, child = edge
            place = bisect_left(merged, (letter,))
            if place == len(merged) or merged[place][0] != letter:
                merged.insert(place, edge)
            elif (other := merged[place][1]) != child:
                below = (other, child) if other < child else (child, other)
                if both := self._unions.get(below):
                    merged[place] = letter, both
                else:
                    waiting.append(below)
        if len(waiting) > known:
            return None
        return self.node(self.accepts[first] or self.accepts[second], tuple(merged))

    def union_of(self, nodes: Sequence[int]) -> int:
        """Merges in a balanced tree, so that thousands of rules do not cost their square."""
        queue = [node for node in nodes if node]
        for place in range(0, 2 * len(queue) - 2, 2):
            queue.append(self.union(queue[place], queue[place + 1]))
        return queue[-1] if queue else NOTHING

    def difference(self, first: int, second: int) -> int:
        return _evaluate((first, second), self._differences, self._try_difference)

    def _try_difference(self, pair: Pair, waiting: list[Pair]) -> int | None:
        first, second = pair
        if first == second:
            return NOTHING
        if not second:
            return first
        removed = dict(self.edges[second])
        below = [(a, (child, removed.get(a, NOTHING))) for a, child in self.edges[first]]
        if missing := [key for _, key in below if key not in self._differences]:
            waiting += missing
            return None
        edges = tuple((a, child) for a, key in below if (child := self._differences[key]))
        return self.node(self.accepts[first] and not self.accepts[second], edges)

    def intersection(self, first: int, second: int) -> int:
        return self.difference(first, self.difference(first, second))

    def cut(self, node: int, length: int) -> int:
        """The node's words of at most `length` symbols."""
        longest = self._longest
        while len(longest) <= node:
            longest.append(1 + max([longest[child] for _, child in self.edges[len(longest)]]))
        if longest[node] <= length:
            return node
        return _evaluate((node, length), self._cuts, self._try_cut)

    def _try_cut(self, pair: Pair, waiting: list[Pair]) -> int | None:
        node, length = pair
        known = len(waiting)
        edges = []
        for letter, child in self.edges[node] if length else ():
            below = (child, length - 1)
            kept = child if self._longest[child] < length else self._cuts.get(below)
            if kept is None:
                waiting.append(below)
            elif kept:
                edges.append((letter, kept))
        return None if len(waiting) > known else self.node(self.accepts[node], tuple(edges))

    def completer(self, endings: Sequence[int]) -> Callable[[int, int], int]:
        """A function of (node, n): the words uv of length n with u in node, v in endings[|v|].

        All cuts between u and v are made in one pass, and its results are shared between lengths.
        `endings` may grow between calls. No word of the node may be longer than n.
        """
        memo: Memo = {}

        def attempt(pair: Pair, waiting: list[Pair]) -> int | None:
            node, length = pair
            known = len(waiting)
            edges = []
            for letter, child in self.edges[node]:
                below = (child, length - 1)
                completed = endings[length - 1] if child == EMPTY_WORD else memo.get(below)
                if completed is None:
                    waiting.append(below)
                elif completed:
                    edges.append((letter, completed))
            if len(waiting) > known:
                return None
            later = self.node(False, tuple(edges))
            return self.union(later, endings[length]) if self.accepts[node] else later

        return lambda node, length: _evaluate((node, length), memo, attempt)

    def count(self, node: int) -> int:
        counts = self._counts
        for number in range(len(counts), node + 1):
            counts.append(sum([counts[c] for _, c in self.edges[number]]) + self.accepts[number])
        return counts[node]

    def words(self, node: int) -> Iterator[Word]:
        """The node's words in lexicographic order."""
        alphabet, edges, accepts = self.alphabet, self.edges, self.accepts
        stack: list[tuple[Word, int]] = [((), node)]
        while stack:
            word, node = stack.pop()
            if accepts[node]:
                yield word
            for letter, child in reversed(edges[node]):
                stack.append(((*word, alphabet[letter]), child))

    def first_difference(self, first: int, second: int) -> Word | None:
        """The least word that is in the first node and not in the second."""
        return next(self.words(self.difference(first, second)), None)


def _evaluate(root: Pair, memo: Memo, attempt: Callable[[Pair, list[Pair]], int | None]) -> int:
    """Memoised recursion on our own stack. An attempt that lacks results pushes their keys."""
    waiting = [root]
    while waiting:
        key = waiting[-1]
        if key in memo:
            waiting.pop()
        elif (node := attempt(key, waiting)) is not None:
            memo[waiting.pop()] = node
            if not len(memo) % _STEPS_BETWEEN_CHECKPOINTS:
                settings.checkpoint()
    return memo[root]
