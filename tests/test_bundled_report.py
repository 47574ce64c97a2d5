import json
import re
from pathlib import Path

from tests.running import run

REPORTS = Path(__file__).resolve().parents[1] / "reports"


def verdicts(record):
    keys = ("theory", "id", "says", "check", "definitions", "verdict", "standing", "bound")
    return [{key: claim[key] for key in keys} for claim in record["claims"]]


def test_the_committed_report_is_current():
    result = run("check", "--json")
    fresh = json.loads(result.stdout)
    assert result.exit_code == 0
    assert "unknown" not in {claim["verdict"] for claim in fresh["claims"]}
    committed = json.loads((REPORTS / "results.json").read_text("utf-8"))
    assert verdicts(committed) == verdicts(fresh), "stale: run `make report`"


def test_the_committed_pages_come_from_the_committed_record():
    import msgspec

    from relsub_verify.reporting.documents import documents
    from relsub_verify.theory.results.record import Results

    record = msgspec.json.decode((REPORTS / "results.json").read_bytes(), type=Results)
    for name, text in documents(record).items():
        is_current = (REPORTS / name).read_text("utf-8") == text
        assert is_current, f"{name} is stale: run `make report`"
        assert not re.search(r"/home/|/tmp/|/Users/|\bseconds\b", text)
        assert str(REPORTS.parent) not in text


def test_the_committed_evidence_replays():
    result = run("recheck", REPORTS, "--json")
    counts = json.loads(result.stdout)
    assert (result.exit_code, counts["failed"]) == (0, 0)
    assert counts["replayed"] > 40
