"""Runs the declarative syntax of a file format on lark, and words its errors."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, Protocol

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from relsub_verify import limits
from relsub_verify.errors import InputError
from relsub_verify.phrases import excerpt


class Node(Protocol):
    """A tree of lark. The syntax, and not the type, says which children are tokens."""

    data: str
    children: list[Any]

    def scan_values(self, pred: Callable[[Any], bool]) -> Iterator[Token]: ...

    def iter_subtrees(self) -> Iterator[Node]: ...

    def find_data(self, data: str) -> Iterator[Node]: ...


def pattern(regex: str) -> str:
    """A Python regex as a terminal of lark, which reads escapes and slashes once more."""
    safe = {"/": r"\/", "\\\\": r"\134"}
    return "/" + re.sub(r"\\.|/", lambda match: safe.get(match[0], match[0]), regex) + "/"


def parsed(syntax: str, text: str, advice: str, unread: Mapping[str, str]) -> Node:
    """The tree of a text. `unread` has a pattern for each construct that is refused by name."""
    try:
        tree = _parser(syntax).parse(text)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise InputError(
                f"The file ends inside a rule or a bracket that is never closed. {advice}",
                line=error.line,
            ) from None
        place = error.pos_in_stream or 0
        for construct, problem in unread.items():
            if re.compile(construct).match(text, place):
                raise InputError(problem, line=error.line) from None
        rest = excerpt(text[place : place + 100].partition("\n")[0].strip())
        raise InputError(f"{rest} does not belong here. {advice}", line=error.line) from None
    level, depth = [tree], 0
    while level := [child for node in level for child in node.children if isinstance(child, Tree)]:
        depth += 1
        limits.NESTING.enforce(depth // 3 - 1, "A rule")  # a group, its choice and its sequence
    return tree


@cache
def _parser(syntax: str) -> Lark:
    return Lark(syntax, parser="lalr", maybe_placeholders=False)
