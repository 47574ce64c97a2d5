"""Listing a large monoid of maps on states, many products at a time, on numpy arrays.

The order is that of `monoid.Listing`. Maps are found through a hash table with linear probing,
and compared in full.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from relsub_verify import settings
from relsub_verify.algebra.listing import enforce_room

_Array = NDArray[Any]
_VACANT = np.iinfo(np.int32).max
_BATCH_WORDS = 1 << 15  # the products of one batch stay in the processor's cache
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def list_state_maps(
    states: int, generators: Sequence[Sequence[int]]
) -> tuple[Sequence[int], Sequence[int]]:
    """The `steps` and `origins` of the monoid. An empty map stands for a zero."""
    # Rows are padded to whole words with an extra state that stays put; zero leads there.
    kind = np.min_scalar_type(states)
    per_word = 8 // kind.itemsize
    identity = np.minimum(np.arange(-(-states // per_word) * per_word), states).astype(kind)
    letters = np.full((len(generators), states + 1), states, kind)
    for row, generator in zip(letters, generators, strict=True):
        row[: len(generator)] = list(generator)

    store = _Store(identity.view(np.uint64))
    width = len(generators)
    batch = max(1, _BATCH_WORDS // (width * store.rows.shape[1]))
    steps: list[_Array] = []
    origins = [np.zeros(1, np.int32)]
    done = 0
    while done < store.count:
        enforce_room(store.count, 2 * store.rows[0].nbytes + 8 * width + 32)
        settings.progress("Listing the monoid", done)
        sources = store.rows[done : min(done + batch, store.count)].view(kind).astype(np.intp)
        products = np.stack([letter.take(sources) for letter in letters], axis=1)
        numbers, new = store.add(products.reshape(-1, len(identity)).view(np.uint64))
        steps.append(numbers)
        origins.append((new + done * width).astype(np.int32))
        done += len(sources)
    del store
    return np.concatenate(steps).data, np.concatenate(origins).data


class _Store:
    """Distinct rows of words, numbered in order of arrival."""

    def __init__(self, first: _Array) -> None:
        self.rows = first[np.newaxis].copy()
        self.count = 1
        self._slots = np.empty(0, np.int32)

    def add(self, rows: _Array) -> tuple[_Array, _Array]:
        """The number of each row, and the places of those that were new."""
        start, stop = self.count, self.count + len(rows)
        self._make_room(stop)
        self.rows[start:stop] = rows
        provisional = np.arange(start, stop, dtype=np.int32)
        slots, numbers = self._probe(rows, provisional)
        new = np.flatnonzero(numbers == provisional)
        self.count += len(new)
        self.rows[start : self.count] = rows[new]
        self._slots[slots[new]] = provisional[: len(new)]
        return self._slots.take(slots), new

    def _make_room(self, rows: int) -> None:
        if rows > len(self.rows):
            larger = np.empty((2 * rows, self.rows.shape[1]), np.uint64)
            larger[: self.count] = self.rows[: self.count]
            self.rows = larger
        if 2 * rows > len(self._slots):
            self._slots = np.full(4 << rows.bit_length(), _VACANT, np.int32)
            for start in range(0, self.count, _BATCH_WORDS):
                stop = min(start + _BATCH_WORDS, self.count)
                self._probe(self.rows[start:stop], np.arange(start, stop, dtype=np.int32))

    def _probe(self, rows: _Array, numbers: _Array) -> tuple[_Array, _Array]:
        """Each row's slot and number. Equal rows probe in step, and the first claims a slot."""
        mixed = rows[:, 0] * _GOLDEN
        for column in rows.T[1:]:
            mixed = (mixed ^ (mixed >> 32) ^ column) * _GOLDEN
        mixed = (mixed ^ (mixed >> 32)) * _GOLDEN
        slots = (mixed >> (65 - len(self._slots).bit_length())).astype(np.intp)
        found = np.empty_like(numbers)
        waiting, trying = np.arange(len(rows)), slots
        while len(waiting):
            vacant = np.flatnonzero(self._slots.take(trying) == _VACANT)
            np.minimum.at(self._slots, trying[vacant], numbers[vacant])
            occupants = found[waiting] = self._slots.take(trying)
            astray = np.flatnonzero((self.rows.take(occupants, axis=0) != rows).any(axis=1))
            waiting, rows, numbers = waiting[astray], rows[astray], numbers[astray]
            trying = slots[waiting] = (trying[astray] + 1) & (len(self._slots) - 1)
        return slots, found
