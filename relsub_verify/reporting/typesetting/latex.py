"""`report.tex`: a document whose body needs only graphicx, so that it can go into a paper."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator

from relsub_verify.reporting.anchors import Link
from relsub_verify.reporting.entries import Entry
from relsub_verify.reporting.exhibits import Exhibit, listing
from relsub_verify.reporting.outline import Index, Listed, Outline, Section
from relsub_verify.reporting.pictures.plain import picture_lines
from relsub_verify.reporting.pictures.shapes import Cell, Drawing, Grid, Picture, Point, Stroke
from relsub_verify.reporting.typesetting.latex_text import code, prose
from relsub_verify.theory.results.record import ClaimResult

BODY_BEGINS = r"% ---- To paste into a paper, copy from here; it needs \usepackage{graphicx}. ----"
BODY_ENDS = "% ---- Copy to here. ----"

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage{graphicx}
\IfFileExists{pict2e.sty}{\usepackage{pict2e}}{} % smoother curves
\setlength{\textwidth}{17cm}\setlength{\oddsidemargin}{-0.55cm}
\setlength{\textheight}{25cm}\setlength{\topmargin}{-1.7cm}
\begin{document}"""

_MACROS = r"""\begingroup
\setlength{\parindent}{0pt}\setlength{\parskip}{3pt plus 1pt}\raggedright\frenchspacing
\setlength{\fboxsep}{1pt}\renewcommand{\arraystretch}{1.15}
% A place, and a link to it. They are live in a PDF, and need no second run.
\ifnum0\ifdefined\pdfoutput\the\pdfoutput\fi>0
  \def\relsubplace#1{\leavevmode\raisebox{12pt}[0pt]{\pdfdest name{relsub-#1} xyz}}
  \def\relsublink#1#2{\leavevmode\hbox{\pdfstartlink attr{/Border[0 0 0]}
    goto name{relsub-#1}#2\pdfendlink}}
\else\def\relsubplace#1{}\def\relsublink#1#2{#2}\fi
% A claim's heading: its id, then its verdict.
\def\relsubclaim#1#2{\par\addvspace{10pt}\pagebreak[2]\hrule height 0.3pt\nobreak\vspace{3pt}%
  \textbf{#1}\hspace{1em plus 1fill}#2\hspace*{0pt plus -1fil}\par\nobreak}
\def\relsubitem#1{{\hangindent=1.5em #1\par}}
\def\relsublines#1{\par\smallskip{\small\parskip=0pt\advance\leftskip by 1.5em #1}}
% A picture, shrunk if it would not fit the page.
\long\def\relsubfit#1{\sbox0{#1}%
  \ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi
  \ifdim\dimexpr\ht0+\dp0\relax>0.8\textheight\sbox0{\resizebox*{!}{0.8\textheight}{\usebox0}}\fi
  \par\smallskip\centerline{\usebox0}}
\def\relsubcaption#1{\par\nobreak{\centering\footnotesize #1\par}\smallskip}"""

_DOT_SPACING = {"faint": 10, "dashed": 3}  # these lines are dotted
_WIDEST_TABLE = 170  # in characters
_LONGEST_SIDE = 2000  # in pixels
_MOST_INK = 8000  # in pixels; without pict2e, a curve is three boxes to the pixel
_LONGEST_LINK = 40  # in characters; a link cannot break between lines
_ANCHORS = {"start": "[l]", "middle": "", "end": "[r]"}


def latex(report: Outline) -> str:
    body = "\n\n".join(filter(None, _blocks(report)))
    parts = [_PREAMBLE, BODY_BEGINS, _MACROS, body, r"\par\endgroup", BODY_ENDS, r"\end{document}"]
    return "\n".join(parts) + "\n"


def _lines(lines: Iterable[str], font: Callable[[str], str] = code) -> str:
    items = "".join(rf"\relsubitem{{\mbox{{}}{font(line)}}}%" + "\n" for line in lines)
    return items and f"\\relsublines{{%\n{items}}}"


def _sentence(line: str) -> str:
    return r"\quad{}" * line.startswith(" ") + prose(line)


def _link(link: Link) -> str:
    text = prose(link.text)
    is_live = link.anchor and len(link.text) <= _LONGEST_LINK
    return rf"\relsublink{{{link.anchor}}}{{{text}}}" if is_live else text


def _claim_link(entry: Entry) -> str:
    return _link(Link(entry.anchor, entry.claim.id))


def _statement(claim: ClaimResult) -> str:
    return prose(claim.says) + (
        claim.source and rf"\enskip {{\small\emph{{{prose(claim.source)}}}}}"
    )


def _blocks(report: Outline) -> Iterator[str]:
    yield rf"\section*{{{prose(report.title)}}}"
    yield rf"\textbf{{{report.headline}}}"
    yield from _index(report.unexpected)
    for heading, found in report.findings:
        yield rf"\subsection*{{{prose(heading)}}}"
        yield from (_finding(number, listed) for number, listed in enumerate(found, 1))
    yield r"\subsection*{Verdicts}"
    rows = "".join(
        f"{t.verdict} & {t.claims:,} & {t.unexpected:,} & {t.meaning} \\\\\n" for t in report.totals
    )
    yield (
        "\\relsubfit{\\small\\begin{tabular}{@{}lrrl@{}}\\hline\n"
        f"Verdict & Claims & Unexpected & Meaning \\\\ \\hline\n{rows}\\hline\\end{{tabular}}}}"
    )
    for section in report.sections if len(report.sections) > 1 else []:
        yield rf"\relsubitem{{\emph{{{prose(section.title)}.}} {section.summary}}}"
    yield from _index(report.other_refuted)
    for section in report.sections:
        yield from _section(section, "Claims" if len(report.sections) == 1 else section.title)
    yield rf"\bigskip{{\footnotesize {prose(report.colophon)}\par}}"


def _finding(number: int, listed: Listed) -> str:
    claims = " ".join(
        rf"\emph{{{role}:}} {_claim_link(entry)} ({entry.claim.verdict})."
        for role, entry in listed.claims
    )
    place = rf"\relsubplace{{{listed.anchor}}}\textbf{{{number}. {prose(listed.place)}.}}"
    return rf"\relsubitem{{{place} {prose(listed.text)}\newline{{\small {claims}}}}}"


def _index(index: Index) -> Iterator[str]:
    if index.groups:
        yield rf"\subsection*{{{index.title}}}"
        yield index.about
    for theory, entries in index.groups:
        yield theory and rf"\subsubsection*{{{prose(theory)}}}"
        for entry in entries:
            claim = entry.claim
            trouble = "" if claim.ok else f" ({claim.verdict}; {entry.outcome})"
            name = rf"\textbf{{{_claim_link(entry)}}}{trouble}"
            yield rf"\relsubitem{{{name}\quad {_statement(claim)}}}"


def _section(section: Section, title: str) -> Iterator[str]:
    yield rf"\subsection*{{{prose(title)}}}"
    yield from map(prose, section.theory.about.split("\n\n"))
    yield section.summary
    for entry in section.entries:
        yield from _entry(entry)
    if section.claim_graph:
        yield r"\subsubsection*{How the claims depend on each other}"
        yield _picture(section.claim_graph)
    if section.languages:
        yield r"\subsubsection*{Languages}"
        for link, graph in section.languages.values():
            yield _picture(graph, f"{code(link.text)}. ")


def _entry(entry: Entry) -> Iterator[str]:
    claim = entry.claim
    trouble = "" if claim.ok else rf"\fbox{{\textbf{{{entry.outcome.upper()}}}}}~"
    remarks = entry.qualifiers and f" ({prose(entry.qualifiers)})"
    verdict = rf"{trouble}\textbf{{{claim.verdict}}}{remarks}"
    yield rf"\relsubclaim{{\relsubplace{{{entry.anchor}}}{prose(claim.id)}}}{{{verdict}}}"
    yield _statement(claim)
    yield _lines([*listing(entry.definitions), *(claim.check or "").strip().splitlines()])
    yield from _exhibit(entry.grounds)
    # Paper cannot fold further evidence away, so it gets one call at most.
    for step in entry.steps[:1] if entry.leads_with_a_step else []:
        yield rf"{{\small {code(step.title)}}}" + (step.verdict and f": {step.verdict}")
        yield from _exhibit(step)
    facts = [
        *((label, ", ".join(map(_link, links))) for label, links in entry.slip),
        *((label, prose(value)) for label, value in entry.facts),
        ("Uses", ",\n".join(map(_link, entry.uses))),
        ("Reproduce", claim.command and code(claim.command)),
    ]
    text = "\n".join(
        rf"\emph{{{label.replace(' ', '~')}:}}~{value}\quad" for label, value in facts if value
    )
    yield rf"{{\footnotesize {text}\par}}"


def _exhibit(shown: Exhibit) -> Iterator[str]:
    yield prose(shown.reason)
    yield from (rf"\relsubitem{{\enskip$\bullet$\enskip {prose(part)}}}" for part in shown.parts)
    pictures = map(_picture, shown.pictures)
    lines = _lines(shown.lines, _sentence if shown.is_argued else code)
    yield from [lines, *pictures] if shown.lines_come_first else [*pictures, lines]


def _picture(picture: Picture, name: str = "") -> str:
    caption = rf"\relsubcaption{{{name}{prose(picture.caption)}}}"
    if not _fits(picture):
        return _lines(" ".join(line.split()) for line in picture_lines(picture)) + caption
    if isinstance(picture, Drawing):
        parts = [_drawing(picture)]
    else:
        parts = [_table(picture, table) for table in picture.tables]
    return "".join(f"\\relsubfit{{{part}}}\n" for part in parts) + caption


def _fits(picture: Picture) -> bool:
    """Whether it can be read when shrunk to a page, and leaves TeX enough memory."""
    if isinstance(picture, Grid):
        return all(len(line) <= _WIDEST_TABLE for line in picture_lines(picture))
    strokes = (stroke for line in picture.lines for stroke in line.strokes)
    ink = math.fsum(math.dist(stroke.start, stroke.end) for stroke in strokes)
    return max(picture.width, picture.height) <= _LONGEST_SIDE and ink <= _MOST_INK


def _table(grid: Grid, table: list[list[Cell]]) -> str:
    width = max(map(len, table))
    rows = ["{}" + " & ".join(_cell(grid, cell) for cell in row) + r" \\" for row in table]
    if grid.kind == "words":
        columns = r"lr@{\,}c@{\,}ll"
    elif grid.kind == "eggs":
        columns, rows = "|c" * width + "|", [r"\hline", *(rf"{row} \hline" for row in rows)]
    else:
        columns = "l" * width if grid.kind == "plain" else "l|" + "l" * (width - 1)
        rows.insert(1, r"\hline")
    return "\n".join([rf"\small\begin{{tabular}}{{{columns}}}", *rows, r"\end{tabular}"])


def _cell(grid: Grid, cell: Cell) -> str:
    if cell.style in ("x", "y"):
        return rf"\fbox{{\vphantom{{by}}{code(cell.text)}}}"
    is_word = grid.kind in ("monoid", "eggs") or cell.style in ("before", "after")
    return code(cell.text) if is_word else prose(cell.text)


def _dots(style: str, stroke: Stroke) -> str:
    if style not in _DOT_SPACING:
        return ""
    return f"[{int(math.dist(stroke.start, stroke.end) / _DOT_SPACING[style]) + 1}]"


def _drawing(drawing: Drawing) -> str:
    def at(point: Point) -> str:
        return f"({point[0]:.1f},{drawing.height - point[1]:.1f})"

    shapes = [
        r"\linethickness{1.2pt}" * (line.style == "marked")  # such lines come last
        + rf"\qbezier{_dots(line.style, stroke)}{''.join(map(at, stroke))}"
        for line in drawing.lines
        for stroke in line.strokes
    ]
    shapes += [
        rf"\put{at((box.x, box.y))}{{\oval({box.width:.1f},{box.height:.1f})}}"
        for box in drawing.boxes
    ]
    shapes += [
        rf"\put{at((x, y))}{{\makebox(0,0){_ANCHORS[anchor]}{{\strut{code(text)}}}}}"
        for x, y, text, anchor, _ in drawing.labels
    ]
    shapes += [rf"\put{at(dot)}{{\circle*{{5}}}}" for dot in drawing.dots]
    opening = (
        r"\setlength{\unitlength}{0.6pt}\fontsize{8}{9}\selectfont"
        rf"\begin{{picture}}({drawing.width:.1f},{drawing.height:.1f})"
    )
    return "\n".join([opening, *shapes, r"\end{picture}"])
