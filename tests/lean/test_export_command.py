"""What `relsub export` writes. None of this needs Lean."""

import json
import os
import re
from pathlib import Path

import pytest

from tests.running import record_of, run, run_process, write_theory

RELEASED = Path(__file__).resolve().parents[1] / "released"
DEFINE = 'G = { grammar = "S -> a S b | c" }\nR = { regex = "a*b" }'


def export(folder, *claims, edit=lambda text: text):
    record = record_of(write_theory(folder, *claims, define=DEFINE), "--jobs", 1)
    (folder / "results.json").write_text(edit(json.dumps(record)), encoding="utf-8")
    result = run("export", folder, "--lean", folder / "out.lean", "--json")
    assert result.exit_code == 0
    return json.loads(result.stdout)["claims"], (folder / "out.lean").read_text("utf-8")


def code_of(text):
    return re.sub(r"--.*|/-(?s:.*?)-/", "", text)


def test_a_theorem_says_what_its_claim_says(tmp_path):
    expected = {
        '"acb" in G': "(grammar G1) [0, 2, 1]",
        '"ab" in G': "¬ ((grammar G1) [0, 1])",
        'substitutable(R, count("b", 1))': "substitutable L1 (count 1 1) (empty := false)",
        "substitutable(R, window(0, 0), empty=True)": "¬ (substitutable L1 (window 0 0) "
        "(empty := true))",
        'contains_none(G, "a^i c b^(i+k)", where="k > 0")': "∀ i k : Nat, (k : Int) > 0 → "
        "¬ (grammar G1) (powers [([0], i), ([2], 1), ([1], i + k)])",
        'all(w in R for w in ["b", "a", "ab"])': "¬ ((L1 [1]) ∧ (L1 [0]) ∧ (L1 [0, 1]))",
    }
    _, text = export(tmp_path, *expected)
    stated = re.findall(r"^theorem claim : (.*?) := fact", text, re.M | re.S)
    assert [" ".join(statement.split()) for statement in stated] == list(expected.values())
    assert "def L1 : Language := concat (star (words [[0]])) (words [[1]])" in text
    assert '-- Letters: 0 = "a", 1 = "b", 2 = "c"' in text
    assert text.endswith("".join(f"#print axioms Claims.c{n}.claim\n" for n in range(6)))


def test_other_claims_are_listed_and_not_stated(tmp_path):
    reasons = {
        'all("a" * n + "b" in R for n in upto(2))': "neither proved nor refuted",
        '"b" in learn(words("b", "ab"), trivial())': "`learn` is not among the definitions",
        '"b" in R and states(R) == 3': "`states` is not among the definitions",
        '"b" in R and 2 ** 3 == 8': "would not see worked out",
        'any("a" in L for L in automata(1, "a"))': "not written out",
        '"a" * 100000 + "b" in R': "too l",
    }
    entries, text = export(tmp_path, *reasons, {"unchecked": "By hand."})
    assert "theorem claim" not in text
    assert "#print" not in code_of(text)
    for entry, reason in zip(entries, [*reasons.values(), "neither"], strict=True):
        assert entry["theorem"] is None
        assert reason in entry["reason"]
        assert f"-- {entry['id']} ({entry['verdict']}): {entry['reason']}" in text


def test_a_few_instances_never_stand_for_an_open_family_that_they_do_not_settle(tmp_path):
    every, some = (f'{word}("a" * n + "b" in R for n in upto(2))' for word in ("all", "any"))
    weaker = [
        f'{every} or "c" in G',
        f'implies("b" in G, {every})',
        f'{some} and "b" in G',
        f'not {some} or "c" in G',
        f'iff({some}, "c" in G)',
        'any(all("a" * k + "b" in R for k in range(n)) for n in range(2))',
    ]
    stronger = [
        some,
        f'{every} and "b" in G',
        f'implies({every}, "c" in G)',
        'any(any("a" * k + "c" + "b" * n in G for k in upto(2)) for n in [3, 1])',
        f'{every.replace("upto", "range")} or "c" in G',
    ]
    entries, _ = export(tmp_path, *weaker, *stronger)
    assert [e["theorem"] is None for e in entries] == [True] * 6 + [False] * 5
    assert all("would claim less" in entry["reason"] for entry in entries[:6])


def test_an_edited_record_is_not_stated(tmp_path):
    [entry], text = export(tmp_path, '"ab" in G', edit=lambda t: t.replace("refuted", "proved"))
    assert "its evidence fails" in entry["reason"]
    assert "theorem claim" not in text


def test_users_text_stays_in_line_comments(tmp_path):
    odd = "-/ INJECTED\nINJECTED\rINJECTED\u2028INJECTED\x00 /- »"
    check = "\"-/ INJECTED\" in grammar(\"S -> '-/' 'INJECTED'\")"
    claims = [
        {"id": i, "says": odd, "source": odd, "check": check} for i in ("a -/", "a /-", "»", "end")
    ]
    entries, text = export(tmp_path, *claims, {"id": "INJECTED -/", "unchecked": odd})
    assert len({entry["theorem"] for entry in entries}) == 5
    lines = [line for line in text.splitlines() if "INJECTED" in line or "»" in line]
    assert len(lines) > 20
    assert all(line.startswith("-- ") and line.isprintable() for line in lines)


def test_the_file_is_self_contained_and_starts_with_short_definitions():
    library = Path(__file__).resolve().parents[2] / "relsub_verify" / "lean" / "library"
    for source in library.glob("*.lean"):
        banned = r"sorry|\baxiom\b|\bnative|bv_decide|unsafe|implemented_by|notation|macro|Mathlib"
        assert not re.search(banned, source.read_text("utf-8")), source.name
    lines = code_of((library / "Definitions.lean").read_text("utf-8")).splitlines()
    assert sum(bool(line.strip()) for line in lines) <= 55


@pytest.mark.parametrize(
    "record", sorted(RELEASED.glob("*/results.json")), ids=lambda p: p.parent.name
)
def test_released_records_export_alike_in_every_process(record, tmp_path):
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        assert (
            run_process("export", record, "--lean", tmp_path / seed, env=environment).returncode
            == 0
        )
    text = (tmp_path / "1").read_text("utf-8")
    assert text == (tmp_path / "2").read_text("utf-8")
    assert "theorem claim" in text
    assert "import " not in code_of(text)
    assert "its evidence fails" not in text


def test_bad_input_loses_nothing(tmp_path):
    export(tmp_path, '"c" in G')
    target = tmp_path / "out.lean"
    target.write_text("mine")
    (tmp_path / "other.json").write_text("[]")
    for arguments, message in [
        ([tmp_path, "--lean", target], "already exists"),
        ([tmp_path / "other.json", "--lean", target, "--force"], "not a results record"),
        ([tmp_path], "--lean"),
    ]:
        result = run("export", *arguments)
        assert (result.exit_code, target.read_text()) == (2, "mine")
        assert message in result.output
    assert "1 of 1 exported" in run("export", tmp_path, "--lean", target, "--force").output
