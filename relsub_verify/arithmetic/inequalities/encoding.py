"""Conditions as polynomial arithmetic, with a fresh unknown for each power and each rounding.

Every fact is true when the unknowns have the values that they stand for. So if the facts and a
condition cannot hold together, the condition is false at all natural values of its variables.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

from sympy import factorint

from relsub_verify import settings
from relsub_verify.arithmetic.inequalities.polynomials import (
    Quotient,
    compared,
    is_constant,
    manageable,
    minus,
    places_in,
    raised,
    unknowns,
)
from relsub_verify.arithmetic.inequalities.power_facts import sign_facts, taylor_fact
from relsub_verify.arithmetic.terms import COMPARISONS, RING_OPERATIONS, Term
from relsub_verify.effort import TooHard
from relsub_verify.solver import smt

_FRESH_UNKNOWNS = 14


class Truth(NamedTuple):
    """When a condition is true and when it is false. Where it is undefined, it is neither."""

    true: str
    false: str


class Encoding:
    """With `split_bases`, (2k)ⁿ is 2ⁿ·kⁿ: that shows more equalities, with more unknowns."""

    def __init__(self, names: Sequence[str], split_bases: bool) -> None:
        self._unknowns = unknowns(len(names) + _FRESH_UNKNOWNS)
        self._field = self._unknowns[0].field
        self._split_bases = split_bases
        self.variables = dict(zip(names, self._unknowns, strict=False))
        self.whole = [True] * len(names)  # for each unknown in use: is it always an integer?
        self.facts = dict.fromkeys(compared(x, ">=") for x in self.variables.values())
        self.gaps: dict[str, None] = {}  # facts that only say that something is an integer
        self._powers: dict[tuple[Quotient, Quotient], Quotient] = {}
        self._floors: dict[Quotient, Quotient] = {}
        self._written_powers: dict[tuple[Quotient, Quotient], Quotient] = {}
        for variable in self.variables.values():
            self._note_gap(variable)

    def truth(self, condition: Any, values: Mapping[str, Quotient]) -> Truth:
        sign, parts = condition
        if sign in COMPARISONS:
            needs: list[str] = []
            left, right = (self._value(part, values, needs) for part in parts)
            self._note_gap(left - right)
            atom = compared(left - right, sign)
            return Truth(smt.all_of([*needs, atom]), smt.all_of([*needs, f"(not {atom})"]))
        truths = [self.truth(part, values) for part in parts]
        if sign == "or":
            truths = [Truth(false, true) for true, false in truths]
        all_true, one_false = "true", "false"
        for true, false in reversed(truths):
            all_true = smt.all_of([true, all_true])
            one_false = false if one_false == "false" else f"(or {false} (and {true} {one_false}))"
        return Truth(all_true, one_false) if sign == "and" else Truth(one_false, all_true)

    def power_facts(self, order: int, ratios: bool) -> list[str]:
        """Taylor's bounds on each power and its reciprocal, and on ratios of like powers."""
        listed = self._written_powers | (self._powers if ratios else {})
        powers = [(base, exponent, value) for (base, exponent), value in listed.items() if base]
        bounded = [(*power, "true") for power in powers]
        bounded += [(1 / b, e, 1 / v, compared(b, ">")) for b, e, v in powers]
        for (b, e, v), (c, f, w) in combinations(powers if ratios else [], 2):
            positive = smt.all_of([compared(b, ">"), compared(c, ">")])
            if e == f:
                bounded += [(b / c, e, v / w, positive), (c / b, e, w / v, positive)]
            elif b == c and not is_constant(e - f):
                bounded += [(b, e - f, v / w, positive), (b, f - e, w / v, positive)]
        facts = []
        for base, exponent, value, guard in bounded:
            settings.checkpoint()
            for degree in sorted({0, 1, max(order - 1, 0), order} & set(range(order + 1))):
                facts.append(f"(=> {guard} {taylor_fact(base, exponent, value, degree)})")
            for small in range(order + 1):
                self._note_gap(minus(exponent, small))
        return facts

    def _value(self, term: Term, values: Mapping[str, Quotient], needs: list[str]) -> Quotient:
        """Right wherever the conditions that are added to `needs` hold."""
        if isinstance(term, Fraction):
            return self._field(term.numerator) / term.denominator
        if isinstance(term, str):
            return values[term]
        settings.checkpoint()
        left, right = (manageable(self._value(part, values, needs)) for part in term.parts)
        if term.sign in RING_OPERATIONS:
            return RING_OPERATIONS[term.sign](left, right)
        if term.sign == "**":
            needs.append(smt.any_of([compared(left, "!="), compared(right, ">=")]))
            return self._power(left, right)
        needs.append(compared(right, "!="))
        if not right:
            return right
        if term.sign == "/":
            return left / right
        floor = self._floor(left / right)
        if term.sign == "//":
            return floor
        self._note_gap(left - right * floor)
        self._note_gap(minus(left - right * floor - right, -1))
        return left - right * floor

    def _power(self, base: Quotient, exponent: Quotient) -> Quotient:
        if not self._is_whole(exponent):
            raise TooHard
        if is_constant(exponent) and (base or exponent.numer.LC >= 0):
            return raised(base, int(exponent.numer.LC))
        if (base, exponent) not in self._written_powers:
            self._written_powers[base, exponent] = self._expanded(base, exponent)
        return self._written_powers[base, exponent]

    def _expanded(self, base: Quotient, exponent: Quotient) -> Quotient:
        """b^(2k + m - 1) is (b^k)² · b^m / b, unless b is zero."""
        if not base:
            return self._unknown_power(base, exponent)
        value = self._field.one
        terms = exponent.numer.terms()
        for powers, multiple in terms:
            monomial = self._field(self._field.ring.term_new(powers, 1))
            if not self._is_natural_monomial(monomial):
                return self._unknown_power(base, exponent)
            part = self._by_factors(base, monomial) if any(powers) else base
            value = manageable(value * raised(part, int(multiple)))
        if is_constant(base) or all(multiple > 0 for _, multiple in terms):
            return value
        guarded = self._unknown_power(base, exponent)
        self.facts[f"(=> {compared(base, '!=')} {compared(guarded - value, '==')})"] = None
        return guarded

    def _by_factors(self, base: Quotient, monomial: Quotient) -> Quotient:
        if not self._split_bases:
            return self._unknown_power(base, monomial)
        value = self._field.one
        for polynomial, side in ((base.numer, 1), (base.denom, -1)):
            content, factors = polynomial.factor_list()
            small_primes = factorint(int(content), limit=100, use_rho=False, use_pm1=False)
            for factor, times in (*small_primes.items(), *factors):
                value *= raised(self._unknown_power(self._field(factor), monomial), side * times)
        return value

    def _unknown_power(self, base: Quotient, exponent: Quotient) -> Quotient:
        if (base, exponent) not in self._powers:
            value = self._fresh(self._is_whole(base) and self._is_natural_monomial(exponent))
            self._powers[base, exponent] = value
            self.facts.update(dict.fromkeys(sign_facts(base, exponent, value)))
        return self._powers[base, exponent]

    def _floor(self, value: Quotient) -> Quotient:
        if value not in self._floors:
            floor = self._floors[value] = self._fresh(whole=True)
            within = f"(and {compared(value - floor, '>=')} {compared(value - floor, '<', 1)})"
            self.facts[f"(=> {compared(self._field(value.denom), '!=')} {within})"] = None
        return self._floors[value]

    def _fresh(self, whole: bool) -> Quotient:
        if len(self.whole) == len(self._unknowns):
            raise TooHard
        self.whole.append(whole)
        return self._unknowns[len(self.whole) - 1]

    def _is_whole(self, value: Quotient) -> bool:
        return value.denom == 1 and all(self.whole[place] for place in places_in(value))

    def _is_natural_monomial(self, value: Quotient) -> bool:
        in_variables = all(place < len(self.variables) for place in places_in(value))
        return bool(in_variables and value.denom == 1 and list(value.numer.values()) == [1])

    def _note_gap(self, value: Quotient) -> None:
        """Real arithmetic does not know that no integer lies strictly between 0 and ±1."""
        top = self._field(value.numer)
        if value.denom.is_ground and self._is_whole(top):
            apart = [compared(top, "<=", -1), compared(top, "=="), compared(top, ">=", 1)]
            self.gaps[smt.any_of(apart)] = None
