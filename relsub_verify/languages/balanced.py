"""The words whose letters' weights sum to 0, as an unambiguous grammar.

Follow the running sum. Away from 0, the word goes on until the sum first moves past its present
value towards 0; such passages are words of their own nonterminals, down and up.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd

from relsub_verify import limits, settings
from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import START, Grammar, GrammarBuilder
from relsub_verify.languages.words import by_letter


def balanced(pairs: Sequence[tuple[str, int]]) -> Grammar:
    """The words whose letters' weights sum to 0; `pairs` gives each letter a whole weight."""
    weights = by_letter(pairs)
    unit = gcd(*weights.values()) or 1
    builder = GrammarBuilder(0, "S")
    builder.add(START, [])
    for letter, weight in weights.items():
        builder.add(START, [letter, _rest(builder, weight // unit)])
    for sign in 1, -1:
        _add_passages(builder, {a: sign * weight // unit for a, weight in weights.items()}, sign)
    return trimmed(builder.build(weights))


def _rest(builder: GrammarBuilder, total: int) -> int:
    """The nonterminal of the words that bring this sum back to 0."""
    return builder.nonterminal(total, f"{'P' if total > 0 else 'N'}{abs(total)}")


def _add_passages(builder: GrammarBuilder, weights: dict[str, int], sign: int) -> None:
    """The rules for sums above 0. With the weights negated and `sign` -1, for those below."""
    rise, drop = max([0, *weights.values()]), -min([0, *weights.values()])
    limits.GRAMMAR_RULES.enforce(2 * rise * drop * (min(rise, drop) + 2), "The grammar")

    def passage(height: int, depth: int) -> int:
        """From `height`, the words whose sum is below 0 at the end only, and is -`depth` there."""
        name = f"{'D' if sign > 0 else 'U'}{height + depth}" + f"_{height}" * bool(height)
        return builder.nonterminal((sign, height, depth), name)

    for depth in range(1, drop + 1 if rise else 0):
        settings.checkpoint()
        for letter, weight in weights.items():
            if weight >= 0 or weight == -depth:
                builder.add(passage(0, depth), [letter, *[passage(weight, depth)] * (weight >= 0)])
        for height in range(1, rise + 1):
            builder.add(
                _rest(builder, sign * height),
                [passage(0, depth), _rest(builder, sign * (height - depth))],
            )
            if height + depth <= drop:
                builder.add(passage(height, depth), [passage(0, height + depth)])
            for step in range(1, min(height, drop) + 1):
                builder.add(
                    passage(height, depth), [passage(0, step), passage(height - step, depth)]
                )
