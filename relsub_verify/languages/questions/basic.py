"""Questions about one language that have exact answers."""

from __future__ import annotations

from contextlib import suppress

from relsub_verify.effort import TooHard
from relsub_verify.languages.grammars.dependencies import is_self_embedding, longest_length
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import Language, accepts
from relsub_verify.languages.parsing.failure import failure, show_failure
from relsub_verify.languages.words import WordLike, as_word, separator, show
from relsub_verify.phrases import listed
from relsub_verify.verdict import Verdict, as_verdict

_STEPS_TO_PLACE_A_FAILURE = 50_000


def member(word: WordLike, language: Language) -> Verdict:
    """Whether the word is in the language; the same as `word in language`."""
    symbols = as_word(word, language.alphabet)
    inside = accepts(language, symbols)
    shown = show(symbols, [*language.alphabet, *symbols])
    if len(shown) > 200:
        shown = f"The word of {len(symbols):,} symbols"
    reason = f"{shown} is {'' if inside else 'not '}in the language."
    if unknown := sorted(set(symbols).difference(language.alphabet)):
        reason += f" Its alphabet lacks {listed(map(repr, unknown))}."
    method = "chart parser" if isinstance(language, Grammar) else "definition"
    details: tuple[str, ...] = ()
    if not inside and isinstance(language, Grammar) and separator(language.alphabet):
        with suppress(TooHard):
            found = failure(language, symbols, _STEPS_TO_PLACE_A_FAILURE)
            details = show_failure(found, symbols, language.alphabet)
    witness = {"word": list(symbols)}
    return as_verdict(inside, reason=reason, method=method, witness=witness, details=details)


def finite(language: Language) -> Verdict:
    """Whether the language has finitely many words."""
    is_finite = longest_length(language.to_grammar()) is not None
    reason = f"{'No' if is_finite else 'A'} useful nonterminal derives itself beside a letter."
    return as_verdict(is_finite, reason=reason, method="dependency graph")


def self_embedding(grammar: Grammar) -> Verdict:
    """Whether a useful nonterminal A derives uAv with non-empty words u and v."""
    embeds = is_self_embedding(grammar)
    reason = f"{'A' if embeds else 'No'} useful nonterminal derives itself between two letters."
    return as_verdict(embeds, reason=reason, method="dependency graph")


def rule_count(grammar: Grammar) -> int:
    """The number of rules, counting each alternative as one."""
    return len(grammar.rules)
