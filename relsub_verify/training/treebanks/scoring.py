"""A weighted grammar on a corpus: probabilities, perplexity, and brackets against gold trees."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word
from relsub_verify.training.em.unparsed import unparsed
from relsub_verify.training.likelihood.floating import Parse, best_parses
from relsub_verify.training.likelihood.numeric.scorer import Scorer, logarithms
from relsub_verify.training.problem import Problem, require_sentences
from relsub_verify.training.treebanks.treebank import require_trees
from relsub_verify.training.treebanks.trees import Span, brackets, tree_of
from relsub_verify.training.weights import Weights, weights_of
from relsub_verify.verdict import Json


class Sentence(NamedTuple):
    words: Word
    log_probability: float  # of all its trees together
    best: Parse | None


class Accuracy(NamedTuple):
    """Unlabelled, over the whole corpus. A share of no brackets at all is None."""

    precision: float | None
    recall: float | None
    f1: float | None


@dataclass(frozen=True)
class Score:
    """One sentence of probability 0 makes the totals infinite, so `parsed_…` leave those out."""

    log_likelihood: float
    perplexity: float  # for each symbol
    parsed_log_likelihood: float
    parsed_perplexity: float
    unparsed: int
    tied: int  # sentences with several best trees
    precision: float | None
    recall: float | None
    f1: float | None
    baselines: dict[str, float | None]  # the F1 of "right_branching" and "left_branching" trees
    sentences: list[Sentence] = field(repr=False)
    reasons: dict[Word, str] = field(repr=False)  # a message for each sentence of probability 0

    def totals(self) -> Json:
        """JSON has null for what is not finite."""
        left_out = ["sentences", "reasons"]
        left_out += [] if self.baselines else ["precision", "recall", "f1", "baselines"]
        return {key: value for key, value in vars(self).items() if key not in left_out}


def score(grammar: Grammar, corpus: Sample, gold: Sample | None = None) -> Score:
    """How probable each sentence is, its best tree, and how those agree with a treebank's."""
    return Evaluation(grammar, corpus, gold).of(weights_of(grammar))


class Evaluation:
    """A corpus laid out once, to be scored under any weights for the same rules."""

    def __init__(
        self, grammar: Grammar, corpus: Sample, gold: Sample | None, threads: int | None = None
    ) -> None:
        require_sentences(corpus)
        trees = () if gold is None else require_trees(gold).matching(corpus).trees
        self._gold = list(map(brackets, trees))
        self._scorer = Scorer(Problem(grammar, corpus), threads)
        self._entries = corpus.entries

    def of(self, weights: Weights) -> Score:
        scorer, logs = self._scorer, logarithms(weights)
        sums = dict(zip(scorer.sentences, scorer.expected(logs).logs.tolist(), strict=True))
        sentences = [
            Sentence(word, sums[word] * math.log(2), best)
            for word, best in zip(self._entries, best_parses(scorer, logs), strict=True)
        ]
        parsed = [sentence for sentence in sentences if sentence.best]
        total = math.fsum(sentence.log_probability for sentence in parsed)
        perplexity = _perplexity(total, sum(len(sentence.words) for sentence in parsed))
        missing = len(sentences) - len(parsed)
        found = (brackets(tree_of(p.grammar, p.rules)) if p else set() for _, _, p in sentences)
        return Score(
            *((-math.inf, math.inf) if missing else (total, perplexity)),
            total,
            perplexity,
            missing,
            sum(best.tied for _, _, best in sentences if best),
            *accuracy(found, self._gold),
            self._baselines() if self._gold else {},
            sentences,
            unparsed(scorer, logs) if missing else {},
        )

    def _baselines(self) -> dict[str, float | None]:
        lengths = list(map(len, self._entries))
        right = ({(i, n) for i in range(1, n - 1)} for n in lengths)
        left = ({(0, j) for j in range(2, n)} for n in lengths)
        return {
            "right_branching": accuracy(right, self._gold).f1,
            "left_branching": accuracy(left, self._gold).f1,
        }


def accuracy(found: Iterable[set[Span]], gold: Iterable[set[Span]]) -> Accuracy:
    both = proposed = wanted = 0
    for right, ours in zip(gold, found, strict=False):
        both, proposed, wanted = both + len(ours & right), proposed + len(ours), wanted + len(right)
    shares = (both, proposed), (both, wanted), (2 * both, proposed + wanted)
    return Accuracy(*(part / whole if whole else None for part, whole in shares))


def _perplexity(log_likelihood: float, symbols: int) -> float:
    try:
        return math.exp(-log_likelihood / symbols) if symbols else math.nan
    except OverflowError:
        return math.inf
