"""Auxiliary nonterminals for what is left of a nonterminal beside a symbol at one end.

X\\A derives the forms γ with A ⇒* Xγ, and A/X those with A ⇒* γX (Rosenkrantz and Lewis 1970). They
turn left recursion into right, and give a name to the union of all that may follow X.
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from relsub_verify.inclusion.joint import JointGrammar
from relsub_verify.languages.graph_search import reachable


class End(IntEnum):
    """Its value is the direction in which a body is read from that end."""

    LEFT = 1
    RIGHT = -1


def add_quotients(grammar: JointGrammar, ends: Iterable[End]) -> None:
    """Adds each quotient of an outer nonterminal that has a non-empty word."""
    for end in ends:
        _add_at(grammar, end)


def _add_at(grammar: JointGrammar, end: End) -> None:
    heads = grammar.used_by(grammar.outer[0])
    bodies = {head: [body[::end] for body in grammar.alternatives[head]] for head in heads}

    def corners(symbol: str) -> list[str]:
        return [body[0] for body in bodies.get(symbol, ())]

    quotients: dict[tuple[str, str], str] = {}
    for head in heads:
        long = [b for lower in grammar.below(head) for b in bodies.get(lower, ()) if len(b) > 1]
        for corner in reachable((body[0] for body in long), corners):
            grammar.effort.spend(100)
            part, whole = grammar.names[ord(corner)], grammar.names[ord(head)]
            name = f"({part}\\{whole})" if end is End.LEFT else f"({whole}/{part})"
            quotients[corner, head] = grammar.add_auxiliary(name)
    for (corner, head), quotient in quotients.items():
        for body in bodies[head]:
            starts = [""] * (corner in grammar.below(body[0]))
            starts += quotients.get((corner, body[0]), "")
            grammar.add_rules(quotient, [(start + body[1:])[::end] for start in starts])
