"""Corpora with one sentence a line, which may carry a count or a TRUE or FALSE."""

from __future__ import annotations

import re

from relsub_verify.errors import InputError
from relsub_verify.formats.lines import content_lines
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import EMPTY_WORD_SIGNS, Word, split_entries

WORDS_MARK = "# tokens: words"
_COUNTED = re.compile(r"[0-9]+\s+:\s+(.*)")
_LABELLED = re.compile(r'(?i)(?:([^\t]*)[\t,;])?("?)(true|false|(?<![,;"])[01])\2')
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')
_LABELS = {
    *("+", "-", "−", "?", "0", "1", "-1", "+1", "pos", "neg", "positive", "negative"),
    *("accept", "reject", "true", "false"),
}
# What a spreadsheet may have put on the lines below its header.
_CELLS = {
    "quotes around it": re.compile(r'"[^"]*"'),
    "a column of numbers": re.compile(r"[^\t]*\t[0-9]+|[0-9]+\t[^\t]*"),
    "a label": re.compile(r"(?i).*[\t,;](?:yes|no|true|false|(?:accept|reject)(?:ed)?)"),
}


def read_lines(text: str, tokens: str | None = None) -> Sample:
    lines, notes = _without_comments(list(content_lines(text, comments=())))
    if text.startswith(WORDS_MARK):
        tokens, notes = tokens or "words", []
    texts = [line for _, line in lines]
    inside = [True] * len(lines)
    if all(counted := [_COUNTED.fullmatch(line) for line in texts]):
        texts = [match[1] for match in counted if match]
        notes.append("The number and colon before each sentence were dropped.")
    elif all(labelled := [_LABELLED.fullmatch(line) for line in texts]) and any(
        m and m[1] for m in labelled
    ):
        texts = [_cell_text(match[1] or "") for match in labelled if match]
        inside = [match[3].lower() in ("true", "1") for match in labelled if match]
        notes.append("The lines that end in FALSE or 0 were read as negative examples.")
    elif tokens is None and _has_class_labels(texts):
        raise InputError(
            "Each line has what could be a label or a symbol. Put a label last, "
            f"as a tab and TRUE or FALSE. If it is a symbol, start the file with `{WORDS_MARK}`."
        )
    if tokens is None:
        _refuse_cells(texts[:1000])
    words = _split(texts, tokens)
    return Sample(
        entries=tuple(word for word, keep in zip(words, inside, strict=True) if keep),
        negatives=tuple(word for word, keep in zip(words, inside, strict=True) if not keep),
        lines=tuple(number for (number, _), keep in zip(lines, inside, strict=True) if keep),
        notes=tuple(notes),
        by_characters=tokens is None and all(len(text.split()) < 2 for text in texts),
    )


def _cell_text(cell: str) -> str:
    quoted = _QUOTED_CELL.fullmatch(cell.strip())
    return (quoted[1].replace('""', '"') if quoted else cell).strip()


def _refuse_cells(texts: list[str]) -> None:
    for extra, cell in _CELLS.items():
        if 2 * sum(bool(cell.fullmatch(text)) for text in texts) > len(texts):
            raise InputError(
                f"Most lines have {extra}. Save the sentences alone, or with a column of TRUE "
                f"or FALSE and no header. If these are symbols, start the file with `{WORDS_MARK}`."
            )


def _has_class_labels(texts: list[str]) -> bool:
    """Whether signs such as + and - start or end all lines and occur nowhere else, as labels do."""
    rows = [re.split(r"[\s,;:]+", text) for text in texts[:1000]]
    for column in 0, -1:
        labels = {row[column].lower() for row in rows}
        if _LABELS.issuperset(labels) and len(labels) > 1 and any(row[1:] for row in rows):
            others = (field for row in rows for field in (row[:-1] if column else row[1:]))
            if labels.isdisjoint(others):
                return True
    return False


def _split(texts: list[str], tokens: str | None) -> list[Word]:
    if tokens is None:
        return split_entries(texts)
    parts = [() if text in EMPTY_WORD_SIGNS else text.split() for text in texts]
    return [tuple(words if tokens == "words" else "".join(words)) for words in parts]


def _without_comments(lines: list[tuple[int, str]]) -> tuple[list[tuple[int, str]], list[str]]:
    """A line that starts with # is a comment, unless the corpus uses # as a symbol."""
    lines = [(number, line) for number, line in lines if line != WORDS_MARK]
    others = [line for _, line in lines if line[0] != "#"]
    spaced = any(len(line.split()) > 1 for line in others)
    is_symbol = any("#" in (line.split() if spaced else line) for line in others)

    def is_comment(line: str) -> bool:
        if line[0] != "#" or (len(line) > 2 and line[-1] == "#" not in (line[1], line[-2])):
            return False  # a # on both sides marks the boundaries of a sentence
        return not is_symbol or (not spaced and len(line.split()) > 1)

    kept = [(number, line) for number, line in lines if not is_comment(line)]
    notes = []
    if skipped := len(lines) - len(kept):
        notes.append(f"Lines that start with # and were skipped as comments: {skipped:,}.")
    if marked := sum(line[0] == "#" for _, line in kept):
        notes.append(f"Lines that start with # and were read as sentences: {marked:,}.")
    return kept, notes
