"""`least_typing`: a smallest monoid that makes a language substitutable.

The factors of a counterexample share one context but not all, so every relation that works must
keep them apart. Z3 proposes a monoid that separates all such pairs found so far; it either works
or yields more pairs. When no monoid of some size separates them, none of that size works.

For a regular language the search starts at the number of words that are known to need different
elements, and ends at the latest with the syntactic monoid.
"""

from __future__ import annotations

from functools import cached_property
from itertools import islice, product

from relsub_verify import settings
from relsub_verify.algebra.listing import Listing
from relsub_verify.algebra.monoid import monoid_of
from relsub_verify.algebra.pictures import multiplication_table
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import Table
from relsub_verify.algebra.syntactic import Syntactic
from relsub_verify.languages.language import Language
from relsub_verify.languages.words import Word, show
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.substitutability.regular.conflicts import Contexts
from relsub_verify.substitutability.regular.distinct_words import distinct_words
from relsub_verify.substitutability.regular.few_words import search_for
from relsub_verify.substitutability.typings.monoid_search import MonoidSearch
from relsub_verify.substitutability.typings.past_the_bound import (
    exact_automaton,
    proof_of_no_typing,
)
from relsub_verify.substitutability.witness import Counterexample, convention, refutation
from relsub_verify.verdict import Basis, Finding, Json, Status, Undecided, Verdict

_SIZE_THAT_RAISES_DOUBT = 4  # of there being any typing
_PAIRS_SHOWN = 12


def least_typing(language: Language) -> Finding[Relation]:
    """A relation on a smallest monoid that makes the language substitutable."""
    search = _Search(language)
    size, typing, ruling_out_smaller = 1, search.extended(Table(((0,),), ())), 0
    while (verdict := search.judge(typing)).status is Status.REFUTED:
        size = max(size, len(search.distinct))
        while (proposal := search.propose(size)) is None:
            size, ruling_out_smaller = size + 1, len(search.witnesses)
            settings.progress("Size of the monoid", size)
            if size == _SIZE_THAT_RAISES_DOUBT and not search.is_exact:
                _stop_if_there_is_none(language)
        typing = search.extended(proposal)
    if verdict.status is Status.UNKNOWN:
        raise Undecided(f"{_lower_bound(size)} {verdict.reason}".strip())
    if verdict.status is Status.BOUNDED and size < _SIZE_THAT_RAISES_DOUBT:
        _stop_if_there_is_none(language)
    witnesses = search.witnesses[:ruling_out_smaller]
    distinct = search.distinct if size > 1 else []
    bounded = verdict.status is Status.BOUNDED
    scope = " so far; longer words may need a larger one, or leave none" if bounded else ""
    reason = f"This monoid of size {size} works{scope}. {verdict.reason} {_lower_bound(size)}"
    return Finding(
        typing,
        reason=reason.strip(),
        method=f"monoid search, {verdict.method}",
        basis=Basis.SOLVER if size > max(2, len(distinct)) else verdict.basis,
        bound=verdict.bound if bounded else None,
        convention=convention(False),
        certificate={"distinct": [*map(list, distinct)], "counterexamples": witnesses},
        details=_why_no_smaller(distinct, witnesses, language),
        figures=(multiplication_table(monoid_of(typing, language.alphabet)),),
    )


class _Search:
    def __init__(self, language: Language) -> None:
        self._language = language
        automaton = exact_automaton(language)
        self._classes = None if automaton is None else search_for(automaton)
        self.is_exact = automaton is not None
        self.witnesses: list[Json] = []

    @cached_property
    def distinct(self) -> list[Word]:
        return [] if self._classes is None else distinct_words(self._classes)

    def extended(self, proposal: Table) -> Table:
        """Letters that act alike get one image; letters that no pair holds get the identity."""
        images = dict.fromkeys(self._language.alphabet, 0) | dict(proposal.images)
        if self._classes is not None:
            for first, alike in self._classes.alike.items():
                images |= dict.fromkeys(alike, images[first])
        return Table(proposal.rows, tuple(images.items()))

    def judge(self, typing: Table) -> Verdict:
        """Whether it works. If not, its counterexamples are noted."""
        verdicts = []
        if self._classes is not None:
            # More at a time as the search goes on, which saves rounds.
            pairs = islice(self._classes.conflicts(typing, False), 1 + len(self.witnesses) // 3)
            found: list[Counterexample] = [self._classes.counterexample(*pair) for pair in pairs]
            verdicts = [refutation(self._language, typing, each, False) for each in found]
        verdicts = verdicts or [substitutable(self._language, typing)]
        self.witnesses += [v.witness for v in verdicts if v.status is Status.REFUTED and v.witness]
        return verdicts[0]

    def propose(self, size: int) -> Table | None:
        """Smaller monoids are ruled out, so the letters of the pairs must generate all of it."""
        if size == 1:
            return None
        if self._classes is not None and (table := _syntactic_table(self._classes, size)):
            return table
        try:
            return self._query(size).solve()
        except Undecided as stop:
            ceiling = " The syntactic monoid does." if self.is_exact else ""
            raise Undecided(f"{_lower_bound(size)}{ceiling} Size {size} is open. {stop}") from None

    def _query(self, size: int) -> MonoidSearch:
        pairs = [(tuple(witness["x"]), tuple(witness["y"])) for witness in self.witnesses]
        letters = sorted(set().union(*self.distinct, *(x + y for x, y in pairs)))
        search = MonoidSearch(size, letters, self.distinct)
        for x, y in pairs:
            search.keep_apart(x, y)
        if (classes := self._classes) is not None:
            numbered = list(enumerate(self.distinct))
            for (p, x), letter, (q, y) in product(numbered, letters, numbered):
                if y and classes.conflict((*x, letter), y):
                    search.forbid(p, letter, q)
        return search


def _syntactic_table(classes: Contexts, size: int) -> Table | None:
    """The syntactic monoid, if it has no more than `size` elements."""
    relation = Syntactic(classes.automaton)
    if next(islice(Listing(relation, relation.alphabet), size, None), None) is not None:
        return None
    monoid = monoid_of(relation, relation.alphabet)
    images = tuple((letter, monoid.image([letter])) for letter in relation.alphabet)
    return Table(tuple(map(tuple, multiplication_table(monoid).rows)), images)


def _stop_if_there_is_none(language: Language) -> None:
    if (proof := proof_of_no_typing(language)) is not None:
        raise Undecided(
            "There is no least typing: no relation makes the language substitutable, "
            "as `no_typing` proves.",
            details=proof.details,
        )


def _lower_bound(size: int) -> str:
    return f"No monoid of fewer than {size} elements works." if size > 1 else ""


def _why_no_smaller(
    distinct: list[Word], witnesses: list[Json], language: Language
) -> tuple[str, ...]:
    lines = []
    if len(distinct) > 1:
        listed = ", ".join(show(word, language.alphabet) for word in distinct)
        lines.append(f"These {len(distinct)} words need different elements: {listed}")
    if witnesses:
        also = "those, their extensions by a letter where they conflict, and " if lines else ""
        lines.append(f"No smaller monoid keeps apart {also}these pairs of conflicting factors:")
        for witness in witnesses[:_PAIRS_SHOWN]:
            lines.append("  " + " and ".join(show(witness[key], language.alphabet) for key in "xy"))
    if len(witnesses) > _PAIRS_SHOWN:
        lines.append(f"  and {len(witnesses) - _PAIRS_SHOWN} more, which the certificate lists")
    return tuple(lines)
