"""Files of rules with arrows, which may be in NLTK's notation or in ours.

The two differ on a bare symbol with no rule: for NLTK it is a nonterminal, for us a terminal.
"""

from __future__ import annotations

from collections.abc import Sequence

from relsub_verify.errors import InputError, LimitError
from relsub_verify.formats.grammars import nltk
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.notation import grammar_text as notation
from relsub_verify.languages.notation.assembly import WrittenRule, assemble
from relsub_verify.phrases import listed


def read_grammar(text: str, start: str | None = None) -> Grammar:
    """NLTK's if it quotes terminals and each bare symbol has a rule, or if it names its start."""
    if text.startswith(nltk.HEADER) or nltk.is_printed(text):
        return nltk.read_grammar(text, start)
    if "->" not in text or not any(mark in text for mark in "'\"’”"):
        return notation.grammar(text, start)
    try:
        rules, stated = nltk.read_rules(text)
    except LimitError:
        raise
    except InputError:
        return notation.grammar(text, start)
    heads = {rule.head for rule in rules}
    symbols = dict.fromkeys(symbol for rule in rules for symbol in rule.body)
    ruleless = [symbol for symbol in symbols if isinstance(symbol, str) and symbol not in heads]
    quotes = any(not isinstance(symbol, str) and symbol.text for symbol in symbols)
    if not quotes or not _look_like_heads(ruleless, rules):
        return notation.grammar(text, start)
    if ruleless and stated is None:
        raise InputError(
            f"These have no rule, and can be read in two ways: {listed(ruleless)}. Quote them if "
            "they are terminals. In the format `nltk` they are nonterminals that derive nothing.",
            line=next(rule.line for rule in rules if ruleless[0] in rule.body),
        )
    return assemble(rules, start or stated)


def _look_like_heads(symbols: Sequence[str], rules: Sequence[WrittenRule]) -> bool:
    cases = {rule.head[0].isupper() for rule in rules}
    return all(
        nltk.NAME.fullmatch(symbol) and symbol[0].isalpha() and symbol[0].isupper() in cases
        for symbol in symbols
    )
