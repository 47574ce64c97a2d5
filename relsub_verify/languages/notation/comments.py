"""Comments among rules. `#` is also a popular terminal, so what follows it decides."""

from __future__ import annotations

import re
from collections.abc import Sequence

from relsub_verify.errors import InputError
from relsub_verify.languages.notation.assembly import ARROW
from relsub_verify.languages.quoting import QUOTED

_MARKS = r"#(?!x[0-9A-F]+\b)|//|/\*(?=.{0,500}\*/\s*$)"
_SCAN = re.compile(rf"(?<![^\s|;>→=(\[{{,])(?:{QUOTED})|(?<![^\s;])(?P<mark>{_MARKS})")
_NO_PROSE = re.compile(rf".|{QUOTED}|\[[-+0-9./eE]+\]|\W*<.*|\W+")
_MORE_RULES = re.compile(rf"\||;\s*[^\s;]+?\s*(?:{ARROW})")
_SET_OFF = re.compile(r"(?<=[^\s|>→=])(?:  |\t)\s*\Z")


def without_comments(text: str, quotes_signs: bool = False) -> str:
    """A mark that starts a line or follows a ; starts a comment. Elsewhere it does so before a word
    that the grammar does not use, or before any word if it is set off or signs are quoted."""
    lines = [_marked(line) for line in text.split("\n")]
    if not any(marks for _, marks in lines):
        return "\n".join(line for line, _ in lines)
    certain = " ".join(line[: marks[0].start()] if marks else line for line, marks in lines)
    heads = set(re.findall(rf"(?m)(?:^|;)[ \t]*([^\s;]+?)\s*(?:{ARROW})", text))
    known = {*re.split(rf"[\s|;]|{ARROW}", certain), *heads}
    letters = set(certain)

    def starts_comment(line: str, mark: re.Match[str], tail: str, number: int) -> bool:
        words = re.split("[|;]", tail, maxsplit=1)[0].split()
        is_set_off = bool(_SET_OFF.search(line[max(0, mark.start() - 200) : mark.start()]))
        if quotes_signs or (is_set_off and re.match(r" \w", tail)):
            return not all(map(_NO_PROSE.fullmatch, words)) or (is_set_off and bool(words))
        if words and tail.startswith(words[0]) and (len(words[0]) < 3 or letters >= {*words[0]}):
            del words[0]  # as in #aS
        has_prose = not all(word in known or _NO_PROSE.fullmatch(word) for word in words)
        # A remark may also repeat the grammar's words, or number the rule.
        may_gloss = any(_is_gloss(word, known) and word not in heads for word in words)
        if not has_prose and (mark[0] in known or not may_gloss):
            return False
        if not has_prose or (_MORE_RULES.search(line, mark.end()) and not is_set_off):
            raise InputError(
                f"This {mark[0]} could start a comment or be a terminal. Put two spaces before a "
                f"comment, or write '{mark[0]}'.",
                line=number,
            )
        return True

    kept = []
    for number, (line, marks) in enumerate(lines, 1):
        # A # that ends its alternative is a terminal, and so is the one that it answers.
        if len(marks) == 2 and re.match(r"#\s*(?:[|;]|$)", line[marks[1].start() :]):
            marks = []
        for mark, end in zip(marks, _ends(marks, line), strict=True):
            if starts_comment(line, mark, line[mark.end() : end].lstrip(mark[0]), number):
                line = line[: mark.start()]
                break
        kept.append(line)
    return "\n".join(kept)


def _is_gloss(word: str, known: set[str]) -> bool:
    return (len(word) > 1 and word.isalpha()) or (word.isdecimal() and word not in known)


def _marked(line: str) -> tuple[str, list[re.Match[str]]]:
    """The line without a comment that is beyond doubt, and its other marks."""
    if "#" not in line and "/" not in line:
        return line, []
    marks = [match for match in _SCAN.finditer(line) if match["mark"]]
    if marks and line[: marks[0].start()].rstrip()[-1:] in ("", ";"):
        return line[: marks[0].start()], []
    return line, marks


def _ends(marks: Sequence[re.Match[str]], line: str) -> list[int]:
    return [*(mark.start() for mark in marks), len(line)][1:]
