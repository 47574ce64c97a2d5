"""The signs and terms of a report: how exponents are set, and what is explained beside them."""

from __future__ import annotations

import re
from collections.abc import Iterable

BASES = {
    "replayed": "confirmed by the independent checker",
    "exhaustive search": "the engine is trusted",
    "solver trusted": "Z3 and the encoding are trusted",
}
STANDING = "the verdict together with all that it rests on"
_LEGEND = {
    r"\bwindow\(|\bsome_window\(|\bleast_windows\(": (
        "window(k, l) relates words of at least k + l symbols that agree on the first k and the "
        "last l."
    ),
    "□": "□ marks the factor's place in a context.",
}
_RAISED = dict(
    zip(
        "0123456789+-()abcdefghijklmnoprstuvwxyz",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
        strict=True,
    )
)
# Text in double quotes is matched only to be passed over: it is an argument as it was typed.
_POWER = re.compile(r'"[^"\n]*"|(?<=\S)\^(?:\(([^()]+)\)|(-?\w+))')
_RUN = re.compile(f"([{''.join(_RAISED.values())}]+)")
_LOWERED = str.maketrans({high: low for low, high in _RAISED.items()})


def legend(texts: Iterable[str]) -> list[str]:
    """A sentence for each sign that those texts use."""
    text = "\n".join(texts)
    return [meaning for sign, meaning in _LEGEND.items() if re.search(sign, text)]


def raised(text: str) -> str:
    """With a^(2*i+1) as a²ⁱ⁺¹. An exponent stays as it is if Unicode cannot raise all of it."""

    def power(match: re.Match[str]) -> str:
        exponent = re.sub(r" |(?<=\d)\*(?=[a-z])", "", match[1] or match[2] or "")
        if exponent and set(exponent) <= _RAISED.keys():
            return "".join(_RAISED[sign] for sign in exponent)
        return match[0]

    return _POWER.sub(power, text)


def exponents_apart(text: str) -> list[str]:
    """Pieces on the line and exponents in turn, for a format that has superscripts of its own."""
    return [piece.translate(_LOWERED) for piece in _RUN.split(text)]
