"""Rules typed in LaTeX, turned into the plain notation."""

from __future__ import annotations

import re

from relsub_verify.errors import InputError
from relsub_verify.languages.quoting import QUOTED

_ARROW = r"\\(?:to|rightarrow|longrightarrow)(?![A-Za-z])"
_SIGNS = {
    **dict.fromkeys(["to", "rightarrow", "longrightarrow"], " → "),
    **dict.fromkeys(["mid", "vert"], " | "),
    **dict.fromkeys(["epsilon", "varepsilon", "lambda"], "λ"),
    **dict.fromkeys(["emptyset", "varnothing"], "∅"),
}
# What only lays out a formula. Without a LaTeX arrow, the same signs are terminals.
_LAYOUT = r"\\(?:begin|end)\{\w+\*?\}|\\[][,;:! ]|\\q?quad\b|[$&~]|\\\\(?=\s*$)"
_PART = re.compile(
    rf"(?<![\w'])(?!\$)(?:{QUOTED})|(?P<layout>{_LAYOUT})|(?P<line>\\\\)"
    r"|\\(?P<escaped>[{}$&%_])|\\(?P<command>[A-Za-z]+|\S)|_\{(?P<subscript>\w)\}"
)


def without_latex(line: str, number: int, is_latex: bool) -> str:
    """The line with plain signs. If the text `is_latex`, no other command is left in it."""

    def plain(part: re.Match[str]) -> str:
        if part["command"] in _SIGNS:
            return _SIGNS[part["command"]]
        if part["subscript"]:
            return f"_{part['subscript']}"
        if is_latex and part["command"]:
            problem = f"The command {part[0]} cannot be read. Type its symbol, in quotes if a sign."
            raise InputError(problem, line=number)
        if is_latex and part.lastgroup:
            return part["escaped"] or (";" if part["line"] else " ")
        return part[0]

    return _PART.sub(plain, line) if is_latex or "\\" in line or "_{" in line else line


def has_latex_arrow(text: str) -> bool:
    return "\\" in text and bool(
        re.search(_ARROW, re.sub(rf"(?<![\w'])(?!\$)(?:{QUOTED})", "", text))
    )
