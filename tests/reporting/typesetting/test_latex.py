"""report.tex compiles, whatever text it holds."""

import re
import shutil
import subprocess

import pytest

from relsub_verify.reporting.documents import documents
from relsub_verify.reporting.typesetting import latex, latex_text
from relsub_verify.theory.results.record import ClaimResult, Results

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
