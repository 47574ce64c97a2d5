import json
import os
import re
import shutil
import subprocess
import sys
from html import unescape

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from relsub_verify.reporting import latex, latex_text
from relsub_verify.reporting.documents import documents, write_report
from relsub_verify.reporting.outline import outline
from relsub_verify.reporting.terminal import one_line
from relsub_verify.theory.results.record import ClaimResult, Evidence, Results, Step, to_json_text

REPORTS = ["report.md", "report.html", "report.tex"]
CODE_HOST = MarkdownIt("commonmark").enable(["table", "strikethrough"])
needs_tex = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")),
    reason="pdflatex or pdftotext is absent",
)


def compiled(source, folder):
    """The text of the PDF, without its white space, and the log."""
    (folder / "paper.tex").write_text(source, encoding="ascii")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-2000:]
    text = subprocess.check_output(["pdftotext", "-raw", "paper.pdf", "-"], cwd=folder, text=True)
    return "".join(text.split()), (folder / "paper.log").read_text(errors="replace")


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
    for page in (texts["report.html"], CODE_HOST.render(texts["report.md"])):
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
    assert f">{shown}<" in unescape(CODE_HOST.render(texts["report.md"]))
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


def structure(results):
    page = CODE_HOST.render(documents(results)["report.md"])
    return re.findall(r"<[^ >]+", page), unescape(page)


def test_markup_stays_text_in_markdown(marked_up, markup):
    tags, text = structure(marked_up)
    spelt = msgspec.json.encode(markup)[1:-1]
    harmless = msgspec.json.encode(marked_up).replace(spelt, b"word")
    assert tags == structure(msgspec.json.decode(harmless, type=Results))[0]
    assert f"<h1>{one_line(markup)}</h1>" in text
    assert all(f"<p>{line}</p>" in text for line in ["- item", "1. item", "# heading", "> quote"])


@given(st.text(r"""a1 .)-+=#>*_`~|\[]()<&;!:""", min_size=1).filter(str.strip))
def test_any_punctuation_stays_text_in_markdown(text):
    def saying(words):
        claim = ClaimResult(id="c", says=words, reason=words, verdict="proved", ok=True)
        return structure(Results(claims=[claim]))

    tags, page = saying(text)
    assert tags == saying("word")[0]
    assert f"<p>{one_line(text)}</p>" in page and f"<td>{one_line(text)}</td>" in page


@needs_tex
def test_markup_stays_text_in_latex(marked_up, tmp_path):
    text, log = compiled(documents(marked_up)["report.tex"], tmp_path)
    for markup in ["<script>", "\\input{absent}", "a|b", "[/bold]", "5%", "\\end{document}"]:
        assert markup in text
    assert "[U+4E2D]" in text
    assert "Missing character" not in log


@needs_tex
def test_the_latex_body_goes_into_a_two_column_paper(varied, tmp_path):
    source = documents(varied)["report.tex"]
    body = source[source.index(latex.BODY_BEGINS) : source.index(latex.BODY_ENDS)]
    paper = (
        "\\documentclass[twocolumn]{article}\\usepackage{graphicx}\\begin{document}\n"
        f"{body}{body}\\ifdim\\parindent>0pt Indentation kept.\\fi\\end{{document}}"
    )
    text, log = compiled(paper, tmp_path)
    assert text.count("aabbb") == 4 and "Indentationkept." in text
    assert "Overfull" not in log and "does not exist" not in log


@needs_tex
def test_latex_takes_any_character_and_very_long_texts_with_its_basic_fonts(tmp_path):
    points = [*range(0x500), *range(0x1D00, 0x2B00), *range(0xFB00, 0xFB07), 0x1D49C, 0x10FFFF]
    rows = ["".join(map(chr, points[i : i + 400])) for i in range(0, len(points), 400)]
    rows.append("⟺" * 100_000)
    witness = {"x": ["中"] * 9000, "y": ["b"], "shared": [[], []], "separating": [[], []]}
    claims = [
        ClaimResult(id="c", says=row, check=row, verdict="proved", ok=True) for row in rows
    ] + [ClaimResult(id="long", verdict="refuted", ok=True, witness=witness)]
    _, log = compiled(documents(Results(claims=claims))["report.tex"], tmp_path)
    assert "Missing character" not in log and not re.search(r"tcrm|tctt|sfrm|sftt", log)


@needs_tex
def test_latex_gives_a_drawing_as_text_where_it_would_exhaust_tex(tmp_path):
    claims = [
        ClaimResult(id=f"c{n}", verdict="proved", ok=True, uses=[f"c{m}" for m in range(n)])
        for n in range(80)
    ]
    assert "c2uses" in compiled(documents(Results(claims=claims))["report.tex"], tmp_path)[0]


def test_latex_sets_the_notation_of_the_field():
    assert latex_text.prose("aⁿ ∉ Ŝ") == (
        r"a\textsuperscript{n} \ensuremath{{\notin}} \textrm{\^{S}}"
    )
