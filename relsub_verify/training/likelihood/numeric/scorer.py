"""A corpus made ready for the kernel: its best parses, likelihoods and rule counts, in floats."""

from __future__ import annotations

import math
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from relsub_verify import settings
from relsub_verify.languages.grammars.grammar import Derivation
from relsub_verify.training.likelihood.numeric.batching import forest_batches, make_batches
from relsub_verify.training.likelihood.numeric.equations import Solution
from relsub_verify.training.likelihood.numeric.matrices import Matrices, blas, suits_matrices
from relsub_verify.training.likelihood.numeric.proper import ProperForm
from relsub_verify.training.likelihood.numeric.sweeps import (
    Batch,
    Chart,
    Floats,
    Integers,
    Trees,
    Weights,
    compiled_kernel,
)
from relsub_verify.training.problem import Problem

T = TypeVar("T")
Part = TypeVar("Part")

# Python does this many multiplications in about the time that loading the compiled kernel takes.
COMPILE_AFTER = 400_000
_THREADS_AFTER = 1_000_000
# Logarithms on this grid add exactly, so trees with the same rules tie, whatever their shape.
_GRID = 2.0**38


def logarithms(weights: Iterable[Fraction]) -> Floats:
    """To base 2, like all logarithms here, and right for weights too small for a float."""
    return np.array(
        [math.log2(w.numerator) - math.log2(w.denominator) if w else -math.inf for w in weights]
    )


class Scores(NamedTuple):
    logs: Floats  # of each distinct sentence; minus infinity if it has no parse
    total: float  # of the corpus
    counts: Floats  # of each rule
    tied: int = 0  # sentences that have several best parses


class BestTrees(NamedTuple):
    logs: Floats
    trees: list[Derivation | None]
    tied: list[bool]


class Scorer:
    """Results do not depend on `threads`: batches are fixed, and are added up in order."""

    def __init__(self, problem: Problem, threads: int | None = None) -> None:
        self.problem = problem
        self._threads = threads or os.cpu_count() or 1
        repeats = Counter(problem.corpus.entries)
        self.sentences = list(repeats)
        self._repeats = np.array(list(repeats.values()), np.int64)
        self._empty = self.sentences.index(()) if () in repeats else None
        self._proper = ProperForm(problem.grammar)
        grammar = self._proper.grammar
        self._batches = make_batches(grammar, {k: w for k, w in enumerate(self.sentences) if w})
        self.work = sum(batch.work for batch in self._batches)
        self._spent = 0
        letters = {letter: number for number, letter in enumerate(grammar.alphabet)}
        self._mentions = np.array(
            [
                (letters[symbol], number)
                for number, (_, body) in enumerate(grammar.rules)
                for symbol in body
                if isinstance(symbol, str)
            ],
            np.int64,
        ).reshape(-1, 2)

    def best(self, logs: Floats) -> Scores:
        """The weight of each sentence's best parse, and the rule counts of those parses."""
        solution, scores, parses = self._parse(logs)
        uses, ties = np.zeros(len(self._proper.variables)), 0
        for numbers, (rules, ends, tied) in parses:
            ties += int(self._repeats[numbers] @ tied)
            repeats = np.repeat(self._repeats[numbers], np.diff(ends, prepend=0))
            uses += np.bincount(rules, repeats, len(uses))
        return self._scores(scores, np.rint(self._pull_back(solution, uses)))._replace(tied=ties)

    def best_trees(self, logs: Floats) -> BestTrees:
        solution, scores, parses = self._parse(logs)
        trees: list[Derivation | None] = [None] * len(self.sentences)
        ties = np.zeros(len(trees), bool)
        for numbers, (rules, ends, tied) in parses:
            ties[numbers] = tied
            for number, tree in zip(numbers, np.split(rules, ends[:-1]), strict=False):
                trees[number] = self._proper.original_tree(tree.tolist(), solution)
        variable = self._proper.empty_word
        if self._empty is not None and variable is not None and scores[self._empty] > -math.inf:
            trees[self._empty] = tuple(solution.spell([variable]))
        return BestTrees(scores, trees, ties.tolist())

    def expected(self, logs: Floats) -> Scores:
        """Each sentence's sum over its parses, and the expected rule counts (inside-outside)."""
        if (found := self._by_matrices(logs)) is not None:
            return found
        solution = Solution(self._proper.equations, logs, maximise=False)
        scores, uses = self._sums(solution, None)
        return self._scores(scores, self._pull_back(solution, uses))

    def drawn_counts(self, random: np.random.Generator) -> Floats:
        """The rule counts of one parse for each sentence, drawn uniformly from its parses."""
        ones = np.zeros(self._proper.equations.given)
        solution = Solution(self._proper.equations, ones, False, shortcuts=self._proper.smallest)
        _, uses = self._sums(solution, int(random.integers(2**62)))
        return np.rint(self._pull_back(solution, uses, random))

    @cached_property
    def _matrices(self) -> Matrices | None:
        given = self.problem.grammar, self.sentences
        return Matrices(*given) if suits_matrices(*given) else None

    def _by_matrices(self, logs: Floats) -> Scores | None:
        if (matrices := self._matrices) is None:
            return None
        table, groups = matrices.table(logs), matrices.groups
        with blas().limit(limits=1, user_api="blas"):
            sums = self._each(
                groups, lambda g: matrices.expected(table, g, self._repeats[g.sentences])
            )
        scores, counts = np.zeros(len(self.sentences)), np.zeros(len(logs))
        for group, found in zip(groups, sums, strict=True):
            if found is None:
                return None
            scores[group.sentences] = found[0]
            counts += found[1]
        return self._scores(scores, counts)

    def _parse(self, logs: Floats) -> tuple[Solution, Floats, list[tuple[Integers, Trees]]]:
        solution = Solution(self._proper.equations, np.rint(logs * _GRID) / _GRID, maximise=True)
        weights, scores = self._weights(solution, maximise=True), self._blank_scores(solution)

        def parse(batch: Batch, compiled: bool) -> tuple[Integers, Trees]:
            chart = Chart(batch, weights, compiled)
            scores[batch.sentences] = chart.logs
            parsed = chart.logs > -math.inf
            return batch.sentences[parsed], chart.trees(parsed.astype(np.int64))

        return solution, scores, self._each_batch(parse)

    def _sums(self, solution: Solution, seed: int | None) -> tuple[Floats, Floats]:
        """Each sentence's sum, and the expected uses of rules or, with a seed, drawn ones."""
        weights, scores = self._weights(solution, maximise=False), self._blank_scores(solution)
        nothing = np.zeros(len(weights.values))

        def add_up(batch: Batch, compiled: bool) -> Floats:
            chart = Chart(batch, weights, compiled)
            parsed = chart.logs > -math.inf
            if not parsed.all():  # no parse, or underflow: logarithms can tell which
                parsed = Chart(batch, self._weights(solution, True), compiled).logs > -math.inf
            numbers, repeats = batch.sentences[parsed], self._repeats[batch.sentences] * parsed
            scores[batch.sentences] = chart.logs
            if (uses := chart.expected_counts(repeats)) is None:
                # In a forest, every entry has an exponent of its own.
                words = {number: self.sentences[number] for number in numbers.tolist()}
                forests = forest_batches(self._proper.grammar, words)
                return sum((add_up(other, compiled) for other in forests), nothing)
            if seed is None:
                return uses
            trees = chart.trees(repeats, np.random.default_rng([seed, batch.sentences[0]]))
            return nothing + np.bincount(trees.rules, minlength=len(nothing))

        return scores, sum(self._each_batch(add_up), nothing)[:-1]

    def _weights(self, solution: Solution, maximise: bool) -> Weights:
        logs = np.append(solution.logs[self._proper.variables], 0.0)
        strongest = np.full(len(self.problem.grammar.alphabet) + 1, -math.inf)
        if maximise:
            none = np.zeros(max(len(logs), len(strongest)), np.int64)
            return Weights(logs, none, none, maximise)
        np.maximum.at(strongest, self._mentions[:, 0], logs[self._mentions[:, 1]])
        powers, leaf_powers = (
            np.where(np.isfinite(x), np.floor(x), 0).astype(np.int64) for x in (logs, -strongest)
        )
        return Weights(np.exp2(logs - powers), powers, leaf_powers, maximise)

    def _each_batch(self, job: Callable[[Batch, bool], T]) -> list[T]:
        self._spent += self.work
        compiled = self._spent > COMPILE_AFTER
        if compiled:
            compiled_kernel()  # once, before the threads ask for it
        return self._each(self._batches, lambda batch: job(batch, compiled))

    def _each(self, parts: Sequence[Part], job: Callable[[Part], T]) -> list[T]:
        def run(part: Part) -> T:
            settings.checkpoint()
            return job(part)

        if self.work < _THREADS_AFTER or min(len(parts), self._threads) == 1:
            return [run(part) for part in parts]
        context = copy_context()
        # A pool that lives for one sweep is safe in a process that forks.
        with ThreadPoolExecutor(self._threads) as pool:
            return list(pool.map(lambda part: context.copy().run(run, part), parts))

    def _blank_scores(self, solution: Solution) -> Floats:
        scores = np.full(len(self.sentences), -math.inf)
        if self._empty is not None and self._proper.empty_word is not None:
            scores[self._empty] = solution.logs[self._proper.empty_word]
        return scores

    def _pull_back(
        self, solution: Solution, uses: Floats, random: np.random.Generator | None = None
    ) -> Floats:
        by_variable = np.zeros(len(solution.logs))
        by_variable[self._proper.variables] = uses
        if self._empty is not None and self._proper.empty_word is not None:
            by_variable[self._proper.empty_word] += self._repeats[self._empty]
        return solution.pull_back(by_variable, random)

    def _scores(self, logs: Floats, counts: Floats) -> Scores:
        return Scores(logs, math.fsum(logs * self._repeats), counts)
