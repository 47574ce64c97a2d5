"""relsub compare with several answers."""

import json
from pathlib import Path

import pytest

from tests.running import run

ANSWERS = {
    "same.cfg": "S -> a T\nT -> S b | b",
    "both.cfg": "S -> a S b | a a b",
    "broken.cfg": "S -> a 'S b | a b",
    "more.cfg": "S -> a S b | λ",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"model.cfg": "S -> a S b | a b", **ANSWERS}.items():
        Path(name).write_text(text, "utf-8")


def test_each_answer_gets_a_row_and_a_malformed_one_stops_nothing():
    result = run("compare", "model.cfg", *ANSWERS, "absent.cfg")
    same, both, broken, more, absent = result.stdout.splitlines()
    assert same == "same.cfg    same"
    assert both == "both.cfg    missing: ab   extra: aab"
    assert broken.startswith("broken.cfg  error: broken.cfg:1:")
    assert more == "more.cfg    no missing word   extra: λ"
    assert absent.startswith("absent.cfg  error: Cannot read")
    assert result.exit_code == 2


def test_rows_as_json():
    rows = json.loads(run("compare", "model.cfg", *ANSWERS, "--json").stdout)["rows"]
    assert [(row["file"], row["verdict"], row.get("word")) for row in rows] == [
        ("same.cfg", "proved", None),
        ("both.cfg", "refuted", ["a", "b"]),
        ("broken.cfg", "error", None),
        ("more.cfg", "refuted", []),
    ]
    assert (rows[1]["missing"], rows[1]["extra"]) == (["a", "b"], ["a", "a", "b"])
    assert rows[0]["reason"] == "The reference has the same words as the answer."
    assert rows[1]["reason"] == "ab is in the reference, but not in the answer."
    assert "broken.cfg:1" in rows[2]["error"]


@pytest.mark.parametrize(
    ("options", "status", "last"),
    [
        ([], 1, "no missing word   extra: λ"),
        (["--subset"], 0, "no missing word"),
        (["--engine", "slices"], 1, "no missing word up to length 12   extra: λ"),
        (["--engine", "slices", "--subset"], 0, "bounded: no missing word up to length 12"),
    ],
)
def test_a_row_claims_no_more_than_was_shown(options, status, last):
    result = run("compare", "model.cfg", "same.cfg", "more.cfg", *options)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (status, f"more.cfg  {last}")


def test_a_verdict_on_the_rules_alone_says_so_in_json():
    Path("sum.y").write_text("%left '+'\n%%\ne : e '+' e | 'x' ;\n")
    two = json.loads(run("compare", "sum.y", "sum.y", "--json").stdout)
    several = json.loads(run("compare", "sum.y", "sum.y", "same.cfg", "--json").stdout)
    for document in two, several, several["rows"][0]:
        assert "rules alone" in " ".join(document["notes"])
