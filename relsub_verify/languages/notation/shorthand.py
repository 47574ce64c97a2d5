"""Unquoted signs that may be shorthand or punctuation, as in `a*`, `0-9` or `aS / b`.

Plain rules have no operator but |, so each of these is refused rather than taken for a terminal.
They are found in an alternative's shape, where N is a nonterminal, t a letter or digit, w a longer
word and q a quoted terminal. Signs and spaces stand for themselves.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from relsub_verify.errors import InputError
from relsub_verify.languages.notation.assembly import Terminal
from relsub_verify.languages.notation.tokens import Alternative
from relsub_verify.languages.quoting import SUPERSCRIPTS

_RUN = re.compile(rf"[^\W{SUPERSCRIPTS}]+(?:[-.'’][^\W{SUPERSCRIPTS}]+)*['’′″]*")
_SPAN = re.compile(r"[0-9][-–][0-9]|[a-z][-–][a-z]|[A-Z][-–][A-Z]")
# A sign between two lone operands, one of them a nonterminal, is arithmetic: E+T, a*E, E+id.
_INFIX = re.compile(r"(?<![Ntwq])(N|[tw]+(?=.N))[*+?](?=[-(=*]+[Nt]|(?:N|[tw]+)(?![Ntwq]))")
_IN_EBNF = "write its rules out, or use a file in the format `ebnf`"
_MEANINGS = {
    r"(?<=[Ntwq)\]}])[*+?∗⋆]|(?<=[)\]}] )[*+?]$|^t [*+?]$": f"a repeat, {_IN_EBNF}",
    r"\.\.\.|[…⋯]|(?:^|(?<=[tq])|(?<=[tq] ))\.\.(?= ?(?:[tq]|$))": "a range, list its letters",
    r"(?<![Ntw])t[-–]t(?![Ntw])|^q ?[-–] ?q$": "a range, list its letters",
    rf"(?<=[tw)])\^(?=[tw({{])|[{SUPERSCRIPTS}]": "a power, write its rules out",
    r"[/(]\*(?= w[ w]* \*[/)])": "a comment, write # at the end of the line",
    r"%w": "a directive, leave it out",
    r"(?<=[tq] )(?:--|%)(?= w)|(?<= )(?:--|%)(?= w w)": "a comment, write #",
    r"t ?[·⋅∘](?= ?N)|N ?[·⋅∘](?= ?t)|t ?([.,])(?= ?N ?\1 ?t)": "concatenation, leave it out",
}
_ANY_MEANING = re.compile("|".join(_MEANINGS))
_SEPARATORS = ("/", ",", "+", "*", "\\", "!", "∪", "∨", "or")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def refuse_shorthand(found: Sequence[Alternative], heads: Collection[str]) -> None:
    shapes = [_shape(alternative, heads) for alternative in found]
    for alternative, shape in zip(found, shapes, strict=True):
        if _ANY_MEANING.search(shape := _INFIX.sub(r"\1=", shape)):
            for pattern, meaning in _MEANINGS.items():
                if match := re.search(pattern, shape):
                    raise _doubt(alternative, match[0].strip("Ntwq ") or "-", meaning)
    _refuse_groups(found, shapes)
    _refuse_optionals(found, shapes, is_bnf=any(head[0] == "<" for head in heads))
    _refuse_separators(found)
    _refuse_bar_as_operator(found, shapes)
    _refuse_full_stops(found, shapes)


def _shape(alternative: Alternative, heads: Collection[str]) -> str:
    def of_run(run: re.Match[str]) -> str:
        return "t-t" if _SPAN.fullmatch(run[0]) else "w" if run[0][1:2].isalnum() else "t"

    def of_token(token: str | Terminal) -> str:
        if isinstance(token, Terminal):
            return "q"
        return "N" if token in heads else _RUN.sub(of_run, token)

    return "".join(
        " " * (place > 0 and place not in alternative.joined) + of_token(token)
        for place, token in enumerate(alternative.tokens)
    )


def _doubt(alternative: Alternative, sign: str, meaning: str) -> InputError:
    return InputError(
        f"The {sign} in {alternative.shown} can be read in two ways. For {meaning}. For a "
        f"terminal, write '{sign}', with spaces between all symbols.",
        line=alternative.line,
    )


def _refuse_groups(found: Sequence[Alternative], shapes: Sequence[str]) -> None:
    """A bracket that one alternative opens and a later one closes, as in (a|b)S."""
    for opener, closer in _CLOSERS.items():
        opened = None
        for alternative, shape in zip(found, shapes, strict=True):
            surplus = shape.count(opener) - shape.count(closer)
            if opened and (opened.head, opened.line) != (alternative.head, alternative.line):
                opened = None
            closes = closer in shape[1:] and (surplus < 0 or opener not in shape.split(closer)[0])
            if opened and closes:
                raise _doubt(opened, opener, f"a group of alternatives, {_IN_EBNF}")
            if surplus > 0 and shape != opener:
                opened = alternative


def _refuse_optionals(found: Sequence[Alternative], shapes: Sequence[str], is_bnf: bool) -> None:
    """[ab] and a{2}, unless the grammar nests those brackets. In BNF, [ ] and { } at all."""
    for opener, closer, meaning in ("[", "]", "an option or a class"), ("{", "}", "a repeat"):
        inside = rf"\{opener}[^N \{closer}][^N\{closer}]*\{closer}"
        if is_bnf:
            inside = rf"\{opener} ?[^ \{closer}][^\{closer}]*\{closer}"
        elif any(re.search(rf"\{opener}[^\{closer}]*N", s) for s in shapes if opener in s):
            continue
        for alternative, shape in zip(found, shapes, strict=True):
            if opener in shape and re.search(inside, shape):
                raise _doubt(alternative, opener, f"{meaning}, {_IN_EBNF}")


def _refuse_separators(found: Sequence[Alternative]) -> None:
    """A sign may stand for | where the grammar has no choice, or a recursive rule has no other."""
    counts = Counter(alternative.head for alternative in found)
    for alternative in found:
        is_endless = counts[alternative.head] == 1 and alternative.head in alternative.tokens
        if is_endless or len(counts) == len(found):
            for token in alternative.tokens[1:-1]:
                if token in _SEPARATORS:
                    raise _doubt(alternative, str(token), "a choice, write |")


def _refuse_bar_as_operator(found: Sequence[Alternative], shapes: Sequence[str]) -> None:
    """In E -> E | T | T, the first bar joins two operands rather than two idle rules."""
    counts = Counter((alternative.head, *alternative.tokens) for alternative in found)
    for (left, right), shape in zip(pairwise(found), shapes[1:], strict=True):
        is_loop = left.tokens == [left.head] and left.weight is None
        on_one_line = (left.head, left.line) == (right.head, right.line)
        if is_loop and on_one_line and shape == "N" and counts[right.head, *right.tokens] > 1:
            both = left._replace(tokens=[left.head, "|", *right.tokens])
            raise _doubt(both, "|", "a choice, leave out the repeated alternative")


def _refuse_full_stops(found: Sequence[Alternative], shapes: Sequence[str]) -> None:
    """A . or , that touches the end of a rule, or that ends every rule."""
    places = [(alternative.head, alternative.line) for alternative in found]
    ends = [n for n, (here, after) in enumerate(pairwise([*places, None])) if here != after]
    stops = [n for n in ends if re.search(r".[.,]$", shapes[n])]
    for number in stops:
        if shapes[number][-2] != " " or (stops == ends and len(found) > 1):
            raise _doubt(found[number], shapes[number][-1], "punctuation, leave it out")
