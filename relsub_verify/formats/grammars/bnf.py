"""Backus-Naur form: nonterminals in angle brackets, and terminals quoted or bare."""

from __future__ import annotations

import re
from itertools import pairwise

from relsub_verify.errors import InputError
from relsub_verify.formats.grammars import ebnf
from relsub_verify.formats.grammars.ebnf_syntax import (
    ANGLED,
    STRING,
    WORD,
    quotes_terminals,
    read_rules,
    without_remarks,
)
from relsub_verify.formats.grammars.syntax import parsed, pattern
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.notation.assembly import ARROW, WrittenRule, assemble
from relsub_verify.languages.notation.comments import without_comments
from relsub_verify.languages.notation.grammar_text import check_symbols
from relsub_verify.languages.notation.tokens import TWO_BARS, Alternative

_DEFINES = rf"[ \t]*{ANGLED}\s*(?:{ARROW}|:?=)"
_REMARK_LINE = re.compile(rf"(?m)^[ \t]*;(?![ \t]*$|{_DEFINES}).*")
_REMARK = re.compile(rf"{ANGLED}|{WORD}|{STRING}|\[\S+\]|;(?!{_DEFINES})(?P<rest>.*)")
_PLAIN_SYNTAX = r"""
start: rule*
rule: HEAD _DEFINER sequence (_BAR sequence)*
sequence: (SYMBOL | _NOTHING)*

HEAD.2: {head}
_DEFINER: {definer}
_NOTHING.1: /""|''/
_BAR: /\|(?!\|)/
SYMBOL: {symbol}
%ignore /\s+/
"""
_SYMBOL = rf"{ANGLED}|\w+(?:-\w+)*'*|[\]\[(){{}};]|(?:(?!{ANGLED})[^\]\[(){{}}\s\w|;])+"
_ADVICE = "A rule starts its line with one <name> and ::=."


def read_grammar(text: str, start: str | None = None) -> Grammar:
    """If terminals are quoted, then bare brackets and * + ? are operators, and ; ends a rule or
    starts a comment. If none is, they are terminals."""
    text = without_remarks(_REMARK_LINE.sub("", text))
    if not quotes_terminals(text):
        return _plain(without_comments(text), start)

    def without_comment(match: re.Match[str]) -> str:
        if match["rest"] is None:
            return match[0]
        if (rest := match["rest"].strip()) and not re.search(
            r"\w", re.sub(f"{ANGLED}|{STRING}", "", rest)
        ):
            problem = 'This ; could start a comment or be a terminal. Write ";" for one.'
            raise InputError(problem, line=text.count("\n", 0, match.start()) + 1)
        return ""

    return ebnf.grammar_of(*read_rules(_REMARK.sub(without_comment, text)), start)


def _plain(text: str, start: str | None) -> Grammar:
    first = re.match(rf"\s*{ANGLED}\s*(:?=)", text)
    definer = first[1] if first else ARROW
    head = pattern(rf"{ANGLED}(?=\s*(?:{definer}))")
    syntax = _PLAIN_SYNTAX.format(head=head, definer=pattern(definer), symbol=pattern(_SYMBOL))
    rules = [rule.children for rule in parsed(syntax, text, _ADVICE, {r"\|\|": TWO_BARS}).children]
    tails = [rule[-1].children for rule in rules]
    all_end = {tail[-1] if tail else "" for tail in tails} in ({";"}, {"."} if tails[1:] else {";"})
    for tail, after in zip(tails, [*rules[1:], None], strict=False):
        shares_line = tail and after and after[0].line == tail[-1].line
        if all_end or (shares_line and tail[-1] == ";"):
            tail.pop()
        elif shares_line:
            raise InputError(_ADVICE, line=tail[-1].line)
    nonterminals = dict.fromkeys(str(rule[0]) for rule in rules)
    found, written = [], []
    for name, *sequences in rules:
        for symbols in (sequence.children for sequence in sequences):
            if "::=" in symbols:
                raise InputError(_ADVICE, line=symbols[symbols.index("::=")].line)
            line = symbols[0].line if symbols else name.line
            pairs = enumerate(pairwise(symbols), 1)
            joined = {place for place, (a, b) in pairs if a.end_pos == b.start_pos}
            body = [ebnf.symbol_of(str(symbol), nonterminals) for symbol in symbols]
            written.append(WrittenRule(str(name), body, line=line))
            found.append(Alternative(str(name), ebnf.as_written(symbols), None, line, joined))
    return assemble(written, start, check_symbols(found, nonterminals))
