"""Best parses and log-likelihoods of a whole corpus, in floating point and without underflow."""

import math
from typing import NamedTuple

import numpy as np

from relsub_verify.languages.grammars.grammar import Derivation, Grammar
from relsub_verify.languages.parsing.trees import bracketed
from relsub_verify.languages.sample import Sample
from relsub_verify.training.likelihood.numeric.scorer import Scorer, logarithms
from relsub_verify.training.likelihood.numeric.sweeps import Floats
from relsub_verify.training.problem import OBJECTIVES, Problem, require_choice
from relsub_verify.training.weights import weights_of


class _ParseFields(NamedTuple):
    log_probability: float
    tree: str  # such as (S a (S c) b)
    rules: Derivation


class Parse(_ParseFields):
    """Unpacks as (log_probability, tree, rules)."""

    tied: bool  # another tree is as probable
    grammar: Grammar  # whose rules are meant


def _parse(grammar: Grammar, log2: float, rules: Derivation, tied: bool) -> Parse:
    parse = Parse(float(log2) * math.log(2), bracketed(grammar, rules), rules)
    parse.tied, parse.grammar = tied, grammar
    return parse


def viterbi_parses(grammar: Grammar, corpus: Sample) -> list[Parse | None]:
    """The most probable parse of each sentence, or None where it has probability 0."""
    return best_parses(Scorer(Problem(grammar, corpus)), logarithms(weights_of(grammar)))


def best_parses(scorer: Scorer, weights: Floats) -> list[Parse | None]:
    grammar = scorer.problem.grammar
    parses = {
        sentence: _parse(grammar, log, tree, tied)
        for sentence, log, tree, tied in zip(
            scorer.sentences, *scorer.best_trees(weights), strict=True
        )
        if tree is not None
    }
    return [parses.get(sentence) for sentence in scorer.problem.corpus.entries]


def log_likelihoods(grammar: Grammar, corpus: Sample, objective: str = "viterbi") -> list[float]:
    """The natural logarithm of each sentence's likelihood; minus infinity where that is 0."""
    require_choice("objective", objective, OBJECTIVES)
    scorer, weights = Scorer(Problem(grammar, corpus)), logarithms(weights_of(grammar))
    logs = (scorer.expected if objective == "marginal" else scorer.best)(weights).logs
    if objective == "conditional":
        parsed = np.isfinite(logs)
        logs[parsed] = np.minimum(logs[parsed] - scorer.expected(weights).logs[parsed], 0)
    by_sentence = dict(zip(scorer.sentences, (logs * math.log(2)).tolist(), strict=True))
    return [by_sentence[sentence] for sentence in corpus.entries]
