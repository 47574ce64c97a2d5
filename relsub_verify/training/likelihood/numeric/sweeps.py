"""Running the kernel on one batch of sentences: its memory, and whether it is compiled."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from relsub_verify import limits
from relsub_verify.training.likelihood.numeric import kernel

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

# An entry is off by at most 2 ** -900, so with slopes below this the likelihood is unharmed.
STEEPEST = 2.0**800
# The kernel allocates nothing, so it need not count references.
_INLINED = {"forceinline": True, "_nrt": False}


class Batch(NamedTuple):
    """A program for the kernel. Its leaves are rows of zeros with a one at each given place."""

    sentences: Integers  # their numbers in the corpus
    steps: NDArray[np.uint32]
    terms: NDArray[np.uint32]
    rows: int
    entries: int  # at most this many in all rows together
    work: int  # at most this many multiplications in one sweep
    leaf_rows: Integers
    leaf_terminals: Integers  # of each leaf row, by number in the alphabet; -1 for none
    leaf_size: int
    leaf_places: Integers  # within the leaf rows, laid end to end
    root_rows: Integers
    root_places: Integers


class Weights(NamedTuple):
    """As `kernel.fill` takes them. The last one is 1, for terms that have no rule."""

    values: Floats
    powers: Integers
    leaf_powers: Integers  # each terminal counts as this power of two, to even out a row
    maximise: bool
    modulus: float = 0.0


class Trees(NamedTuple):
    rules: Integers  # in preorder, one tree after another
    ends: Integers
    tied: Integers  # 1 where another tree is as good


@cache
def compiled_kernel() -> dict[str, Callable[..., Any]]:
    from numba import njit
    from numba.extending import register_jitable

    # Sums may be reordered. Maxima may not, since `trace` finds its way by repeating them.
    free_order = {"fastmath": {"reassoc", "contract", "nsz"}}
    fused = {"fastmath": {"contract"}}
    on_terms = kernel.rows_of, kernel.exponent_of, kernel.scaled, kernel.admit, kernel.add_term
    for helper in (*on_terms, kernel.clear, kernel.rescale, kernel.plant):
        register_jitable(**fused, **_INLINED)(helper)
    for summing in (kernel.seal, kernel.spread_term):
        register_jitable(**free_order, **_INLINED)(summing)
    compiled = partial(njit, nogil=True, _nrt=False, error_model="numpy")
    sweeps = kernel.fill, kernel.spread, kernel.trace, kernel.read_trees
    try:
        return {sweep.__name__: compiled(sweep, cache=True) for sweep in sweeps}
    except RuntimeError:  # numba found no folder that it can write its cache to
        return {sweep.__name__: compiled(sweep) for sweep in sweeps}


def _aligned(size: int) -> Floats:
    memory = np.empty(size + kernel.ALIGNMENT)
    return memory[-memory.ctypes.data // memory.itemsize % kernel.ALIGNMENT :][:size]


class Chart:
    """A batch after the inside or Viterbi sweep."""

    def __init__(self, batch: Batch, weights: Weights, compiled: bool) -> None:
        self._batch, self._compiled, self._maximise = batch, compiled, weights.maximise
        self._program = batch.steps, batch.terms, weights.values, weights.powers
        zero, one = (-np.inf, 0.0) if weights.maximise else (0.0, 1.0)
        starts = np.zeros(batch.rows, np.uint32)
        facts = np.zeros((batch.rows, len(kernel.FACTS)), np.int64)
        # Unwritten rows start at 0, where a sentence with no parse finds a zero.
        free = (1 + len(batch.leaf_rows)) * batch.leaf_size
        values = _aligned(free + batch.entries)
        values[:free] = zero
        values[batch.leaf_size + batch.leaf_places] = one
        starts[batch.leaf_rows] = np.arange(batch.leaf_size, free, batch.leaf_size)
        facts[batch.leaf_rows, kernel.EXPONENT] = weights.leaf_powers[batch.leaf_terminals]
        self._state = starts, facts, values
        self._used = self._run(
            "fill", *self._program, weights.maximise, *self._state, free, weights.modulus
        )
        written = starts[batch.root_rows].astype(np.int64)
        self._root_entries = np.where(written, written + batch.root_places, 0)
        self.tops = values[self._root_entries]
        self.logs: Floats = self.tops  # of each sentence, to base 2
        if not weights.maximise:
            with np.errstate(divide="ignore"):
                self.logs = np.log2(self.tops) + facts[batch.root_rows, kernel.EXPONENT]
            lent = weights.leaf_powers[batch.leaf_terminals][batch.leaf_places // batch.leaf_size]
            lanes = batch.leaf_places % batch.leaf_size % len(self.logs)
            self.logs -= np.bincount(lanes, lent, len(self.logs))

    @property
    def greatest_exponent(self) -> int:
        return int(self._state[1][:, kernel.EXPONENT].max())

    def expected_counts(self, repeats: Integers) -> Floats | None:
        """Or None if entries of one row lie so far apart that some may have been lost."""
        wanted = repeats > 0
        if not (self.tops[wanted] > 1 / STEEPEST).all():
            return None
        slopes = _aligned(self._used)
        slopes[:] = 0
        slopes[self._root_entries[wanted]] = repeats[wanted] / self.tops[wanted]
        counts = np.zeros(len(self._program[2]))
        self._run("spread", *self._program, *self._state, slopes, counts)
        return counts if slopes.max() < STEEPEST else None

    def trees(self, copies: Integers, random: np.random.Generator | None = None) -> Trees:
        """So many trees of each sentence: best ones, or after a sum, ones drawn by weight."""
        batch, no_rule = self._batch, len(self._program[2]) - 1
        roots = int(copies.sum())
        room = 16 * (roots + len(batch.leaf_places)) + 256
        while True:
            nodes = np.zeros((room, len(kernel.NODE)), np.int64)
            nodes[:, kernel.RULE] = no_rule
            nodes[1 : roots + 1, kernel.ROW] = np.repeat(batch.root_rows, copies)
            nodes[1 : roots + 1, kernel.PLACE] = np.repeat(batch.root_places, copies)
            draws = np.zeros(1) if random is None else random.random(room)
            growth = roots, nodes, np.zeros(batch.rows, np.int64), draws
            if self._run("trace", *self._program, self._maximise, *self._state, *growth):
                break
            limits.TREE_NODES.enforce(room // 2 // max(roots, 1), "A parse")
            room *= 4
        rules, stack = np.empty((2, room), np.int64)
        ends, tied = np.zeros((2, roots + 1), np.int64)
        self._run("read_trees", roots, nodes, no_rule, stack, rules, ends, tied)
        return Trees(rules[: ends.max()].copy(), ends[:-1], tied[:-1])

    def _run(self, name: str, *arguments: Any) -> Any:
        if self._compiled:
            return compiled_kernel()[name](*arguments)
        # Python reads a memoryview several times faster than an array.
        return getattr(kernel, name)(
            *(x.data if isinstance(x, np.ndarray) else x for x in arguments)
        )
