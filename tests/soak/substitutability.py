"""Claims about given relations."""

from collections import defaultdict
from itertools import product

from tests.soak.allowed import exactly, universal
from tests.soak.drawing import BOUND, draw_language, draw_relation, draw_word


def relatedness(random):
    relation, kind = draw_relation(random)
    x, y = (draw_word(random, 0, 5) for _ in "xy")
    return exactly(f'related({relation}, "{"".join(x)}", "{"".join(y)}")', kind(x) == kind(y))


def has_counterexample(words, kind, empty):
    contexts, fillers = defaultdict(set), defaultdict(set)
    for word in words:
        for start in range(len(word) + 1):
            for end in range(start + (not empty), len(word) + 1):
                factor, context = word[start:end], (word[:start], word[end:])
                contexts[factor].add(context)
                fillers[context, kind(factor)].add(factor)
    return any(
        len(left + y + right) <= BOUND and left + y + right not in words
        for alike in fillers.values()
        for x, y in product(alike, alike)
        for left, right in contexts[x]
    )


def substitutability(random):
    (language, words), (relation, kind) = draw_language(random), draw_relation(random)
    empty = random.random() < 0.3
    engine = random.choice(["auto"] * 4 + ["slices"] * 4 + ["enumerate", "z3"])
    check = f'substitutable({language}, {relation}, empty={empty}, engine="{engine}")'
    return universal(check, has_counterexample(words, kind, empty), words, engine == "auto")
