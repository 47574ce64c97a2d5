"""The syntax of extended BNF. Its dialects differ in the sign between a name and its rule."""

from __future__ import annotations

import re

from relsub_verify.errors import InputError
from relsub_verify.formats.grammars.syntax import Node, parsed, pattern
from relsub_verify.languages.notation.assembly import ARROW
from relsub_verify.languages.notation.comments import without_comments
from relsub_verify.languages.notation.tokens import TWO_BARS, with_plain_angles
from relsub_verify.languages.quoting import QUOTED, QUOTES
from relsub_verify.phrases import excerpt

ANGLED = r"<\w[^<>|\n]*(?<!\s)>"
WORD = r"\w+(?:-\w+)*['’′]*(?![\w'\"])|\w+"
SPAN = "[0-9]-[0-9]|[a-z]-[a-z]|[A-Z]-[A-Z]"
CODE = r"#x[0-9A-Fa-f]{1,6}"
ESCAPED_QUOTE = r"""(?:"\\""|'\\'')(?![^\s,;|)\]}*+?])"""
STRING = rf""""\n"|'\n'|{ESCAPED_QUOTE}|{QUOTED}"""
_SPACED_NAME = rf"{ANGLED}|\w[\w'’′-]*+(?:[^\S\n]++\w[\w'’′-]*+){{0,9}}"
# Neither `(* | /)` nor `/* <text> */`, in a rule for comments, is a comment.
_BLOCK_COMMENT = (
    rf"(?![/(]\*\s*{ANGLED}\s*\*[/)]|\(\*\s*\|\s*/)"
    r"(?:/\*(?:(?!/\*)[\s\S])*?\*/|\(\*(?:(?!\(\*)[\s\S])*?\*\))"
)
_RULE_NUMBER = rf"^[ \t]*(?:\[[0-9]+[a-z]?\]|[0-9]+\.)(?=[ \t]*(?:{ANGLED}|\w+)\s*(?:{ARROW}))"
_REMARKS = re.compile(
    rf"(?m)(?P<remark>{_BLOCK_COMMENT}|{_RULE_NUMBER}|\[ *(?i:wfc|vc):[^]]*\])"
    rf"|\w['’]+(?!\S)|\[[^\s\]'\"]*(?:'\"?|\"'?)[^\s\]'\"]*\](?!['\"])|{STRING}|(?<!\S)(?:#|//) .*"
)
_CLASS = rf"\[(?!\^|[^\s\]]*?(?:{QUOTED}|{ANGLED}))(?:\\\S|[^\s\[\]])+\]"
_SYNTAX = r"""
start: rule*
rule: HEAD _DEFINER choice
choice: sequence (_BAR sequence)*
sequence: _item*
_item: NAME | STRING | SIGN | CLASS | CODE | range | repeat | group
range: STRING _DOTS STRING
repeat: _item REPEAT
!group: "(" choice ")" | _OPEN_OPTION choice "]" | "{{" choice "}}"

HEAD.4: {head}
_DEFINER.3: {definer}
CLASS.3: {character_class}
CODE.3: {code}
_DOTS.3: /\.\.\.?|…/
STRING.2: {string}
NAME.1: {name}
_BAR: /\|(?!\|)/
REPEAT: /[*+?]/
_OPEN_OPTION: /\[(?!\^)/
SIGN: {sign}
%ignore /\s+/
"""
SPECIAL_SEQUENCE = "A special sequence, ? ... ?, cannot be read. Give its rules."
_UNREAD = {
    r"\[\^": "A negated character class cannot be read. List the characters that are allowed.",
    r"\?[^?\n]*\w[^?\n]*\?": SPECIAL_SEQUENCE,
    r"\|\|": TWO_BARS,
    r"[*+?]": "This sign repeats nothing. Quote it if it is a terminal.",
    r"[])}]": "This bracket closes nothing. Quote it if it is a terminal.",
    rf"[{QUOTES}]": "This quote is never closed.",
    r"\.\.|…": "A range is written [a-z] or 'a'..'z'.",
}
_ADVICE = "A rule has one name before its {}, and each bracket must close. Quote terminals."


def without_remarks(text: str) -> str:
    """Without block comments, rule numbers and W3C's constraints. Lines keep their numbers."""
    return _REMARKS.sub(
        lambda m: " " + "\n" * m[0].count("\n") if m["remark"] else m[0], with_plain_angles(text)
    )


def quotes_terminals(text: str) -> bool:
    """Whether the text, outside comments, has a terminal in quotes or a class such as [0-9]."""
    marks = rf"(?<!\S)(?:#(?!x)|//).*|{ANGLED}|{WORD}|(?P<mark>{STRING}|\[(?:{SPAN})\S*\]|{CODE})"
    return any(len(match["mark"] or "") > 2 for match in re.finditer(marks, text))


def read_rules(text: str) -> tuple[list[Node], str]:
    """The rules of a text that is `without_remarks`, and the sign that defines them."""
    text = without_comments(text, quotes_terminals(text))
    if not text.strip():
        raise InputError("There is no rule here. A rule looks like s ::= 'a' s | 'b'.")
    first = re.match(rf"\s*(?:{_SPACED_NAME})-?\s*({ARROW}|:=|=|:)", text)
    if first is None:
        line = text[: len(text) - len(text.lstrip())].count("\n") + 1
        shown = excerpt(text.strip().partition("\n")[0])
        raise InputError(f"A rule starts with a name and ::=, = or ->, unlike {shown}.", line=line)
    is_arrow = re.fullmatch(ARROW, first[1])
    definer = ARROW if is_arrow else first[1]
    name = rf"{ANGLED}|{WORD}"
    syntax = _SYNTAX.format(
        head=pattern(rf"(?:{name if is_arrow else _SPACED_NAME})(?=\s*(?:{definer}))"),
        definer=pattern(definer),
        character_class=pattern(_CLASS),
        code=pattern(rf"{CODE}\b"),
        string=pattern(STRING),
        name=pattern(name),
        sign=pattern(rf"[,;]|(?:(?!{ARROW}|{ANGLED})[^\]\[(){{}}|*+?,;\s\w{QUOTES}])+"),
    )
    return parsed(syntax, text, _ADVICE.format(first[1]), _UNREAD).children, first[1]
