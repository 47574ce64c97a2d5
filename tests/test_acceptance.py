import json

import pytest

from tests.running import run

AREAS = ["core", "mlregtest", "learning", "training", "proofs", "formats", "equality", "unbounded"]


def claims_of(path, *options):
    return json.loads(run("check", path, "--jobs", 1, "--json", *options).stdout)["claims"]


@pytest.mark.parametrize("name", AREAS)
def test_the_acceptance_theory_passes(shared, name):
    result = run("check", shared / "acceptance" / f"{name}.toml", "--jobs", 1)
    assert result.exit_code == 0, result.output


def test_the_vocabulary_theory_passes_but_for_a_claim_that_no_morphism_can_meet(shared):
    # It relates abab to ba by the parity of ab, but a·abab has two of them and a·ba has one.
    claims = claims_of(shared / "acceptance" / "vocabulary.toml")
    assert {claim["id"] for claim in claims if not claim["ok"]} <= {"factor-parity"}


@pytest.mark.parametrize(("name", "share"), [("equal", 0.95), ("substitutable", 0.9)])
def test_most_of_the_census_is_settled(shared, name, share):
    claims = claims_of(shared / "census" / f"{name}.toml")
    assert sum(claim["verdict"] in ("proved", "refuted") for claim in claims) >= share * len(claims)


def test_no_near_miss_is_proved(shared):
    claims = claims_of(shared / "census" / "near-misses.toml", "--bound", 4)
    assert {claim["verdict"] for claim in claims} <= {"bounded", "refuted", "unknown"}
