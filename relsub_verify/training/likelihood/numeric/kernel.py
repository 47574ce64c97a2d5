"""The numeric kernel: inside, outside and Viterbi as sweeps over one list of terms.

A *row* is a vector of chart entries, and a *term* (target, left, right, rule) does

    target[i] ⊕= weight[rule] ⊗ left[i] ⊗ right[i + shift]        for all i

A *step* applies a range of terms to blocks of rows. `layouts` turns a parse forest (rows of one
entry) or a CKY chart (a row for each symbol and width, across positions and sentences) into steps.
A row gets its memory when it is first written, and a term that reads an unwritten row is skipped,
so a sparse grammar costs little more than what it derives.

Sums keep a binary exponent for each row, so they do not underflow; maxima are of logarithms.
The functions run as they stand on small jobs, and compiled by numba on large ones.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

Vector = Any  # a numpy array when compiled, else a memoryview of one

NONE = 2**32 - 1  # as a term's right row: it has none
ALIGNMENT = 8  # the entries of a vector, and of a cache line
_SLACK = 64  # how far, in bits, the entries of a row may stray from its exponent
_TIE = 2.0**-32  # logarithms this close differ only by rounding
_LEAST = -1100  # 2 to this power is 0
_POWERS = np.ldexp(1.0, np.arange(_LEAST, 3 * _SLACK))

# The columns of a step. A new row gets ROOM entries.
STEP = FIRST, LAST, TARGETS, LEFTS, RIGHTS, SHIFT, SIZE, ROOM = range(8)
# What is known of a row: its size until it is sealed, its exponent, and the term that opened it.
FACTS = UNSEALED, EXPONENT, OPENER = range(3)
# The columns of a tree node. NEXT links the nodes that wait at one row; node 0 means none.
NODE = ROW, PLACE, NEXT, RULE, STEP_TAKEN, TERM_TAKEN, CHILDREN, BEST_TERMS = range(8)


def rows_of(steps: Vector, s: int, terms: Vector, t: int) -> tuple[int, int, int, bool]:
    """The target, left and right row of a term, and whether the right one is its own."""
    left, binary = steps[s, LEFTS] + terms[t, 1], terms[t, 2] != NONE
    right = steps[s, RIGHTS] + terms[t, 2] if binary else left
    return steps[s, TARGETS] + terms[t, 0], left, right, binary


def exponent_of(left: int, right: int, binary: bool, facts: Vector) -> int:
    exponent: int = facts[left, EXPONENT] + (facts[right, EXPONENT] if binary else 0)
    return exponent


def clear(values: Vector, start: int, size: int, zero: float) -> None:
    for i in range(size):
        values[start + i] = zero


def rescale(values: Vector, start: int, size: int, bits: int) -> None:
    factor = math.ldexp(1.0, max(bits, _LEAST))
    for i in range(size):
        values[start + i] *= factor


def seal(row: int, modulus: float, starts: Vector, facts: Vector, values: Vector) -> None:
    """Bring the sum of a finished row near 1, the first time that it is read."""
    if not facts[row, UNSEALED]:
        return
    start, size = starts[row], facts[row, UNSEALED]
    facts[row, UNSEALED] = 0
    if modulus:
        for i in range(size):
            values[start + i] = int(values[start + i]) % int(modulus) * 1.0
        return
    total = 0.0
    for i in range(size):
        total += values[start + i]
    bits = max(math.frexp(total)[1], -_SLACK)
    if abs(bits) > _SLACK // 4:
        rescale(values, start, size, -bits)
        facts[row, EXPONENT] += bits


def scaled(weight: float, bits: int) -> float:
    return weight * float(_POWERS[min(max(bits - _LEAST, 0), len(_POWERS) - 1)])


def admit(weight: float, power: int, row: int, start: int, facts: Vector, values: Vector) -> float:
    """weight * 2 ** power on the scale of an unsealed row, which gives way if it is far smaller."""
    if power - facts[row, EXPONENT] > _SLACK:
        rescale(values, start, facts[row, UNSEALED], facts[row, EXPONENT] - power)
        facts[row, EXPONENT] = power
    return scaled(weight, power - facts[row, EXPONENT])


def add_term(
    maximise: bool, binary: bool, size: int, z: int, x: int, y: int, weight: float, values: Vector
) -> None:
    if maximise and binary:
        for i in range(size):
            values[z + i] = max(values[z + i], weight + values[x + i] + values[y + i])
    elif maximise:
        for i in range(size):
            values[z + i] = max(values[z + i], weight + values[x + i])
    elif binary:
        for i in range(size):
            values[z + i] += weight * values[x + i] * values[y + i]
    else:
        for i in range(size):
            values[z + i] += weight * values[x + i]


def spread_term(
    binary: bool, size: int, z: int, x: int, y: int, weight: float, values: Vector, slopes: Vector
) -> float:
    """Returns the expected uses of the term."""
    total = 0.0
    if binary:
        for i in range(size):
            slope, one, other = weight * slopes[z + i], values[x + i], values[y + i]
            slopes[x + i] += slope * other
            slopes[y + i] += slope * one
            total += slope * other * one
    else:
        for i in range(size):
            slope = weight * slopes[z + i]
            slopes[x + i] += slope
            total += slope * values[x + i]
    return total


def fill(
    steps: Vector,
    terms: Vector,
    weights: Vector,
    powers: Vector,
    maximise: bool,
    starts: Vector,
    facts: Vector,
    values: Vector,
    free: int,
    modulus: float,
) -> int:
    """The inside or Viterbi sweep. Returns how much of `values` is then in use.

    To maximise, `weights` are logarithms. To sum, a rule weighs weights[rule] * 2 ** powers[rule].
    With a modulus, sums are of whole numbers, and are reduced instead of scaled.
    """
    zero = -math.inf if maximise else 0.0
    for s in range(len(steps)):
        shift, size, room = steps[s, SHIFT], steps[s, SIZE], steps[s, ROOM]
        for t in range(steps[s, FIRST], steps[s, LAST]):
            target, left, right, binary = rows_of(steps, s, terms, t)
            x, y, weight, power = starts[left], starts[right], weights[terms[t, 3]], 0
            if not x or not y or weight == zero:
                continue
            if not maximise:
                seal(left, modulus, starts, facts, values)
                seal(right, modulus, starts, facts, values)
                power = powers[terms[t, 3]] + exponent_of(left, right, binary, facts)
            if not starts[target]:
                starts[target], facts[target, OPENER] = free, s * len(terms) + t
                facts[target, UNSEALED], facts[target, EXPONENT] = size, power
                clear(values, starts[target], room, zero)
                free += room
            if not maximise:
                weight = admit(weight, power, target, starts[target], facts, values)
            add_term(maximise, binary, size, starts[target], x, y + shift, weight, values)
    return free


def spread(
    steps: Vector,
    terms: Vector,
    weights: Vector,
    powers: Vector,
    starts: Vector,
    facts: Vector,
    values: Vector,
    slopes: Vector,
    counts: Vector,
) -> None:
    """The outside sweep: carries d log(likelihood) / d entry down, and adds up expected counts."""
    for s in range(len(steps) - 1, -1, -1):
        shift, size = steps[s, SHIFT], steps[s, SIZE]
        for t in range(steps[s, LAST] - 1, steps[s, FIRST] - 1, -1):
            target, left, right, binary = rows_of(steps, s, terms, t)
            x, y, z, rule = starts[left], starts[right], starts[target], terms[t, 3]
            if not x or not y:
                continue
            power = powers[rule] + exponent_of(left, right, binary, facts)
            weight = scaled(weights[rule], power - facts[target, EXPONENT])
            if weight:
                counts[rule] += spread_term(binary, size, z, x, y + shift, weight, values, slopes)


def plant(node: int, row: int, place: int, nodes: Vector, waiting: Vector) -> None:
    nodes[node, ROW], nodes[node, PLACE], nodes[node, NEXT] = row, place, waiting[row]
    waiting[row] = node


def trace(
    steps: Vector,
    terms: Vector,
    weights: Vector,
    powers: Vector,
    maximise: bool,
    starts: Vector,
    facts: Vector,
    values: Vector,
    roots: int,
    nodes: Vector,
    waiting: Vector,
    draws: Vector,
) -> bool:
    """Grow a tree under each of nodes 1 to `roots`. False if there are too few nodes.

    To maximise, a tie goes to the earliest rule and then to the shortest left part. Otherwise
    each node takes a term with the probability of its share, by its number in `draws`.
    """
    for node in range(1, roots + 1):
        plant(node, nodes[node, ROW], nodes[node, PLACE], nodes, waiting)
    free = roots + 1
    for s in range(len(steps) - 1, -1, -1):
        for t in range(steps[s, LAST] - 1, steps[s, FIRST] - 1, -1):
            if waiting[steps[s, TARGETS] + terms[t, 0]] == 0:
                continue
            target, left, right, binary = rows_of(steps, s, terms, t)
            rule = terms[t, 3]
            x, y, z, weight = starts[left], starts[right], starts[target], weights[rule]
            if not maximise:
                power = powers[rule] + exponent_of(left, right, binary, facts)
                weight = scaled(weight, power - facts[target, EXPONENT]) if x and y else 0.0
            node = waiting[target] if x and y else 0
            while node:
                i = nodes[node, PLACE]
                if maximise:
                    value = weight + values[x + i]
                    value += values[y + steps[s, SHIFT] + i] if binary else 0.0
                    taken = value == values[z + i] and rule <= nodes[node, RULE]
                    nodes[node, BEST_TERMS] += value + _TIE >= values[z + i]
                else:
                    value = weight * values[x + i]
                    value *= values[y + steps[s, SHIFT] + i] if binary else 1.0
                    taken = value > 0 and draws[node] >= 0
                    draws[node] -= value / values[z + i]
                if taken:
                    nodes[node, RULE], nodes[node, STEP_TAKEN], nodes[node, TERM_TAKEN] = rule, s, t
                node = nodes[node, NEXT]
            # The term that opened a row is the last to be met here, so its choices are final.
            node = waiting[target] if facts[target, OPENER] == s * len(terms) + t else 0
            while node:
                if free + 2 > len(nodes):
                    return False
                step, term, i = nodes[node, STEP_TAKEN], nodes[node, TERM_TAKEN], nodes[node, PLACE]
                _, left, right, binary = rows_of(steps, step, terms, term)
                nodes[node, CHILDREN] = free
                plant(free, left, i, nodes, waiting)
                if binary:
                    plant(free + 1, right, i + steps[step, SHIFT], nodes, waiting)
                free += 2
                node = nodes[node, NEXT]
    return True


def read_trees(
    roots: int,
    nodes: Vector,
    no_rule: int,
    stack: Vector,
    rules: Vector,
    ends: Vector,
    tied: Vector,
) -> None:
    """Write the rules of each tree in preorder, one tree after another, and mark the ties."""
    written = 0
    for root in range(roots):
        stack[0], depth = root + 1, 1
        while depth:
            depth -= 1
            node = stack[depth]
            tied[root] |= nodes[node, BEST_TERMS] > 1
            if nodes[node, RULE] < no_rule:
                rules[written] = nodes[node, RULE]
                written += 1
            if nodes[node, CHILDREN]:
                stack[depth], stack[depth + 1] = nodes[node, CHILDREN] + 1, nodes[node, CHILDREN]
                depth += 2
        ends[root] = written
