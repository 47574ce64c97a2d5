"""A property test that asserts under an `if` must show that enough of its examples got there."""

from collections import Counter
from functools import wraps

_counts = Counter()


def hit(case):
    _counts[case] += 1


def least_hits(**least):
    """Goes above `given`. The test fails unless it calls `hit` that often for each case."""

    def decorate(test):
        @wraps(test)
        def counted(*args, **kwargs):
            _counts.clear()
            test(*args, **kwargs)
            too_few = {case: _counts[case] for case in least if _counts[case] < least[case]}
            assert not too_few, f"Too few examples reached these cases: {too_few}"

        return counted

    return decorate
