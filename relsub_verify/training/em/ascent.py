"""One run of each training method, as a sequence of weights that never lowers its objective."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from relsub_verify.training.likelihood.numeric.scorer import Scorer, Scores
from relsub_verify.training.likelihood.numeric.sweeps import Floats

_TOLERANCE = 1e-9  # a gain below this share of the log-likelihood is no gain
_LIGHTEST = -80.0  # conditional training drives weights towards 0; rounding must not reach it
_HALVINGS = 30


class Point(NamedTuple):
    logs: Floats  # of the weights
    objective: float  # its logarithm to base 2
    stopped: bool = False
    counts: Floats | None = None  # whole numbers, if the weights are their smoothed frequencies


class Heads:
    """Arithmetic on all rules at once, grouped by nonterminal."""

    def __init__(self, scorer: Scorer) -> None:
        self._heads = np.array([head for head, _ in scorer.problem.grammar.rules], np.int64)

    def totals(self, amounts: Floats) -> Floats:
        """For each rule, the sum over its nonterminal's rules."""
        return np.bincount(self._heads, amounts)[self._heads].astype(float)

    def frequencies(self, counts: Floats) -> Floats:
        """Logarithms of relative frequencies; uniform for a nonterminal that has no count."""
        counts = np.where(self.totals(counts) > 0, counts, 1.0)
        with np.errstate(divide="ignore"):
            return np.log2(counts / self.totals(counts))


def _stalled(before: float, after: float) -> bool:
    return after - before <= _TOLERANCE * max(1.0, abs(after))


def viterbi_steps(scorer: Scorer, logs: Floats, smoothing: float) -> Iterator[Point]:
    """Coordinate ascent: the best trees for the weights, then the best weights for those trees."""
    heads, scores = Heads(scorer), scorer.best(logs)
    yield Point(logs, scores.total)
    while True:
        counts = scores.counts
        logs = heads.frequencies(counts + smoothing)
        scores = scorer.best(logs)
        yield Point(logs, scores.total, np.array_equal(counts, scores.counts), counts)


def marginal_steps(scorer: Scorer, logs: Floats, smoothing: float) -> Iterator[Point]:
    """Inside-outside: relative frequencies of expected counts never lower the likelihood.

    With smoothing, that holds for the likelihood times each weight to the power `smoothing`.
    """
    heads, before = Heads(scorer), -np.inf
    while True:
        scores = scorer.expected(logs)
        after = scores.total + (smoothing * logs.sum() if smoothing else 0.0)
        yield Point(logs, scores.total, bool(before > -np.inf and _stalled(before, after)))
        logs, before = heads.frequencies(scores.counts + smoothing), after


def conditional_steps(scorer: Scorer, logs: Floats, _smoothing: float) -> Iterator[Point]:
    """The best trees for the weights, then a step that raises the product of p(tree | sentence).

    That product has no closed maximum. Its gradient in a rule's logarithm is `gain - loss` below,
    so scaling each weight by a small enough power of gain / loss raises it.
    """
    heads, stride = Heads(scorer), 1.0

    def evaluate(logs: Floats) -> tuple[Point, Scores, Scores]:
        best, expected = scorer.best(logs), scorer.expected(logs)
        ratio = min(best.total - expected.total, 0.0) if best.total > -np.inf else -np.inf
        return Point(logs, ratio), best, expected

    point, best, expected = evaluate(logs)
    yield point
    while True:
        before, weights = point.objective, np.exp2(point.logs)
        gain = best.counts + weights * heads.totals(expected.counts)
        loss = expected.counts + weights * heads.totals(best.counts)
        direction = np.log2((gain + 1e-300) / (loss + 1e-300))
        for _ in range(_HALVINGS if before < -_TOLERANCE else 0):
            moved = np.clip(point.logs + stride * direction, _LIGHTEST, -_LIGHTEST)
            moved = heads.frequencies(np.where(point.logs > -np.inf, np.exp2(moved), 0))
            trial = evaluate(np.where(moved > -np.inf, np.maximum(moved, _LIGHTEST), moved))
            if trial[0].objective > before:
                (point, best, expected), stride = trial, stride * 2
                break
            stride /= 2
        if _stalled(before, point.objective):
            # The limit is often the relative frequencies themselves, which steps only approach.
            limit = evaluate(heads.frequencies(best.counts))[0]._replace(counts=best.counts)
            as_good = _stalled(limit.objective, point.objective)
            yield (limit if as_good else point)._replace(stopped=True)
            return
        yield point


class Method(NamedTuple):
    title: str
    steps: Callable[[Scorer, Floats, float], Iterator[Point]]


METHODS = {
    "viterbi": Method("Viterbi EM", viterbi_steps),
    "marginal": Method("EM", marginal_steps),
    "conditional": Method("Conditional Viterbi EM", conditional_steps),
}
