"""The rules [xy] → [x][y], with most classes and most ways to cut a factor left out.

Some classes are marked prime, those of letters among them. Any other class must be composite: in
each member the longest prime prefix and the longest prime suffix (both proper) do not overlap, and
cutting after that prefix gives the same two classes B and C. No prime factor then crosses the cut,
or a longer prefix would hold an overlap and be prime. By induction on the length of derived words
the class derives exactly L(B)L(C), so it can be written out as a row of primes.

A member of a prime class needs one rule for each of its prime prefixes, followed by the row of the
rest. That rule adds nothing if the row has a boundary at the end of a longer prime prefix.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from relsub_verify import settings
from relsub_verify.learning.factors import Factors, Ints, runs


class Cuts(NamedTuple):
    """Factors that are cut into equally many prime pieces."""

    wholes: Ints
    pieces: Ints  # a row for each whole


class Primes:
    def __init__(self, factors: Factors) -> None:
        self._factors = factors
        class_of = factors.class_of
        letters = factors.levels[0]
        self._prime = np.zeros(len(class_of), dtype=bool)  # by class
        self._prime[class_of[letters]] = True
        self._mark_unlike_at_both_ends()
        self._prefix = np.zeros_like(class_of)  # the length of the longest prime proper prefix
        while self._mark_more():
            settings.checkpoint()
        self.is_prime = self._prime[class_of]  # by factor

    def _mark_unlike_at_both_ends(self) -> None:
        """A head start, which keeps the classes around these from being marked before they are."""
        factors = self._factors
        unlike = np.zeros((2, len(self._prime)), dtype=bool)
        for side, ends in enumerate([factors.position, factors.position + factors.length - 1]):
            letter = factors.class_of[factors.at(ends, 1)]
            unlike[side, factors.class_of[letter != letter[factors.class_of]]] = True
        self._prime |= unlike.all(axis=0)

    def _mark_more(self) -> bool:
        """Mark the classes that are not composite under the present marks. Were there any?"""
        factors, prime, prefix = self._factors, self._prime, self._prefix
        class_of = factors.class_of
        before = np.count_nonzero(prime)
        suffix = np.zeros_like(prefix)
        for shorter, level in enumerate(factors.levels[1:], 1):
            front, back = factors.front[level], factors.back[level]
            prefix[level] = np.where(prime[class_of[front]], shorter, prefix[front])
            suffix[level] = np.where(prime[class_of[back]], shorter, suffix[back])
            prime[class_of[level][prefix[level] + suffix[level] > shorter + 1]] = True
        if np.count_nonzero(prime) == before:
            others = np.flatnonzero(~prime[class_of] & (class_of != np.arange(len(class_of))))
            differ = self._halves(others) != self._halves(class_of[others])
            prime[class_of[others[differ]]] = True
        return bool(np.count_nonzero(prime) > before)

    def _halves(self, wholes: Ints) -> Ints:
        factors = self._factors
        start, cut = factors.position[wholes], self._prefix[wholes]
        left = factors.class_of[factors.at(start, cut)]
        right = factors.class_of[factors.at(start + cut, factors.length[wholes] - cut)]
        return left * len(self._prime) + right

    def rows(self, wholes: Ints) -> Iterator[Cuts]:
        """Each factor as a row of primes: itself alone, if it is prime."""
        return self._completed(wholes, self._first_piece(wholes))

    def rules(self, members: Ints, cuts_at_a_time: int = 500_000) -> Iterator[Cuts]:
        """The cuts that members of prime classes need. Letters have none."""
        factors = self._factors
        batch_of = self._prefix[members].cumsum() // cuts_at_a_time
        done = 0
        for batch in np.split(members, np.flatnonzero(np.diff(batch_of)) + 1):
            settings.checkpoint()
            which, shorter = runs(self._prefix[batch])
            wholes = batch[which]
            first = factors.at(factors.position[wholes], shorter + 1)
            keep = self.is_prime[first]
            yield from self._completed(wholes[keep], first[keep])
            done += len(batch)
            settings.progress("Writing rules", done, len(members))

    def _first_piece(self, wholes: Ints) -> Ints:
        factors = self._factors
        size = np.where(self.is_prime[wholes], factors.length[wholes], self._prefix[wholes])
        return factors.at(factors.position[wholes], size)

    def _completed(self, wholes: Ints, first: Ints) -> Iterator[Cuts]:
        factors = self._factors
        pieces, covered = first[:, None], factors.length[first]
        while len(wholes):
            done = covered == factors.length[wholes]
            if done.any():
                yield Cuts(wholes[done], pieces[done])
            going = ~done
            if pieces.shape[1] > 1:
                going &= ~self.is_prime[factors.at(factors.position[wholes], covered)]
            wholes, pieces, covered = wholes[going], pieces[going], covered[going]
            rest = factors.at(factors.position[wholes] + covered, factors.length[wholes] - covered)
            piece = self._first_piece(rest)
            pieces, covered = np.column_stack([pieces, piece]), covered + factors.length[piece]
