"""The notation `S -> a S b | c`: reading it, and printing grammars so that they read back."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from unicodedata import category, normalize

from relsub_verify.errors import InputError
from relsub_verify.languages.grammar import START, Grammar
from relsub_verify.languages.shorthand import refuse_shorthand
from relsub_verify.languages.signs import EMPTY_SIGNS, QUOTES, quote
from relsub_verify.languages.spelling import refuse_mixes, spelled_out
from relsub_verify.languages.tokens import BARS, Alternative, alternatives
from relsub_verify.languages.undefined import check_undefined
from relsub_verify.languages.written import (
    ARROW,
    Terminal,
    WrittenRule,
    assemble,
    rival_starts,
    show_weight,
)

NO_RULE = "∅"
_RESERVED = {*EMPTY_SIGNS, NO_RULE, *QUOTES, *BARS, *"Λɛ∈∊єЄℇ𝛆Øø;#→⟶➔➝\\"}
_NOT_IN_A_NAME = re.compile(
    rf"""[\s{BARS};#"“”„‘<=\\⟩〉›]|_\{{|{ARROW}|^['’%/$]|\[(?=[-+]|[^]]*$|[-+0-9./,eE]+\])|^\("""
)


def grammar(text: str, start: str | None = None) -> Grammar:
    """A context-free grammar, such as "S -> a S b | c" or "S → aSb | ε"."""
    notes: list[str] = []
    found, stated_start = alternatives(text, notes)
    heads = dict.fromkeys(alternative.head for alternative in found)
    for head, _, _, line, _ in found:
        if head in EMPTY_SIGNS or head == NO_RULE:
            raise InputError(f"{head} cannot be the name of a nonterminal.", line=line)
    found = [a for a in spelled_out(found, heads) if a.tokens != [NO_RULE]]
    if len(found) > 1 and all(a.tokens[1:] and _is_decimal(a.tokens[-1]) for a in found):
        raise InputError(
            "Every alternative ends in a decimal. Write a weight as [0.5], a terminal as '0.5'.",
            line=found[0].line,
        )
    notes += check_symbols(found, heads)

    def symbol(token: str | Terminal) -> str | Terminal:
        if isinstance(token, Terminal) or token in heads:
            return token
        return Terminal("" if token in EMPTY_SIGNS else token)

    rules = [WrittenRule(a.head, [*map(symbol, a.tokens)], a.weight, a.line) for a in found]
    return assemble(rules, start or stated_start, notes, declared=list(heads))


def _is_decimal(token: str | Terminal) -> bool:
    return isinstance(token, str) and bool(re.fullmatch(r"[0-9]*\.[0-9]+(?:e-?[0-9]+)?", token))


def check_symbols(
    found: Sequence[Alternative], heads: Collection[str], quotes_terminals: bool = False
) -> list[str]:
    """Refuses unquoted symbols that have a second likely reading. Returns notes on the rest."""
    refuse_shorthand(found, heads)
    refuse_mixes(found, heads)
    for _, tokens, _, line, _ in found:
        for sign in (*EMPTY_SIGNS, NO_RULE) if len(tokens) > 1 else ():
            if sign in tokens:
                raise InputError(
                    f"{sign} stands beside other symbols. Give it an alternative of its own, "
                    f"leave it out, or write '{sign}' for a terminal.",
                    line=line,
                )
    return check_undefined(found, heads, quotes_terminals)


def distinct_names(names: Sequence[str], legal: Callable[[str], str]) -> list[str]:
    """Names that a notation can hold. Those that `legal` leaves alone are kept."""
    taken = {name for name in names if legal(name) == name}
    result: dict[str, None] = {}
    for number, name in enumerate(names):
        changed = legal(name)
        while changed in result or (changed != name and changed in taken):
            changed = legal(f"{changed}_{number}")
        result[changed] = None
    return list(result)


def _legal_name(name: str) -> str:
    if re.fullmatch(r"<[^\W\d][\w -]*(?<![ -])>", name):
        return name.replace(" ", "-")
    name = "".join(c if c.isprintable() else "_" for c in normalize("NFC", name))
    name = _NOT_IN_A_NAME.sub("_", name)
    return f"N{name}" if not name or name in _RESERVED else name


@lru_cache(maxsize=4)  # so that showing each rule in turn takes linear time
def _spellings(grammar: Grammar) -> dict[int | str, str]:
    names = distinct_names(grammar.names, _legal_name)
    taken = _RESERVED.union(names, (name[1:-1] for name in names if name[0] == "<"))
    signs = _plain_signs(grammar)
    spellings: dict[int | str, str] = dict(enumerate(names))
    for letter in grammar.alphabet:
        is_small = letter.isdecimal() or (category(letter[0]) in ("Ll", "Lo") and letter != "e")
        plain = len(letter) == 1 and (is_small or letter in signs) and letter not in taken
        spellings[letter] = letter if plain else quote(letter)
    return spellings


def _plain_signs(grammar: Grammar) -> set[str]:
    """The signs that cannot be taken for shorthand in this grammar, and e if it is beside d."""
    signs = set("+*-=<>()[]{}&@:¬∧e" if "d" in grammar.alphabet else "+*-=<>()[]{}&@:¬∧")
    if signs.isdisjoint(grammar.alphabet):
        return signs
    if any(name[0] == "<" for name in grammar.names):
        signs -= {*"[]{}<>"}
    for head, body in grammar.rules:
        is_postfix = body[-1:] in (("+",), ("*",)) and isinstance(body[-2:][0], str) and body[1:]
        if is_postfix or len(grammar.rules_of[head]) == 1:
            signs -= {"+", "*"}.intersection(body)
        for opener, closer in "()", "[]", "{}":
            if body.count(opener) != body.count(closer):
                signs -= {opener, closer}
        if body == ("-",) or (body[1:2] == ("-",) and isinstance(body[0], str)):
            signs.discard("-")
    return signs


def _show_body(grammar: Grammar, number: int) -> str:
    body = " ".join(map(_spellings(grammar).__getitem__, grammar.rules[number].body)) or "λ"
    return body if grammar.weights is None else f"{body} [{show_weight(grammar.weights[number])}]"


def show_rule(grammar: Grammar, number: int) -> str:
    """One rule, with its weight if it has one."""
    return f"{_spellings(grammar)[grammar.rules[number].head]} → {_show_body(grammar, number)}"


def show_grammar(grammar: Grammar) -> str:
    """One line a nonterminal. `grammar` reads it back with the same rules and weights."""
    start = f"%start {_spellings(grammar)[START]}\n" if rival_starts(grammar) else ""
    return start + "\n".join(
        f"{_spellings(grammar)[head]} → "
        + (" | ".join(_show_body(grammar, number) for number in numbers) or NO_RULE)
        for head, numbers in enumerate(grammar.rules_of)
    )
