"""Mark Johnson's weighted rules: `[weight [pseudocount]] Parent --> Child ...`, one a line."""

from __future__ import annotations

import re
from fractions import Fraction

from relsub_verify.errors import InputError
from relsub_verify.formats.lines import content_lines
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.notation.assembly import (
    NUMBER,
    Terminal,
    WrittenRule,
    assemble,
    read_weight,
)
from relsub_verify.languages.notation.comments import without_comments
from relsub_verify.languages.quoting import EMPTY_SIGNS, QUOTED, unquote
from relsub_verify.phrases import excerpt

_RULE = re.compile(rf"(?:({NUMBER})\s+((?:{NUMBER}\s+){{0,2}}))?(\S+?)\s*(?:-->|(?<!-)->|→)(.*)")


def read_grammar(text: str, start: str | None = None) -> Grammar:
    """Symbols with no rule are terminals. A missing weight is 1; weights are not normalised."""
    notes: list[str] = []
    matches = []
    for number, line in content_lines(without_comments(text)):
        if (match := _RULE.fullmatch(line)) is None:
            problem = f"{excerpt(line)} is not a rule such as `0.5 S --> a S`."
            raise InputError(problem, line=number)
        if "-->" in match[4] or "|" in match[4].split()[1:]:
            problem = "This format has one rule a line, with no | between alternatives."
            raise InputError(problem, line=number)
        matches.append((number, match))
    heads = {match[3] for _, match in matches}
    terminals = {s for _, match in matches for s in match[4].split()}.difference(heads, EMPTY_SIGNS)
    are_quoted = all(re.fullmatch(QUOTED, terminal) for terminal in terminals)

    def symbol(token: str) -> str | Terminal:
        if token in terminals:
            return Terminal(unquote(token) if are_quoted else token)
        return token if token in heads else Terminal("")

    default = Fraction(1) if any(match[1] for _, match in matches) else None
    rules = [
        WrittenRule(
            match[3],
            [*map(symbol, match[4].split())],
            read_weight(match[1], number) if match[1] else default,
            number,
        )
        for number, match in matches
    ]
    if any(match[2] for _, match in matches):
        notes.append("The pseudocounts were ignored.")
    return assemble(rules, start, notes)
