"""The search for a smallest monoid that makes a language substitutable.

The factors of a counterexample share one context but not all, so every relation that works must
keep them apart. A monoid that separates all such pairs found so far either works or yields more
pairs. When no monoid of some size separates them, none of that size works.

For a regular language the search starts at the number of words that are known to need different
elements, and ends at the latest with the syntactic monoid.
"""

from __future__ import annotations

from itertools import combinations, islice, product

from relsub_verify import limits, settings
from relsub_verify.algebra.listing import Listing
from relsub_verify.algebra.monoid import monoid_of
from relsub_verify.algebra.pictures import multiplication_table
from relsub_verify.algebra.relations import Table
from relsub_verify.algebra.syntactic import Syntactic
from relsub_verify.effort import Effort
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.language import Language
from relsub_verify.languages.words import Word, show
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.substitutability.regular.distinct_words import distinct_words, short_conflicts
from relsub_verify.substitutability.regular.few_words import search_for
from relsub_verify.substitutability.typings.monoid_search import MonoidSearch
from relsub_verify.substitutability.typings.past_the_bound import exact_automaton
from relsub_verify.substitutability.witness import refutation
from relsub_verify.verdict import Json, Status, Verdict

_MANY_BRANCHES = 30  # from here on, knowing all conflicts among short words pays
_MOST_ENTRIES_LISTED = 200_000  # of the syntactic monoid, as an upper bound
_PAIRS_SHOWN = 12


class TypingSearch:
    def __init__(self, language: Language, effort: Effort) -> None:
        self._language = language
        automaton = exact_automaton(language)
        self._classes = None if automaton is None else search_for(automaton)
        self.is_regular = automaton is not None
        self.size = 1  # no smaller monoid works
        self.upper_bound: int | None = None  # the size of the syntactic monoid, if it was listed
        self.lower_bound: Json = {"distinct": [], "counterexamples": []}  # the certificate of that
        self._witnesses: list[Json] = []
        self._distinct: list[Word] = []
        self._short_words: list[Word] = []
        self._letters: set[str] = set()  # by which the distinct words have been extended
        self._monoids = MonoidSearch(effort, self._distinct)
        self._found: tuple[Table, Verdict] | None = None

    def smallest(self, most: float) -> tuple[Table, Verdict] | None:
        """The first monoid that is not refuted; None if none of at most this size works.

        A further call goes on where this one stopped.
        """
        while self._found is None and self.size <= most:
            if (proposal := self._proposal()) is not None:
                typing = self._on_all_letters(proposal)
                if (verdict := self._judged(typing)).status is not Status.REFUTED:
                    self._found = typing, verdict
            if self._found is None and (proposal is None or self.size == 1):
                self._rule_out_size()
        return self._found

    def _rule_out_size(self) -> None:
        if self.size == 1 and self._classes is not None:
            self.upper_bound = _syntactic_size(self._classes.automaton)
            self._distinct += distinct_words(self._classes)
            for pair in combinations(self._distinct, 2):
                self._monoids.keep_apart(*pair)
        self.size = max(self.size + 1, len(self._distinct))
        self.lower_bound = {
            "distinct": [*map(list, self._distinct)],
            "counterexamples": self._witnesses[:] if self.size > len(self._distinct) else [],
            "words": [*map(list, self._short_words)],
            "branches": self._monoids.branches,
        }
        settings.progress("Size of the monoid", self.size)

    def _proposal(self) -> Table | None:
        if self.size == 1:
            return Table(((0,),), ())
        if (classes := self._classes) is not None:
            if self.size == self.upper_bound:
                monoid = monoid_of(Syntactic(classes.automaton), classes.automaton.alphabet)
                images = tuple((letter, monoid.image([letter])) for letter in monoid.alphabet)
                return Table(tuple(map(tuple, multiplication_table(monoid).rows)), images)
            words = [*self._distinct, *(w[key] for w in self._witnesses for key in "xy")]
            letters = sorted(set().union(*words) - self._letters)
            self._letters.update(letters)
            for x, letter, y in product(self._distinct, letters, self._distinct):
                if y and classes.conflict((*x, letter), y):
                    self._monoids.keep_apart((*x, letter), y)
            if len(self._monoids.branches) > _MANY_BRANCHES and not self._short_words:
                pairs = short_conflicts(classes)
                self._short_words = list(dict.fromkeys(word for pair in pairs for word in pair))
                for pair in pairs:
                    self._monoids.keep_apart(*pair)
        return self._monoids.solve(self.size)

    def _on_all_letters(self, proposal: Table) -> Table:
        """Letters that act alike get one image; letters that no pair holds get the identity."""
        images = dict.fromkeys(self._language.alphabet, 0) | dict(proposal.images)
        if self._classes is not None:
            for first, alike in self._classes.alike.items():
                images |= dict.fromkeys(alike, images[first])
        return Table(proposal.rows, tuple(images.items()))

    def _judged(self, typing: Table) -> Verdict:
        """Whether it works. If not, its counterexamples are noted."""
        verdicts = []
        if (classes := self._classes) is not None:
            # More at a time as the search goes on, which saves rounds.
            pairs = islice(classes.conflicts(typing, False), 1 + len(self._witnesses) // 3)
            found = [classes.counterexample(*pair) for pair in pairs]
            verdicts = [refutation(classes.automaton, typing, each, False) for each in found]
        verdicts = verdicts or [substitutable(self._language, typing)]
        for verdict in verdicts:
            if verdict.status is Status.REFUTED and (witness := verdict.witness):
                self._witnesses.append(witness)
                self._monoids.keep_apart(tuple(witness["x"]), tuple(witness["y"]))
        return verdicts[0]

    def why_no_smaller(self) -> tuple[str, ...]:
        alphabet, lines = self._language.alphabet, []
        distinct, witnesses = self.lower_bound["distinct"], self.lower_bound["counterexamples"]
        if len(distinct) > 1:
            listed = ", ".join(show(word, alphabet) for word in distinct)
            lines.append(f"These {len(distinct)} words need different elements: {listed}")
        if witnesses:
            also = "those, short words that conflict, and " if lines else ""
            lines.append(f"No smaller monoid keeps apart {also}these pairs of conflicting factors:")
            for witness in witnesses[:_PAIRS_SHOWN]:
                lines.append("  " + " and ".join(show(witness[key], alphabet) for key in "xy"))
        if len(witnesses) > _PAIRS_SHOWN:
            lines.append(f"  and {len(witnesses) - _PAIRS_SHOWN} more, which the certificate lists")
        return tuple(lines)


def _syntactic_size(automaton: Automaton) -> int | None:
    most = limits.TABLE_ROWS.most + _MOST_ENTRIES_LISTED // len(automaton.moves)
    listed = sum(1 for _ in islice(Listing(Syntactic(automaton), automaton.alphabet), most + 1))
    return listed if listed <= most else None
