"""The search for related words whose syntactic classes conflict."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from relsub_verify.algebra.factor_classes import BYTES_PER_ENTRY, IDENTITY
from relsub_verify.algebra.listing import Element
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import Window
from relsub_verify.languages.words import Word
from relsub_verify.substitutability.regular.conflicts import Contexts, Rivals
from relsub_verify.substitutability.regular.window_search import Failure, WindowSearch

_Pair = tuple[Element, int]


class ConflictSearch(Contexts):
    """Lists the pairs (class of the relation, syntactic class) that factors reach."""

    def conflicts(self, relation: Relation, empty: bool) -> Iterator[tuple[Word, Word]]:
        """Related words in conflict. There is none only if the relation works."""
        images = self._letters_by_image(relation)
        start = relation.identity, IDENTITY
        queue: list[tuple[_Pair, int, str]] = [(start, 0, "")]  # with its origin and last letter
        places: dict[_Pair, int] = {start: 0} if empty else {}
        first_in_class = {relation.identity: IDENTITY} if empty else {}
        rivals: dict[Element, Rivals] = {}

        def word(place: int) -> Word:
            letters = []
            while place:
                _, place, letter = queue[place]
                letters.append(letter)
            return tuple(reversed(letters))

        for place, ((image, element), _, _) in enumerate(queue):
            for first, successor in self.successors(element).items():
                for letter_image, letter in images[first].items():
                    longer = relation.multiply(image, letter_image)
                    if places.setdefault((longer, successor), len(queue)) != len(queue):
                        continue
                    queue.append(((longer, successor), place, letter))
                    self.account(6 + relation.bytes_of(longer) // BYTES_PER_ENTRY)
                    if first_in_class.setdefault(longer, successor) == successor:
                        continue
                    if longer not in rivals:
                        rivals[longer] = Rivals(self)
                        rivals[longer].add(first_in_class[longer])
                    self.account(3 * self.domain_size(successor))
                    if (rival := rivals[longer].add(successor)) is not None:
                        yield word(places[longer, rival]), word(len(queue) - 1)

    def window_failure(self, k: float, l: float) -> Failure | None:
        """Why a window fails on non-empty factors. An infinite side stands for every width."""
        return self._windows.failure(k, l) if k or l else self._first_conflict(0, 0)

    @cached_property
    def _windows(self) -> WindowSearch:
        return WindowSearch(self)

    def _first_conflict(self, k: int, l: int) -> Failure | None:
        factors = next(self.conflicts(Window(k, l), empty=False), None)
        return None if factors is None else Failure(*factors, k, (), ())

    def _letters_by_image(self, relation: Relation) -> dict[str, dict[Element, str]]:
        """For each group of letters that act alike, the first with each image."""
        groups: dict[str, dict[Element, str]] = {first: {} for first in self.alike}
        for first, letters in self.alike.items():
            for letter in letters:
                groups[first].setdefault(relation.letter(letter), letter)
        return groups
