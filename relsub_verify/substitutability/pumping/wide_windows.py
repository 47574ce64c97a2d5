"""A wide window refuted with no search at its own width, by pumping a narrow window's failure."""

from __future__ import annotations

from math import inf

from relsub_verify import limits, settings
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import Window
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.substitutability.bounded.search import check_bounded
from relsub_verify.substitutability.pumping.counterexamples import METHOD, pumped
from relsub_verify.substitutability.witness import Counterexample, refutation, window_sides
from relsub_verify.verdict import Verdict

_WIDEST_SEED = 3
_FIRST_DEPTH, _DEEPER = 12, 6  # of the searches for a seed
_LONGEST_CYCLE = 30  # of a counter beside the window, for which n is tried further


def refute_by_pumping(grammar: Grammar, relation: Relation, empty: bool) -> Verdict | None:
    """The counterexample is replayed like any other, but need not be the shortest."""
    k, l = window_sides(relation)
    depth = _FIRST_DEPTH
    for side in range(1, min(max(k, l), _WIDEST_SEED + 1)):
        with settings.using(bound=depth, on_bound=None):
            narrow = check_bounded(grammar, Window(min(k, side), min(l, side)), empty=False)
        if narrow.witness is None:
            return None
        seed = Counterexample.from_json(narrow.witness)
        family = pumped(grammar, seed, *(inf if own > side else own for own in (k, l)))
        if family is None:
            depth = max(depth, seed.longest + _DEEPER)
            continue
        first = family.first_within(k, l)
        for n in range(first, first + _LONGEST_CYCLE):
            found = family.at(n)
            if found.longest > limits.BOUND.most:
                break
            if relation.image(found.x) == relation.image(found.y):
                x, y = (family.shown(name, grammar.alphabet) for name in "xy")
                source = f"This is n = {n} in a family of counterexamples: x = {x} and y = {y}."
                return refutation(grammar, relation, found, empty, method=METHOD, details=(source,))
        return None
    return None
