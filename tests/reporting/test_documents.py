import json
import os
import re
import subprocess
import sys
from html import unescape

import pytest
from markdown_it import MarkdownIt

from relsub_verify.reporting.documents import documents, write_report
from relsub_verify.reporting.outline import outline
from relsub_verify.theory.results.record import ClaimResult, Evidence, Results, Step, to_json_text

REPORTS = ["report.md", "report.html", "report.tex"]


def test_the_folder_holds_the_record_and_replaces_an_earlier_report(varied, tmp_path):
    write_report(Results(), tmp_path / "new")
    write_report(varied, tmp_path / "new")
    assert sorted(os.listdir(tmp_path / "new")) == sorted([*REPORTS, "results.json"])
    assert len(json.loads((tmp_path / "new/results.json").read_bytes())["claims"]) == 6


@pytest.mark.parametrize("name", REPORTS)
def test_every_format_gives_the_grounds_of_a_claim(varied, name):
    text = unescape(documents(varied)[name]).replace("\\allowbreak{}", "").replace("\\ ", " ")
    for fact in [
        "6 claims. 1 failed, 1 undecided.",
        "It holds for all words.",
        "Section 2",
        "substitutable(Luk, trivial())",
        "Luk = grammar(",
        "slices",
        "up to length 20",
        "1,234",
        "factors are non-empty",
        "solver trusted (Z3 and the encoding are trusted)",
        "standing: bounded",
        "together with all that it rests on",
        "lemma (bounded)",
        "relsub check t.toml",
        "aabbb",
        "relsub 9.9; seed 77",
    ]:
        assert fact in text


@pytest.mark.parametrize("name", REPORTS)
def test_every_format_opens_with_the_unexpected_and_then_the_findings(varied, name):
    text = documents(varied)[name].replace("> Not as expected<", "")
    order = ["Not as expected", "1 finding in Doe 2020", "It overlooks", "True as written"]
    places = [*map(text.index, order)]
    assert places == sorted(places)
    assert text.count("finding-slip") == 2  # the place, and the link back to it


def test_reports_follow_from_the_saved_record_alone(varied, tmp_path):
    program = (
        "import sys, msgspec; from relsub_verify.reporting.documents import *;"
        "write_report(msgspec.json.decode(sys.stdin.buffer.read(), type=Results), sys.argv[1])"
    )
    subprocess.run(
        [sys.executable, "-c", program, tmp_path],
        input=to_json_text(varied).encode(),
        env={**os.environ, "PYTHONHASHSEED": "1"},
        check=True,
    )
    for name in REPORTS:
        assert (tmp_path / name).read_text("utf-8") == documents(varied)[name]


def test_of_thousands_of_calls_the_deciding_one_and_a_few_others_are_shown():
    steps = [Step(call="f", text=f"f({n})", details=[f"detail {n};"]) for n in range(3000)]
    claim = ClaimResult(
        id="many",
        verdict="refuted",
        ok=False,
        details=["detail 2999;"],
        evidence=Evidence(steps=steps),
    )
    text = documents(Results(claims=[claim]))["report.md"]
    assert re.findall(r"detail (\d+);", text) == ["2999", "0", "1", "2"]
    assert "the 3,000 calls" in text


def test_every_link_has_one_target_even_where_ids_look_alike():
    names = ["a b", "a-b", "A/B", "中", "文"]
    claims = [
        ClaimResult(id=name, theory=theory, verdict="refuted", ok=True, uses=names[:n])
        for theory in ("one.toml", "two.toml")
        for n, name in enumerate(names)
    ]
    texts = documents(Results(claims=claims))
    for page in (texts["report.html"], MarkdownIt().enable("table").render(texts["report.md"])):
        targets = re.findall(r' id="([^"]+)"', page)
        assert len(targets) == len(set(targets)) >= 12
        assert set(re.findall(r'href="#([^"]+)"', page)) <= set(targets)

    def anchors(claims):
        sections = outline(Results(claims=claims)).sections
        return {(e.claim.theory, e.claim.id): e.anchor for s in sections for e in s.entries}

    assert anchors(claims) == anchors(claims[::-1])


def test_a_report_names_the_nearest_causes_of_a_standing():
    claim = ClaimResult(id="c", verdict="proved", ok=True, rests_on=[f"n{n}" for n in range(500)])
    assert "n11; and 488 more in" in documents(Results(claims=[claim]))["report.md"]


@pytest.mark.parametrize(
    ("alphabet", "reason", "shown"),
    [
        ("ab", "a^j [b^i a^i] (ab)^(2*i+1) b^12", "aʲ [bⁱ aⁱ] (ab)²ⁱ⁺¹ b¹²"),
        ("ab", 'f("a^n") has a^(i*j) and a^q', 'f("a^n") has a^(i*j) and a^q'),
        ("a^", "a^a is in L", "a^a is in L"),
    ],
)
def test_exponents_are_raised_but_not_in_a_word_or_the_users_text(alphabet, reason, shown):
    claim = ClaimResult(
        id="c",
        says="x^2",
        check="f()",
        reason=reason,
        alphabet=[*alphabet],
        verdict="proved",
        ok=True,
    )
    texts = documents(Results(claims=[claim]))
    assert f">{shown}<" in unescape(MarkdownIt().enable("table").render(texts["report.md"]))
    assert ">x^2<" in texts["report.html"]
    assert ("(ab)<sup>2i+1</sup>" in texts["report.html"]) == (shown != reason)


def test_signs_are_explained_only_where_they_appear():
    def notation(**fields):
        claim = ClaimResult(id="c", verdict="proved", ok=True, **fields)
        return re.findall(r"Notation: (\S+)", documents(Results(claims=[claim]))["report.md"])

    assert notation(check="f(window(1, 2))", details=["a□b"]) == ["window(k,", "□"]
    assert notation(check="f(trivial())") == []


@pytest.mark.parametrize("name", REPORTS)
def test_no_control_character_reaches_a_report(marked_up, name):
    assert not re.search("[\x1b\r\u202e]", documents(marked_up)[name])
