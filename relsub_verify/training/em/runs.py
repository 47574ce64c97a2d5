"""Training runs from each kind of start, and how they compare."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

import numpy as np

from relsub_verify import limits, settings
from relsub_verify.errors import InputError
from relsub_verify.figures import TrainingCurves
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.phrases import counted
from relsub_verify.training.em.ascent import METHODS, Heads, Point
from relsub_verify.training.em.rounding import as_fractions, natural_log
from relsub_verify.training.em.unparsed import summary, unparsed
from relsub_verify.training.likelihood.numeric.scorer import Scorer, logarithms
from relsub_verify.training.likelihood.numeric.sweeps import Floats
from relsub_verify.training.problem import Problem, require_choice, require_sentences
from relsub_verify.training.weights import Weights, relative_frequencies, reweighted, weights_of
from relsub_verify.verdict import Json

STARTS = ("weights", "uniform", "parse", "random")
_DRAWN = ("parse", "random")
_SEARCHABLE_WORK = 100_000  # past this, even the forests for an exact search take long to build


@dataclass(frozen=True)
class Run:
    start: str
    curve: list[float]  # the natural logarithm of the objective, at the start and after each step
    last: Point
    unchanged: Weights | None  # the exact weights of the start, if the run never left it

    @property
    def outcome(self) -> str:
        count = counted(len(self.curve) - 1, "iteration")
        if self.last.converged:
            return f"converged after {count}"
        return f"stopped at the limit of {count} before converging"

    def to_json(self) -> Json:
        return {
            "start": self.start,
            "iterations": len(self.curve) - 1,
            "converged": self.last.converged,
            "log_likelihood": self.curve[-1],
        }


class Trainer:
    """One problem and one objective. The corpus is laid out once for all runs."""

    def __init__(self, problem: Problem, objective: str, threads: int | None = None) -> None:
        require_sentences(problem.corpus)
        self._grammar, self._objective = problem.grammar, objective
        self.method = METHODS[objective]
        self.scorer = Scorer(problem, threads)

    def runs(self, starts: Sequence[str], iterations: int, seed: int | None) -> list[Run]:
        """A drawn start may be listed many times. Its k-th draw depends only on the seed and k."""
        _check_steps(iterations, "iterations")
        seed = settings.current().seed if seed is None else seed
        if seed < 0:
            raise InputError(f"The seed must be a natural number, not {seed}.")
        drawn = dict.fromkeys(_DRAWN, 0)
        runs = []
        for kind in starts:
            require_choice("start", kind, STARTS)
            if kind in drawn:
                drawn[kind] += 1
                name = f"{kind} {drawn[kind]}"
                logs, exact = self._draw(kind, [seed, _DRAWN.index(kind), drawn[kind]])
            else:
                name = "weights" if kind == "weights" and self._grammar.weights else "uniform"
                exact = weights_of(self._grammar) if name == "weights" else self._uniform()
                logs = logarithms(exact)
            points = self._climb(name, logs, iterations)
            runs.append(self._record(name, points, logs, exact))
        return runs

    def _uniform(self) -> Weights:
        return relative_frequencies(self._grammar, [1] * len(self._grammar.rules))

    def _draw(self, kind: str, seed: list[int]) -> tuple[Floats, Weights | None]:
        random, heads = np.random.default_rng(seed), Heads(self.scorer)
        if kind == "random":  # uniform on each nonterminal's simplex
            return heads.frequencies(-np.log1p(-random.random(len(self._grammar.rules)))), None
        counts = self.scorer.drawn_counts(random)
        return heads.frequencies(counts), self._frequencies(counts)

    def _frequencies(self, counts: Floats) -> Weights:
        return relative_frequencies(self._grammar, [int(count) for count in counts.tolist()])

    def _climb(self, name: str, logs: Floats, iterations: int) -> Iterator[Point]:
        steps = islice(self.method.steps(self.scorer, logs), iterations + 1)
        for done, point in enumerate(steps):
            if point.objective == -math.inf:
                raise InputError(summary(unparsed(self.scorer, logs)))
            settings.progress(f"{self.method.title} from {name}", done, iterations)
            yield point
            if point.converged:
                return

    @staticmethod
    def _record(name: str, points: Iterator[Point], logs: Floats, exact: Weights | None) -> Run:
        curve = []
        for point in points:
            curve.append(natural_log(point.objective))
        return Run(name, curve, point, exact if point.logs is logs else None)

    def trained(self, run: Run) -> Grammar:
        """The grammar at the end of a run, with fractions that sum to exactly 1."""
        if run.last.counts is not None:
            return reweighted(self._grammar, self._frequencies(run.last.counts))
        weights = run.unchanged or as_fractions(self._grammar, np.exp2(run.last.logs).tolist())
        return reweighted(self._grammar, weights)

    def optimum(self, effort: int) -> Fraction | None:
        """The exact Viterbi optimum, if that is the objective and a short search finds it."""
        if self._objective != "viterbi" or self.scorer.work > _SEARCHABLE_WORK:
            return None
        from relsub_verify.training.optimum.search import optimum_within

        return optimum_within(self.scorer.problem, effort)

    def figure(self, runs: list[Run], optimum: Fraction | None) -> TrainingCurves:
        caption = f"{self.method.title}: log-likelihood by iteration"
        curves = {run.start: run.curve for run in runs}
        return TrainingCurves(caption, curves, None if optimum is None else log_of(optimum))


def with_restarts(starts: Sequence[str], restarts: int) -> list[str]:
    """So many more runs from each drawn start, or from random weights if none is drawn."""
    _check_steps(restarts, "restarts")
    kinds = [k for k in dict.fromkeys(starts) for _ in range(1 + restarts * (k in _DRAWN))]
    return kinds if any(kind in _DRAWN for kind in starts) else kinds + ["random"] * restarts


def best_run(runs: list[Run]) -> Run:
    """The first of those that end highest."""
    return max(runs, key=lambda run: run.curve[-1])


def log_of(value: Fraction) -> float:
    return natural_log(logarithms([value])[0])


def _check_steps(count: int, name: str) -> None:
    if count < 0:
        raise InputError(f"The number of {name} must be a natural number, not {count}.")
    limits.TRAINING_STEPS.enforce(count, f"The number of {name}")
