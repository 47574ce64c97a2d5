"""Likelihoods and Viterbi Train, with weights and trees as the witness."""

from collections import Counter
from fractions import Fraction

from relsub_verify.replay.kernel.outcome import NotReplayed, Recorded, recorded_word, require
from relsub_verify.replay.kernel.values import Language, Problem, Sample, read_fraction
from relsub_verify.replay.recompute.training.likelihoods import (
    likelihood,
    plain_search,
    product_of,
    some_trees_pass,
)
from relsub_verify.replay.recompute.training.problems import normalised, problem, totals_by_head
from relsub_verify.replay.recompute.training.reductions import Reduction

_OBJECTIVES = ("viterbi", "marginal", "conditional")


def check_likelihood(
    recorded: Recorded, grammar: Language, corpus: Sample, objective: str = "viterbi"
) -> None:
    require(objective in _OBJECTIVES, "no such objective")
    task = problem(recorded.meter, grammar, corpus)
    weights = normalised(recorded.meter, grammar).weights or ()
    require(task.grammar.weights in (None, weights), "the weights do not sum to 1")
    if recorded.witness is not None:
        alone = Problem(task.grammar, Sample((_unparsed(recorded, corpus),)))
        require(likelihood(alone, weights, "viterbi", recorded.meter) == 0, "the sentence parses")
    value = 0 if recorded.witness else likelihood(task, weights, objective, recorded.meter)
    require(value == recorded.value, "the likelihood is another")


def check_optimum(recorded: Recorded, problem: Problem) -> None:
    if recorded.value == 0:
        _check_no_parse(recorded, problem)
        return
    value = _witnessed_value(recorded, problem, "viterbi")
    require(value == recorded.value, "the witness has another value")
    if value < 1:
        plain_search(recorded, "trees", lambda m: some_trees_pass(problem, value.__lt__, m))


def check_reaches(
    recorded: Recorded, problem: Problem, alpha: Fraction | int, objective: str = "viterbi"
) -> None:
    require(objective in _OBJECTIVES, "no such objective")
    if not 0 < alpha <= 1:
        require((recorded.verdict == "proved") == (alpha <= 0), "likelihoods lie between 0 and 1")
    elif recorded.verdict == "proved":
        require(_witnessed_value(recorded, problem, objective) >= alpha, "the witness falls short")
    elif recorded.witness is not None:
        _check_no_parse(recorded, problem)
    elif objective == "conditional" or (objective == "marginal" and alpha < 1):
        raise NotReplayed(f"that no weights reach this {objective} value")
    elif alpha < 1 or len(set(problem.corpus.entries)) == 1:  # two sentences cannot both be sure
        # The marginal value can be 1 only if the Viterbi value can: see docs/hardness.md.
        plain_search(
            recorded, "trees", lambda m: some_trees_pass(problem, Fraction(alpha).__le__, m)
        )


def _unparsed(recorded: Recorded, corpus: Sample) -> tuple[str, ...]:
    sentence = recorded_word(recorded.fields({"unparsed"})["unparsed"])
    require(sentence in corpus.entries, "the sentence is not in the corpus")
    return sentence


def _check_no_parse(recorded: Recorded, problem: Problem) -> None:
    sentence = _unparsed(recorded, problem.corpus)
    require(not problem.grammar.accepts(sentence, recorded.meter), "the sentence parses")


def _witnessed_value(recorded: Recorded, problem: Problem, objective: str) -> Fraction:
    """The witness's value, once it is confirmed that its weights give at least that."""
    witness = recorded.fields({"value", "weights"}, optional={"trees", "assignment"})
    grammar, meter = problem.grammar, recorded.meter
    meter.spend(len(grammar.rules))
    fractions = {text: read_fraction(text) for text in {witness["value"], *witness["weights"]}}
    value, weights = fractions[witness["value"]], [fractions[w] for w in witness["weights"]]
    require(set(totals_by_head(grammar, weights).values()) == {1}, "the weights do not sum to 1")
    uses: Counter[int] = Counter()
    if "trees" in witness:
        for tree, (word, times) in zip(
            witness["trees"], Counter(problem.corpus.entries).items(), strict=True
        ):
            meter.spend(len(tree))
            require(grammar.leaves(tree) == word, "a tree is not one of its sentence")
            uses.update({number: count * times for number, count in Counter(tree).items()})
        require(all(weights[number] for number in uses), "a tree has weight 0")
    if uses and objective != "conditional":
        reached = product_of(((weights[number], count) for number, count in uses.items()), meter)
    else:
        reached = likelihood(problem, weights, objective, meter)
    require(reached == value, "the witness has another value")
    if "assignment" in witness:
        table = problem.literals if isinstance(problem, Reduction) else ()
        literals = sorted({table[number] for number in uses} - {0}, key=abs)
        require(witness["assignment"] == literals, "the assignment is not that of the tree")
    return value
