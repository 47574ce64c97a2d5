"""What was stored with a release still opens, whole. The plugin also runs the stored theories."""

import json
from pathlib import Path

import msgspec
import pytest

from relsub_verify.reporting.documents import documents
from relsub_verify.theory.results.record import Results
from tests.running import run

RECORDS = sorted(Path(__file__).parent.glob("*/results.json"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.parent.name)
def test_a_stored_record_replays_and_renders(path):
    stored = msgspec.json.decode(path.read_bytes(), type=Results)
    result = run("recheck", path, "--json")
    assert result.exit_code == 0
    replayed = {c["id"] for c in json.loads(result.stdout)["claims"] if c["replay"] == "replayed"}
    assert replayed >= {claim.id for claim in stored.claims if claim.basis == "replayed"} != set()
    page = documents(stored)["report.md"]
    assert all(claim.id in page for claim in stored.claims)
