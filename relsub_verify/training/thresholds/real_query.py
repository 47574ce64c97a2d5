"""A threshold for the marginal or conditional objective as a query in real arithmetic.

Any weights that reach the threshold give a model, so "unsatisfiable" is a refutation. The converse
can fail on non-linear cycles, where a model may hold a solution that is not the least.

`w` is a rule's weight, `p` a node's probability, `b` that of its best tree and `h` a height.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction

from relsub_verify.solver import smt
from relsub_verify.training.corpus_forest import CorpusForest
from relsub_verify.training.parses import Parses


def threshold_query(parses: Parses, alpha: Fraction, objective: str) -> str:
    forest, conditional = parses.shared, objective == "conditional"
    names = [f"w{rule}" for rule in range(len(parses.grammar.rules))]
    names += [f"{letter}{node}" for node in forest.upwards[:-1] for letter in "pbh"]
    facts = list(_distributions(parses, conditional))
    for node in forest.upwards[:-1]:
        facts += _node_facts(forest, node, conditional)
    facts += [f"(< 0 p{node})" for node in forest.sentences]
    nodes = [n for n, k in zip(forest.sentences, parses.repeats, strict=True) for _ in range(k)]
    whole, best = (_product(f"{letter}{node}" for node in nodes) for letter in "pb")
    threshold = f"(/ {alpha.numerator}.0 {alpha.denominator}.0)"
    facts.append(
        f"(>= {best} (* {threshold} {whole}))" if conditional else f"(>= {whole} {threshold})"
    )
    return smt.script(names, "Real", facts)


def _distributions(parses: Parses, conditional: bool) -> Iterator[str]:
    """Weight on rules outside the forest can only help the conditional objective; one stands in."""
    present = parses.shared.rules
    for numbers in parses.grammar.rules_of:
        if inside := [f"w{rule}" for rule in numbers if rule in present]:
            outside = [f"w{rule}" for rule in numbers if conditional and rule not in present]
            first, *others = inside + outside[:1]
            yield f"(= {first} (- 1.0 {_sum(others)}))"
            yield from (f"(<= 0 {name} 1)" for name in [first, *others])


def _node_facts(forest: CorpusForest, node: int, conditional: bool) -> Iterator[str]:
    def factors(letter: str) -> Iterator[list[str]]:
        for rule, children in forest.edges[node]:
            yield [f"w{rule}"] * (rule >= 0) + [f"{letter}{child}" for child in children]

    yield f"(= p{node} {_sum(map(_product, factors('p')))})"
    if conditional:
        yield smt.any_of(f"(= b{node} {_product(term)})" for term in factors("b"))
    if node in forest.on_cycle:
        yield f"(<= 0 b{node} p{node} 1)" if conditional else f"(<= 0 p{node} 1)"
        # A node has a positive probability only through a finite tree.
        reasons = [f"(= p{node} 0)"]
        for term, (_, children) in zip(factors("p"), forest.edges[node], strict=True):
            lower = [f"(< h{child} h{node})" for child in children if child in forest.on_cycle]
            reasons.append(smt.all_of([*(f"(< 0 {name})" for name in term), *lower]))
        yield smt.any_of(reasons)


def _sum(terms: Iterable[str]) -> str:
    return smt.joined("+", terms, "0.0")


def _product(factors: Iterable[str]) -> str:
    return smt.joined("*", factors, "1.0")
