"""Whether all, or none, of a pattern's words are in a grammar's language.

The exponents at which w1^e1 … wk^ek is derived form a semilinear set (Parikh), so both questions
are linear constraints on the parameters.
"""

from collections.abc import Iterator
from typing import NamedTuple

from relsub_verify.arithmetic.semilinear.case_splitting import needed, solve
from relsub_verify.arithmetic.semilinear.constraints import Constraint, Junction, in_piece
from relsub_verify.arithmetic.semilinear.linear_sets import Vector, in_pieces
from relsub_verify.arithmetic.semilinear.parikh import parikh_image
from relsub_verify.arithmetic.semilinear.product import CountingAutomaton, Move, Product
from relsub_verify.arithmetic.word_families import certificates
from relsub_verify.arithmetic.word_families.flows import derived_at
from relsub_verify.arithmetic.word_families.patterns import Block, Pattern, exponents
from relsub_verify.effort import Effort
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.verdict import Json


class WordFamily(NamedTuple):
    pattern: Pattern
    where: Constraint
    width: int  # the number of parameters


class Outcome(NamedTuple):
    failure: Vector | None  # failing values with the least sum
    certificate: Json | None  # if there is neither, Z3 showed that nothing fails


def decide_family(grammar: Grammar, family: WordFamily, inside: bool, effort: Effort) -> Outcome:
    """Every word of the family is in the language if `inside`, and otherwise outside it."""
    product = Product(grammar, counting_automaton(family.pattern, effort), effort)
    image = parikh_image(product, effort)
    sets = [one for root in product.roots for one in image[root]]
    divided = [in_pieces(one.linear_set(), effort) for one in sets]
    pieces = [piece for _, parts in divided for piece in parts]
    memberships = [in_piece(piece, exponents(family.pattern), family.width) for piece in pieces]
    failures = [Junction("not", tuple(memberships))] if inside else memberships
    failure, covers = solve([Junction("and", (family.where, f)) for f in failures], family.width)
    if failure is not None or covers is None:
        return Outcome(failure, None)
    if inside:
        owners = [one for one, (_, parts) in zip(sets, divided, strict=True) for _ in parts]
        places = sorted(needed(memberships, True, family.where, covers[0]))
        used = list(dict.fromkeys(owners[place] for place in places))
        return Outcome(None, certificates.pumping(product, used) | {"cases": covers[0].splits})
    separations = []
    for piece, membership, cover in zip(pieces, memberships, covers, strict=True):
        places = sorted(needed(membership.parts, False, family.where, cover))
        conditions = [[list(w), m] for w, m in (piece.conditions[place] for place in places)]
        separations.append({"conditions": conditions, "cases": cover.splits})
    return Outcome(
        None,
        {
            "invariant": certificates.invariant(product, image),
            "pieces": [split for splits, _ in divided for split in splits],
            "separations": separations,
        },
    )


def first_derived(grammar: Grammar, family: WordFamily, effort: Effort) -> Vector | None:
    """Values at which the word is in the language, by Z3 and with no Parikh image."""
    blocks = []
    for word, exponent in family.pattern:
        # Z3 does far better if the automaton cannot skip a block that is never empty.
        if exponent is not None:
            rest = exponent._replace(constant=exponent.constant - 1)
            empty = Junction("and", (family.where, rest.below_zero()))
            if solve([empty], family.width).solution is None:
                blocks += [Block(word), Block(word, rest)]
                continue
        blocks.append(Block(word, exponent))
    pattern = tuple(blocks)
    product = Product(grammar, counting_automaton(pattern, effort), effort)
    return derived_at(product, exponents(pattern), family.where, family.width, effort)


def block_moves(pattern: Pattern) -> Iterator[list[Move]]:
    """State n follows the pattern's nth letter. A repeated block counts at its first letter."""
    first, counters = 1, 0
    for word, exponent in pattern:
        entry = Move(first, None if exponent is None else counters)
        yield [entry, *(Move(first + n, None) for n in range(1, len(word)))]
        first, counters = first + len(word), counters + (exponent is not None)


def counting_automaton(pattern: Pattern, effort: Effort) -> CountingAutomaton:
    moves: list[dict[str, list[Move]]] = [{}]
    ends = [0]  # the states in which the blocks so far can end
    for (word, exponent), (entry, *rest) in zip(pattern, block_moves(pattern), strict=True):
        effort.spend(len(word) + len(ends))
        moves += [{letter: [move]} for letter, move in zip(word[1:], rest, strict=True)] + [{}]
        last = len(moves) - 1
        for state in ends if exponent is None else [*ends, last]:
            moves[state].setdefault(word[0], []).append(entry)
        ends = [last] if exponent is None else [*ends, last]
    return CountingAutomaton(moves, frozenset(ends), len(exponents(pattern)))
