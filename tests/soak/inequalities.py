"""Inequalities in two variables, held to exact evaluation."""

import operator
from fractions import Fraction
from itertools import product

from tests.soak.allowed import ANY, NO_PROOF

NEAR, FAR = range(4), [*range(9), 13, 30]
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">=": operator.ge, "!=": operator.ne}
EXPONENTS = {"m": lambda m, n: m, "n": lambda m, n: n, "2": lambda m, n: 2}
LEAVES = EXPONENTS | {
    "1": lambda m, n: 1,
    "0.9": lambda m, n: Fraction(9, 10),
    "(n + 1)": lambda m, n: n + 1,
    "(1 + 1/(m + 1))": lambda m, n: 1 + Fraction(1, m + 1),
}
CONDITIONS = {
    "": lambda m, n: True,
    "m >= 1 and n >= 1": lambda m, n: m >= 1 and n >= 1,
    "m > n": lambda m, n: m > n,
    "n % 2 == 1 or m == 2": lambda m, n: n % 2 == 1 or m == 2,
}


def draw_term(random, depth):
    """A term, and its value as a function of m and n."""
    if depth == 0 or random.random() < 0.2:
        return random.choice([*LEAVES.items()])
    (left, first), (right, second) = draw_term(random, depth - 1), draw_term(random, depth - 1)
    sign, operation = random.choice([*SIGNS.items()])
    if random.random() < 0.3:
        sign, operation, (right, second) = "^", operator.pow, random.choice([*EXPONENTS.items()])
    return f"({left} {sign} {right})", lambda m, n: operation(Fraction(first(m, n)), second(m, n))


def inequality(random):
    (left, first), (right, second) = draw_term(random, 2), draw_term(random, 2)
    where, admits = random.choice([*CONDITIONS.items()])

    def outcomes(sign, values):
        """True, False, and None for a division by zero."""
        for point in product(values, repeat=2):
            try:
                yield not admits(*point) or COMPARISONS[sign](first(*point), second(*point))
            except ZeroDivisionError:
                yield None

    # A comparison that holds near 0 is preferred, since only those reach the prover.
    signs = random.sample([*COMPARISONS], 2)
    sign = max(signs, key=lambda sign: all(outcomes(sign, NEAR)))
    check = f'inequality("{left} {sign} {right}", where="{where}")'
    near, far = set(outcomes(sign, NEAR)), set(outcomes(sign, FAR))
    if False in near and None not in far:
        return check, {"refuted"}
    return check, ANY if far == {True} else NO_PROOF
