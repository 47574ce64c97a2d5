"""Pairs the nonterminals of two grammars by the look of their rules.

Colour refinement: two nonterminals keep one colour while their alternatives have the same colours.
A change to one rule spreads a step with each round, so each nonterminal takes its twin from the
last round in which it had one. Twins are tried first and unsampled, which is what lets grammars
that differ in a few rules cost little more than reading them.
"""

from __future__ import annotations

from relsub_verify.inclusion.joint import JointGrammar

_ROUNDS = 6


def twins_by_look(grammar: JointGrammar) -> dict[str, str]:
    """For nonterminals of the inner grammar, the one of the outer that looks most alike."""
    heads = grammar.inner + grammar.outer
    colours = dict.fromkeys(map(ord, heads), len(grammar.letters))
    found: dict[str, str] = {}
    for _ in range(_ROUNDS):
        looks: dict[frozenset[str], list[str]] = {}
        for head in heads:
            grammar.effort.spend(2 * len(grammar.alternatives[head]))
            look = frozenset(body.translate(colours) for body in grammar.alternatives[head])
            looks.setdefault(look, []).append(head)
        for colour, alike in enumerate(looks.values(), len(grammar.letters)):
            colours.update(dict.fromkeys(map(ord, alike), colour))
            inner = [head for head in alike if head < grammar.outer[0]]
            outer = alike[len(inner) :]
            if len(inner) == len(outer):
                found.update(zip(inner, outer, strict=True))
            elif len(outer) == 1:
                found.update(dict.fromkeys(inner, outer[0]))
    return found
