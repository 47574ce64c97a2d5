"""`all` and `any` over Python generators, which must notice a draw from an infinite class."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, permutations, product
from types import GeneratorType

from relsub_verify.errors import InputError
from relsub_verify.theory.expressions.quantifiers import Tally
from relsub_verify.theory.instances.families import Family, open_families_drawn, stands_for_more
from relsub_verify.verdict import Verdict, statement

# These copy their arguments at once, which may be before the quantifier is called.
_EAGER = (product, permutations, combinations, combinations_with_replacement)


def for_all(parts: Iterator[Verdict | bool]) -> Verdict:
    """The theory language's `all`. It takes a generator."""
    return _quantify(Tally(universal=True), parts)


def for_some(parts: Iterator[Verdict | bool]) -> Verdict:
    """The theory language's `any`. It takes a generator."""
    return _quantify(Tally(universal=False), parts)


def _quantify(tally: Tally, parts: Iterator[Verdict | bool]) -> Verdict:
    if not isinstance(parts, Iterator):
        raise InputError(
            "Write all(... for ...) without square brackets: "
            "a finished list does not show whether it was drawn from an infinite class."
        )
    drawn: list[Family[object]] = []
    seen: set[object] = set()
    token = open_families_drawn.set(drawn)
    try:
        for part in parts:
            tally.add(Tally(tally.universal, statement(part), instances=1))
            if tally.settled:
                break
            tally.open_ended = tally.open_ended or _holds_copy_of_family(parts, seen)
    finally:
        open_families_drawn.reset(token)
    tally.open_ended |= bool(drawn)
    return tally.conclusion()


def _holds_copy_of_family(parts: Iterator[object], seen: set[object]) -> bool:
    """Follows the iterators that `parts` is reading. `seen` has the eager ones found harmless."""
    pending: list[tuple[object, bool]] = [(parts, False)]
    met = set()
    while pending:
        held, is_copied = pending.pop()
        if is_copied and stands_for_more(held):
            return True
        if isinstance(held, _EAGER):
            if held in seen:
                continue
            seen.add(held)
            is_copied = True
        if isinstance(held, Iterator | tuple) and id(held) not in met:
            met.add(id(held))
            # A generator's tuples are its variables' values; those of `zip` are its sources.
            follows = Iterator if isinstance(held, GeneratorType) else object
            pending += [(n, is_copied) for n in gc.get_referents(held) if isinstance(n, follows)]
    return False
