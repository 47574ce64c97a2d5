import json
import re
from pathlib import Path

from relsub_verify.lean.document import LEAN_VERSION, export

TOP = Path(__file__).resolve().parents[2]
THEOREMS = TOP / "reports" / "theorems.lean"


def test_the_committed_theorems_come_from_the_committed_record():
    record = json.loads((TOP / "reports" / "results.json").read_text("utf-8"))
    is_current = THEOREMS.read_text("utf-8") == export(record).text
    assert is_current, "stale: run `make report`"


def test_lean_accepts_every_bundled_theorem_on_its_standard_axioms(lean):
    text = THEOREMS.read_text("utf-8")
    stated = {f"{space}.claim" for space in re.findall(r"^namespace (Claims\..*)", text, re.M)}
    assert lean(THEOREMS) == (0, stated, set(), "")
    assert "Claims.luk_no_relation.claim" in stated
    assert len(stated) > 30


def test_make_installs_the_version_that_the_file_names():
    assert f"lean4={LEAN_VERSION}" in (TOP / "Makefile").read_text("utf-8")
