"""Questions about the trees of a corpus, and Viterbi EM in exact fractions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain
from math import inf
from operator import add
from typing import Any

from relsub_verify.replay.kernel.outcome import Meter, NotReplayed, Recorded, require
from relsub_verify.replay.kernel.parser import Word
from relsub_verify.replay.kernel.values import Grammar, Language, Problem, read_word
from relsub_verify.replay.recompute.automata import grammar_of, require_same
from relsub_verify.replay.recompute.training.likelihoods import Bag, over_trees, product_of
from relsub_verify.replay.recompute.training.problems import normalised
from relsub_verify.replay.recompute.training.reductions import Reduction

_TRAINING_UNITS = 2_000_000  # tied trees can be countless, and must not use up the meter
_Best = tuple[Fraction, Counter[Bag]]  # a weight, and how many trees of that weight have each bag


def _joined(left: Counter[Bag], right: Counter[Bag], meter: Meter) -> Counter[Bag]:
    meter.spend(len(right) * sum(map(len, left)) + len(left) * sum(map(len, right)))
    bags: Counter[Bag] = Counter()
    for x in left:
        for y in right:
            bags[tuple(sorted(x + y))] += left[x] * right[y]
    return bags


def _best_trees(grammar: Grammar, word: Word, meter: Meter) -> Counter[Bag]:
    """The weights sum to 1, so a cycle of rules weighs less than 1 and is in no best tree."""
    weights = grammar.weights or ()

    def times(x: _Best, y: _Best) -> _Best:
        return product_of([(x[0], 1), (y[0], 1)], meter), _joined(x[1], y[1], meter)

    def plus(options: list[_Best]) -> _Best:
        most = max((weight for weight, _ in options), default=Fraction(0))
        return most, sum((bags for weight, bags in options if weight == most > 0), Counter())

    def of_rule(number: int) -> _Best:
        return weights[number], Counter([(number,)])

    _, bags = over_trees(grammar, word, meter, of_rule, times, plus)
    require(bags, "a sentence has no tree of positive weight")
    return bags


def _choices(grammar: Grammar, corpus: Sequence[Word], meter: Meter) -> set[Bag]:
    """The rules of each choice of a best tree for every sentence."""
    best = {word: _best_trees(grammar, word, meter) for word in set(corpus)}
    bags = Counter[Bag]([()])
    for word in corpus:
        bags = _joined(bags, best[word], meter)
    return set(bags)


def _frequencies(grammar: Grammar, bag: Bag, meter: Meter, added: Fraction | int = 0) -> Grammar:
    """Relative frequencies, and uniform weights for a nonterminal that is not used."""
    uses, heads = Counter(bag), {grammar.rules[number][0] for number in bag}
    counts = (uses[n] + added if head in heads else 1 for n, (head, _) in enumerate(grammar.rules))
    return normalised(meter, replace(grammar, weights=tuple(map(Fraction, counts))))


def _weighted(problem: Problem, meter: Meter) -> Grammar:
    grammar = normalised(meter, problem.grammar)
    require(problem.grammar.weights in (None, grammar.weights), "the weights do not sum to 1")
    return grammar


def _check_some_choice(keeps: bool, recorded: Recorded, problem: Problem) -> None:
    """Whether the weights are the relative frequencies of some choice, or of every one."""
    grammar, meter = _weighted(problem, recorded.meter), recorded.meter

    def is_kept(bag: Bag) -> bool:
        old, new = grammar.weights or (), _frequencies(grammar, bag, meter).weights or ()
        return all(old[number] == new[number] for number in bag)

    found = {b for b in _choices(grammar, problem.corpus.entries, meter) if is_kept(b) == keeps}
    recorded.require_answer(bool(found) == keeps)
    if found:
        trees = recorded.fields({"trees"})["trees"]
        require(tuple(map(grammar.leaves, trees)) == problem.corpus.entries, "not of the corpus")
        require(tuple(sorted(chain(*trees))) in found, "the trees are not such a choice")


check_fixed_point = partial(_check_some_choice, True)
check_local_maximum = partial(_check_some_choice, False)


def check_tied(recorded: Recorded, problem: Problem) -> None:
    grammar = _weighted(problem, recorded.meter)
    best = {w: _best_trees(grammar, w, recorded.meter) for w in set(problem.corpus.entries)}
    recorded.require_answer(any(bags.total() > 1 for bags in best.values()))
    if recorded.verdict == "proved":
        first, second = trees = recorded.fields({"trees"})["trees"]
        [word] = set(map(grammar.leaves, trees))
        are_best = all(tuple(sorted(tree)) in best[word] for tree in trees)
        require(first != second and are_best, "those are not two best trees")


def check_viterbi_em(
    recorded: Recorded,
    problem: Problem,
    start: str | None = None,
    iterations: int = 100,
    seed: int | None = None,
    restarts: int = 0,
    smoothing: Fraction | int = 0,
) -> None:
    """Every way of breaking ties is followed, and all must end on the recorded weights."""
    meter, bare = Meter(_TRAINING_UNITS, recorded.meter), replace(problem.grammar, weights=None)
    require_same(replace(recorded.value, weights=None), bare)
    if restarts or start not in (None, "weights", "uniform"):
        raise NotReplayed("the random starts")
    ends = [normalised(meter, bare if start == "uniform" else problem.grammar)]
    bags: set[Bag] = set()
    for _ in range(iterations):
        chosen = {bag for end in ends for bag in _choices(end, problem.corpus.entries, meter)}
        if bags == (bags := chosen):
            break
        ends = [_frequencies(bare, bag, meter, smoothing) for bag in bags]
    if {end.weights for end in ends} != {recorded.value.weights}:
        raise NotReplayed("how ties between trees were broken, in floating point")


def check_smallest_tree(recorded: Recorded, grammar: Language, word: Any) -> None:
    symbols, fewest = read_word(word, grammar.alphabet), partial(min, default=inf)
    size = over_trees(grammar_of(grammar), symbols, recorded.meter, lambda _: 1, add, fewest)
    recorded.require_value(size)


def check_assignments_read(recorded: Recorded, problem: Reduction, value_one: bool = True) -> None:
    """The list has no stated order, so it is compared as a multiset."""
    rules, meter = problem.grammar.rules, recorded.meter

    def times(left: Counter[Bag], right: Counter[Bag]) -> Counter[Bag]:
        bags = _joined(left, right, meter)
        split = [b for b in bags if value_one and len({rules[n][0] for n in b}) < len(set(b))]
        return bags - Counter({bag: bags[bag] for bag in split})

    def plus(options: list[Counter[Bag]]) -> Counter[Bag]:
        return sum(options, Counter())

    sentence = problem.corpus.entries[0]
    bags = over_trees(problem.grammar, sentence, meter, lambda n: Counter[Bag]([(n,)]), times, plus)
    read: Counter[Bag] = Counter()
    for bag, trees in bags.items():
        true = {problem.literals[number] for number in bag} - {0}
        read[tuple(sorted(true, key=lambda literal: (abs(literal), literal)))] += trees
    require(Counter(map(tuple, recorded.value)) == read, "the parses give other assignments")
