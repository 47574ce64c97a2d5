"""Checks random claims of each kind through a theory file, as a user would."""

import tempfile
from pathlib import Path
from random import Random

import relsub_verify as rv
from tests.running import theory_text
from tests.soak import inequalities, languages, learning, substitutability, training, typings
from tests.soak.drawing import BOUND

BATCH = 2000
SHARES = {
    substitutability.substitutability: 18,
    substitutability.relatedness: 2,
    languages.comparison: 4,
    languages.counting: 4,
    languages.membership: 4,
    languages.induction: 2,
    languages.word_family: 2,
    inequalities.inequality: 2,
    learning.learner: 3,
    learning.typed_grammar: 1,
    typings.least_typing: 1,
    typings.least_window: 1,
    typings.no_typing: 1,
    training.hardness: 2,
    training.optimum: 2,
    training.em: 1,
    training.viterbi_em: 1,
}


def disagreements(count, seed, tally, shares=SHARES):
    """`tally` counts the verdicts of each kind of claim."""
    random = Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        for done in range(0, count, BATCH):
            kinds = random.choices([*shares], [*shares.values()], k=min(BATCH, count - done))
            claims = [kind(random) for kind in kinds]
            path = Path(folder, "soak.toml")
            path.write_text(theory_text(*(check for check, _ in claims)), encoding="utf-8")
            results = rv.check(path, bound=BOUND).claims
            for kind, (check, allowed), result in zip(kinds, claims, results, strict=True):
                tally[kind.__name__, result.verdict] += 1
                if result.verdict not in allowed:
                    yield f"{check}: {result.verdict}, not in {sorted(allowed)}. {result.reason}"
