"""Inclusion and equality of languages: a proof, or a shortest word that tells them apart."""

from __future__ import annotations

from relsub_verify import settings
from relsub_verify.comparison.by_length import StraySearch
from relsub_verify.comparison.decidable import settle
from relsub_verify.comparison.direction import Direction
from relsub_verify.comparison.proving import prove
from relsub_verify.errors import InternalError
from relsub_verify.languages.coverage.sentences import (
    LONGEST_SHORTENED,
    NODES_PAST_THE_BOUND,
    rules_tried,
)
from relsub_verify.languages.coverage.strays import RuleTrial
from relsub_verify.languages.language import Language, accepts
from relsub_verify.languages.slices.bounded_verdicts import as_cases, cut_short, out_of_reach
from relsub_verify.languages.words import Word, shortlex, show
from relsub_verify.verdict import OutOfTime, Status, Verdict

MAYBE_SHORTER = "A shorter word may differ too, beyond the bound."
_PRIMES = "A prime marks a nonterminal of the right language."
_FEW_RULES = 30  # up to here a proof that fails costs little, and the provers go first
_LONGEST_WORD_SHOWN = 500
_NODES_BEFORE_PROVING = 5_000  # a search for stray words that grows past this waits for the provers


def subset(left: Language, right: Language) -> Verdict:
    """Whether every word of the first language is in the second."""
    return _compare(
        [Direction("left", left, right)], "Every word of the left language is in the right language"
    )


def equal(left: Language, right: Language) -> Verdict:
    """Whether two languages have the same words."""
    both = [Direction("left", left, right), Direction("right", right, left)]
    return _compare(both, "The left language has the same words as the right language")


def _compare(directions: list[Direction], statement: str) -> Verdict:
    bound = settings.current().bound
    search = StraySearch(directions)
    try:
        _investigate(directions, search, bound)
    except OutOfTime as stop:
        is_tried = all(one.method or (one.trial and not one.trial.untried) for one in directions)
        if not _strays(directions) and not (search.completed == bound and is_tried):
            return cut_short(stop, search.completed, method="slices")
    settled = [direction for direction in directions if direction.method]
    if strays := _strays(directions):
        word, direction = strays[0]
        return _refutation(
            word, direction, len(word) if settled == directions else search.completed
        )
    if settled == directions:
        return _proof(directions, statement)
    unknown = out_of_reach([direction.inner for direction in directions], bound, method="slices")
    if unknown is not None:
        return unknown
    tried = [one.trial.sentences for one in directions if one.trial and not one.method]
    return Verdict(
        Status.BOUNDED,
        reason=f"{statement}, up to length {bound}.{rules_tried(*tried)}",
        method="slices",
        bound=bound,
        cases=as_cases(search.words),
        vacuous=not search.words,
        details=tuple(
            f"Every word of {direction.inner_name} is in {direction.outer_name}, at any length."
            for direction in settled
        ),
    )


def _investigate(directions: list[Direction], search: StraySearch, bound: int) -> None:
    if settings.current().engine == "auto":
        for direction in directions:
            settle(direction)
        if not _strays(directions):
            search.run(bound, _NODES_BEFORE_PROVING)
        for step in _try_suspects, prove, _try_all_rules:
            for direction in directions:
                if not direction.method and not _strays(directions):
                    step(direction)
    # A stray word that is already known leaves only shorter ones to look for.
    search.run(min([bound, *(len(word) for word, _ in _strays(directions))]))
    for direction in directions:
        if direction.example is not None:
            search.run(min(len(direction.example), LONGEST_SHORTENED), NODES_PAST_THE_BOUND)


def _try_suspects(direction: Direction) -> None:
    direction.trial = RuleTrial(direction.inner, direction.outer, settings.current().bound)
    if len(direction.trial.sentences.grammar.rules) > _FEW_RULES:
        direction.example = direction.trial.try_suspects()


def _try_all_rules(direction: Direction) -> None:
    if direction.trial is not None:
        direction.example = direction.trial.try_all()


def _strays(directions: list[Direction]) -> list[tuple[Word, Direction]]:
    """The least first."""
    found = [(w, one) for one in directions for w in (one.stray, one.example) if w is not None]
    return sorted(found, key=lambda entry: shortlex(entry[0]))


def _proof(directions: list[Direction], statement: str) -> Verdict:
    return Verdict(
        Status.PROVED,
        reason=f"{statement}.",
        method=", ".join(dict.fromkeys(direction.method for direction in directions)),
        certificate={one.side: one.certificate for one in directions if one.certificate} or None,
        details=(
            *(line for direction in directions for line in direction.details),
            *[_PRIMES] * any(direction.has_primes for direction in directions),
        ),
        figures=tuple(figure for direction in directions for figure in direction.figures),
    )


def _refutation(word: Word, direction: Direction, searched: int | None) -> Verdict:
    """`searched` is the length up to which no shorter witness exists."""
    if not accepts(direction.inner, word) or accepts(direction.outer, word):
        raise InternalError("A word that should tell two languages apart does not.")
    shown = show(word, direction.inner.alphabet + direction.outer.alphabet)
    if len(word) > _LONGEST_WORD_SHOWN:
        shown = f"A word of {len(word):,} symbols, which the JSON witness gives,"
    shortest = len(word) <= (0 if searched is None else searched + 1)
    return Verdict(
        Status.REFUTED,
        reason=f"{shown} is in {direction.inner_name}, but not in {direction.outer_name}.",
        method=direction.method
        or ("slices" if word == direction.stray else direction.example_method),
        witness={"word": list(word), "in": direction.side},
        details=() if shortest else (MAYBE_SHORTER,),
    )
