"""CFGAnalyzer's notation: `S : "a" S "b" ;`, where a further `: ... ;` is another alternative.

A rule may have a label in square brackets before its colon, which is skipped.
"""

from __future__ import annotations

import re

from relsub_verify.errors import InputError
from relsub_verify.formats.lines import tokens
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.notation.assembly import Terminal, WrittenRule, assemble
from relsub_verify.languages.quoting import EMPTY_SIGNS, QUOTED, unquote
from relsub_verify.phrases import excerpt

_TOKEN = re.compile(
    rf"(?P<skip>\s+|/\*[\s\S]*?\*/|(?://|#).*|\[[^][]*\](?=\s*:))|(?P<quoted>{QUOTED})"
    r"|(?P<name>[\w<$][^][\s;:\"|/]*)|(?P<mark>/\*[\s\S]*|\S)"
)


def read_grammar(text: str, start: str | None = None) -> Grammar:
    rules: list[WrittenRule] = []
    head: str | None = None
    body: list[str | Terminal] | None = None  # None between rules
    found = tokens(_TOKEN, text)
    for token, following in zip(found, [*found[1:], None], strict=False):
        if token.kind == "name" and following and following.text == ":":
            if body is not None:
                raise InputError(f"A ; is missing before `{token.text} :`.", line=token.line)
            head = token.text
        elif head is not None and token.text == (":" if body is None else "|"):
            body = []
            rules.append(WrittenRule(head, body, line=token.line))
        elif body is not None and token.text == ";":
            body = None
        elif body is not None and token.kind == "quoted":
            body.append(Terminal(unquote(token.text, token.line)))
        elif body is not None and token.kind == "name":
            body.append(Terminal("") if token.text in EMPTY_SIGNS else token.text)
        else:
            raise InputError(
                f'{excerpt(token.text)} does not belong here. A rule looks like S : "a" S "b" ;',
                line=token.line,
            )
    if body is not None:
        raise InputError("The last rule has no closing ;", line=found[-1].line)
    heads = {rule.head for rule in rules}
    for rule in rules:
        if ruleless := [s for s in rule.body if isinstance(s, str) and s not in heads]:
            problem = f'{ruleless[0]} has no rule. For a terminal, write "{ruleless[0]}".'
            raise InputError(problem, line=rule.line)
    return assemble(rules, start)
