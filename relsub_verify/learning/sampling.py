"""Random words of a learned or typed grammar."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Container
from functools import cache
from random import Random
from typing import Any

from relsub_verify import settings
from relsub_verify.languages.grammars.grammar import START, Grammar, Symbol
from relsub_verify.languages.grammars.shortest import shortest_lengths
from relsub_verify.languages.words import Word

_MISSES_TO_GIVE_UP = 200
_MISSES_FOR_A_STEP = 10


def new_words(
    grammar: Grammar, count: int, known: Container[Word], length: int, random: Random
) -> list[Word]:
    """Up to `count` distinct words that are not `known`, of at most `length` symbols at first.

    A run of draws that bring nothing new allows longer words, and leans towards longer rules.
    The grammar is trim, and only a start that occurs in no body has empty rules or unit rules.
    """
    shortest = [least or 0 for least in shortest_lengths(grammar)]

    @cache
    def options(head: int) -> list[tuple[int, tuple[Symbol, ...]]]:
        """The bodies, by how much they add to the head's shortest word."""
        bodies = [grammar.rules[number].body for number in grammar.rules_of[head]]
        sizes = [sum(1 if isinstance(s, str) else shortest[s] for s in body) for body in bodies]
        pairs = [(size - shortest[head], body) for size, body in zip(sizes, bodies, strict=True)]
        return sorted(pairs, key=lambda pair: pair[0])

    def draw(slack: int, boldness: int) -> Word:
        # Nonterminals are expanded in random order, or the first would use up all the slack.
        root: list[Any] = []
        unexpanded = [(START, root)]
        while unexpanded:
            head, children = unexpanded.pop(random.randrange(len(unexpanded)))
            fitting = bisect_right(options(head), slack, key=lambda pair: pair[0])
            extra, body = options(head)[fitting - 1 - int(fitting * random.random() ** boldness)]
            slack -= extra
            for symbol in body:
                children.append(symbol if isinstance(symbol, str) else [])
                if isinstance(symbol, int):
                    unexpanded.append((symbol, children[-1]))
        word: list[str] = []
        pending: list[Any] = [root]
        while pending:
            node = pending.pop()
            if isinstance(node, str):
                word.append(node)
            else:
                pending += reversed(node)
        return tuple(word)

    found: dict[Word, None] = {}
    misses = steps = 0
    while grammar.rules and len(found) < count and misses < _MISSES_TO_GIVE_UP:
        settings.checkpoint()
        slack = max(0, length - shortest[START]) + steps * (1 + length // 4)
        word = draw(random.randint(0, slack), random.randint(1, 1 + steps**3))
        if word in known or word in found:
            misses += 1
            steps += misses % _MISSES_FOR_A_STEP == 0
        else:
            found[word] = None
            misses = 0
    return list(found)
