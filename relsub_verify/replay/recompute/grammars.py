"""Trim grammars, their least words, and whether two are one grammar under other names."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, require
from relsub_verify.replay.kernel.parser import Body, Word
from relsub_verify.replay.kernel.values import Grammar
from relsub_verify.replay.recompute.automata import useful_bodies

NamedRule = tuple[Hashable, Sequence[Hashable]]  # a nonterminal is anything but a string


def trim(start: Hashable, rules: Iterable[NamedRule], alphabet: Word, meter: Meter) -> Grammar:
    numbers = {start: 0}

    def number(symbol: Hashable) -> Any:
        return symbol if isinstance(symbol, str) else numbers.setdefault(symbol, len(numbers))

    numbered = dict.fromkeys((number(head), tuple(map(number, body))) for head, body in rules)
    names = ("",) * len(numbers)
    useful = useful_bodies(Grammar(alphabet, names, tuple(numbered)), meter)
    return Grammar(alphabet, names, tuple((h, body) for h in useful for body in useful[h]))


def shortlex(word: Word) -> tuple[int, Word]:
    return len(word), word


def spelt(body: Body, words: Mapping[int, Word], meter: Meter) -> Word:
    parts = [(symbol,) if isinstance(symbol, str) else words[symbol] for symbol in body]
    meter.spend(1 + len(parts) + sum(map(len, parts)) // 8)
    return tuple(letter for part in parts for letter in part)


def least_words(bodies: Mapping[int, list[Body]], meter: Meter) -> dict[int, Word]:
    """The first word of each nonterminal in shortlex order."""
    least: dict[int, Word] = {}
    before = None
    while before != (before := dict(least)):
        for head in reversed(list(bodies)):
            meter.spend(len(bodies[head]))
            known = [b for b in bodies[head] if all(type(s) is str or s in least for s in b)]
            if known:
                least[head] = min((spelt(body, least, meter) for body in known), key=shortlex)
    return least


def require_renaming(recorded: Grammar, built: Grammar, meter: Meter) -> None:
    """The grammars differ only in the order of their rules and the names of their nonterminals.

    Nonterminals are coloured by where they occur until each colour has one on each side.
    """
    complaint = "its value is not what the call makes"
    require(isinstance(recorded, Grammar) and recorded.weights is None, complaint)
    require(recorded.alphabet == built.alphabet, complaint)
    rules = [(side, (h, *body)) for side, g in enumerate((recorded, built)) for h, body in g.rules]
    colour = {(side, s): int(s == 0) for side, rule in rules for s in rule if isinstance(s, int)}
    guessed, count = False, 0
    while True:
        shapes: dict[Hashable, int] = {}
        coloured: tuple[list[int], list[int]] = [], []
        places = defaultdict(list)
        for side, rule in rules:
            meter.spend(len(rule))
            shape = tuple(s if isinstance(s, str) else colour[side, s] for s in rule)
            coloured[side].append(number := shapes.setdefault(shape, len(shapes)))
            for place, symbol in enumerate(rule):
                places[side, symbol].append((number, place))
        if sorted(coloured[0]) != sorted(coloured[1]):
            require(guessed, complaint)
            raise NotReplayed("no renaming of its nonterminals was found")
        groups = defaultdict(list)
        for node in colour:
            groups[colour[node], *sorted(places[node])].append(node)
        if len(groups) == count:  # stable, so each group has as many on one side as on the other
            group = next((group for group in groups.values() if len(group) > 2), None)
            if group is None:
                return
            groups[(-1,)], guessed = [group.pop(0), group.pop()], True
        count = len(groups)
        colour = {node: n for n, group in enumerate(groups.values()) for node in group}
