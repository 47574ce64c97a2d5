"""Whether the marginal or conditional objective reaches a threshold below 1.

These optima need not be rational, and the conditional one need not be attained. Floating point only
suggests weights; a proof is their exact likelihood, and a refutation is Z3's, in real arithmetic.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from relsub_verify.errors import LimitError
from relsub_verify.solver import queries
from relsub_verify.training.corpus_forest import Counts
from relsub_verify.training.exact_values import show_value
from relsub_verify.training.likelihood.exact import likelihood
from relsub_verify.training.optimum import evidence
from relsub_verify.training.optimum.count_values import factor
from relsub_verify.training.parses import Parses
from relsub_verify.training.problem import OBJECTIVES, Problem
from relsub_verify.training.thresholds.climbing import climb
from relsub_verify.training.thresholds.real_query import threshold_query
from relsub_verify.training.weights import Weights, relative_frequencies, reweighted, weights_of
from relsub_verify.verdict import Basis, OutOfTime, Status, Undecided, Verdict

_DENOMINATORS = (12, 200, 10**6)
_FEW_EDGES = 500  # above this, climbing is slow and EM goes first
# Real arithmetic is doubly exponential, and Z3 counts only part of its work there.
_MOST_EDGES = 150
_MOST_FREE_WEIGHTS = 6
_MOST_SENTENCES = 30
_EFFORT = 200_000


def reaches_by_weights(
    problem: Problem, parses: Parses, alpha: Fraction, objective: str, hint: Counts
) -> Verdict:
    """`hint` holds the rule counts of trees that are good for the Viterbi objective."""
    if objective == "marginal" and (ceiling := factor(parses.repeats)) < alpha:
        reason = f"No distribution gives these sentences more than {show_value(ceiling)}."
        return Verdict(Status.REFUTED, reason=reason, method="frequencies of the sentences")
    best = _Best(problem, objective)
    try:
        if any(best.offer(w) >= alpha for w in _suggestions(problem, parses, objective, hint)):
            return best.proof("search over weights")
        return _by_real_arithmetic(parses, alpha, best)
    except Undecided as failure:
        known = f"The best {OBJECTIVES[objective]} value found is {show_value(best.value)}."
        raise type(failure)(f"{known} {failure}", method="search over weights") from None


class _Best:
    def __init__(self, problem: Problem, objective: str) -> None:
        self._problem = problem
        self.objective = objective
        self._weights: Weights = ()
        self.value = Fraction(0)

    def offer(self, shares: Sequence[Fraction | int]) -> Fraction:
        """Score the weights that are proportional to `shares`, and give the best value so far."""
        grammar = self._problem.grammar
        weights = relative_frequencies(grammar, shares)
        try:
            found = likelihood(reweighted(grammar, weights), self._problem.corpus, self.objective)
        except OutOfTime:
            raise
        except (Undecided, LimitError):  # other weights may still have an exact value
            return self.value
        if found.value > self.value:
            self.value, self._weights = found.value, weights
        return self.value

    def proof(self, method: str) -> Verdict:
        used = [rule for rule, weight in enumerate(self._weights) if weight]
        grounds = evidence.of_weights(self._problem.grammar, self._weights, self.value, used)
        reason = (
            f"These weights have the {OBJECTIVES[self.objective]} value {show_value(self.value)}."
        )
        return Verdict(Status.PROVED, reason=reason, method=method, **grounds)


def _suggestions(
    problem: Problem, parses: Parses, objective: str, hint: Counts
) -> Iterator[Sequence[Fraction | int]]:
    grammar = parses.grammar
    starts: list[Sequence[Fraction | int]] = [[hint[rule] for rule in range(len(grammar.rules))]]
    starts += [[1] * len(grammar.rules)] + ([grammar.weights] if grammar.weights else [])
    yield from starts
    if parses.acyclic.size > _FEW_EDGES:
        yield from _trained(problem, objective)
    for weights in climb(parses, objective, starts):
        for denominator in _DENOMINATORS:
            yield [Fraction(weight).limit_denominator(denominator) for weight in weights]
        yield [Fraction(f"{weight:.9g}") for weight in weights]  # keeps the tiny ones


def _trained(problem: Problem, objective: str) -> Iterator[Weights]:
    from relsub_verify.training.em.methods import conditional_viterbi_em, em

    train = em if objective == "marginal" else conditional_viterbi_em
    for start in "uniform", "random":
        yield weights_of(train(problem, start).value)


def _by_real_arithmetic(parses: Parses, alpha: Fraction, best: _Best) -> Verdict:
    method = "Z3's real arithmetic"
    heads = {parses.grammar.rules[rule].head for rule in parses.shared.rules}
    free = len(parses.shared.rules) - len(heads)
    if (
        free > _MOST_FREE_WEIGHTS
        or parses.shared.size > _MOST_EDGES
        or sum(parses.repeats) > _MOST_SENTENCES
    ):
        raise Undecided("The problem is too large to rule out better weights by real arithmetic.")
    query = threshold_query(parses, alpha, best.objective)
    model = queries.solve(query, "QF_NRA", {"rlimit": _EFFORT})
    if model is None:
        reason = f"No weights give the {OBJECTIVES[best.objective]} value {show_value(alpha)}."
        return Verdict(Status.REFUTED, reason=reason, method=method, basis=Basis.SOLVER)
    shares = [model.rational(f"w{rule}") for rule in range(len(parses.grammar.rules))]
    if best.offer([share or 0 for share in shares]) >= alpha:
        return best.proof(method)
    raise Undecided("Z3 suggests better weights, but they have no exact value that confirms it.")
