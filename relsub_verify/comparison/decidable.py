"""The inclusions that need no search for a proof.

L ⊆ M is decidable when M is regular (is the product of L with M's complement empty?) and when L is
finite. It is plain when both have the same rules.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby

from relsub_verify import settings
from relsub_verify.comparison.direction import Direction
from relsub_verify.errors import InputError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.pair_search import least_outside
from relsub_verify.languages.grammars.dependencies import longest_length
from relsub_verify.languages.grammars.grammar import START, Grammar, Symbol
from relsub_verify.languages.language import Language, accepts, automaton_of
from relsub_verify.languages.operations import difference
from relsub_verify.languages.parsing.chart import recognised
from relsub_verify.languages.questions.lexicographic import shortest_word
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word, shortlex

_MOST_WORDS = 1_000  # of a finite language, to try one by one
_LARGEST_PRODUCT = 2_000_000  # a grammar's size, times pairs of states or a word's length


def settle(direction: Direction) -> None:
    """Decide the inclusion at every length, if a method applies and its cost is in reason."""
    inner, outer = direction.inner, direction.outer
    if isinstance(inner, Sample):
        direction.stray, direction.method = _least_missing(inner.distinct, outer), "membership"
        return
    if isinstance(inner, Grammar) and isinstance(outer, Grammar) and _look(inner) == _look(outer):
        direction.method = "same rules"
        return
    first, second = automaton_of(inner), automaton_of(outer)
    if first is not None and second is not None:
        direction.stray, direction.method = least_outside(first, second), "product automaton"
        return
    longest = None if first is None else longest_length(inner.to_grammar())
    finite = None if longest is None else first
    parsable = longest is not None and longest * len(outer.to_grammar().rules) <= _LARGEST_PRODUCT
    if parsable and finite is not None and (words := _few_words(finite)) is not None:
        direction.stray, direction.method = _least_missing(words, outer), "membership"
    elif _small_product(inner, second) or _small_product(outer, finite):
        # Past a limit, the bounded comparison is still to be had.
        with suppress(InputError):
            direction.stray = shortest_word(difference(inner, outer))
            direction.method = "product grammar"


def _look(grammar: Grammar) -> list[list[Symbol]]:
    """The rules in order, with nonterminals numbered by first mention."""
    numbers = {START: 0}
    return [
        [s if isinstance(s, str) else numbers.setdefault(s, len(numbers)) for s in (head, *body)]
        for head, body in grammar.rules
    ]


def _few_words(finite: Automaton) -> list[Word] | None:
    """The words of a finite language, unless there are too many."""
    words: list[Word] = []
    pending: list[tuple[int, Word]] = [(0, ())]
    while pending and len(words) <= _MOST_WORDS:
        settings.checkpoint()
        state, word = pending.pop()
        if state in finite.accepting:
            words.append(word)
        moves = zip(finite.alphabet, finite.moves[state], strict=True)
        pending += [(target, (*word, a)) for a, target in moves if target != finite.dead_state]
    return None if pending else words


def _least_missing(words: Iterable[Word], language: Language) -> Word | None:
    for _, alike in groupby(sorted(words, key=shortlex), key=len):
        batch = list(alike)
        if isinstance(language, Grammar):
            missing = set(batch) - recognised(language, batch)
        else:
            missing = {word for word in batch if not accepts(language, word)}
        if missing:
            return min(missing)
    return None


def _small_product(language: Language, automaton: Automaton | None) -> bool:
    if automaton is None:
        return False
    size = sum(len(body) + 1 for _, body in language.to_grammar().rules)
    return size * len(automaton.moves) ** 2 <= _LARGEST_PRODUCT
