"""That all, or none, of a pattern's words are in a grammar's language, with no solver.

The pattern is an automaton that counts the turns of each repeated block. The parameter values
are covered by cases, each a linear set. For "all", each case's exponents are those of a tree with
pumps. For "none", they miss some linear sets that are closed under the grammar's rules.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from relsub_verify.replay.certificates.linear_sets import (
    Linear,
    Vector,
    cover,
    dot,
    form_of,
    integers,
    is_within,
    plus,
    truths_of,
)
from relsub_verify.replay.kernel.arithmetic import Pattern
from relsub_verify.replay.kernel.outcome import Meter, require
from relsub_verify.replay.kernel.values import Grammar

Evidence = dict[str, Any]


class CountedPattern:
    def __init__(self, pattern: Pattern, where: ast.expr, names: list[str], meter: Meter) -> None:
        self.where, self.names, self.meter = where, names, meter
        self.exponents = [exponent for _, exponent in pattern if exponent is not None]
        self.zero = (0,) * len(self.exponents)
        # State n follows the pattern's nth letter. A move adds a vector to the counts.
        self.moves: dict[tuple[int, str], dict[int, Vector]] = defaultdict(dict)
        self.ends = [0]
        last, turns = 0, _units(len(self.exponents))
        for word, exponent in pattern:
            meter.spend(len(word) + len(self.ends) * len(self.zero))
            first, last = last + 1, last + len(word)
            for state, letter in enumerate(word[1:], first):
                self.moves[state, letter][state + 1] = self.zero
            turn = next(turns) if exponent else self.zero
            for state in [*self.ends, last] if exponent else self.ends:
                self.moves[state, word[0]][first] = turn
            self.ends = [*self.ends, last] if exponent else [last]

    def cases(self, splits: list[Any]) -> Iterator[Linear]:
        """Linear sets that hold the exponents at all values that satisfy `where`."""
        everything = ((0,) * len(self.names), tuple(_units(len(self.names))))
        for base, periods in cover([everything], splits, self.meter):
            self.meter.spend(10 * (1 + len(self.zero)) * (1 + len(periods)))
            columns = zip(self.names, base, *periods, strict=True)
            variables = {name: list(map(Fraction, form)) for name, *form in columns}
            if True in truths_of(self.where, variables, len(periods)):
                forms = [form_of(exponent, variables, len(periods)) for exponent in self.exponents]
                require(all(x.denominator == 1 for f in forms for x in f), "a broken exponent")
                start, *steps = (tuple(int(f[n]) for f in forms) for n in range(1 + len(periods)))
                yield start, tuple(steps)

    def check(self, grammar: Grammar, evidence: Evidence, inside: bool) -> None:
        (_check_all if inside else _check_none)(self, grammar, evidence)


def _units(width: int) -> Iterator[Vector]:
    return (tuple(int(row == column) for column in range(width)) for row in range(width))


def _check_all(family: CountedPattern, grammar: Grammar, evidence: Evidence) -> None:
    require_derived(family, grammar, evidence, family.cases(evidence["cases"]))


def require_derived(
    family: CountedPattern, grammar: Grammar, evidence: Evidence, cases: Iterable[Linear]
) -> None:
    derived = _pumped_sets(family, grammar, evidence)
    for case in cases:
        require(any(is_within(case, one, family.meter) for one in derived), "a case is not derived")


def _pumped_sets(family: CountedPattern, grammar: Grammar, evidence: Evidence) -> list[Linear]:
    """Counts that are derived: those of a tree, with pumps put in where their span occurs."""
    spans: dict[int, tuple[int, int, int]] = {}  # each tree's nonterminal, first and last state
    counts: dict[int, Vector] = {}
    subtrees: dict[int, int] = {}  # as bits; a tree is among its own
    trees_of: dict[tuple[int, int, int], int] = defaultdict(int)
    for number, (rule, source, parts) in enumerate(evidence["trees"]):
        family.meter.spend((1 + len(parts)) * (1 + number // 1000))
        require(min(integers([rule, source, *parts])) >= 0, "a negative number in a tree")
        head, body = grammar.rules[rule]
        state, total, below = source, family.zero, 1 << number
        for symbol, part in zip(body, parts, strict=True):
            if isinstance(symbol, str):
                state, total = part, plus(total, family.moves[state, symbol][part])
            else:
                require(spans[part][:2] == (symbol, state), "a subtree does not fit its place")
                state, total, below = (
                    spans[part][2],
                    plus(total, counts[part]),
                    below | subtrees[part],
                )
        spans[number], counts[number], subtrees[number] = (head, source, state), total, below
        trees_of[head, source, state] |= 1 << number

    derived = []
    for tree, pumps in evidence["pumped"]:
        family.meter.spend(1 + len(pumps))
        require(spans[tree][:2] == (0, 0) and spans[tree][2] in family.ends, "not a whole word")
        for outer, inner in pumps:
            require(spans[outer] == spans[inner] and subtrees[outer] >> inner & 1, "not a pump")
            require(subtrees[tree] & trees_of[spans[outer]], "a pump has no place in its tree")
        derived.append((counts[tree], tuple(plus(counts[o], counts[i], -1) for o, i in pumps)))
    return derived


def _check_none(family: CountedPattern, grammar: Grammar, evidence: Evidence) -> None:
    possible = invariant_sets(family, grammar, evidence["invariant"])
    pieces = cover(possible, evidence["pieces"], family.meter)
    for (base, periods), separation in zip(pieces, evidence["separations"], strict=True):
        # On the piece, weights · (v - base) is not negative or, with a modulus, a multiple of it.
        conditions = [(integers(w), integers([m])[0]) for w, m in separation["conditions"]]
        for weights, modulus in conditions:
            gains = [dot(weights, period) for period in periods]
            require(
                all(g % modulus == 0 if modulus else g >= 0 for g in gains), "a false condition"
            )
        for start, steps in family.cases(separation["cases"]):
            family.meter.spend(len(conditions))
            offset = plus(start, base, -1)
            broken = (_breaks(dot(w, offset), [dot(w, s) for s in steps], m) for w, m in conditions)
            require(any(broken), "a case is not shown to miss the language")


def _breaks(start: int, steps: list[int], modulus: int) -> bool:
    if modulus:
        return start % modulus != 0 and all(step % modulus == 0 for step in steps)
    return start < 0 and all(step <= 0 for step in steps)


def invariant_sets(family: CountedPattern, grammar: Grammar, rows: list[Any]) -> list[Linear]:
    """Sets that hold the counts of every whole word, by induction on derivations.

    A row lists where a nonterminal can lead from one state, and with what counts; None is any.
    """
    table: dict[tuple[int, int], list[tuple[int, Linear | None]]] = {
        (nonterminal, source): [
            (end, _linear(*counts) if counts else None) for end, *counts in ends
        ]
        for nonterminal, source, ends in rows
    }
    bodies = defaultdict(list)
    family.meter.spend(len(grammar.rules))
    for head, body in grammar.rules:
        bodies[head].append(body)

    def ways(symbol: int | str, state: int) -> list[tuple[int, Linear | None]]:
        if isinstance(symbol, str):
            return [(end, (turn, ())) for end, turn in family.moves[state, symbol].items()]
        return table[symbol, state]

    for (head, source), listed in table.items():
        exactly = set(listed)
        for body in bodies[head]:
            reached: set[tuple[int, Linear | None]] = {(source, (family.zero, ()))}
            for symbol in body:
                family.meter.spend(1 + sum(len(ways(symbol, state)) for state, _ in reached))
                reached = {
                    (end, left and right and _sum(left, right))
                    for state, left in reached
                    for end, right in ways(symbol, state)
                }
            for state, counts in reached - exactly:
                family.meter.spend(len(listed))
                bounds = (bound for end, bound in listed if end == state)
                require(
                    any(
                        b is None or (counts and is_within(counts, b, family.meter)) for b in bounds
                    ),
                    "the invariant is not closed under the rules",
                )
    whole = [counts for end, counts in table[0, 0] if end in family.ends]
    require(None not in whole, "the invariant says nothing of whole words")
    return list(filter(None, whole))


def _linear(base: list[Any], periods: list[Any]) -> Linear:
    return integers(base), tuple(map(integers, periods))


def _sum(left: Linear, right: Linear) -> Linear:
    return plus(left[0], right[0]), tuple(sorted({*left[1], *right[1]}))
