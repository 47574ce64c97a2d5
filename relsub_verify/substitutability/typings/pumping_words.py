"""Short families of a grammar's words, each made of one or two pumps that grow in step."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from heapq import heappop, heappush
from itertools import count, product

from relsub_verify.arithmetic.semilinear.skeletons import Skeleton, primitive_root
from relsub_verify.effort import Effort
from relsub_verify.languages.grammars.dependencies import recursive_components
from relsub_verify.languages.grammars.grammar import START, Grammar, Symbol
from relsub_verify.languages.words import Word

_FILLINGS = 2  # how many skeletons with the same loops are kept
_MOST_COPIES = 4

_Pump = tuple[Skeleton, Skeleton]
# How pumps are arranged, as in "[][]" or "[()]": square if both sides grow, else round.
_Shape = str


def pumped_skeletons(grammar: Grammar, breadth: int, effort: Effort) -> list[Skeleton]:
    """The shortest few of each shape. With every loop taken n times, each is in the language."""
    words = _shortest(grammar, {}, breadth, effort)
    found = _shortest(grammar, _pumps(grammar, words, effort), breadth, effort)
    return [skeleton for shape, skeleton in found[START] if shape]


def loops_of(skeleton: Skeleton) -> Skeleton:
    return tuple(part for part in skeleton if isinstance(part, tuple))


def size_of(skeleton: Skeleton) -> int:
    return sum(len(part) if isinstance(part, tuple) else 1 for part in skeleton)


def _shortest(
    grammar: Grammar, pumps: Mapping[Hashable, list[_Pump]], breadth: int, effort: Effort
) -> dict[Hashable, list[tuple[_Shape, Skeleton]]]:
    """Knuth's generalisation of Dijkstra's search, over symbols and the beginnings of rules."""
    found: dict[Hashable, list[tuple[_Shape, Skeleton]]] = defaultdict(list)
    users: dict[Hashable, list[tuple[Hashable, Hashable, bool]]] = defaultdict(list)
    queue: list[tuple[int, int, Hashable, _Shape, Skeleton]] = []
    taken: Counter[Hashable] = Counter()
    ticket = count()

    def offer(node: Hashable, shape: _Shape, skeleton: Skeleton) -> None:
        effort.spend(1 + len(skeleton) // 16)
        wanted = len(shape) <= 2 or (len(shape) == 4 and "[" in shape)
        if wanted and taken[node, shape] < breadth:
            heappush(queue, (size_of(skeleton), next(ticket), node, shape, skeleton))

    for number, (head, body) in enumerate(grammar.rules):
        before: Hashable = None
        node: Hashable
        for place, symbol in enumerate(body or [None], 1):
            node = head if place >= len(body) else (number, place)
            users[before].append((node, symbol, True))
            users[symbol].append((node, before, False))
            before = node
    offer(None, "", ())
    for letter in grammar.alphabet:
        offer(letter, "", (letter,))
    while queue:
        *_, node, shape, skeleton = heappop(queue)
        alike = (node, shape, loops_of(skeleton))
        if taken[node, shape] >= breadth or taken[alike] >= _FILLINGS:
            continue
        if (shape, skeleton) in found[node]:
            continue
        taken.update([(node, shape), alike])
        found[node].append((shape, skeleton))
        for left, right in pumps.get(node, ()):
            offer(node, f"[{shape}]" if left and right else f"({shape})", left + skeleton + right)
        for user, other, comes_first in users[node]:
            for other_shape, rest in found[other]:
                if comes_first:
                    offer(user, shape + other_shape, skeleton + rest)
                else:
                    offer(user, other_shape + shape, rest + skeleton)
    return found


def _pumps(
    grammar: Grammar, words: Mapping[Hashable, list[tuple[_Shape, Skeleton]]], effort: Effort
) -> dict[Hashable, list[_Pump]]:
    """For each step of a recursion, the shortest way round that begins with it."""

    def fillings(symbols: tuple[Symbol, ...]) -> list[Word]:
        ranked = (
            tuple(str(x) for symbol in symbols for x in words[symbol][rank][1]) for rank in (0, -1)
        )
        return list(dict.fromkeys(ranked))

    pumps: dict[Hashable, list[_Pump]] = {}
    for group in recursive_components(grammar):
        into: dict[Symbol, list[tuple[int, Word, Word]]] = {member: [] for member in group}
        out_of: dict[int, list[tuple[Symbol, Word, Word]]] = {member: [] for member in group}
        for head, body in (grammar.rules[n] for member in group for n in grammar.rules_of[member]):
            for place, symbol in enumerate(body):
                if symbol in into:
                    effort.spend(len(body))
                    sides = list(product(fillings(body[:place]), fillings(body[place + 1 :])))
                    into[symbol].append((head, *sides[0]))
                    out_of[head] += [(symbol, *pair) for pair in sides]
        for head in group:
            back: dict[Symbol, tuple[Word, Word]] = {}
            queue: list[tuple[int, int, Word, Word]] = [(0, head, (), ())]
            while queue:
                _, member, left, right = heappop(queue)
                if member not in back:
                    back[member] = left, right
                    for outer, u, v in into[member]:
                        effort.spend(size := 1 + len(u + left + right + v))
                        heappush(queue, (size, outer, u + left, right + v))
            rounds = ((u + back[inner][0], back[inner][1] + v) for inner, u, v in out_of[head])
            pumps[head] = [(_loops(u), _loops(v)) for u, v in dict.fromkeys(rounds) if u or v]
    return pumps


def _loops(word: Word) -> Skeleton:
    """bb is two loops, so that a factor can end between them."""
    if not word:
        return ()
    root = primitive_root(word)
    copies = len(word) // len(root)
    return (root,) * copies if copies <= _MOST_COPIES else (word,)
