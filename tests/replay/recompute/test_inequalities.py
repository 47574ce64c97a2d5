from itertools import product
from random import Random

import pytest

from relsub_verify.replay.kernel.arithmetic import evaluate, read
from relsub_verify.replay.kernel.outcome import NotReplayed
from relsub_verify.replay.recompute.inequalities import require_evident
from tests.hits import hit, least_hits
from tests.replay.checking import meter


def is_evident(claim, where=""):
    try:
        require_evident(read(claim), read(where), meter())
    except NotReplayed:
        return False
    return True


@pytest.mark.parametrize(
    ("claim", "where", "evident"),
    [
        ("2^n >= n + 1", "", True),
        ("2^n > n + 1", "", False),
        ("(k / (k + 1))^k <= 1/2", "k >= 1", True),
        ("(k / (k + 1))^k <= 1/2", "", False),
        ("(k / r)^k <= (k / (k + 1))^k", "1 <= k < r", True),
        ("(-2)^n <= 1^n", "", False),
        ("n / n == 1", "", False),
        ("n >= 9", "n > m and m > n", False),
    ],
)
def test_examples(claim, where, evident):
    assert is_evident(claim, where) == evident


@least_hits(evident=100)
def test_what_is_evident_is_true():
    random = Random(1)

    def term(depth):
        if not depth:
            return random.choice(["m", "n", "1", "2", "(1/2)", "(n + 1)"])
        sign = random.choice("+-*/^")
        right = random.choice(["m", "n", "2"]) if sign == "^" else term(random.randrange(depth))
        return f"({term(random.randrange(depth))} {sign} {right})"

    for _ in range(1500):
        claim = f"{term(3)} {random.choice(['<', '<=', '>=', '=='])} {term(2)}"
        where = random.choice(["", "n >= 1", "m > n", "n >= 2 and m >= n - 3"])
        if is_evident(claim, where):
            hit("evident")
            for m, n in product(range(5), repeat=2):
                admitted = evaluate(read(where), {"m": m, "n": n}, meter())
                assert not admitted or evaluate(read(claim), {"m": m, "n": n}, meter()), claim
