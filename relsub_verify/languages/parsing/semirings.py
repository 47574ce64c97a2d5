"""The kinds of weight that sums over a parse forest are taken in."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar

from relsub_verify import limits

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
