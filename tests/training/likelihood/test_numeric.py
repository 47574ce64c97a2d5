"""The floating-point kernel against the exact parser, NLTK and plain definitions."""

import math
import random
from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from itertools import product
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from relsub_verify import settings
from relsub_verify.errors import LimitError
from relsub_verify.languages.grammars.grammar import GrammarBuilder
from relsub_verify.languages.language import accepts
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.languages.parsing.forest import best_derivation
from relsub_verify.languages.sample import Sample, words
from relsub_verify.training.likelihood.floating import log_likelihoods, viterbi_parses
from relsub_verify.training.likelihood.numeric import batching
from relsub_verify.training.likelihood.numeric import scorer as scorer_module
from relsub_verify.training.likelihood.numeric.layouts import ChartLayout
from relsub_verify.training.likelihood.numeric.matrices import suits_matrices
from relsub_verify.training.likelihood.numeric.scorer import Scorer, logarithms
from relsub_verify.training.problem import Problem
from relsub_verify.training.weights import relative_frequencies, reweighted, weights_of
from relsub_verify.verdict import OutOfTime
from tests.hits import hit, least_hits
from tests.plain import all_words, grammars

SHORT_WORDS = Sample(tuple(all_words("ab", 4)))
LAYOUTS = {
    "forest": batching.forest_batches,
    "chart": lambda g, sentences: ChartLayout(g).batches(sentences),
}


@contextmanager
def forced(layout, compiled=False):
    threshold = -1 if compiled else math.inf
    choices = {"make_batches": LAYOUTS[layout], "suits_matrices": lambda *_: False}
    with mock.patch.multiple(scorer_module, COMPILE_AFTER=threshold, **choices):
        yield


every_way = pytest.mark.parametrize(
    "way", [("forest", False), ("chart", False), ("forest", True), ("chart", True)], ids=str
)


@st.composite
def weighted_grammars(draw, least=0):
    g = draw(grammars(width=4) | grammars(nonterminals=4, rules=20, width=2))
    counts = [draw(st.integers(least, 5)) for _ in g.rules]
    return reweighted(g, relative_frequencies(g, counts))


def dense(nonterminals, letters, seed=0):
    builder, generator = GrammarBuilder("N0"), random.Random(seed)
    symbols = [builder.nonterminal(f"N{k}") for k in range(nonterminals)]
    for head, body in product(symbols, [*product(symbols, repeat=2), *letters]):
        builder.add(head, body)
    g = builder.build()
    return reweighted(g, relative_frequencies(g, [generator.randint(1, 10**6) for _ in g.rules]))


def random_corpus(size, length, letters, seed=0):
    generator = random.Random(seed)
    lengths = [generator.randint(length // 2, length) for _ in range(size)]
    return Sample(tuple(tuple(generator.choices(letters, k=n)) for n in lengths))


def yield_of(g, derivation):
    form = [0]
    for number in derivation:
        place = next(k for k, symbol in enumerate(form) if isinstance(symbol, int))
        assert form[place] == g.rules[number].head
        form[place : place + 1] = g.rules[number].body
    return tuple(form)


def summed(forest, weights):
    """The sum over all trees, by going round the forest until nothing changes."""
    values = [0.0] * len(forest.edges)
    for _ in range(3000):
        before = values[:]
        for node in (node for component in forest.components for node in component):
            values[node] = sum(
                math.prod([weights[rule] if rule >= 0 else 1, *(values[c] for c in children)])
                for rule, children in forest.edges[node]
            )
        if values == before:
            return values[forest.root]
    return None  # a critical grammar: plain iteration is too slow to serve as a standard


@every_way
@least_hits(parsed=100)
@given(g=weighted_grammars())
def test_best_parses_agree_with_the_exact_parser(way, g):
    with forced(*way):
        parses = viterbi_parses(g, SHORT_WORDS)
        counts = Scorer(Problem(g, SHORT_WORDS)).best(logarithms(g.weights)).counts
    for word, found in zip(SHORT_WORDS.entries, parses, strict=True):
        forest = parse(g, word)
        best = 0 if forest is None else best_derivation(forest, g.weights)[0]
        assert (found is None) == (best == 0)
        if found is not None:
            hit("parsed")
            assert yield_of(g, found.rules) == word
            assert math.prod(g.weights[number] for number in found.rules) == best
            assert found.log_probability == pytest.approx(math.log(best), abs=1e-9)
    used = Counter(number for found in parses if found for number in found.rules)
    assert counts.tolist() == [used[number] for number in range(len(g.rules))]


@every_way
@least_hits(summed=500)
@given(g=weighted_grammars())
def test_sums_agree_with_the_sum_over_the_forest(way, g):
    with forced(*way):
        logs = log_likelihoods(g, SHORT_WORDS, "marginal")
    for word, log in zip(SHORT_WORDS.entries, logs, strict=True):
        forest = parse(g, word)
        total = 0 if forest is None else summed(forest, list(map(float, g.weights)))
        if total is not None:
            hit("summed")
            assert math.exp(log) == pytest.approx(total, rel=1e-9, abs=0)


@every_way
@given(g=weighted_grammars(least=1))
def test_expected_counts_are_the_derivatives_of_the_log_likelihood(way, g):
    entries = [word for word in all_words("ab", 3) if accepts(g, word)]
    logs = logarithms(g.weights) - 0.1  # away from critical weights, where there is no derivative
    with forced(*way):
        scorer = Scorer(Problem(g, Sample(tuple(entries + entries[:2]))))
        nudges = np.eye(len(logs)) * 1e-5
        slopes = [scorer.expected(logs + d).total - scorer.expected(logs - d).total for d in nudges]
        assert scorer.expected(logs).counts == pytest.approx(np.array(slopes) / 2e-5, abs=1e-5)


@every_way
def test_ties_go_to_the_earliest_rule_and_then_the_shortest_left_part(way):
    with forced(*way):
        (right,) = viterbi_parses(grammar("S -> S S | a"), words("aaaa"))
        (first,) = viterbi_parses(grammar("S -> A A; A -> C | B; B -> a; C -> a"), words("aa"))
    assert right.tree == "(S (S a) (S (S a) (S (S a) (S a))))"
    assert first.tree == "(S (A (C a)) (A (C a)))"


def test_best_parses_agree_with_nltk():
    import nltk

    text = "S -> S S [0.21] | A 'b' S [0.17] | A [0.32] | 'b' [0.3]\nA -> 'a' [0.6] | A S A [0.4]"
    peer, corpus = nltk.ViterbiParser(nltk.PCFG.fromstring(text)), random_corpus(12, 7, "ab")
    for word, ours in zip(corpus.entries, viterbi_parses(grammar(text), corpus), strict=True):
        (theirs,) = peer.parse(list(word))
        assert ours.log_probability == pytest.approx(math.log(theirs.prob()))


@pytest.mark.parametrize("seed", range(12))
def test_dense_charts_agree_with_forests(seed):
    # Absent rules, and weights so far apart that rows rescale.
    generator = random.Random(seed)
    g = dense(generator.choice([4, 5, 8]), "ab", seed)
    corpus = random_corpus(generator.choice([1, 3, 9]), 5, "ab", seed)
    absent, spread = [(0, 1), (0.5, 1), (0.8, 40), (0.2, 200)][seed % 4]
    logs = np.array([-generator.uniform(0, spread) for _ in g.rules])
    logs[[generator.random() < absent and len(body) == 2 for _, body in g.rules]] = -math.inf
    logs[[rule == (1, ("a",)) or rule == (0, ("b",)) for rule in g.rules]] = -math.inf
    results = []
    for layout in LAYOUTS:
        with forced(layout, compiled=True):
            scorer = Scorer(Problem(g, corpus))
            results.append((scorer.expected(logs), scorer.best_trees(logs)))
    (sums, best), (chart_sums, chart_best) = results
    assert chart_sums.logs == pytest.approx(sums.logs, rel=1e-12)
    assert chart_sums.counts == pytest.approx(sums.counts, rel=1e-9, abs=1e-200)
    assert (chart_best.logs.tolist(), chart_best[1:]) == (best.logs.tolist(), best[1:])


@pytest.mark.parametrize(("absent", "spread"), [(0, 1), (0.7, 40), (0.2, 900), (1, 1)])
def test_matrices_agree_with_the_kernel(absent, spread):
    generator, g = random.Random(0), dense(12, "ab")
    corpus = Sample((*random_corpus(20, 7, "ab").entries, ("a",), ("a",)))
    assert suits_matrices(g, list(corpus.entries))
    logs = np.array([-generator.uniform(spread / 2, spread) for _ in g.rules])
    logs[[generator.random() < absent and len(body) == 2 for _, body in g.rules]] = -math.inf
    found = Scorer(Problem(g, corpus)).expected(logs)
    with forced("chart", compiled=True):
        expected = Scorer(Problem(g, corpus)).expected(logs)
    assert found.logs == pytest.approx(expected.logs, rel=1e-12)
    assert found.counts == pytest.approx(expected.counts, rel=1e-9, abs=1e-60)


@pytest.mark.parametrize("nonterminals", [6, 12])
def test_threads_change_nothing(nonterminals):
    g = dense(nonterminals, "abc")
    problem, logs = Problem(g, random_corpus(90, 14, "abc")), logarithms(g.weights)
    results = [
        (s.best(logs).counts, *s.expected(logs), s.drawn_counts(np.random.default_rng(1)))
        for s in (Scorer(problem, threads) for threads in (1, 2, 5))
    ]
    for other in results[1:]:
        assert all(map(np.array_equal, results[0], other))


@pytest.mark.parametrize("rare", [Fraction(1, 4), Fraction(1, 10**9), Fraction(1, 10**400)])
def test_a_sentence_of_200_words_does_not_underflow(rare):
    g = reweighted(
        grammar("S -> S S | a | b"), [Fraction(1, 1000), Fraction(999, 1000) - rare, rare]
    )
    corpus = words("a" * 100 + "b" * 100)
    logs = logarithms(g.weights) * math.log(2)
    one_tree = 199 * logs[0] + 100 * logs[1] + 100 * logs[2]
    trees = math.log(math.comb(398, 199) // 200)
    for objective, log in [
        ("viterbi", one_tree),
        ("marginal", one_tree + trees),
        ("conditional", -trees),
    ]:
        assert log_likelihoods(g, corpus, objective) == [pytest.approx(log, rel=1e-9)]


@pytest.mark.parametrize("compiled", [False, True])
def test_entries_too_far_apart_for_one_row_are_redone(compiled):
    # Each b costs 1e-60 through a unit rule, which no power on the terminal can foresee.
    tiny = Fraction(1, 10**60)
    g = grammar("S -> S X | X; X -> a | B; B -> b")
    g = reweighted(g, [Fraction(1, 2), Fraction(1, 2), 1 - tiny, tiny, Fraction(1)])
    with forced("chart", compiled):
        scores = Scorer(Problem(g, words("a" * 12, "b" * 12))).expected(logarithms(g.weights))
    assert scores.logs == pytest.approx([-12, -12 + 12 * math.log2(1e-60)])
    assert scores.counts == pytest.approx([22, 2, 12, 12, 12])


@every_way
@pytest.mark.parametrize(
    ("text", "word"),
    [("S -> S S | S S S | a | a a", "aaaa"), ("S -> A A A; A -> a | B | λ; B -> λ | a", "a")],
)
def test_parses_are_drawn_uniformly(way, text, word):
    g, draws = grammar(text), 4000
    trees = list(parse(g, tuple(word)).derivations())
    mean = [sum(tree.count(k) for tree in trees) / len(trees) for k in range(len(g.rules))]
    with forced(*way):
        counts = Scorer(Problem(g, words(*[word] * draws))).drawn_counts(np.random.default_rng(0))
    assert counts / draws == pytest.approx(mean, abs=0.07)


@given(g=grammars(width=4))
def test_drawn_counts_are_those_of_trees(g):
    entries = tuple(word for word in SHORT_WORDS.entries if accepts(g, word))
    counts = Scorer(Problem(g, Sample(entries))).drawn_counts(np.random.default_rng(0))
    balance = Counter({0: len(entries)})
    balance.subtract(letter for word in entries for letter in word)
    for (head, body), count in zip(g.rules, counts, strict=True):
        balance[head] -= count
        for symbol in body:
            balance[symbol] += count
    assert not any(balance.values())


def test_a_critical_grammar_has_all_of_its_mass():
    assert log_likelihoods(grammar("S -> S S | λ"), words(""), "marginal") == [
        pytest.approx(0, abs=1e-6)
    ]


def test_a_chain_of_10000_rules_and_a_long_sentence():
    builder = GrammarBuilder(0)
    for k in range(10_000):
        builder.add(k, [builder.nonterminal(k + 1)] if k % 2 else ["a", builder.nonterminal(k + 1)])
    builder.add(10_000, [])
    (found,) = viterbi_parses(builder.build(), words("a" * 5000))
    assert (found.log_probability, len(found.rules)) == (0, 10_001)


def test_a_sentence_too_long_for_a_chart_uses_its_forest_or_is_refused():
    sums = grammar("E -> E + T | T; T -> x | ( E )")
    (log,) = log_likelihoods(sums, words("x+" * 5000 + "x"), "marginal")
    assert log == pytest.approx(2 * 5001 * math.log(1 / 2))
    with pytest.raises(LimitError, match="training chart"):
        log_likelihoods(grammar("S -> S S | a"), words("a" * 20_000))


def test_a_tree_of_exponential_size_is_refused():
    text = ";".join(f"A{k} -> A{k + 1} A{k + 1}" for k in range(60)) + "; A60 -> λ"
    with pytest.raises(LimitError, match="nodes"):
        viterbi_parses(grammar(text), words(""))


def test_the_deadline_reaches_the_threads():
    g = dense(6, "abc")
    scorer = Scorer(Problem(g, random_corpus(90, 14, "abc")))
    with settings.using(timeout=0), pytest.raises(OutOfTime):
        scorer.expected(logarithms(weights_of(g)))
