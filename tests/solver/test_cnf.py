from itertools import combinations, islice, product

import pytest
from hypothesis import given

from relsub_verify.solver.cnf import Cnf
from relsub_verify.training.optimum.equivalences import solve_merged
from tests.plain_training import (
    formulas,
)


@pytest.mark.parametrize("weights", [None, [1, 2, 1, 3, 1, 1]])
@pytest.mark.parametrize("amount", [1, 2, 4, 12])
def test_a_counter_is_forced_exactly_when_enough_holds(amount, weights):
    cnf = Cnf(6)
    reached = cnf.at_least(amount, range(1, 7), weights)
    for signs in islice(product((1, -1), repeat=6), 0, None, 5):
        total = sum(w for w, sign in zip(weights or [1] * 6, signs, strict=True) if sign > 0)
        units = [sign * variable for variable, sign in enumerate(signs, 1)]
        assert (cnf.solve(*units, -reached) is None) == (total >= amount)


@given(formulas(variables=5, clauses=9, width=3))
def test_merging_equivalent_literals_keeps_the_answer(phi):
    cnf = Cnf(phi.variables)
    cnf.clauses += phi.clauses + tuple((-c[0], -c[1]) for c in phi.clauses[::2] if len(c) == 2)
    model = solve_merged(cnf, effort=0)
    assert (model is None) == (cnf.solve() is None)
    assert model is None or all(any((abs(x) in model) == (x > 0) for x in c) for c in cnf.clauses)


@pytest.mark.parametrize("count", [1, 3, 7])
def test_exactly_one_of_a_choice_is_true(count):
    cnf = Cnf()
    choice = cnf.one_of(count)
    assert cnf.solve(*(-variable for variable in choice)) is None
    assert all(cnf.solve(variable) & set(choice) == {variable} for variable in choice)
    assert all(cnf.solve(*pair) is None for pair in combinations(choice, 2))
