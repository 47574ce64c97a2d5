import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.hits import hit, least_hits


def test_a_case_that_no_example_reaches_fails_its_test():
    @least_hits(small=5, negative=1)
    @given(st.integers(0, 9))
    def signs(number):
        hit("negative" if number < 0 else "small")

    with pytest.raises(AssertionError, match="'negative': 0"):
        signs()
