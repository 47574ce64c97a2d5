"""DIMACS CNF. Real files lose and gain zeros, so the header's count chooses the reading."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from relsub_verify import limits
from relsub_verify.errors import InputError
from relsub_verify.formats.lines import content_lines
from relsub_verify.phrases import excerpt
from relsub_verify.solver import queries
from relsub_verify.training.reductions.formula import Formula, formula

_Clauses = list[tuple[int, ...]]
_LITERAL = re.compile(r"[-+]?[0-9]{1,18}")
_HEADER = re.compile(r"p\s+cnf\s+([0-9]{1,18})\s+([0-9]{1,18})(?:\s+0|\s+[c#].*)?", re.IGNORECASE)
_AS_WRITTEN = "as written"
_EXTENSIONS = {
    "a": "quantifiers (QDIMACS)",
    "e": "quantifiers (QDIMACS)",
    "x": "XOR clauses",
    "h": "weighted clauses",
}


def read_formula(text: str) -> Formula:
    header: re.Match[str] | None = None
    rows: list[tuple[int, list[int]]] = []
    ended = False
    for number, line in content_lines(text.replace("−", "-"), comments=("c", "C", "#", "//")):
        if line[0] == "%":
            ended = ended or line == "%"
        elif line[0] in "pP":
            if header or rows or not (header := _HEADER.fullmatch(line)):
                raise InputError(
                    f"{excerpt(line)} is not read: a file has one header, `p cnf VARIABLES "
                    "CLAUSES`, before its clauses, and holds plain unweighted CNF.",
                    line=number,
                )
        elif not ended:
            rows.append((number, _literals(line, number)))
        elif line != "0":
            raise InputError("The formula goes on after the % that ends it.", line=number)
    if header is None:
        return _without_header([row for _, row in rows])
    variables, count = int(header[1]), int(header[2])
    limits.FORMULA_VARIABLES.enforce(variables, "The formula")
    for number, row in rows:
        if (largest := max(map(abs, row))) > variables:
            problem = f"Variable {largest} is past the {variables} that the header declares."
            raise InputError(problem, line=number)
    clauses, how = _fitting([row for _, row in rows], count)
    notes = [] if how == _AS_WRITTEN else [f"The header's count of clauses fits only {how}."]
    if () in clauses:
        notes.append("A zero alone was read as the empty clause, since the header counts it.")
    return Formula(clauses, variables, tuple(notes))


def _literals(line: str, number: int) -> list[int]:
    fields = list(takewhile(lambda field: field[0] not in "c#%", line.split()))
    for field in fields:
        if not _LITERAL.fullmatch(field):
            kind = _EXTENSIONS.get(field.rstrip("-0123456789"))
            problem = f"The formula has {kind}" if kind else f"{excerpt(field)} is not a literal"
            raise InputError(f"{problem}. A clause is a list of integers and a 0.", line=number)
    return [int(field) for field in fields]


def _clauses(rows: Sequence[Sequence[int]]) -> _Clauses:
    """Each row's clauses, where a zero or the end of the row ends one."""
    clauses: _Clauses = []
    for row in rows:
        start = 0
        for place, literal in enumerate(row):
            if literal == 0:
                clauses.append(tuple(row[start:place]))
                start = place + 1
        if start < len(row):
            clauses.append(tuple(row[start:]))
    return clauses


def _fitting(rows: Sequence[Sequence[int]], count: int) -> tuple[tuple[tuple[int, ...], ...], str]:
    """The clauses of the one reading that has `count` of them, and that reading's name."""
    by_zeros = _clauses([[literal for row in rows for literal in row]])
    readings = {
        _AS_WRITTEN: by_zeros,
        "without stray zeros": [clause for clause in by_zeros if clause],
        "if the end of a line also ends a clause": [clause for clause in _clauses(rows) if clause],
    }
    fitting = {tuple(c): how for how, c in reversed(readings.items()) if len(c) == count}
    if len(fitting) > 1:
        raise InputError(
            "The header's count fits two formulas: one with an empty clause, and one in which "
            "that zero is stray and another is missing. Write each clause on one line with its 0."
        )
    if not fitting:
        counts = {len(clauses): how for how, clauses in reversed(readings.items())}
        found = ", or ".join(f"{size:,} {how}" for size, how in sorted(counts.items()))
        raise InputError(f"The header promises {count:,} clauses, but the file has {found}.")
    return fitting.popitem()


def _without_header(rows: Sequence[Sequence[int]]) -> Formula:
    clauses = _clauses(rows)
    if not rows or not all(clauses) or any(row[-1] for row in rows):
        raise InputError("The header `p cnf VARIABLES CLAUSES` is missing.")
    return formula(clauses)


def write_formula(formula: Formula) -> str:
    return queries.dimacs(formula.clauses, formula.variables)
