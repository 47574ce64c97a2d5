"""What all notations share: quotes, and the signs for the empty word."""

import json
from unicodedata import normalize

from relsub_verify.errors import InputError

EMPTY_SIGNS = ("λ", "ε", "ϵ", "𝜆", "𝜀", "𝜖")
# Quotes have no escapes, so that '\' is a backslash. $"..." is a JSON string, for the rest.
QUOTED = r"""'[^'\n]*'|"[^"\n]*"|[‘’][^‘’\n]*’|[“”„][^“”\n]*[“”]|\$"(?:[^"\\\n]|\\.)*\""""
QUOTES = "'\"‘’“”„"
SUBSCRIPT = r"[₀-₉ₐ-ₜᵢ-ᵥⱼ]+|_[0-9]|_\{\w+\}"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺ⁿᵐⁱʲᵏᴿ"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad"))


def cleaned(text: str) -> str:
    """Composed characters and plain line ends, without the invisible ones that pasting brings."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else normalize("NFC", text.translate(_INVISIBLE))


def unquote(token: str, line: int | None = None) -> str:
    """The text of a match of QUOTED."""
    if not token.startswith("$"):
        return token[1:-1]
    try:
        return normalize("NFC", json.loads(token[1:]).encode().decode())
    except ValueError:
        raise InputError(f"{token} is not a valid JSON string.", line=line) from None


def quote(symbol: str) -> str:
    if symbol.isprintable():
        for mark in "'\"":
            if mark not in symbol and normalize("NFC", mark + symbol) == mark + symbol:
                return mark + symbol + mark
    return "$" + json.dumps(symbol)
