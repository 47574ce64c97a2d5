import pytest

import relsub_verify as rv
from relsub_verify.verdict import Finding, Status, Verdict


def test_no_engine_can_call_its_result_replayed():
    with pytest.raises(ValueError, match="basis"):
        Verdict(Status.REFUTED, basis="replayed")
    with pytest.raises(ValueError, match="basis"):
        Finding(1, basis="replayed")


def test_only_a_claim_that_went_to_the_checker_is_replayed():
    assert rv.equal(rv.regex("a"), rv.regex("b")).basis == "exhaustive search"
    asked = rv.ask('equal(regex("a"), regex("b"))')
    assert asked.basis == "replayed"
    assert asked.evidence.steps[-1].basis == "exhaustive search"
