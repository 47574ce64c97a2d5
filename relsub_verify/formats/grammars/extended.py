"""Rules with groups and repeats, and the plain rules for them, which add no ambiguity."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from relsub_verify.languages.notation.assembly import Terminal, WrittenRule


class Choice(NamedTuple):
    alternatives: Sequence[Sequence[Item]]


class Repeat(NamedTuple):
    item: Item
    sign: str  # ?, * or +


Item = str | Terminal | Choice | Repeat  # a plain string names a nonterminal
_Body = list[str | Terminal]


class Definition(NamedTuple):
    head: str
    body: Choice
    line: int | None


def any_of(letters: Iterable[str]) -> Choice:
    return Choice([[Terminal(letter)] for letter in dict.fromkeys(letters)])


def expanded(definitions: Sequence[Definition]) -> list[WrittenRule]:
    """Each repeat, and each choice inside an alternative, becomes a new nonterminal."""
    taken = {definition.head for definition in definitions}
    serials = count(1)
    added: list[WrittenRule] = []

    def fresh(head: str) -> str:
        return next(name for n in serials if (name := f"{head.strip('<>')}_{n}") not in taken)

    def bodies_of(head: str, choice: Choice) -> list[_Body]:
        return [[s for item in items for s in plain(head, item)] for items in choice.alternatives]

    def plain(head: str, item: Item) -> _Body:
        if isinstance(item, Repeat):
            once, name = plain(head, item.item), fresh(head)
            bodies = {"?": [[], once], "*": [[], [name, *once]], "+": [once, [name, *once]]}
            added.extend(WrittenRule(name, body) for body in bodies[item.sign])
        elif isinstance(item, Choice):
            if len(choices := bodies_of(head, item)) == 1:
                return choices[0]
            name = fresh(head)
            added.extend(WrittenRule(name, body) for body in choices)
        else:
            return [item]
        return [name]

    written = [
        WrittenRule(head, body, line=line)
        for head, choice, line in definitions
        for body in bodies_of(head, choice)
    ]
    return written + added
