"""Cuts the text of a grammar into rules, alternatives and tokens, without judging the tokens."""

import re
from collections.abc import Collection, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from relsub_verify.errors import InputError
from relsub_verify.languages.notation.assembly import (
    ARROW,
    NUMBER,
    Terminal,
    read_weight,
    refuse_features,
)
from relsub_verify.languages.notation.comments import without_comments
from relsub_verify.languages.notation.latex import without_latex
from relsub_verify.languages.quoting import QUOTED, QUOTES, cleaned, quote, unquote
from relsub_verify.phrases import excerpt

_WEIGHT = rf"\[(?:{NUMBER}|[0-9]+ / [0-9]+|\s*(?=[-+0-9]*[./]){NUMBER}\s*)\]"
BARS = "|∣│｜¦"
TWO_BARS = "|| can be read in two ways. Write '||' for a terminal, or | λ | for the empty word."
_ANGLED = r"<[^\W\d][^<>|;\n]*(?<![\s-])>"


def _token_pattern(name: str) -> re.Pattern[str]:
    """Tokens, where `name` matches nonterminals that need no space around them."""
    return re.compile(
        rf"(?P<quoted>{QUOTED})|(?P<arrow>{ARROW})|(?P<bar>[{BARS}])|(?P<end>;)"
        rf"|(?P<weight>{_WEIGHT})(?=\s*(?:[{BARS};]|$))"
        rf"|(?P<bare>{name}|(?:(?!{ARROW}|{name}|{_WEIGHT}\s*(?:[{BARS};]|$))[^\s{BARS};])+)"
    )


class Alternative(NamedTuple):
    head: str
    tokens: list[str | Terminal]  # a plain string was written without quotes
    weight: Fraction | None
    line: int
    joined: Collection[int] = ()  # the places of the tokens that have no space before them

    @property
    def shown(self) -> str:
        texts = (quote(t.text) if isinstance(t, Terminal) else t for t in self.tokens)
        return excerpt("".join(" " * (n not in self.joined) + t for n, t in enumerate(texts))[1:])


def with_plain_angles(text: str) -> str:
    """The text with <name> for each ⟨name⟩, if its rules have such heads."""
    if not re.search(rf"[⟩〉›]\s*(?:{ARROW})", text):
        return text
    return re.sub(
        rf"{QUOTED}|[⟨〈‹](\w[^⟩〉›|\n]*)[⟩〉›]", lambda m: f"<{m[1]}>" if m[1] else m[0], text
    )


def alternatives(text: str, notes: list[str]) -> tuple[list[Alternative], str | None]:
    """Every alternative of every rule, and the nonterminal that `%start` names, if any."""
    lines = without_latex(without_comments(with_plain_angles(cleaned(text))))
    angled = any(re.match(rf"\s*{_ANGLED}\s*(?:{ARROW})", line) for line in lines)
    pattern = _token_pattern(_ANGLED if angled else "(?!)")
    start = None
    statements: list[list[tuple[re.Match[str], int]]] = [[]]
    endings: dict[str, int] = {}  # a line where a rule ends in a spaced ;, and one with no ;
    for number, line in enumerate(lines, 1):
        if directive := re.fullmatch(r"\s*%\s*start\s+(\S+)\s*", line):
            start = directive[1]
            continue
        tokens = list(pattern.finditer(line))
        refuse_features(" ".join(t[0] for t in tokens if t.lastgroup != "quoted"), number)
        if tokens and not _continues(statements[-1], tokens):
            if statements[-1]:
                endings.setdefault("", statements[-1][-1][1])
            statements.append([])
        elif tokens and statements[-1][-1][0][0] == "\\":
            statements[-1].pop()
        elif tokens and tokens[0].lastgroup == statements[-1][-1][0].lastgroup == "bar":
            del tokens[0]  # one bar, written on both sides of the line break
        for token in tokens:
            if token.lastgroup == "end":
                statements.append([])
            else:
                statements[-1].append((token, number))
        if line.rstrip().endswith(" ;"):
            endings.setdefault(";", number)
    if len(endings) == 2:
        raise InputError(
            f"This ; could be a terminal, as the rule on line {endings['']} ends without one. "
            "Write ';' for a terminal, or leave it out.",
            line=endings[";"],
        )
    return [found for tokens in statements if tokens for found in _rule(tokens, notes)], start


def _continues(statement: list[tuple[re.Match[str], int]], tokens: list[re.Match[str]]) -> bool:
    if not statement:
        return False
    kinds = [token.lastgroup for token in tokens] + ["end"]
    left_open = statement[-1][0].lastgroup in ("bar", "arrow") or statement[-1][0][0] == "\\"
    return kinds[0] == "bar" or (left_open and "arrow" not in kinds[: kinds.index("end")])


def _rule(tokens: list[tuple[re.Match[str], int]], notes: list[str]) -> Iterator[Alternative]:
    kinds = [token.lastgroup for token, _ in tokens]
    head, line = tokens[0][0][0], tokens[0][1]
    if "arrow" not in kinds:
        shown = " ".join(token[0] for token, _ in tokens)[:60]
        raise InputError(
            f"There is no arrow in `{shown}`. A rule looks like S -> a S b | c, and ends at a "
            "new line or a semicolon; write ';' for the terminal. Start a title with #.",
            line=line,
        )
    if kinds[:2] != ["bare", "arrow"] or head[0] in QUOTES:
        raise InputError(
            "A context-free rule has one nonterminal, without quotes, before its arrow.", line=line
        )
    body: list[str | Terminal] = []
    weight = None
    joined: set[int] = set()
    for (before, earlier), (token, line) in pairwise(tokens[1:]):
        text = token[0]
        if body and (earlier, before.end()) == (line, token.start()):
            joined.add(len(body))
        if token.lastgroup == "bar":
            if before.lastgroup == "bar" and (earlier, before.end()) == (line, token.start()):
                raise InputError(TWO_BARS, line=line)
            yield Alternative(head, body, weight, line, joined)
            body, weight, joined = [], None, set()
        elif token.lastgroup == "weight":
            weight = read_weight("".join(text[1:-1].split()), line)
        elif token.lastgroup == "quoted":
            if token.string.startswith(("*", "+", "?"), token.end()):
                problem = f"Put a space after {text}. Repeats need a file in the format `ebnf`."
                raise InputError(problem, line=line)
            if text[-2] == "\\" and len(text) > 3 and token.string[token.end() :][:1].isalnum():
                problem = f"Quotes have no escapes, so {text} ends early. Use the other quotes."
                raise InputError(problem, line=line)
            body.append(Terminal(unquote(text, line)))
        elif text != "%empty":
            _refuse_stray(text, line)
            body.append(text)
    if kinds[-1] == "bar":
        notes.append(f"The | that ends line {line} gives {head} the empty word.")
    yield Alternative(head, body, weight, line, joined)


def _refuse_stray(text: str, line: int) -> None:
    if re.fullmatch(ARROW, text):
        problem = (
            "This rule has a second arrow. Separate rules with a new line or a semicolon, "
            f"or write '{text}' for the terminal."
        )
    elif text[0] in QUOTES:
        problem = f"The quote in {text} is never closed."
    elif re.search(r"\[[-+0-9]*[./,][0-9]+\]|^\([0-9]*\.[0-9]+\)$", text):
        problem = (
            f"{text} is not read as a weight, which ends its alternative and looks like [0.5]."
        )
    else:
        return
    raise InputError(problem, line=line)
