"""The terminals of extended BNF: strings, character codes and character classes."""

from __future__ import annotations

import re
import sys
from collections.abc import Collection

from lark import Token

from relsub_verify.errors import InputError
from relsub_verify.formats.grammars.ebnf_syntax import CODE, ESCAPED_QUOTE, SPAN, WORD
from relsub_verify.languages.notation.regex import letter_range
from relsub_verify.languages.quoting import unquote
from relsub_verify.phrases import excerpt

_MEMBER = rf"{CODE}|\\[]\[\\^-]|."


def string_of(token: Token, has_lone_backslash: bool) -> str:
    """Only a quote or a backslash alone is escaped, and not where "\\" shows that nothing is."""
    if re.fullmatch(ESCAPED_QUOTE, token):
        return token[0]
    if token[0] != "$" and not has_lone_backslash:
        if token[1:-1] == "\\\\":
            return "\\"
        if re.search(r"\\(?:[nrt\\](?![a-z])|[ux][0-9a-fA-F]{2})", token):
            raise InputError(
                f"The backslash in {excerpt(token)} can be read in two ways. For an escape, write "
                r'$"\n" or #xA; for a backslash and a letter, write $"\\n".',
                line=token.line,
            )
    return unquote(str(token), token.line)


def letter_of(member: str, line: int | None) -> str:
    if not member.startswith("#x"):
        return member[-1]
    if (code := int(member[2:], 16)) > sys.maxunicode or 0xD800 <= code < 0xE000:
        raise InputError(f"{member} is not the code of a character.", line=line)
    return chr(code)


def class_letters(token: Token) -> list[str]:
    inside = token[1:-1]
    if re.fullmatch(r"[0-9]*[./][0-9]+", inside):
        raise InputError("There are no weights in this format.", line=token.line)
    signs = re.sub(rf"{SPAN}|{CODE}", "", inside)
    if re.search(r"\\\w|\w\.\.|\w[–—]\w|^:\w+:$", inside) or re.search(r"\w[|,*+?()]", signs):
        raise InputError(
            f"{excerpt(token)} can be read in two ways. Write an option with spaces, as [ a | b ], "
            "and a character class with no escape or separator, as [a-c#x9].",
            line=token.line,
        )
    return [
        letter
        for first, last in re.findall(f"({_MEMBER})(?:-({_MEMBER}))?", inside)
        for letter in letter_range(
            letter_of(first, token.line), letter_of(last or first, token.line), token.line
        )
    ]


def holds_name(token: Token, heads: Collection[str]) -> bool:
    """Whether the brackets hold a name, as [sign] does, and so may mean an option."""
    inside = token[1:-1]
    is_spans = re.fullmatch(rf"_?(?:{SPAN})(?:{SPAN}|_)*|(?:{SPAN})\w*|\w*(?:{SPAN})", inside)
    return inside in heads or bool(re.fullmatch(WORD, inside) and not is_spans)


def is_like_class(inside: str) -> bool:
    """As [abc], [01] and [eE] are, and few names."""
    is_ordered = list(inside) == sorted(set(inside))
    return len(inside) > 1 and (is_ordered or inside[0].swapcase() == inside[1])
