"""NLTK's notation for CFGs and PCFGs: terminals are quoted, and bare symbols are nonterminals."""

from __future__ import annotations

import re
from ast import literal_eval
from decimal import Context
from fractions import Fraction

from relsub_verify.errors import InputError
from relsub_verify.formats.lines import content_lines
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.notation.assembly import (
    ARROW,
    NUMBER,
    Terminal,
    WrittenRule,
    assemble,
    read_weight,
    refuse_features,
)
from relsub_verify.languages.notation.printing import distinct_names
from relsub_verify.languages.quoting import EMPTY_SIGNS, QUOTED, QUOTES, cleaned, unquote
from relsub_verify.phrases import excerpt

HEADER = "# NLTK notation"
NAME = re.compile(r"[\w/][\w/^<>-]*")
_HEAD = re.compile(rf"([^\s|{QUOTES}]+?)\s*(?:{ARROW})")
_TOKEN = re.compile(rf"{QUOTED}|\[[^][]*\]|#.*|[^\s|\[{QUOTES}]+|\S")
_START = re.compile(r"%\s*start\s+(\S+)")
_PRINTED_TITLE = re.compile(r"Grammar with (\d+) productions \(start state = (\S+)\)")
# Heads that only a printed grammar has: from a treebank's tags, or from binarising.
_PRINTED_HEAD = re.compile(
    r"(?m)^[ \t]*(?:Grammar with \d+ prod|(?:''|\S+\|<\S*>\S*) -> |# -> '#')"
)
_PRINTED_TOKEN = re.compile(r"""(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(?!\S)|\S+""")
# NLTK reads only decimals, so a weight such as 1/3 is also written in a comment above its rule.
_EXACT = re.compile(r"# exact weight: ([0-9]+/[0-9]+)")


def read_grammar(text: str, start: str | None = None) -> Grammar:
    rules, stated = _read_printed(text) if is_printed(text) else read_rules(text)
    declared = [stated] if stated and text.startswith(HEADER) else []
    return assemble(rules, start or stated, declared=declared)


def is_printed(text: str) -> bool:
    return bool(_PRINTED_HEAD.search(text))


def _read_printed(text: str) -> tuple[list[WrittenRule], str | None]:
    """What `print(grammar)` gives: one rule a line, any signs in names, and Python's strings."""
    lines = [
        (number, line)
        for number, line in content_lines(text, comments=())
        if line[0] != "#" or line.startswith("# -> ")
    ]
    title = _PRINTED_TITLE.fullmatch(lines[0][1]) if lines else None
    heads = {line.split()[0] for _, line in lines}
    rules = []
    for number, line in lines[bool(title) :]:
        head, *rest = _PRINTED_TOKEN.findall(line)
        if rest[:1] != ["->"] or "|" in rest or "->" in rest[1:]:
            problem = f"{excerpt(line)} is not a rule as NLTK prints it, with one alternative."
            raise InputError(problem, line=number)
        is_weighted = re.fullmatch(rf"\[{NUMBER}\]", rest[-1])
        weight = read_weight(rest.pop()[1:-1], number) if is_weighted else None
        body = [s if s in heads or s[0] not in "'\"" else _string(s, number) for s in rest[1:]]
        rules.append(WrittenRule(head, body, weight, number))
    if title and title[1] != str(len(rules)):
        raise InputError(f"The title promises {title[1]} rules, but the file has {len(rules)}.")
    return rules, title and (title[2] if title[2] in heads else title[2].strip("'\""))


def _string(token: str, line: int) -> Terminal:
    try:
        return Terminal(cleaned(literal_eval(token)))
    except (SyntaxError, ValueError, AttributeError):
        raise InputError(f"{excerpt(token)} is not a quoted terminal.", line=line) from None


def read_rules(text: str) -> tuple[list[WrittenRule], str | None]:
    """The rules, and the start if the text names one."""
    rules: list[WrittenRule] = []
    head = start = exact = None
    carried = ""
    for number, line in content_lines(text, comments=()):
        if line[0] == "#":
            exact = _EXACT.fullmatch(line)
            continue
        line, carried = carried + line, ""
        if line[-1] == "\\":
            carried = line[:-1] + " "
            continue
        if "[" in line:
            refuse_features(re.sub(QUOTED, "", line).partition("#")[0], number)
        if arrow := _HEAD.match(line):
            head, rest = arrow[1], line[arrow.end() :]
        elif line[0] == "|" and head is not None:
            rest = line[1:]
        elif directive := _START.fullmatch(line):
            start = directive[1]
            continue
        else:
            raise InputError(
                f"{excerpt(line)} is not a rule: one nonterminal, ->, then its alternatives.",
                line=number,
            )
        _add_alternatives(rules, head, rest, number)
        if exact and line.endswith(f"[{_decimal(weight := read_weight(exact[1], number))}]"):
            rules[-1] = rules[-1]._replace(weight=weight)
        exact = None
    if carried:
        raise InputError("The last line ends in a backslash, so the file may be cut short.")
    empty = set(EMPTY_SIGNS).difference(rule.head for rule in rules)
    return [r._replace(body=[s for s in r.body if s not in empty]) for r in rules], start


def _add_alternatives(rules: list[WrittenRule], head: str, text: str, line: int) -> None:
    body: list[str | Terminal] = []
    weight: Fraction | None = None
    for token in _TOKEN.findall(text):
        first = token[0]
        if first.isalnum() and "->" not in token:
            body.append(token)
        elif first == "|":
            rules.append(WrittenRule(head, body, weight, line))
            body, weight = [], None
        elif first == "[":
            if weight is not None or not re.fullmatch(rf"\[\s*{NUMBER}\s*\]", token):
                problem = f"{excerpt(token)} is not a weight such as [0.5], one to an alternative."
                raise InputError(problem, line=line)
            weight = read_weight(token[1:-1].strip(), line)
        elif first in QUOTES:
            if len(token) == 1:
                raise InputError(f"The quote {token} is never closed.", line=line)
            body.append(Terminal(unquote(token, line)))
        elif re.search(ARROW, token):
            raise InputError("This rule has a second arrow. Write one rule a line.", line=line)
        elif first == "#":
            if not re.search(r"[^\W\d]{2}", re.sub(QUOTED, "", token)):
                raise InputError("This # starts no remark. Write '#' for the terminal.", line=line)
        else:
            body.append(token)
    rules.append(WrittenRule(head, body, weight, line))


def write_grammar(grammar: Grammar) -> str:
    """Text that NLTK reads, and that we read back with the same rules and exact weights."""
    spellings: dict[int | str, str] = dict(enumerate(distinct_names(grammar.names, _legal_name)))
    spellings.update((letter, _quoted(letter)) for letter in grammar.alphabet)
    lines = [HEADER, f"%start {spellings[START]}"]
    for number, (head, body) in enumerate(grammar.rules):
        parts = [spellings[head], "->", *map(spellings.__getitem__, body)]
        if grammar.weights is not None:
            weight = grammar.weights[number]
            parts.append(f"[{_decimal(weight)}]")
            if Fraction(_decimal(weight)) != weight:
                lines.append(f"# exact weight: {weight.numerator}/{weight.denominator}")
        lines.append(" ".join(parts))
    if not grammar.rules:  # NLTK refuses a grammar without rules
        lines.append(f"{spellings[START]} -> {spellings[START]}")
    return "\n".join(lines) + "\n"


def _decimal(weight: Fraction) -> str:
    return f"{Context(prec=20).divide(weight.numerator, weight.denominator):f}"


def _legal_name(name: str) -> str:
    """Signs such as ² and ₁ count as `\\w` for Python, but not for NLTK."""
    name = "".join(
        c if c.isalpha() or c.isdecimal() or c in "/^-" else "_" for c in name.strip("<>")
    )
    name = re.sub(r"^[\^-]", "_", name)
    return f"N{name}" if not name or name in EMPTY_SIGNS else name


def _quoted(letter: str) -> str:
    mark = '"' if "'" in letter else "'"
    if mark in letter or letter.splitlines() != [letter]:
        raise InputError(
            f"NLTK's notation has no way to write the terminal {letter!r}. "
            "The format `grammar` has."
        )
    return mark + letter + mark
