"""That every word of a family is derived, from just the linear sets that the family needs.

Parse the word at the first values that no known set covers. Its tree and the pumps in it are a
further linear set. By Parikh's argument and Dickson's lemma, finitely many cover all derived words.
"""

from __future__ import annotations

from collections.abc import Iterator

from relsub_verify.arithmetic.semilinear.case_splitting import by_splitting
from relsub_verify.arithmetic.semilinear.constraints import (
    Constraint,
    Junction,
    in_piece,
    satisfied,
)
from relsub_verify.arithmetic.semilinear.linear_sets import Piece, Split, Vector, in_pieces
from relsub_verify.arithmetic.semilinear.parikh import Pumped, joined
from relsub_verify.arithmetic.semilinear.product import Begun, Move, Product, Span
from relsub_verify.arithmetic.word_families import certificates
from relsub_verify.arithmetic.word_families.membership import (
    Outcome,
    WordFamily,
    block_moves,
    counting_automaton,
)
from relsub_verify.arithmetic.word_families.patterns import Pattern, exponents, length_at, word_at
from relsub_verify.effort import Effort, TooHard
from relsub_verify.languages.grammars.grammar import Derivation, Grammar
from relsub_verify.languages.graph_search import strong_components
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.verdict import Json

_COST_OF_A_LETTER = 20
_LONGEST_IF_BRANCHING = 400  # the forest of a grammar that is not linear can be cubic


def decide_by_parsing(grammar: Grammar, family: WordFamily, effort: Effort) -> Outcome:
    known = DerivedSets(grammar, family.pattern, effort)
    failure, cases = known.cover(family)
    return Outcome(failure, known.certificate() | {"cases": cases} if failure is None else None)


class DerivedSets:
    """Exponents at which the grammar derives a pattern. They serve all families with its blocks."""

    def __init__(self, grammar: Grammar, pattern: Pattern, effort: Effort) -> None:
        self._grammar, self._effort = grammar, effort
        self._branches = any(sum(isinstance(s, int) for s in r.body) > 1 for r in grammar.rules)
        self._product = Product(grammar, counting_automaton(pattern, effort), effort)
        groups = map(frozenset, strong_components(self._product.useful_children()))
        self._group_of = {node: group for group in groups for node in group}
        self._sets: list[Pumped] = []
        self._pieces: list[Piece] = []

    def certificate(self) -> Json:
        return certificates.pumping(self._product, self._sets)

    def cover(self, family: WordFamily) -> tuple[Vector | None, list[Split]]:
        """Failing values, or cases that each lie within one of the sets.

        If the effort runs out after a failure was seen, that failure may not be the least.
        """
        forms, failures = exponents(family.pattern), []
        self._effort.spend(len(self._pieces) * len(forms))
        memberships = [in_piece(piece, forms, family.width) for piece in self._pieces]

        def rule_out(point: Vector) -> Constraint | None:
            """A condition that the point breaks and every failure meets; None if it fails."""
            self._effort.spend(len(memberships))
            if not any(satisfied(membership, point) for membership in memberships):
                if (derivation := self._derivation(family.pattern, point)) is None:
                    failures.append(point)
                    return None
                self._sets.append(self._pumped(derivation, _moves(family.pattern, point)))
                _, pieces = in_pieces(self._sets[-1].linear_set(), self._effort)
                self._pieces += pieces
                memberships.extend(in_piece(piece, forms, family.width) for piece in pieces)
            latest = next(m for m in reversed(memberships) if satisfied(m, point))
            return Junction("not", (latest,))

        try:
            failure, cover = by_splitting(family.where, family.width, self._effort, rule_out)
        except TooHard:
            if not failures:
                raise
            return failures[-1], []
        return failure, cover.splits

    def _derivation(self, pattern: Pattern, point: Vector) -> Derivation | None:
        length = length_at(pattern, point)
        if self._branches and length > _LONGEST_IF_BRANCHING:
            raise TooHard
        self._effort.spend(length * (_COST_OF_A_LETTER + length // 50))
        if (forest := parse(self._grammar, word_at(pattern, point))) is None:
            return None
        self._effort.spend(sum(map(len, forest.edges)))
        return forest.derivation(lambda _: 0)

    def _pumped(self, derivation: Derivation, moves: Iterator[Move]) -> Pumped:
        """The derivation as a tree of the product, less its pumps."""

        def join(node: Span | Begun, before: Pumped | None, last: Pumped | Move | None) -> Pumped:
            number = self._product.numbers[node]
            return joined(self._product, number, before, last, self._group_of[number], self._effort)

        rules = iter(derivation)
        begun, so_far = Begun(next(rules), 0, 0, 0), None
        outer: list[tuple[Begun, Pumped]] = []
        step: Pumped | Move | None = None
        while True:
            so_far = join(begun, so_far, step)
            head, body = self._grammar.rules[begun.rule]
            if begun.symbols == len(body):
                step, target = join(Span(head, *begun[2:]), so_far, None), begun.target
                if not outer:
                    return step
                begun, so_far = outer.pop()
            elif isinstance(body[begun.symbols], str):
                step = next(moves)
                target = step.target
            else:
                outer.append((begun, so_far))
                begun, so_far, step = Begun(next(rules), 0, begun.target, begun.target), None, None
                continue
            begun = Begun(begun.rule, begun.symbols + 1, begun.source, target)


def _moves(pattern: Pattern, point: Vector) -> Iterator[Move]:
    for (_, exponent), moves in zip(pattern, block_moves(pattern), strict=True):
        yield from moves * (1 if exponent is None else exponent.at(point))
