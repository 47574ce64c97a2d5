"""A sufficient test for unambiguity: an LR(1) grammar gives each word one tree (Knuth, 1965).

So does a grammar whose mirror image is LR(1). Sets of letters are bit masks; bit 0 is the end.
"""

from collections import defaultdict

from relsub_verify import settings
from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import START, Grammar, Symbol
from relsub_verify.languages.grammars.shortest import nullable

Body = tuple[Symbol, ...]
Item = tuple[int, int]  # a rule, and how much of its body has been read

_END = 1
_MOST_STEPS = 200_000  # past this the test gives up, which proves nothing


def is_deterministic(grammar: Grammar) -> bool:
    """True only if the useful rules are LR(1), read from the left or from the right."""
    useful = trimmed(grammar)
    return any(_Automaton(useful, direction).has_no_conflict() for direction in (1, -1))


class _Automaton:
    """The canonical collection of LR(1) item sets. The last rule is that of a new start symbol."""

    def __init__(self, grammar: Grammar, direction: int) -> None:
        self.grammar = grammar
        self.bodies: list[Body] = [*(body[::direction] for _, body in grammar.rules), (START,)]
        self.nullable = nullable(grammar)
        self.first: dict[Symbol, int] = defaultdict(int)
        self.first.update({letter: 2 << bit for bit, letter in enumerate(grammar.alphabet)})
        self.steps = 0

    def has_no_conflict(self) -> bool:
        self._find_first_letters()
        kernels = [{(len(self.bodies) - 1, 0): _END}]
        seen: set[frozenset[tuple[Item, int]]] = set()
        for kernel in kernels:
            settings.checkpoint()
            items = self._closure(kernel)
            if self.steps > _MOST_STEPS:
                return False
            shifted = reduced = 0
            moves: dict[Symbol, dict[Item, int]] = defaultdict(dict)
            for (rule, dot), ahead in items.items():
                if dot < len(body := self.bodies[rule]):
                    moves[body[dot]][rule, dot + 1] = ahead
                    shifted |= self.first[body[dot]] if isinstance(body[dot], str) else 0
                elif reduced & ahead:
                    return False
                else:
                    reduced |= ahead
            if shifted & reduced:
                return False
            for target in moves.values():
                if (key := frozenset(target.items())) not in seen:
                    seen.add(key)
                    kernels.append(target)
        return True

    def _find_first_letters(self) -> None:
        changed = True
        while changed and self.steps <= _MOST_STEPS:
            changed = False
            for number in reversed(range(len(self.grammar.rules))):
                head = self.grammar.rules[number].head
                letters = self._starts(self.bodies[number], 0, 0) | self.first[head]
                changed |= letters != self.first[head]
                self.first[head] = letters

    def _starts(self, body: Body, place: int, ahead: int) -> int:
        """The letters that can come first in the body from `place` on, followed by `ahead`."""
        self.steps += 1
        letters = 0
        for index in range(place, len(body)):
            letters |= self.first[body[index]]
            if body[index] not in self.nullable:
                return letters
        return letters | ahead

    def _closure(self, kernel: dict[Item, int]) -> dict[Item, int]:
        items = dict(kernel)
        expected: dict[int, int] = defaultdict(int)  # the letters that may follow a nonterminal
        waiting = list(kernel)
        while waiting and self.steps <= _MOST_STEPS:
            rule, dot = item = waiting.pop()
            self.steps += 1
            body = self.bodies[rule]
            if dot < len(body) and isinstance(symbol := body[dot], int):
                ahead = expected[symbol] | self._starts(body, dot + 1, items[item])
                if ahead != expected[symbol]:
                    expected[symbol] = ahead
                    predicted = [(number, 0) for number in self.grammar.rules_of[symbol]]
                    items.update(dict.fromkeys(predicted, ahead))
                    waiting += predicted
        return items
