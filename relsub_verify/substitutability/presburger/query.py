"""The query for a counterexample: uxv, uyv and sxt are in the language, and syt is not.

Each of the six pieces is one route through a flat automaton, which reads it from the two states
where it is used. A whole word's last state and counters then say whether it is in the language.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import product

from relsub_verify import limits
from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import trivial
from relsub_verify.arithmetic.semilinear.constraints import Affine, in_piece, to_smt
from relsub_verify.arithmetic.semilinear.integer_queries import least_model
from relsub_verify.arithmetic.semilinear.linear_sets import in_pieces, unit
from relsub_verify.arithmetic.semilinear.parikh import parikh_image
from relsub_verify.arithmetic.semilinear.product import Product
from relsub_verify.arithmetic.semilinear.routes import DEAD, FlatAutomaton, Route
from relsub_verify.arithmetic.semilinear.skeletons import Skeleton
from relsub_verify.effort import Effort, TooHard
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.words import Word
from relsub_verify.solver import smt
from relsub_verify.solver.queries import Model
from relsub_verify.substitutability.witness import Counterexample

_QUERY_COST = 3_000
_WHOLE_WORDS = ("uxv", "uyv", "sxt", "syt")
# What has been read when each run of a piece begins. A state is named after what leads to it.
_READ_BEFORE = {
    "u": ("",),
    "s": ("",),
    "x": ("u", "s"),
    "y": ("u", "s"),
    "v": ("ux", "uy"),
    "t": ("sx", "sy"),
}


class Query:
    """What does not depend on the relation: the automaton, and the language in its counters."""

    def __init__(self, grammar: Grammar, shapes: Sequence[Skeleton], effort: Effort) -> None:
        self._automaton = FlatAutomaton(shapes, effort)
        run = Product(grammar, self._automaton.counting, effort)
        image = parikh_image(run, effort)
        self._counters = range(run.counters)
        forms = [Affine(0, unit(counter, run.counters)) for counter in self._counters]
        self._members = [
            (run.nodes[root].target, in_piece(piece, forms, run.counters))
            for root in run.roots
            for one in image[root]
            for piece in in_pieces(one.linear_set(), effort)[1]
        ]

    def counterexample(
        self, relation: Relation, empty: bool, effort: Effort, shorten: bool
    ) -> Counterexample | None:
        """One query for each pair of states where the factors may begin: Z3 does far better so."""
        for options in _options(self._automaton, relation, empty, effort):
            if (found := self._solve(options, empty, effort, shorten)) is not None:
                return found
        return None

    def _solve(
        self, options: dict[str, list[Route]], empty: bool, effort: Effort, shorten: bool
    ) -> Counterexample | None:
        effort.spend(_QUERY_COST + 10 * len(self._members) * len(self._counters))
        names = {"longest": None}
        assertions = [self._choice(piece, options, names, effort) for piece in _READ_BEFORE]
        assertions += [f"(>= {turns} 0)" for turns in names if "_turns" in turns]
        assertions += [f"(>= {piece}_length {int(not empty)})" for piece in "xy"]
        for word in _WHOLE_WORDS:
            sums = [smt.total(f"{word[:end]}_{c}" for end in (1, 2, 3)) for c in self._counters]
            inside = smt.any_of(
                f"(and (= state_{word} {state}) {to_smt(member, sums)})"
                for state, member in self._members
            )
            assertions.append(f"(not {inside})" if word == "syt" else inside)
            assertions.append(f"(>= longest {smt.total(f'{piece}_length' for piece in word)})")
        script = smt.script(names, "Int", assertions)
        if (model := least_model(script, ["longest"] if shorten else [])) is None:
            return None
        if model.integer("longest") > limits.BOUND.most:
            raise TooHard
        u, s, x, y, v, t = (_word(model, piece, options[piece]) for piece in _READ_BEFORE)
        return Counterexample(x, y, (u, v), (s, t))

    def _choice(
        self, piece: str, options: dict[str, list[Route]], names: dict[str, None], effort: Effort
    ) -> str:
        """That the piece follows one of its routes. Adds the unknowns that it uses to `names`."""
        befores = _READ_BEFORE[piece]
        states = [f"state_{before}{end}" for end in ("", piece) for before in befores]
        counts = [f"{piece}_length", *(f"{b}{piece}_{c}" for b in befores for c in self._counters)]
        elements = {route.element: number for number, route in enumerate(options["x"])}
        choices = []
        for number, route in enumerate(options[piece]):
            effort.spend(10 * (len(states) + len(counts)))
            base, periods = route.counts
            turns = [f"{piece}_turns{n}" for n in range(len(periods))]
            values = dict(zip(states, map(smt.number, route.starts + route.ends), strict=True))
            values[f"{piece}_route"] = str(number)
            if piece in "xy":
                values["element"] = str(elements[route.element])
            for place, count in enumerate(counts):
                values[count] = smt.combination(base[place], [p[place] for p in periods], turns)
            names.update(dict.fromkeys([*values, *turns]))
            choices.append(smt.all_of(f"(= {left} {right})" for left, right in values.items()))
        return smt.any_of(choices)


def _options(
    automaton: FlatAutomaton, relation: Relation, empty: bool, effort: Effort
) -> Iterator[dict[str, list[Route]]]:
    """The routes of each piece, less those that fit no routes of the pieces beside it."""
    accepting = automaton.counting.accepting

    @cache
    def endings(first: int, second: int) -> list[Route]:
        routes = automaton.routes((first, second), trivial(), effort)
        return [route for route in routes if route.ends[0] in accepting]

    @cache
    def common_endings(first: int, second: int) -> list[Route]:
        return [route for route in endings(first, second) if route.ends[1] in accepting]

    prefixes = list(automaton.routes((0,), trivial(), effort))
    for starts in product(automaton.states, repeat=2):
        related: dict[Hashable, list[Route]] = defaultdict(list)
        for route in automaton.routes(starts, relation, effort):
            if empty or route.skeleton:
                related[route.element].append(route)
        options: dict[str, list[Route]] = {"x": [], "y": []}
        after: dict[tuple[tuple[int, ...], tuple[int, ...]], None] = {}
        for routes in related.values():
            ends = dict.fromkeys(route.ends for route in routes)
            effort.spend(len(ends) ** 2)
            pairs = [
                (x, y) for x in ends for y in ends if x[1] != DEAD and common_endings(x[0], y[0])
            ]
            after.update(dict.fromkeys(pairs))
            for side, piece in enumerate("xy"):
                wanted = {pair[side] for pair in pairs}
                options[piece] += [route for route in routes if route.ends in wanted]
        for run, (prefix, suffix, listing) in enumerate(
            (("u", "v", common_endings), ("s", "t", endings))
        ):
            options[prefix] = [route for route in prefixes if route.ends[0] == starts[run]]
            firsts = dict.fromkeys((x[run], y[run]) for x, y in after)
            options[suffix] = [route for pair in firsts for route in listing(*pair)]
        if all(options.values()):
            yield options


def _word(model: Model, piece: str, routes: list[Route]) -> Word:
    route = routes[model.integer(f"{piece}_route")]
    return route.word(model.integer(f"{piece}_turns{n}") for n in range(len(route.counts.periods)))
