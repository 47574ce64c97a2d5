"""Viterbi EM, inside-outside EM and conditional Viterbi EM."""

from dataclasses import replace
from fractions import Fraction

from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.training.em.runs import Trainer, best_run, log_of, with_restarts
from relsub_verify.training.problem import Problem
from relsub_verify.verdict import Finding

ITERATIONS = 100
_EFFORT = 100_000  # for the exact optimum beside the curves
_ADVICE = {
    "converged": "",
    "limit": " Raise `iterations` to go on.",
    "tied": " The tie-break, not the data, picks those trees.",
    "symmetric": ' Use start="random" to tell them apart.',
}


def viterbi_em(
    problem: Problem,
    start: str | None = None,
    iterations: int = ITERATIONS,
    seed: int | None = None,
    restarts: int = 0,
    smoothing: Fraction = Fraction(0),
) -> Finding[Grammar]:
    """The grammar that Viterbi EM reaches; its weights are exact relative frequencies.

    `start` is "weights" (the grammar's, else uniform), "uniform", "parse" (a
    uniformly drawn parse of each sentence) or "random". Each of the `restarts` is one more run,
    from drawn parses if that is the start and else from random weights. The best run is returned.
    By default the start is "weights", with any symmetry broken by the seed. `smoothing` is added
    to each rule's count at each step.
    """
    return _train(problem, "viterbi", start, iterations, seed, restarts, smoothing)


def em(
    problem: Problem,
    start: str | None = None,
    iterations: int = ITERATIONS,
    seed: int | None = None,
    restarts: int = 0,
    smoothing: Fraction = Fraction(0),
) -> Finding[Grammar]:
    """The grammar that inside-outside EM reaches; its weights are fractions that sum to 1.

    The other arguments are those of `viterbi_em`.
    """
    return _train(problem, "marginal", start, iterations, seed, restarts, smoothing)


def conditional_viterbi_em(
    problem: Problem,
    start: str | None = None,
    iterations: int = ITERATIONS,
    seed: int | None = None,
    restarts: int = 0,
) -> Finding[Grammar]:
    """The grammar reached by raising the probability of each best parse given its sentence.

    The other arguments are those of `viterbi_em`, but for `smoothing`.
    """
    return _train(problem, "conditional", start, iterations, seed, restarts)


def _train(
    problem: Problem,
    objective: str,
    start: str | None,
    iterations: int,
    seed: int | None,
    restarts: int,
    smoothing: Fraction = Fraction(0),
) -> Finding[Grammar]:
    starts = with_restarts(["weights" if start is None else start], restarts)
    trainer = Trainer(problem, objective, smoothing=smoothing)
    runs = trainer.runs(starts, iterations, seed, perturb=start is None)
    best, optimum = best_run(runs), trainer.optimum(_EFFORT)
    details = [f"From {run.start}: log-likelihood {run.curve[-1]}, {run.outcome}." for run in runs]
    if optimum is not None:
        details.append(f"The exact optimum has log-likelihood {log_of(optimum)}.")
    reason = f"{trainer.method.title} from the start '{best.start}' {best.outcome}."
    if best.perturbed:
        details.append("The seed broke a symmetry or a tie on the way.")
    reason += _ADVICE[best.state]
    return Finding(
        replace(trainer.trained(best), notes=() if best.state == "converged" else (reason,)),
        reason=reason,
        method=trainer.method.title,
        witness=best.to_json(),
        details=tuple(details),
        figures=(trainer.figure(runs, optimum),),
    )
