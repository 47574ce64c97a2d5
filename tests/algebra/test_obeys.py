from itertools import product
from math import factorial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import relsub_verify as rv
from tests.running import replayed

OMEGA = factorial(3)  # at least the index, and a multiple of the period, of a map on three points
EXPONENTS = {"ω": OMEGA, "(ω+1)": OMEGA + 1, "{omega - 1}": 2 * OMEGA - 1, "2": 2, "0": 0}


def products(terms):
    """Each term as its text, and as a word of variables."""
    power = st.tuples(terms, st.sampled_from(list(EXPONENTS))).map(
        lambda p: (f"({p[0][0]})^{p[1]}", p[0][1] * EXPONENTS[p[1]])
    )
    pair = st.tuples(terms, terms).map(lambda p: (f"{p[0][0]} {p[1][0]}", p[0][1] + p[1][1]))
    return power | pair


leaves = st.sampled_from([("x", "x"), ("y", "y"), ("z", "z"), ("1", "")])
terms = st.recursive(leaves, products, max_leaves=4).filter(lambda term: len(term[1]) < 60)
state_maps = st.tuples(*[st.integers(0, 2)] * 3)


def composed(maps):
    points = (0, 1, 2)
    for targets in maps:
        points = tuple(targets[point] for point in points)
    return points


@given(state_maps, state_maps, terms, terms, st.booleans())
def test_against_all_values(a, b, left, right, empty):
    elements = {a, b}
    while elements != (elements := elements | {composed([x, y]) for x in elements for y in (a, b)}):
        pass
    names = sorted(set(left[1] + right[1]))
    holds = all(
        len({composed(values[names.index(v)] for v in side[1]) for side in (left, right)}) == 1
        for values in product(elements | {(0, 1, 2)} if empty else elements, repeat=len(names))
    )
    call = f'obeys(maps([("a", {a}), ("b", {b})]), "{left[0]} = {right[0]}", empty={empty})'
    assert replayed(call).verdict == ("proved" if holds else "refuted")


def test_a_refutation_gives_the_least_words():
    assert rv.obeys(rv.window(1, 0), "xy = yx", "ab").witness == {"x": ["a"], "y": ["b"]}
    assert rv.obeys(rv.length(2), "x = x y^2 = y", "a", empty=False).witness["y"] == ["a"]


def test_without_an_alphabet_it_speaks_of_all():
    assert rv.obeys(rv.count("a", 1) & rv.length(3), "x_1 x' = x' x_1")
    with pytest.raises(rv.InputError, match="depends on the alphabet"):
        rv.obeys(rv.window(1, 0), "x y = y x")


@pytest.mark.parametrize(
    "text",
    [
        "x y",
        "x =",
        "x2 = x",
        "x1 = x",
        "xω = x",
        "x^ω+1 = x",
        "x^2^3 = x",
        "(x = x)",
        "x = 0",
        "^2 = x",
    ],
)
def test_an_unclear_equation_is_refused(text):
    with pytest.raises(rv.InputError, match="Cannot read the equation"):
        rv.obeys(rv.trivial(), text)
