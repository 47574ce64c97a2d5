"""Equations with ω-powers, such as `x^ω y x^ω = x^ω`. x^ω is the idempotent power of x."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from relsub_verify import limits
from relsub_verify.errors import InputError
from relsub_verify.phrases import excerpt


class Power(NamedTuple):
    """The base to the power `exponent`, or ω + `exponent`."""

    base: Term
    omega: bool
    exponent: int


Term = tuple["str | Power", ...]  # a product of variables and powers; empty for the identity

_OMEGA = r"(?:ω|\\?omega|w)"
_EXPONENT = (
    rf"(?P<omega>{_OMEGA})|(?P<number>\d{{1,18}}(?!\d))"
    rf"|[({{]\s*(?:(?P<shifted>{_OMEGA})\s*(?P<shift>[+-]\s*\d{{1,18}})?|(?P<inner>\d{{1,18}}))\s*[)}}]"
)
_TOKEN = re.compile(
    rf"(?:\^|\*\*)\s*(?P<exponent>{_EXPONENT})"
    r"|(?P<variable>(?!omega)[A-Za-z](?:_\d+)?'*)|(?P<one>(?<!\w)1(?!\d))|(?P<sign>[()=])|[\s·]+"
)


def read_equation(text: str) -> list[Term]:
    """The sides, of which there are two or more."""
    sides: list[Term] = []
    open_terms: list[list[str | Power]] = [[]]
    place, source = 0, f"{text}="
    while place < len(source):
        token, term = _TOKEN.match(source, place), open_terms[-1]
        if token is None or (token["exponent"] and not _ends_in_base(source[:place], term)):
            raise _unreadable(text, place)
        if token["exponent"]:
            number = token["number"] or token["inner"] or token["shift"] or "0"
            is_omega = bool(token["omega"] or token["shifted"])
            term[-1] = Power((term[-1],), is_omega, int("".join(number.split())))
        elif token["variable"] or token["one"]:
            term.append(token["variable"] or Power((), False, 1))
        elif token["sign"] == "(":
            open_terms.append([])
            limits.NESTING.enforce(len(open_terms), "The equation")
        elif token["sign"]:
            if not term or (token["sign"] == ")") != (len(open_terms) > 1):
                raise _unreadable(text, place)
            open_terms.pop()
            if open_terms:
                open_terms[-1].append(Power(tuple(term), False, 1))
            else:
                sides.append(tuple(term))
                open_terms.append([])
        place = token.end()
    if len(sides) < 2:
        raise _unreadable(text, len(text))
    return sides


def _ends_in_base(before: str, term: list[str | Power]) -> bool:
    """x^2^3 has two readings, so a power of a power needs brackets."""
    *_, last = (token for token in _TOKEN.finditer(f"({before}") if token[0].strip())
    return bool(term and (last["variable"] or last["one"] or last["sign"]))


def _unreadable(text: str, place: int) -> InputError:
    where = f"at {excerpt(text[place:])}" if text[place:].strip() else "at its end"
    return InputError(
        f"Cannot read the equation {excerpt(text)} {where}. Write one such as "
        "`(x y)^ω x = (x y)^(ω+1)`: a variable is a letter or x_1, and 1 is the identity."
    )


def variables_of(term: Term) -> Iterator[str]:
    for factor in term:
        yield from [factor] if isinstance(factor, str) else variables_of(factor.base)
