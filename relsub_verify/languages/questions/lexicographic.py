"""The first word of a language, in shortlex order and in dictionary order.

In dictionary order a regular language may have none. The candidate takes the least live letter at
each step and stops at the first accepting state. If this walk enters a loop instead, each turn of
the loop gives a smaller word.
"""

from __future__ import annotations

from relsub_verify.errors import InputError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.grammars.grammar import START
from relsub_verify.languages.grammars.shortest import least_words
from relsub_verify.languages.language import Language, automaton_of
from relsub_verify.languages.words import Word, show
from relsub_verify.verdict import Status, Undecided, Verdict

_METHOD = "minimal automaton"


def shortest_word(language: Language) -> Word | None:
    """The least word in shortlex order, or None if the language is empty."""
    if isinstance(language, Automaton):
        return language.shortest_word()
    grammar = language.to_grammar()
    return least_words(grammar, [START]).get(START)


def least_word(language: Language) -> list[str]:
    """The first word in shortlex order, as a list of symbols."""
    word = shortest_word(language)
    if word is None:
        raise InputError("The language is empty, so it has no least word.")
    return list(word)


def has_first_word(language: Language) -> Verdict:
    """Whether a regular language has a least word in lexicographic order (a*b has none)."""
    automaton = automaton_of(language)
    if automaton is None:
        raise Undecided("This needs a regular language, and no automaton was found.")
    if not automaton.accepting:
        return Verdict(
            Status.REFUTED, reason="The language is empty, so no word comes first.", method=_METHOD
        )
    state = 0
    word: list[str] = []
    reached_at: dict[int, int] = {}
    while state not in automaton.accepting:
        if state in reached_at:
            stem, loop = word[: reached_at[state]], word[reached_at[state] :]
            start = f"begins with {show(stem)} and then" if stem else "begins with"
            return Verdict(
                Status.REFUTED,
                reason=f"No word comes first: each is preceded by one that {start} more copies of "
                f"{show(loop)}.",
                method=_METHOD,
                witness={"stem": stem, "loop": loop},
            )
        reached_at[state] = len(word)
        moves = zip(automaton.alphabet, automaton.moves[state], strict=True)
        letter, state = next(move for move in moves if move[1] != automaton.dead_state)
        word.append(letter)
    reason = f"The first word is {show(word, automaton.alphabet)}."
    return Verdict(Status.PROVED, reason=reason, method=_METHOD, witness={"word": word})
