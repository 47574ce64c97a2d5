"""Claims about weights, held to sums and maxima over listed trees."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

from tests.soak.allowed import exactly
from tests.soak.drawing import draw_word, listed

TOLERANCE = Fraction(1, 10**5)  # EM's weights have about nine digits


def draw_rules(random):
    """With unit, empty and long rules, but no cycle, so that trees can be listed."""
    rules = {(head, (random.choice("ab"),)) for head in "SSAA"} | {("E", ()), ("E", ("b",))}
    for _ in range(3):
        body = random.choices("abSA", k=2) + ["E"] * (random.random() < 0.2)
        rules.add((random.choice("SA"), tuple(random.sample(body, len(body)))))
    return sorted(rules | ({("S", ("A",))} if random.random() < 0.3 else set()), reverse=True)


def trees(rules, body, word):
    """The rule counts of each way in which the symbols of `body` derive the word."""
    if len(body) > 1:
        return [
            first + rest
            for cut in range(body[0] != "E", len(word) + 1 - sum(s != "E" for s in body[1:]))
            for first in trees(rules, body[:1], word[:cut])
            for rest in trees(rules, body[1:], word[cut:])
        ]
    own = [rule for rule in rules if (rule[0],) == body]
    below = [Counter([rule]) + tree for rule in own for tree in trees(rules, rule[1], word)]
    return [Counter()] if body == word else below


def frequencies(rules, counts):
    """Uniform for a nonterminal that is not used."""
    own = {rule: [other for other in rules if other[0] == rule[0]] for rule in rules}
    totals = {rule: sum(counts[other] for other in own[rule]) for rule in rules}
    return {
        rule: Fraction(counts[rule], totals[rule]) if totals[rule] else Fraction(1, len(own[rule]))
        for rule in rules
    }


def weight(tree, weights):
    return prod(weights[rule] ** uses for rule, uses in tree.items())


def problem(rules, corpus, weights=None):
    lines = (
        f"{head} -> {' '.join(body) or 'λ'}" + (f" [{weights[head, body]}]" if weights else "")
        for head, body in rules
    )
    return f'problem(grammar("{"; ".join(lines)}"), {listed(corpus)})'


def optimum(random):
    rules = draw_rules(random)
    corpus = [draw_word(random, 1, 3) for _ in range(random.randint(1, 2))]
    choices = product(*(trees(rules, ("S",), word) for word in corpus))
    bags = (sum(choice, Counter()) for choice in choices)
    best = max((weight(bag, frequencies(rules, bag)) for bag in bags), default=0)
    return exactly(f"optimum({problem(rules, corpus)}) == {best}", True)


def draw_training(random):
    """Rules, positive weights, a corpus of the grammar's own words, and each word's trees."""
    rules = draw_rules(random)
    weights = frequencies(rules, {rule: random.randint(1, 4) for rule in rules})
    drawn = [("a",), ("b",), *(draw_word(random, 2, 4) for _ in range(6))]
    corpus = [word for word in drawn if trees(rules, ("S",), word)][-3:]
    return rules, weights, corpus, [trees(rules, ("S",), word) for word in corpus]


def em(random):
    """Two steps give the likelihood that they give in exact arithmetic."""
    rules, start, corpus, forests = draw_training(random)
    weights = start
    for _ in range(2):
        counts = Counter()
        for forest in forests:
            total = sum(weight(tree, weights) for tree in forest)
            for tree in forest:
                counts.update({rule: n * weight(tree, weights) / total for rule, n in tree.items()})
        weights = frequencies(rules, counts)
    value = prod(sum(weight(tree, weights) for tree in forest) for forest in forests)
    low, high = (Fraction(float(value * (1 + sign * TOLERANCE))) for sign in (-1, 1))
    trained = f'em({problem(rules, corpus, start)}, start="weights", iterations=2)'
    return exactly(f'{low} < likelihood({trained}, {listed(corpus)}, "marginal") < {high}', True)


def viterbi_em(random):
    """A step gives the likelihood that it gives under some way of breaking ties."""
    rules, start, corpus, forests = draw_training(random)

    def best(forest, weights):
        return max(weight(tree, weights) for tree in forest)

    tied = [[t for t in forest if weight(t, start) == best(forest, start)] for forest in forests]
    steps = (frequencies(rules, sum(choice, Counter())) for choice in product(*tied))
    values = {str(prod(best(forest, weights) for forest in forests)) for weights in steps}
    trained = f'viterbi_em({problem(rules, corpus, start)}, start="weights", iterations=1)'
    check = f"likelihood({trained}, {listed(corpus)}) in [{', '.join(sorted(values))}]"
    return exactly(check, True)


def hardness(random):
    clauses = [
        [random.choice((1, -1)) * random.randint(1, 3) for _ in range(random.randint(1, 4))]
        for _ in range(random.randint(1, 7))
    ]
    truth = any(
        all(any((literal > 0) == values[abs(literal) - 1] for literal in c) for c in clauses)
        for values in product((False, True), repeat=3)
    )
    question = random.choice(
        [
            "satisfiable({})",
            "reaches(reduction({}), 1)",
            'reaches(reduction({}, kind="hmm"), 1)',
            'reaches(reduction({}, kind="conditional"), 1, objective="conditional")',
        ]
    )
    return exactly(question.format(f"formula({clauses})"), truth)
