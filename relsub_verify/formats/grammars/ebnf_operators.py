"""Brackets, repeats and rule ends in extended BNF that may be terminals left unquoted."""

from __future__ import annotations

import re
from collections.abc import Sequence

from lark import Token

from relsub_verify.errors import InputError
from relsub_verify.formats.grammars.ebnf_syntax import SPECIAL_SEQUENCE
from relsub_verify.formats.grammars.syntax import Node


def strip_terminators(rules: Sequence[Node], always: bool) -> None:
    """Drops the ; or . that ends a rule, if it `always` does, or ends every rule, or a rule follows
    on its line. A rule must otherwise start its line."""
    tails = [rule.children[1].children[-1].children for rule in rules]
    ends = [tail[-1] if tail and tail[-1] in (";", ".") else None for tail in tails]
    all_end = set(ends) == {";"} or (set(ends) == {"."} and len(rules) > 1)
    for rule, tail, end, after in zip(rules, tails, ends, [*rules[1:], None], strict=True):
        last_line = max(token.end_line or 0 for token in rule.scan_values(bool))
        shares_line = after is not None and after.children[0].line == last_line
        if end is None and shares_line:
            raise InputError(
                "A rule has one name before its arrow, and starts a line or follows a semicolon.",
                line=last_line,
            )
        if end is not None and (always or all_end or shares_line):
            tail.pop()
        elif end == ";":
            raise _doubt(end, "To end a rule with it, end every rule so")


def refuse_doubtful_operators(rules: Sequence[Node]) -> None:
    """Refuses `e + t`, `( e )` and the like, unless the file quotes that sign elsewhere."""
    tokens = [token for rule in rules for token in rule.scan_values(bool)]
    quoted = {token[1:-1] for token in tokens if token.type == "STRING"} - {""}
    has_angles = any(token.type == "HEAD" and token[0] == "<" for token in tokens)
    for before, sign, after in zip(tokens, tokens[1:], [*tokens[2:], None], strict=False):
        if sign == "?" and before == "," and "?" not in quoted:
            raise InputError(SPECIAL_SEQUENCE, line=sign.line)
        if sign.type == "REPEAT" and before.isdecimal():
            raise InputError("Write out a counted repeat such as 3 * a.", line=sign.line)
        if sign.type == "REPEAT" and sign not in quoted:
            is_spaced = before.end_pos != sign.start_pos
            if (is_spaced and has_angles) or _is_infix(before, sign, after):
                raise _doubt(sign, f"Write a repeat as in `a{sign} b`")
    parts = [
        (rule.children[0], place, part)
        for rule in rules
        for sequence in rule.find_data("sequence")
        for place, part in enumerate(sequence.children)
        if not isinstance(part, Token) and part.data == "group"
    ]
    idle = [part for _, _, part in parts if part.children[0] == "(" and _only_sequence(part)]
    groups_with_parentheses = bool(quoted) or sum(token == "(" for token in tokens) > len(idle)
    for group in idle if "(" not in quoted else ():
        if has_angles or not groups_with_parentheses or _only_name(group):
            raise _doubt(group.children[0], "Put brackets only around a choice or a repeat")
    for head, place, group in parts:
        opener, name = group.children[0], _only_name(group) or ""
        if re.fullmatch(r"[0-9,]+", "".join(group.children[1].scan_values(bool))) and opener == "{":
            raise InputError("Write out a counted repeat such as a{2}.", line=opener.line)
        if opener != "(" and opener not in quoted and name == str(head) and not place:
            raise _doubt(opener, f"Write {name}? for an option and {name}* for a repeat")


def _is_infix(before: Token, sign: Token, after: Token | None) -> bool:
    """Whether the sign sits evenly between two symbols, as in `a + b` and `a+b`."""
    if after is None or after.line != sign.line or after.type not in ("NAME", "STRING"):
        return False
    is_spaced = before.end_pos != sign.start_pos
    return is_spaced == (sign.end_pos != after.start_pos) and (is_spaced or before.type == "NAME")


def _only_sequence(group: Node) -> list[Node | Token]:
    sequences = group.children[1].children
    return list(sequences[0].children) if len(sequences) == 1 else []


def _only_name(group: Node) -> Token | None:
    match _only_sequence(group):
        case [Token(type="NAME") as name]:
            return name
    return None


def _doubt(sign: Token, advice: str) -> InputError:
    return InputError(
        f"This {sign} could be an operator or a terminal. {advice}. For a terminal, quote it.",
        line=sign.line,
    )
