"""The exact number of trees of many sentences, without building their forests.

A sum in floating point says how long the counts are. Sums modulo enough coprime numbers, each small
enough for floats to be exact, then give them by the Chinese remainder theorem.
"""

from __future__ import annotations

from math import gcd, isqrt

import numpy as np

from relsub_verify import settings
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.words import Word
from relsub_verify.training.likelihood.numeric.batching import is_sparse, make_batches
from relsub_verify.training.likelihood.numeric.proper import is_proper
from relsub_verify.training.likelihood.numeric.scorer import COMPILE_AFTER
from relsub_verify.training.likelihood.numeric.sweeps import Batch, Chart, Weights

_MOST_BITS = 800  # beyond this, a count of 1 could underflow beside the others in its row


def tree_counts(grammar: Grammar, sentences: list[Word]) -> dict[Word, int]:
    """Leaves out the sentences for which a forest is needed, or is no slower."""
    if is_sparse(grammar) or not is_proper(grammar):
        return {}
    batches = make_batches(grammar, {k: word for k, word in enumerate(sentences) if word})
    compiled = sum(batch.work for batch in batches) > COMPILE_AFTER // 4
    # An entry adds up at most one product of two residues for each rule and cut.
    largest = isqrt(2**53 // ((len(grammar.rules) + 1) * (max(map(len, sentences)) + 1)))
    zeros = np.zeros(len(grammar.rules) + len(grammar.alphabet) + 1, np.int64)
    ones = Weights(np.ones(len(zeros)), zeros, zeros, maximise=False)
    return {
        sentences[number]: count
        for batch in batches
        for number, count in _counted(batch, ones, largest, compiled).items()
    }


def _counted(batch: Batch, ones: Weights, modulus: int, compiled: bool) -> dict[int, int]:
    estimate = Chart(batch, ones, compiled)
    if estimate.greatest_exponent > _MOST_BITS:
        return {}
    counts, product = [0] * len(batch.sentences), 1
    while product.bit_length() < estimate.logs.max() + 2:
        settings.checkpoint()
        while gcd(modulus, product) > 1:
            modulus -= 1
        residues = Chart(batch, ones._replace(modulus=float(modulus)), compiled).tops.tolist()
        inverse = pow(product, -1, modulus)
        counts = [
            count + product * ((int(residue) - count) * inverse % modulus)
            for count, residue in zip(counts, residues, strict=True)
        ]
        product *= modulus
    return dict(zip(batch.sentences.tolist(), counts, strict=True))
