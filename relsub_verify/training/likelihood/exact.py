"""The exact likelihood of a corpus under a weighted grammar."""

from dataclasses import replace
from fractions import Fraction

from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.parsing.chart import recognises
from relsub_verify.languages.parsing.forest import best_edges
from relsub_verify.languages.sample import Sample
from relsub_verify.training.exact_values import ONE, power, show_value, within_limit
from relsub_verify.training.likelihood.inside import inside_values
from relsub_verify.training.parses import NoParse, Parses
from relsub_verify.training.problem import (
    OBJECTIVES,
    name_sentence,
    require_choice,
    require_sentences,
)
from relsub_verify.training.weights import exact_weights
from relsub_verify.verdict import Finding

_METHOD = "exact sums over parse forests"


def likelihood(grammar: Grammar, corpus: Sample, objective: str = "viterbi") -> Finding[Fraction]:
    """The exact likelihood of `corpus` under the grammar's weights, or uniform ones.

    It is the product over the sentences of: for "viterbi", the probability of the best tree; for
    "marginal", that of all trees; for "conditional", the first divided by the second.
    """
    require_choice("objective", objective, OBJECTIVES)
    require_sentences(corpus)
    weighted = list(zip(grammar.rules, exact_weights(grammar), strict=True))
    weights = tuple(weight for _, weight in weighted if weight)
    positive = replace(grammar, rules=tuple(rule for rule, w in weighted if w), weights=weights)
    try:
        parses = Parses(positive, corpus)
    except NoParse as failure:
        if recognises(grammar, failure.sentence):
            name = name_sentence(corpus, failure.sentence)
            failure.grounds["reason"] = f"{name} has no parse of positive weight."
        return Finding(Fraction(0), method=_METHOD, **failure.grounds)
    quick = [1 if weight == 1 else weight for weight in weights]
    total = ONE
    for forest, times in zip(parses.forests, parses.repeats, strict=True):
        value = ONE
        if objective != "marginal":
            value *= best_edges(forest, quick.__getitem__)[0][forest.root]
        if objective != "viterbi":
            whole = inside_values(forest, weights)[forest.root]
            value = whole if objective == "marginal" else value / whole
        total = within_limit(total * power(value, times))
    uniform = " under uniform weights" if grammar.weights is None else ""
    reason = f"The {OBJECTIVES[objective]} likelihood{uniform} is {show_value(total)}."
    return Finding(total, reason=reason, method=_METHOD)
