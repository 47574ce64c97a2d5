from collections import Counter

import pytest

from tests.soak.claims import SHARES, disagreements


@pytest.mark.parametrize("kind", SHARES, ids=lambda kind: kind.__name__)
def test_a_short_soak_agrees_with_the_definitions(kind):
    tally, count = Counter(), 10 * SHARES[kind]
    assert list(disagreements(count, 1, tally, {kind: 1})) == []
    assert tally[kind.__name__, "proved"] + tally[kind.__name__, "refuted"] >= count / 3
