"""The exact number of trees of many sentences, without building their forests.

A sum in floating point says how long the counts are. Sums modulo enough coprime numbers, each small
enough for floats to be exact, then give them by the Chinese remainder theorem.
"""

from __future__ import annotations

from math import gcd, inf, isqrt, prod

import numpy as np

from relsub_verify import settings
from relsub_verify.errors import LimitError
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.words import Word
from relsub_verify.training.likelihood.numeric.batching import is_sparse, make_batches
from relsub_verify.training.likelihood.numeric.proper import ProperForm
from relsub_verify.training.likelihood.numeric.scorer import COMPILE_AFTER
from relsub_verify.training.likelihood.numeric.sweeps import Batch, Chart, Weights

_MOST_WAYS = 2**32
_MOST_BITS = 800  # beyond this, a count of 1 could underflow beside the others in its row


def tree_counts(grammar: Grammar, sentences: list[Word]) -> dict[Word, float]:
    """Leaves out the sentences for which a forest is needed, or is no slower."""
    if is_sparse(grammar):
        return {}
    try:
        proper = ProperForm(grammar)
    except LimitError:
        return {}
    if (ways := _ways(proper)) is None:
        return {}
    grammar = proper.grammar
    batches = make_batches(grammar, {k: word for k, word in enumerate(sentences) if word})
    compiled = sum(batch.work for batch in batches) > COMPILE_AFTER // 4
    # An entry adds up at most one product of two residues for each rule and cut, since a rule
    # of several symbols has one way.
    largest = isqrt(2**53 // ((len(grammar.rules) + 1) * (max(map(len, sentences)) + 1)))
    zeros = np.zeros(len(grammar.rules) + len(grammar.alphabet) + 1, np.int64)
    weights = Weights(np.array([*ways, 1.0]), zeros, zeros, maximise=False)
    return {
        sentences[number]: count
        for batch in batches
        for number, count in _counted(batch, weights, largest, compiled).items()
    }


def _ways(proper: ProperForm) -> list[float] | None:
    """How many pieces of the original's trees each rule stands for; None if too many for floats."""
    equations = proper.equations
    ways = [1.0] * (equations.given + len(equations.sums))
    for group, is_cyclic in equations.order:
        for variable in group:
            terms = (prod(ways[factor] for factor in term) for term in equations.factors[variable])
            ways[variable] = inf if is_cyclic else sum(terms)
            if _MOST_WAYS < ways[variable] < inf:
                return None
    return [ways[variable] for variable in proper.variables.tolist()]


def _counted(batch: Batch, weights: Weights, modulus: int, compiled: bool) -> dict[int, float]:
    is_endless = np.isinf(weights.values)
    finite = weights._replace(values=np.where(is_endless, 0, weights.values))
    estimate = Chart(batch, finite, compiled)
    if estimate.greatest_exponent > _MOST_BITS:
        return {}
    counts, product = [0] * len(batch.sentences), 1
    while product.bit_length() < estimate.logs.max() + 2:
        settings.checkpoint()
        while gcd(modulus, product) > 1:
            modulus -= 1
        reduced = finite._replace(values=finite.values % modulus, modulus=float(modulus))
        residues = Chart(batch, reduced, compiled).tops.tolist()
        inverse = pow(product, -1, modulus)
        counts = [
            count + product * ((int(residue) - count) * inverse % modulus)
            for count, residue in zip(counts, residues, strict=True)
        ]
        product *= modulus
    found: dict[int, float] = dict(zip(batch.sentences.tolist(), counts, strict=True))
    if is_endless.any():  # the best tree is then the one with the most such rules
        uses = Chart(batch, weights._replace(values=1.0 * is_endless, maximise=True), compiled)
        found.update(dict.fromkeys(batch.sentences[uses.logs > 0].tolist(), inf))
    return found
