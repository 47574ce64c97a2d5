"""What is true of v = bᵉ for every real b and whole e. The tests prove each fact by induction.

Taylor's theorem for b > 0 and e ≥ 0: v less the first d + 1 terms of the binomial expansion of
(1 + (b - 1))ᵉ has the sign of (b - 1)ᵈ⁺¹, and is zero if e ≤ d. Order 1 is Bernoulli's inequality.
"""

from relsub_verify.arithmetic.inequalities.polynomials import Quotient, compared, manageable, minus
from relsub_verify.solver import smt


def sign_facts(base: Quotient, exponent: Quotient, value: Quotient) -> list[str]:
    zero_base = compared(base, "==")
    return [
        f"(=> {compared(base, '>')} {compared(value, '>')})",
        f"(=> {compared(base, '<')} {compared(value, '!=')})",
        f"(=> (and {zero_base} {compared(exponent, '>')}) {compared(value, '==')})",
        f"(=> (and {compared(base * base, '>=')} {compared(exponent, '==')})"
        f" {compared(value, '==', 1)})",
        f"(=> {compared(base, '==', -1)} {compared(value * value, '==', 1)})",
    ]


def taylor_fact(base: Quotient, exponent: Quotient, value: Quotient, order: int) -> str:
    term = base.field.one
    rest = value - term
    for degree in range(1, order + 1):
        term = manageable(term * minus(exponent, degree - 1) * minus(base, 1) / degree)
        rest = manageable(rest - term)
    exact = [compared(exponent, "==", small) for small in range(order + 1)]
    strict = compared(rest, ">")
    if order % 2 == 0:
        below = f"(and {compared(base, '<', 1)} {compared(rest, '<')})"
        strict = f"(or (and {compared(base, '>', 1)} {strict}) {below})"
    no_rest = smt.any_of([*exact, compared(base, "==", 1)])
    return (
        f"(=> (and {compared(base, '>')} {compared(exponent, '>=')})"
        f" (ite {no_rest} {compared(rest, '==')} {strict}))"
    )
