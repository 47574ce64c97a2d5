"""Rule weights: checking them, and the best ones for given rule counts."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from relsub_verify.errors import InputError
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.training.exact_values import ONE

Weights = tuple[Fraction, ...]

ROUNDING = Fraction(1, 100)  # how far from 1 a sum of rounded weights may be; NLTK allows the same


def weights_of(grammar: Grammar) -> Weights:
    """Where training starts: the grammar's weights, rescaled if only rounded, else uniform ones."""
    return _checked(grammar, ROUNDING)


def exact_weights(grammar: Grammar) -> Weights:
    """The weights as written, else uniform ones.

    Rounded weights are refused: three rules of 0.333 could mean 333/1000 or 1/3, and an exact
    value must not rest on a guess.
    """
    return _checked(grammar, Fraction(0))


def normalised(grammar: Grammar) -> Grammar:
    """The grammar with each nonterminal's weights scaled to sum to 1; uniform if it has none."""
    written = _written(grammar)
    for name, numbers in zip(grammar.names, grammar.rules_of, strict=True):
        if numbers and not any(written[number] for number in numbers):
            raise InputError(
                f"The weights of {name} are all 0, so they cannot be made to sum to 1."
            )
    return reweighted(grammar, relative_frequencies(grammar, written))


def relative_frequencies(grammar: Grammar, counts: Sequence[int | Fraction]) -> Weights:
    """Each rule's share of its nonterminal's count; uniform for a nonterminal that has none."""
    weights = [Fraction(0)] * len(grammar.rules)
    for numbers in grammar.rules_of:
        shares = {n: counts[n] for n in numbers if counts[n]} or dict.fromkeys(numbers, 1)
        total = sum(shares.values())
        for number, share in shares.items():
            weights[number] = ONE if share == total else Fraction(share, total)
    return tuple(weights)


def reweighted(grammar: Grammar, weights: Sequence[Fraction]) -> Grammar:
    return replace(grammar, weights=tuple(weights))


def _written(grammar: Grammar) -> Sequence[int | Fraction]:
    if grammar.weights is None:
        return [1] * len(grammar.rules)
    for rule, weight in zip(grammar.rules, grammar.weights, strict=True):
        if weight.numerator < 0:
            raise InputError(
                f"A rule of {grammar.names[rule.head]} has the negative weight {weight}."
            )
    return grammar.weights


def _checked(grammar: Grammar, tolerance: Fraction) -> Weights:
    written = _written(grammar)
    if grammar.weights is not None:
        for name, numbers in zip(grammar.names, grammar.rules_of, strict=True):
            total = Fraction(sum(written[number] for number in numbers if written[number]))
            if numbers and abs(total - 1) > tolerance:
                raise InputError(_complaint(name, total))
    return relative_frequencies(grammar, written)


def _complaint(name: str, total: Fraction) -> str:
    advice = "Correct them"
    if abs(total - 1) <= ROUNDING:
        advice = (
            "They look rounded, and an exact value needs exact weights: write fractions like [1/3]"
        )
    return (
        f"The weights of {name} sum to {total}, not 1. {advice}, "
        "or use normalised(G) to scale each nonterminal's weights."
    )
