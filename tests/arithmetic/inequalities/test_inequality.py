from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify.arithmetic.counterexamples import Search
from relsub_verify.arithmetic.inequalities import induction
from relsub_verify.arithmetic.inequalities.decide import inequality
from relsub_verify.arithmetic.inequalities.polynomials import compared, unknowns
from relsub_verify.arithmetic.inequalities.power_facts import sign_facts, taylor_fact
from relsub_verify.arithmetic.terms import (
    Undefined,
    read_condition,
    read_number,
    read_where,
    value_of,
)
from relsub_verify.effort import Effort
from relsub_verify.errors import InputError, LimitError
from relsub_verify.solver import queries, smt
from relsub_verify.verdict import Basis


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("(k / (k + 1)) ** k <= 1/2", "k >= 1"),
        ("(k / r) ** k <= 0.5", "1 <= k < r"),
        ("(p / (p + q))^p * (q / (p + q))^q ≤ 1/4", "p > 0 and q > 0"),
        ("2**n >= n**2", "n >= 4"),
        ("2^n >= n^10", "n >= 59"),
        ("2 <= (1 + 1/k)^k < 3", "k >= 1"),
        ("(1 + 1/k)^k < (1 + 1/(k + 1))^(k + 1)", "k >= 1"),
        ("(a + b)^2 = a^2 + 2*a*b + b^2", ""),
        ("6^n == 2^n * 3^n", ""),
        ("2^n + 3^n <= 5^n", "n >= 1"),
        ("2^(n - m) > n - m", "n >= m"),
        ("4^n % 3 == 1", ""),
        ("n^2 >= n", ""),
        ("a^3 + b^3 + c^3 >= 3*a*b*c", ""),
        ("0^n == 0", "n > 0"),
        ("2^(-n) <= 1", ""),
        ("k == 0 or 1/k <= 1", ""),
        ("S + N + E + I >= I", ""),
        ("2^n > n", "n >= 10^9"),
    ],
)
def test_true_claims_are_proved(text, where):
    verdict = inequality(text, where)
    assert (verdict.status, verdict.basis) == ("proved", Basis.SOLVER)


@pytest.mark.parametrize(
    ("text", "where", "values"),
    [
        ("2^n >= n^2", "", {"n": 3}),
        ("2^n >= n^10", "n >= 58", {"n": 58}),
        ("0^n == 0", "", {"n": 0}),
        ("(1 + 1/k)^k <= 2.7", "k >= 1", {"k": 74}),
        ("(1 + 1/k)^k <= 2.718", "k >= 1", {"k": 4822}),
        ("n < 10^30", "", {"n": 10**30}),
        ("n * n != 15241578750190521", "", {"n": 123456789}),
        ("(k / (k + m))^k * (m / (k + m))^m < 1/4", "k * m > 0", {"k": 1, "m": 1}),
        ("0.1 + 0.2 != 0.3", "", {}),
    ],
)
def test_false_claims_are_refuted_with_values(text, where, values):
    verdict = inequality(text, where)
    assert (verdict.status, verdict.witness) == ("refuted", {"values": values})


@pytest.mark.parametrize(
    ("text", "where", "reason"),
    [
        ("(1 + 1/k)^k < 3", "", "At k = 0 the arithmetic divides by zero"),
        ("n / n == 1", "", "divides by zero"),
        ("n^(-1) <= 1", "", "divides by zero"),
        ("(n - 5000) / (n - 5000) == 1", "", "n = 5000"),
        ("n >= 0", "1 / n <= 1", "divides by zero"),
        ("1/0 > 0", "", "divides by zero"),
        ("n^(1/2) <= n", "", "not a whole number"),
        ("n >= 0", "n < 0", "no instance"),
        ("n >= 0", "2 * n == 7", "no instance"),
        ("1 < 2", "1 > 2", "no instance"),
    ],
)
def test_undefined_and_empty_claims_never_pass(text, where, reason):
    verdict = inequality(text, where)
    assert verdict.status == "unknown"
    assert reason in verdict.reason


def test_a_claim_that_fails_out_of_reach_is_only_bounded():
    verdict = inequality("(1 + 1/k)^k < 2.71828", "k >= 1")
    assert verdict.status == "bounded"
    assert verdict.cases > 1000


@pytest.mark.parametrize(
    "text",
    ["", "n", "n + (n < 1) > 0", "f(n) > 0", "n! > 0", "2n > 0", "n > 0 # or", "kⁿ > 0", "True"],
)
def test_unreadable_text_is_refused(text):
    with pytest.raises(InputError):
        inequality(text)


@pytest.mark.parametrize(
    "text", ["10^10^10 > n", "n^1000000 > 0", "(10^90000)^9 > n", "-" * 150 + "n < 1"]
)
def test_huge_input_names_a_limit(text):
    with pytest.raises(LimitError):
        inequality(text)


@given(st.text("nk012 +-*/^()<=.e_", max_size=9))
def test_any_text_is_read_or_refused(text):
    try:
        assert read_condition(text).sign == "and"
    except InputError as error:
        assert error.message


def follows(premises, conclusion):
    query = smt.script(["x0", "x1", "x2"], "Real", [*premises, f"(not {conclusion})"])
    return queries.solve(query, "QF_NRA") is None


def natural(exponent, split_to):
    small = [compared(exponent, "==", n) for n in range(split_to)]
    return smt.any_of([*small, compared(exponent, ">=", split_to)])


ATTEMPTS = induction.FIRST_ATTEMPTS + induction.LATER_ATTEMPTS
ORDERS = {attempt.order for attempt in ATTEMPTS}
FIRST_PROVED_BY_EACH = [
    ("(k/(k + 1))^k <= 1/2", "k >= 1"),
    ("n^2 >= n", ""),
    ("2^n >= n^2", "n >= 4"),
    ("n^2 % 4 != 3", ""),
    ("(1 + 1/k)^k < 3", "k >= 1"),
    ("4^n + 9^n >= 2 * 6^n", ""),
    ("n^n >= 2^n", "n >= 2"),
    ("4^n % 3 == 1", ""),
    ("1.01^n >= n^4", "n >= 3300"),
    ("a^4 + b^4 + c^4 + d^4 >= 4*a*b*c*d", ""),
    ("(n + 1)^n < 3 * n^n", "n >= 1"),
    ("(1 + 1/k)^k < 2.75", "k >= 1"),
    ("(1 + 3/k)^k >= 19", "k >= 90"),
    ("(1 + 1/k)^k < 2.72", "k >= 1"),
]


@pytest.mark.parametrize(("attempt", "claim"), [*zip(ATTEMPTS, FIRST_PROVED_BY_EACH, strict=True)])
def test_each_attempt_proves_what_no_earlier_one_does(attempt, claim):
    search = Search(read_condition(claim[0]), read_where(claim[1]))
    search.fill_box(Effort(3_000))
    proof = induction.first_proof(search, induction.FIRST_ATTEMPTS)
    search.fill_box(Effort(0 if proof else 75_000))
    assert (proof or induction.first_proof(search, induction.LATER_ATTEMPTS)) == attempt


@pytest.mark.parametrize("order", range(max(ORDERS) + 1))
def test_taylors_bounds_hold_by_induction(order):
    b, e, v = unknowns(3)
    assert follows([], taylor_fact(b, b.field.zero, b.field.one, order))
    premises = [natural(e, order + 1), taylor_fact(b, e, v, order)]
    assert follows(premises, taylor_fact(b, e + 1, v * b, order))
    assert not follows(premises, taylor_fact(b, e + 1, v / 2, order))


def test_sign_facts_hold_by_induction():
    b, e, v = unknowns(3)
    assert follows([], smt.all_of(sign_facts(b, b.field.zero, b.field.one)))
    upwards = [compared(e, ">="), *sign_facts(b, e, v)]
    assert follows(upwards, smt.all_of(sign_facts(b, e + 1, v * b)))
    downwards = [compared(e, "<="), compared(b, "!="), *sign_facts(b, e, v)]
    assert follows(downwards, smt.all_of(sign_facts(b, e - 1, v / b)))


exponents = st.sampled_from(["n", "m", "(n-1)", "(2*n+1)", "(n-m)", "(n*m)", "2", "(-1)", "(n//2)"])
numbers = st.recursive(
    st.sampled_from(["n", "m", "0", "1", "2", "3", "(1/2)", "(-2)", "(n-1)", "(n/(m+1))"]),
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from(["+", "-", "*", "/", "%"]), inner)
        | st.builds("({}^{})".format, inner, exponents)
    ),
    max_leaves=3,
)


@settings(max_examples=25)
@given(numbers, st.integers(0, 4), st.integers(0, 4))
def test_no_attempt_proves_a_claim_that_fails_at_one_point(number, n, m):
    """Pinning the exact value tests every fact of the encoding at that point."""
    try:
        value = value_of(read_number(number), {"n": n, "m": m}, Effort(10**6))
    except Undefined:
        value = Fraction(0)
    claim, where = read_condition(f"{number} != {value}"), read_where(f"n == {n} and m == {m}")
    for attempt in induction.FIRST_ATTEMPTS[-4:]:
        assert induction.first_proof(Search(claim, where), (attempt,)) is None
