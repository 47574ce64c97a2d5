"""CoNLL-U treebanks, as sentences of words or of universal part-of-speech tags."""

from __future__ import annotations

import re

from relsub_verify.errors import InputError
from relsub_verify.formats.lines import content_lines
from relsub_verify.languages.sample import Sample

_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"


def read_words(text: str) -> Sample:
    return _read(text, "FORM")


def read_tags(text: str) -> Sample:
    return _read(text, "UPOS")


def _read(text: str, column: str) -> Sample:
    """A sentence starts where the numbering does, so lost or added blank lines do no harm."""
    declared = re.search(r"(?m)^#\s*global\.columns\s*=(.*)", text)
    columns = (declared[1] if declared else _COLUMNS).split()
    if not {"ID", column}.issubset(columns):
        raise InputError(f"The columns that the file declares must include ID and {column}.")
    sentences: list[list[str]] = []
    starts = []
    for number, line in content_lines(text):
        fields = line.split("\t") if line.count("\t") == len(columns) - 1 else line.split()
        if len(fields) != len(columns):
            problem = f"A CoNLL-U line has {len(columns)} columns, and this one has {len(fields)}."
            raise InputError(problem, line=number)
        place, symbol = fields[columns.index("ID")].strip(), fields[columns.index(column)].strip()
        if re.fullmatch(r"[0-9]+[-.][0-9]+", place):
            continue  # a contraction, whose words follow, or an elided word
        if place == "1":
            sentences.append([])
            starts.append(number)
        if not sentences or place != str(len(sentences[-1]) + 1):
            raise InputError(f"The word numbered {place} is out of order.", line=number)
        if not symbol or (column == "UPOS" and symbol == "_"):
            raise InputError(f"The column {column} is not filled in.", line=number)
        sentences[-1].append(symbol)
    if blank := [n for n, words in zip(starts, sentences, strict=True) if set(words) == {"_"}]:
        problem = (
            "The words of this sentence are left out. The format `conllu-tags` reads its tags."
        )
        raise InputError(problem, line=blank[0])
    return Sample(tuple(map(tuple, sentences)), lines=tuple(starts))
