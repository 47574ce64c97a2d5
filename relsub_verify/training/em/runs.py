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
from relsub_verify.training.em.symmetry import interchangeable, ties_broken
from relsub_verify.training.em.unparsed import summary, unparsed
from relsub_verify.training.likelihood.numeric.scorer import Scorer, logarithms
from relsub_verify.training.likelihood.numeric.sweeps import Floats
from relsub_verify.training.problem import Problem, require_choice, require_sentences
from relsub_verify.training.weights import Weights, relative_frequencies, reweighted, weights_of
from relsub_verify.verdict import Json

STARTS = ("weights", "uniform", "parse", "random")
_DRAWN = ("parse", "random")
_MOST_SMOOTHING = 10**9
_SEARCHABLE_WORK = 100_000  # past this, even the forests for an exact search take long to build


@dataclass(frozen=True, eq=False)
class Run:
    start: str
    curve: list[float]  # the natural logarithm of the objective, at the start and after each step
    last: Point
    unchanged: Weights | None  # the exact weights of the start, if the run never left it
    perturbed: bool  # the seed broke a symmetry or a tie
    twins: tuple[str, str] | None  # nonterminals that are interchangeable at the end
    tied: int  # sentences with several best parses, if it stopped on those

    @property
    def state(self) -> str:
        if self.twins:
            return "symmetric"
        return "tied" if self.tied else "converged" if self.last.stopped else "limit"

    @property
    def outcome(self) -> str:
        count = counted(len(self.curve) - 1, "iteration")
        if self.twins:
            return f"stopped after {count} with {' and '.join(self.twins)} interchangeable"
        if self.tied:
            return f"stopped after {count} on tied best parses in {counted(self.tied, 'sentence')}"
        if self.last.stopped:
            return f"converged after {count}"
        return f"stopped at the limit of {count} before converging"

    def to_json(self) -> Json:
        return {
            "start": self.start,
            "iterations": len(self.curve) - 1,
            "converged": self.state == "converged",
            "state": self.state,
            "tied": self.tied,
            "perturbed": self.perturbed,
            "log_likelihood": self.curve[-1],
        }


class Trainer:
    """One problem and one objective. The corpus is laid out once for all runs."""

    def __init__(
        self,
        problem: Problem,
        objective: str,
        threads: int | None = None,
        smoothing: Fraction = Fraction(0),
    ) -> None:
        require_sentences(problem.corpus)
        if not 0 <= smoothing <= _MOST_SMOOTHING:
            raise InputError(f"The smoothing must lie between 0 and {_MOST_SMOOTHING:,}.")
        if smoothing and objective == "conditional":
            raise InputError(
                "Conditional training sets no weight from counts, so none is smoothed."
            )
        self._grammar, self.objective, self._smoothing = problem.grammar, objective, smoothing
        self.method = METHODS[objective]
        self.scorer = Scorer(problem, threads)

    def runs(
        self, starts: Sequence[str], iterations: int, seed: int | None, perturb: bool = False
    ) -> list[Run]:
        """A drawn start may be listed many times. Its k-th draw depends only on the seed and k.

        With `perturb`, the seed also breaks symmetries and ties.
        """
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
            random = np.random.default_rng([seed, *name.encode()]) if perturb else None
            runs.append(self._run(name, logs, exact, iterations, random))
        return runs

    def _uniform(self) -> Weights:
        return relative_frequencies(self._grammar, [1] * len(self._grammar.rules))

    def _draw(self, kind: str, seed: list[int]) -> tuple[Floats, Weights | None]:
        random, heads = np.random.default_rng(seed), Heads(self.scorer)
        if kind == "random":  # uniform on each nonterminal's simplex
            return heads.frequencies(-np.log1p(-random.random(len(self._grammar.rules)))), None
        counts = self.scorer.drawn_counts(random)
        return heads.frequencies(counts), self._frequencies(counts)

    def _run(
        self,
        name: str,
        logs: Floats,
        exact: Weights | None,
        iterations: int,
        random: np.random.Generator | None,
    ) -> Run:
        """With `random`, a symmetric start is perturbed, and so is a stop on ties."""
        steps = self._steps(logs)
        point = origin = next(steps)
        if origin.objective == -math.inf:
            raise InputError(summary(unparsed(self.scorer, logs)))
        if (moved := self._perturbed(logs, random)) is not None:
            steps = islice(self._steps(moved), 1, None)
        curve, perturbed = [natural_log(origin.objective)], moved is not None
        while len(curve) <= iterations and not point.stopped:
            point = next(steps)
            if self.objective != "viterbi":
                if perturbed and not self._smoothing and point.objective < origin.objective:
                    point = origin._replace(stopped=point.stopped)  # never end below the start
            elif point.stopped and (moved := self._perturbed(point.logs, random)) is not None:
                steps = islice(self._steps(moved), 1, None)
                point, perturbed = point._replace(stopped=False), True
            settings.progress(f"{self.method.title} from {name}", len(curve), iterations)
            curve.append(natural_log(point.objective))
        unchanged = exact if point.logs is logs else None
        return Run(name, curve, point, unchanged, perturbed, *self._doubts(point))

    def _steps(self, logs: Floats) -> Iterator[Point]:
        return self.method.steps(self.scorer, logs, float(self._smoothing))

    def _perturbed(self, logs: Floats, random: np.random.Generator | None) -> Floats | None:
        """Weights near these that lack their symmetry, or None if they have none."""
        if random is None:
            return None
        if self.objective == "viterbi":
            return ties_broken(self.scorer, logs, random)
        if interchangeable(self._grammar, logs) is None:
            return None
        # Very near a saddle, steps gain so little that a run would seem to have converged.
        return Heads(self.scorer).frequencies(np.exp2(logs + random.uniform(-1, 1, len(logs))))

    def _doubts(self, last: Point) -> tuple[tuple[str, str] | None, int]:
        """Interchangeable nonterminals, and the number of sentences whose ties stopped the run."""
        twins = None if self.objective == "viterbi" else interchangeable(self._grammar, last.logs)
        if twins or not last.stopped:
            return twins, 0
        tied = self.scorer.best(last.logs).tied
        # Inside-outside picks no tree, so only a tie between different rules betrays a symmetry.
        if tied and self.objective == "marginal":
            tied *= ties_broken(self.scorer, last.logs, np.random.default_rng(0)) is not None
        return None, tied

    def _frequencies(self, counts: Floats, smoothing: Fraction | int = 0) -> Weights:
        return relative_frequencies(self._grammar, [int(c) + smoothing for c in counts.tolist()])

    def weights(self, run: Run) -> Weights:
        """At the end of a run, as fractions that sum to exactly 1."""
        if run.last.counts is not None:
            return self._frequencies(run.last.counts, self._smoothing or 0)
        return run.unchanged or as_fractions(self._grammar, np.exp2(run.last.logs).tolist())

    def trained(self, run: Run) -> Grammar:
        return reweighted(self._grammar, self.weights(run))

    def optimum(self, effort: int) -> Fraction | None:
        """The exact Viterbi optimum, if that is the objective and a short search finds it."""
        if self.objective != "viterbi" or self.scorer.work > _SEARCHABLE_WORK:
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
    """The first of those that end highest, and if possible one that converged."""
    return max(runs, key=lambda run: (run.curve[-1], run.state == "converged"))


def log_of(value: Fraction) -> float:
    return natural_log(logarithms([value])[0])


def _check_steps(count: int, name: str) -> None:
    if count < 0:
        raise InputError(f"The number of {name} must be a natural number, not {count}.")
    limits.TRAINING_STEPS.enforce(count, f"The number of {name}")
