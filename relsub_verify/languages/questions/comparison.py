"""Inclusion and equality of languages, with a shortest word that tells them apart.

L ⊆ M is decidable when M is regular (is the product of L with M's complement empty?) and when L is
finite. Otherwise the two are compared length by length, where equal slices are the same node.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from relsub_verify import settings
from relsub_verify.errors import InputError, InternalError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.minimise import over
from relsub_verify.languages.grammars.dependencies import longest_length
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import Language, accepts, automaton_of
from relsub_verify.languages.operations import difference
from relsub_verify.languages.parsing.chart import recognised
from relsub_verify.languages.questions.lexicographic import shortest_word
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.slices.bounded_verdicts import as_cases, cut_short, out_of_reach
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.languages.words import Word, shortlex, show
from relsub_verify.verdict import OutOfTime, Status, Verdict

_MOST_WORDS = 1_000  # of a finite language, to try one by one
_LONGEST_WORD_SHOWN = 500
_LARGEST_PRODUCT = 2_000_000  # a grammar's size, times pairs of states or a word's length


@dataclass
class _Inclusion:
    """One direction of a comparison."""

    side: str  # where `inner` stands in the claim
    inner: Language
    outer: Language
    method: str = ""  # the exact method that settled it, if any
    stray: Word | None = None  # the least word of `inner` that `outer` lacks


def subset(left: Language, right: Language) -> Verdict:
    """Whether every word of the first language is in the second."""
    return _compare(
        [_Inclusion("left", left, right)], "Every word of the left language is in the right one"
    )


def equal(left: Language, right: Language) -> Verdict:
    """Whether two languages have the same words."""
    both = [_Inclusion("left", left, right), _Inclusion("right", right, left)]
    return _compare(both, "The languages have the same words")


def _compare(inclusions: list[_Inclusion], statement: str) -> Verdict:
    bound = settings.current().bound
    if settings.current().engine == "auto":
        for inclusion in inclusions:
            _settle(inclusion)
    unsettled = [inclusion for inclusion in inclusions if not inclusion.method]
    # A stray word that is already known leaves only shorter ones to look for.
    reach = min([bound, *(len(i.stray) for i in inclusions if i.stray is not None)])
    search = _Search(unsettled)
    try:
        search.run(reach)
    except OutOfTime as stop:
        if all(inclusion.stray is None for inclusion in inclusions):
            return cut_short(stop, search.completed, method="slices")
    if strays := [(shortlex(i.stray), i.side, i) for i in inclusions if i.stray is not None]:
        (_, word), _, inclusion = min(strays)
        return _refutation(word, inclusion, search.completed if unsettled else len(word))
    if not unsettled:
        methods = ", ".join(dict.fromkeys(inclusion.method for inclusion in inclusions))
        return Verdict(Status.PROVED, reason=f"{statement}.", method=methods)
    unknown = out_of_reach([inclusion.inner for inclusion in inclusions], bound, method="slices")
    if unknown is not None:
        return unknown
    exactly = [
        f"Every word of the {i.side} language is in the other, at any length."
        for i in inclusions
        if i.method
    ]
    return Verdict(
        Status.BOUNDED,
        reason=f"{statement}, up to length {bound}.",
        method="slices",
        bound=bound,
        cases=as_cases(search.words),
        vacuous=not search.words,
        details=tuple(exactly),
    )


def _settle(inclusion: _Inclusion) -> None:
    """Decide the inclusion at every length, if a method applies and its cost is in reason."""
    inner, outer = inclusion.inner, inclusion.outer
    if isinstance(inner, Sample):
        inclusion.stray, inclusion.method = _least_missing(inner.distinct, outer), "membership"
        return
    first, second = automaton_of(inner), automaton_of(outer)
    if first is not None and second is not None:
        inclusion.stray, inclusion.method = _least_outside(first, second), "product automaton"
        return
    longest = None if first is None else longest_length(inner.to_grammar())
    finite = None if longest is None else first
    parsable = longest is not None and longest * len(outer.to_grammar().rules) <= _LARGEST_PRODUCT
    if parsable and finite is not None and (words := _few_words(finite)) is not None:
        inclusion.stray, inclusion.method = _least_missing(words, outer), "membership"
    elif _small_product(inner, second) or _small_product(outer, finite):
        # Past a limit, the bounded comparison is still to be had.
        with suppress(InputError):
            inclusion.stray = shortest_word(difference(inner, outer))
            inclusion.method = "product grammar"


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


def _least_outside(inner: Automaton, outer: Automaton) -> Word | None:
    """Breadth first over pairs of states, which stops at the first stray word."""
    inner, outer = over(inner, outer.alphabet), over(outer, inner.alphabet)
    pairs = [(0, 0)]
    came_by: dict[tuple[int, int], tuple[tuple[int, int], str]] = {(0, 0): ((0, 0), "")}
    for pair in pairs:  # grows as it is read
        settings.checkpoint()
        if pair[0] in inner.accepting and pair[1] not in outer.accepting:
            letters = []
            while pair != (0, 0):
                pair, letter = came_by[pair]
                letters.append(letter)
            return tuple(reversed(letters))
        targets = zip(inner.moves[pair[0]], outer.moves[pair[1]], strict=True)
        for letter, target in zip(inner.alphabet, targets, strict=True):
            if target not in came_by and target[0] != inner.dead_state:
                came_by[target] = pair, letter
                pairs.append(target)
    return None


class _Search:
    """Looks for stray words by increasing length, and stops at the first length that has one."""

    def __init__(self, inclusions: list[_Inclusion]) -> None:
        self._inclusions = inclusions
        self.completed: int | None = None
        self.words = 0

    def run(self, bound: int) -> None:
        if not self._inclusions:
            return
        languages = self._inclusions[0].inner, self._inclusions[0].outer
        diagram = Diagram(letter for language in languages for letter in language.alphabet)
        slices = {language: diagram.slices(language) for language in languages}
        for length in range(bound + 1):
            settings.progress("Comparing words by length", length, bound)
            for inclusion in self._inclusions:
                inner, outer = slices[inclusion.inner], slices[inclusion.outer]
                inclusion.stray = diagram.first_difference(inner.at(length), outer.at(length))
            if any(inclusion.stray is not None for inclusion in self._inclusions):
                return
            self.words += diagram.count(slices[languages[0]].at(length))
            self.completed = length
            settings.completed_bound(length)


def _refutation(word: Word, inclusion: _Inclusion, searched: int | None) -> Verdict:
    """`searched` is the length up to which no shorter witness exists."""
    if not accepts(inclusion.inner, word) or accepts(inclusion.outer, word):
        raise InternalError("A word that should tell two languages apart does not.")
    shown = show(word, inclusion.inner.alphabet + inclusion.outer.alphabet)
    if len(word) > _LONGEST_WORD_SHOWN:
        shown = f"A word of {len(word):,} symbols, which the JSON witness gives,"
    shortest = len(word) <= (0 if searched is None else searched + 1)
    return Verdict(
        Status.REFUTED,
        reason=f"{shown} is in the {inclusion.side} language only.",
        method=inclusion.method or "slices",
        witness={"word": list(word), "in": inclusion.side},
        details=() if shortest else ("A shorter word may differ too, beyond the bound.",),
    )
