"""Formulas and training problems, built from a claim's own arguments."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from relsub_verify.replay.kernel.outcome import Meter, require
from relsub_verify.replay.kernel.values import Formula, Grammar, Language, Problem, Sample
from relsub_verify.replay.recompute.automata import grammar_of


def formula(meter: Meter, clauses: Sequence[Sequence[int]]) -> Formula:
    literals = [literal for clause in clauses for literal in clause]
    meter.spend(len(literals))
    require(all(type(literal) is int and literal for literal in literals), "not a literal")
    return Formula(tuple(map(tuple, clauses)), max(map(abs, literals), default=0))


def problem(meter: Meter, grammar: Language, corpus: Sample) -> Problem:
    require(corpus.entries, "the corpus is empty")
    return Problem(grammar_of(grammar), corpus)


def normalised(meter: Meter, grammar: Language) -> Grammar:
    grammar = grammar_of(grammar)
    meter.spend(len(grammar.rules))
    weights = grammar.weights or [Fraction(1)] * len(grammar.rules)
    totals = totals_by_head(grammar, weights)
    require(all(totals.values()), "a nonterminal has no weight")
    shares = (w / totals[head] for (head, _), w in zip(grammar.rules, weights, strict=True))
    return replace(grammar, weights=tuple(shares))


def totals_by_head(grammar: Grammar, weights: Sequence[Fraction]) -> dict[int, Fraction]:
    totals = dict.fromkeys((head for head, _ in grammar.rules), Fraction(0))
    for (head, _), weight in zip(grammar.rules, weights, strict=True):
        if weight:
            require(weight > 0, "a weight is negative")
            totals[head] += weight
    return totals
