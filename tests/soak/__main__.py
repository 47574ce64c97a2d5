"""Run with `make soak`, or `python -m tests.soak CLAIMS SEED`. A disagreement exits with 1."""

import sys
from collections import Counter
from itertools import chain

from tests.soak import claims, proofs

CLAIMS_PER_GRAMMAR = 20


def main(count=100_000, seed=0):
    tally, failures, grammars = Counter(), 0, count // CLAIMS_PER_GRAMMAR
    found = chain(
        claims.disagreements(count, seed, tally), proofs.disagreements(grammars, seed, tally)
    )
    for failures, line in enumerate(found, 1):
        print(f"{failures}. {line}", flush=True)
    for (kind, verdict), number in sorted(tally.items()):
        print(f"{kind:20} {verdict:8} {number:7,}")
    print(f"{count:,} claims and {grammars:,} grammars; {failures} disagreements")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
