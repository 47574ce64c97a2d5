"""Sums and best trees over a parse forest, written once for any kind of weight."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from relsub_verify import limits, settings
from relsub_verify.errors import InternalError
from relsub_verify.languages.best_trees import best_trees
from relsub_verify.languages.grammar import Derivation

if TYPE_CHECKING:
    from relsub_verify.languages.forest import Forest

NODES_BETWEEN_CHECKPOINTS = 64

T = TypeVar("T")
Weight = TypeVar("Weight", Fraction, float, int)


@dataclass(frozen=True)
class Semiring(Generic[T]):
    zero: T
    one: T
    plus: Callable[[T, T], T]
    times: Callable[[T, T], T]


def short_product(x: Any, y: Any) -> Any:
    """A product within the limit on digits. Empty rules can square a value at every level."""
    product = x * y
    if not isinstance(product, float):
        bits = max(product.numerator, product.denominator).bit_length()
        limits.NUMBER_DIGITS.enforce(int(bits * math.log10(2)), "The exact value")
    return product


def _absorbing(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    # Python cannot add infinity to an integer that is too large for a float.
    return lambda x, y: math.inf if math.inf in (x, y) else operation(x, y)


COUNTING: Semiring[int | float] = Semiring(
    0, 1, _absorbing(operator.add), _absorbing(short_product)
)
SUM_PRODUCT: Semiring[Any] = Semiring(0, 1, operator.add, operator.mul)


def inside(
    forest: Forest,
    semiring: Semiring[T],
    weight_of_rule: Callable[[int], T],
    on_cycle: T | None = None,
) -> list[T]:
    """For each node, the sum over its trees of the product of their rules' weights.

    A cyclic forest needs `on_cycle`, the value of every node that lies on a cycle.
    """
    plus, times = semiring.plus, semiring.times
    values = [semiring.zero] * len(forest.edges)
    for node in chain.from_iterable(forest.components):
        if not node % NODES_BETWEEN_CHECKPOINTS:
            settings.checkpoint()
        if node in forest.on_cycle:
            if on_cycle is None:
                raise InternalError("A sum over a cyclic forest was asked for.")
            values[node] = on_cycle
            continue
        total = semiring.zero
        for rule, children in forest.edges[node]:
            value = weight_of_rule(rule) if rule >= 0 else semiring.one
            for child in children:
                value = times(value, values[child])
            total = plus(total, value)
        values[node] = total
    return values


def best_derivation(forest: Forest, weights: Sequence[Weight]) -> tuple[Weight, Derivation]:
    """A tree with the greatest product of weights, which lie between 0 and 1.

    Outside cycles a tie goes to the earliest rule, and then to the shortest left part.
    """
    values, chosen = best_edges(forest, weights.__getitem__)
    return values[forest.root], forest.derivation(chosen.__getitem__)


def best_edges(forest: Forest, weight_of_rule: Callable[[int], Any]) -> tuple[list[Any], list[int]]:
    """For each node, the weight of its best tree and the edge at the top of that tree."""
    return best_trees(
        forest.edges,
        forest.components,
        lambda rule: weight_of_rule(rule) if rule >= 0 else 1,
        short_product if forest.has_empty_span else operator.mul,
        greatest=True,
    )
