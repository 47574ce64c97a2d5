"""The samples of the Abbadingo and PAutomaC competitions.

Both start with the number of words and the size of the alphabet. Each further line is a word's
length and symbols; Abbadingo puts a label first: 1 for inside, 0 for outside, -1 for unknown.
"""

from __future__ import annotations

from collections.abc import Sequence

from relsub_verify.errors import InputError
from relsub_verify.formats.lines import content_lines
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word


def is_header(fields: Sequence[str]) -> bool:
    return len(fields) == 2 and all(field.isdecimal() and len(field) < 19 for field in fields)


def is_pautomac_row(fields: Sequence[str]) -> bool:
    return bool(fields) and fields[0] == str(len(fields) - 1)


def is_abbadingo_row(fields: Sequence[str]) -> bool:
    return fields[0] in ("1", "0", "-1") and is_pautomac_row(fields[1:])


def read_abbadingo(text: str) -> Sample:
    return _read(text, labelled=True)


def read_pautomac(text: str) -> Sample:
    return _read(text, labelled=False)


def _read(text: str, labelled: bool) -> Sample:
    rows = [(number, line.split()) for number, line in content_lines(text)]
    if not rows or not is_header(rows[0][1]):
        raise InputError(
            "The first line must give the number of words and the size of the alphabet.",
            line=rows[0][0] if rows else None,
        )
    count, letters = map(int, rows.pop(0)[1])
    words: dict[str, list[Word]] = {"1": [], "0": [], "-1": []}
    lines = []
    for number, fields in rows:
        if not (is_abbadingo_row if labelled else is_pautomac_row)(fields):
            start = "a label (1, 0 or -1), then " if labelled else ""
            problem = f"This line is not {start}a length and that many symbols."
            raise InputError(problem, line=number)
        label = fields[0] if labelled else "1"
        words[label].append(tuple(fields[1 + labelled :]))
        if label == "1":
            lines.append(number)
    if len(rows) != count:
        raise InputError(f"The header promises {count:,} words, but the file has {len(rows):,}.")
    notes = []
    if (used := len({s for group in words.values() for word in group for s in word})) > letters:
        notes.append(f"The header declares {letters:,} letters, but the words use {used:,}.")
    if words["-1"]:
        notes.append(f"Words with the label -1, which were skipped: {len(words['-1']):,}.")
    return Sample(tuple(words["1"]), tuple(words["0"]), lines=tuple(lines), notes=tuple(notes))
