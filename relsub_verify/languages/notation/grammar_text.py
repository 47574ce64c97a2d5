"""Reads the notation `S -> a S b | c`."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from relsub_verify.errors import InputError
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.notation.assembly import NUMBER, Terminal, WrittenRule, assemble
from relsub_verify.languages.notation.printing import NO_RULE
from relsub_verify.languages.notation.shorthand import refuse_shorthand
from relsub_verify.languages.notation.spelling import refuse_mixes, spelled_out
from relsub_verify.languages.notation.tokens import Alternative, alternatives
from relsub_verify.languages.notation.undefined import check_undefined
from relsub_verify.languages.quoting import EMPTY_SIGNS


def grammar(text: str, start: str | None = None) -> Grammar:
    """A context-free grammar, such as "S -> a S b | c" or "S → aSb | ε"."""
    notes: list[str] = []
    found, stated_start = alternatives(text, notes)
    heads = dict.fromkeys(alternative.head for alternative in found)
    for head, _, _, line, _ in found:
        if head in EMPTY_SIGNS or head == NO_RULE:
            raise InputError(f"{head} cannot be the name of a nonterminal.", line=line)
    found = [a for a in spelled_out(found, heads) if a.tokens != [NO_RULE]]
    if len(found) > 1 and _end_in_weights(found):
        raise InputError(
            "Every alternative ends in a number. Write a weight as [0.5], a terminal as '0.5'.",
            line=found[0].line,
        )
    notes += check_symbols(found, heads)

    def symbol(token: str | Terminal) -> str | Terminal:
        if isinstance(token, Terminal) or token in heads:
            return token
        return Terminal("" if token in EMPTY_SIGNS else token)

    rules = [WrittenRule(a.head, [*map(symbol, a.tokens)], a.weight, a.line) for a in found]
    return assemble(rules, start or stated_start, notes, declared=list(heads))


def _end_in_weights(found: Sequence[Alternative]) -> bool:
    """Whether all end in numbers, such as 0.5, 1/2, 50% or 1, of which some are not whole."""
    ends = [a.tokens[-1] if a.tokens[1:] else "" for a in found]
    numbers = [end for end in ends if isinstance(end, str) and re.fullmatch(f"{NUMBER}%?", end)]
    return numbers == ends and any(re.search("[./%]", number) for number in numbers)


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
