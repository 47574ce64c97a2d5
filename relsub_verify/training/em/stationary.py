"""Whether weights are a fixed point of Viterbi EM, and a local maximum of its objective.

Near given weights only the best trees count, and for fixed trees the relative frequencies are the
one maximum, local or global, on the nonterminals that they use. So the weights are a local maximum
exactly when they are the relative frequencies of every choice of best trees. To be a fixed point
under some way of breaking ties, one such choice is enough.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from relsub_verify import limits, settings
from relsub_verify.errors import InputError
from relsub_verify.languages.grammars.grammar import Derivation
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.languages.parsing.forest import Forest, best_edges
from relsub_verify.languages.parsing.trees import bracketed, tree_figure
from relsub_verify.languages.words import Word
from relsub_verify.training.problem import Problem, name_sentence
from relsub_verify.training.weights import exact_weights, relative_frequencies
from relsub_verify.verdict import Verdict, as_verdict

Choice = tuple[Derivation, ...]  # a tree for each entry of the corpus

_METHOD = "all choices of best trees"


def fixed_point(problem: Problem) -> Verdict:
    """Under some way of breaking ties, a step of Viterbi EM keeps the grammar's weights."""
    choice = next((trees for trees, kept in _choices(problem) if kept), None)
    if choice is None:
        reason = "No choice of best trees has the weights as its relative frequencies."
        return as_verdict(False, reason=reason, method=_METHOD)
    reason = "Some best trees use the rules in just the proportions of the weights."
    return _shown(True, reason, problem, choice)


def local_maximum(problem: Problem) -> Verdict:
    """No weights near the grammar's give the corpus a greater Viterbi likelihood."""
    choice = next((trees for trees, kept in _choices(problem) if not kept), None)
    if choice is None:
        reason = "Every choice of best trees has the weights as its relative frequencies."
        return as_verdict(True, reason=reason, method=_METHOD)
    reason = (
        "Some best trees use the rules in other proportions than the weights, and any step towards "
        "those raises the likelihood."
    )
    return _shown(False, reason, problem, choice)


def tied(problem: Problem) -> Verdict:
    """Under the grammar's weights, some sentence has more than one best parse."""
    for word in problem.corpus.distinct:
        trees = _best_trees(problem, word).derivations()
        first, second = next(trees), next(trees, None)
        if second is not None:
            reason = f"{name_sentence(problem.corpus, word)} has two best trees."
            captions = {"One best tree": first, "Another": second}
            figures = tuple(tree_figure(problem.grammar, t, name) for name, t in captions.items())
            return replace(_shown(True, reason, problem, (first, second)), figures=figures)
    return as_verdict(False, reason="Each sentence has one best tree.", method=_METHOD)


def _shown(truth: bool, reason: str, problem: Problem, trees: Choice) -> Verdict:
    details = tuple(bracketed(problem.grammar, tree) for tree in trees)
    witness = {"trees": [list(tree) for tree in trees]}
    return as_verdict(truth, reason=reason, method=_METHOD, witness=witness, details=details)


def _best_trees(problem: Problem, word: Word) -> Forest:
    """The forest of just the best trees. A cycle weighs less than 1, so none goes round one."""
    weights, forest = exact_weights(problem.grammar), parse(problem.grammar, word)
    values = [] if forest is None else best_edges(forest, weights.__getitem__)[0]
    if forest is None or not values[forest.root]:
        raise InputError(f"{name_sentence(problem.corpus, word)} has no parse of positive weight.")

    def weigh(rule: int, children: tuple[int, ...]) -> Fraction:
        weight = weights[rule] if rule >= 0 else Fraction(1)
        for child in children:
            weight *= values[child]
        return weight

    edges = [[e for e in own if weigh(*e) == values[node]] for node, own in enumerate(forest.edges)]
    return Forest(forest.symbols, forest.spans, edges)


def _choices(problem: Problem) -> list[tuple[Choice, bool]]:
    """One choice of best trees for each vector of rule counts, and whether it keeps the weights."""
    grammar, weights = problem.grammar, exact_weights(problem.grammar)
    options: dict[Word, dict[tuple[int, ...], Derivation]] = {}
    for word in problem.corpus.distinct:
        forest, options[word] = _best_trees(problem, word), {}
        limits.FAMILY_SIZE.enforce(int(forest.counts()[forest.root]), "The list of best trees")
        for tree in forest.derivations():
            settings.checkpoint()
            uses = Counter(tree)
            options[word].setdefault(tuple(uses[k] for k in range(len(weights))), tree)
    choices: dict[tuple[int, ...], Choice] = {(0,) * len(weights): ()}
    for word in problem.corpus.entries:
        settings.checkpoint()
        limits.FAMILY_SIZE.enforce(len(choices) * len(options[word]), "The list of best trees")
        choices = {
            tuple(map(sum, zip(counts, more, strict=True))): (*trees, tree)
            for counts, trees in choices.items()
            for more, tree in options[word].items()
        }

    def keeps(counts: tuple[int, ...]) -> bool:
        # Where each used rule has its weight, the unused rules of that nonterminal have weight 0.
        frequencies = relative_frequencies(grammar, counts)
        return all(frequencies[k] == weights[k] for k, count in enumerate(counts) if count)

    return [(trees, keeps(counts)) for counts, trees in choices.items()]
