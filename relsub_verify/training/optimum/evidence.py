"""Trees and weights as a witness: checked against the definition, then laid out."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Any

from relsub_verify.errors import InternalError
from relsub_verify.languages.grammars.grammar import START, Derivation, Grammar, Symbol
from relsub_verify.languages.notation.printing import show_rule
from relsub_verify.languages.parsing.trees import bracketed, tree_figure
from relsub_verify.training.corpus_forest import Counts
from relsub_verify.training.exact_values import ONE
from relsub_verify.training.likelihood.exact import likelihood
from relsub_verify.training.parses import Parses
from relsub_verify.training.problem import Problem
from relsub_verify.training.reductions.formula import show_assignment
from relsub_verify.training.weights import Weights, relative_frequencies, reweighted

_MOST_RULES_IN_TREES = 2_000_000  # empty rules can make even the only tree exponentially large
_MOST_RULES_DRAWN = 60
_TREES_SHOWN = 3
_WEIGHTS_SHOWN = 12
_LONGEST_RULE_SHOWN = 20


def of_trees(
    problem: Problem, parses: Parses, chosen: Sequence[int], value: Fraction, objective: str
) -> dict[str, Any]:
    """The grounds that a choice of edges in `parses.acyclic` gives for reaching `value`."""
    grammar, forest = problem.grammar, parses.acyclic
    counts = forest.rule_counts(chosen, parses.repeats)
    weights = relative_frequencies(grammar, [counts[rule] for rule in range(len(grammar.rules))])
    fits = sum(forest.rule_counts(chosen, [1] * len(parses.words)).values()) <= _MOST_RULES_IN_TREES
    trees = forest.trees(chosen) if fits else []
    if trees and objective != "conditional":
        reached = _product(grammar, weights, trees, parses)
    else:
        reached = likelihood(reweighted(grammar, weights), problem.corpus, objective).value
    if reached < value:
        raise InternalError("The trees that the search found do not have the value it gave them.")
    grounds = of_weights(grammar, weights, reached, sorted(counts))
    if trees:
        grounds["witness"]["trees"] = list(map(list, trees))
        small = [tree for tree in trees[:_TREES_SHOWN] if len(tree) <= _MOST_RULES_DRAWN]
        grounds["details"] += tuple(f"Tree: {bracketed(grammar, tree)}" for tree in small)
        grounds["figures"] = tuple(tree_figure(grammar, t, "A tree of the witness") for t in small)
    if trees and (assignment := _assignment(problem, counts)) is not None:
        grounds["witness"]["assignment"] = assignment
        grounds["details"] += (f"Assignment read off the tree: {show_assignment(assignment)}",)
    return grounds


def of_weights(
    grammar: Grammar, weights: Weights, value: Fraction, used: Sequence[int]
) -> dict[str, Any]:
    """The grounds that weights give; of the rules `used`, those below 1 are shown first."""
    weighted = reweighted(grammar, weights)
    shown = sorted(sorted(used, key=lambda rule: weights[rule] == 1)[:_WEIGHTS_SHOWN])
    listing = "; ".join(_shortened(show_rule(weighted, rule)) for rule in shown)
    if len(used) > len(shown):
        listing += f"; and {len(used) - len(shown):,} more"
    witness = {"value": str(value), "weights": list(map(str, weights))}
    return {"witness": witness, "details": (f"Weights: {listing}",)}


def _shortened(rule: str) -> str:
    parts = rule.split(" ")
    return " ".join([*parts[:10], "…", *parts[-2:]]) if len(parts) > _LONGEST_RULE_SHOWN else rule


def _product(
    grammar: Grammar, weights: Weights, trees: Sequence[Derivation], parses: Parses
) -> Fraction:
    """The probability of the trees by the definition; 0 if one is not a tree of its sentence."""
    uses: Counts = Counter()
    for tree, word, times in zip(trees, parses.words, parses.repeats, strict=True):
        pending: list[Symbol] = [START]
        leaves = []
        for number in tree:
            head, body = grammar.rules[number]
            if not pending or pending.pop() != head:
                return Fraction(0)
            pending += body[::-1]
            while pending and isinstance(pending[-1], str):
                leaves.append(pending.pop())
            uses[number] += times
        if pending or tuple(leaves) != word:
            return Fraction(0)
    return prod((weights[r] ** times for r, times in uses.items() if weights[r] != 1), start=ONE)


def _assignment(problem: Problem, counts: Counts) -> list[int] | None:
    """What the rules of a reduction's tree say about the variables, unless they disagree."""
    if problem.literal_of_rule is None:
        return None
    literals = {literal for rule, literal in problem.literal_of_rule.items() if counts[rule]}
    return None if any(-literal in literals for literal in literals) else sorted(literals, key=abs)
