"""Rules typed in LaTeX, turned into the plain notation."""

import re
from functools import partial

from relsub_verify.errors import InputError
from relsub_verify.languages.notation.assembly import ARROW
from relsub_verify.languages.quoting import QUOTED

_SIGNS = {
    **dict.fromkeys(["to", "rightarrow", "longrightarrow"], " → "),
    **dict.fromkeys(["mid", "vert"], " | "),
    **dict.fromkeys(["epsilon", "varepsilon", "lambda"], "λ"),
    **dict.fromkeys(["emptyset", "varnothing"], "∅"),
}
_QUOTED = rf"(?<![\w'])(?!\$)(?:{QUOTED})"
_ARROW = r"\\(?:to|rightarrow|longrightarrow)(?![A-Za-z])"
_FONT = r"\\(?:text(?:tt|bf|it|rm|sf)?|math(?:tt|bf|it|rm|sf))\{(?P<styled>[\w +*/=()-]+)\}"
_BREAK = r"\\\\(?:\[[0-9.]+[a-z]{2}\])?"
# What only lays out a formula. In other text, the same signs are terminals.
_LAYOUT = (
    r"\\begin\{array\}\{[^{}]*\}|\\(?:begin|end|label)\{[^{}]*\}|\\[][(),;:! ]"
    rf"|\\(?:q?quad|nonumber|notag)\b|[$&~]|{_BREAK}\s*(?:%.*)?$|^\s*%(?!start\b).*"
)
_PART = re.compile(
    rf"{_QUOTED}|(?P<layout>{_LAYOUT})|(?P<line>{_BREAK})|{_FONT}"
    r"|\\(?P<escaped>[{}$&%_#])|\\(?P<command>[A-Za-z]+|\S)|_\{(?P<subscript>\w)\}"
)


def without_latex(text: str) -> list[str]:
    """The lines with plain signs. If the text is LaTeX, no other command is left in them."""
    lines = text.split("\n")
    if "\\" not in text and "_{" not in text:
        return lines
    unquoted = re.sub(_QUOTED, "", text)
    is_latex = bool(re.search(rf"{_ARROW}|&\s*(?:{ARROW})[\s\S]*\\mid\b", unquoted))
    heads = set(
        re.findall(rf"(?<![^\s$&])([^\s$&]{{1,80}}?)[\s&]*(?:{_ARROW}|{ARROW})", text)
        if is_latex
        else ()
    )
    plain_heads = {re.sub(_FONT, r"\g<styled>", head) for head in heads}

    def plain(part: re.Match[str], number: int) -> str:
        if part["command"] in _SIGNS:
            return _SIGNS[part["command"]]
        if part["subscript"]:
            return f"_{part['subscript']}"
        if not is_latex or not part.lastgroup:
            return part[0]
        # A font may be all that tells a terminal from a nonterminal.
        if part["command"] or (part[0] not in heads and part["styled"] in plain_heads):
            problem = f"The command {part[0]} cannot be read. Type its symbol, in quotes if a sign."
            raise InputError(problem, line=number)
        return part["escaped"] or part["styled"] or (";" if part["line"] else " ")

    if is_latex:
        _refuse_layout_among_symbols(unquoted)
    return [_PART.sub(partial(plain, number=n), line) for n, line in enumerate(lines, 1)]


def _refuse_layout_among_symbols(text: str) -> None:
    """A $ with no partner, or a & between two symbols, was not typed for LaTeX."""
    text = re.sub(r"(?m)^[ \t]*%.*|\\[$&]", "", text)
    stray = re.search(r"(?<![\\\w])[\w)]++ ?& ?[\w(]", text)
    if stray or text.count("$") % 2:
        sign = "&" if stray else "$"
        raise InputError(
            f"In LaTeX a {sign} is no symbol. Write \\{sign} for a terminal, or leave it out.",
            line=text.count("\n", 0, stray.start() if stray else text.rindex("$")) + 1,
        )
