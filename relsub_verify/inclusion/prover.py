"""Looks for a proof that one grammar's words are another's, within a counted allowance.

Several searches take turns: one with the grammars' own symbols, and others with quotients of the
outer nonterminals besides. A proof that is found at all is mostly found early by one of them.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import count

from relsub_verify.effort import Effort, unless_too_hard
from relsub_verify.inclusion.joint import JointGrammar
from relsub_verify.inclusion.moves import Moves
from relsub_verify.inclusion.proof import Proof, written_out
from relsub_verify.inclusion.quotients import End, add_quotients
from relsub_verify.inclusion.sampling import Samples
from relsub_verify.inclusion.search import Search, Strategy
from relsub_verify.inclusion.twins import twins_by_look
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.grammars.shortest import nullable

STEPS = 2_500_000  # about half a second

_STEPS_PER_RULE = 200  # more, to read the grammars and pair their rules
_TURN = 40_000
_MOST_NONTERMINALS_DIVIDED = 20


def prove_inclusion(
    inner: Grammar,
    outer: Grammar,
    steps: int = STEPS,
    twins: Mapping[int, int] | None = None,
    sampling: type[Samples] = Samples,
) -> Proof | None:
    """A proof, if one is found. `twins` sends inner nonterminals to outer ones that should hold
    them. It and `sampling` only steer the search."""
    if START in nullable(inner) and START not in nullable(outer):
        return None
    for_size = _STEPS_PER_RULE * (len(inner.rules) + len(outer.rules))
    effort = Effort(steps + for_size)

    def attempt(*ends: End, trusting: bool = False) -> Iterator[Proof | None]:
        """Yields None while it works."""
        grammar = JointGrammar(inner, outer, effort)
        root = grammar.inner[START], grammar.outer[START]
        if not grammar.alternatives[root[0]]:
            yield Proof([*inner.names, *outer.names], len(inner.names), {}, [], [])
        for end in ends:
            add_quotients(grammar, end)
        if twins is None:
            paired = twins_by_look(grammar)
        else:
            paired = {grammar.inner[head]: grammar.outer[twin] for head, twin in twins.items()}
        samples = sampling(grammar)
        moves = Moves(grammar, samples, paired, trusting)
        proved: Strategy = {}
        for depth in count(1):
            yield from Search(moves, depth, proved, effort).run(root)
            if root in proved:
                yield written_out(grammar, proved, root)
            if not samples.within(*root):
                return

    if len(outer.names) <= _MOST_NONTERMINALS_DIVIDED:
        attempts = [attempt(), attempt(End.RIGHT), attempt(End.LEFT), attempt(*End)]
    else:
        attempts = [attempt(trusting=True), attempt()]
    with unless_too_hard():
        for turn in count():
            end_of_turn = effort.spent + _TURN + for_size
            for proof in attempts[turn % len(attempts)]:
                if proof is not None:
                    return proof
                if effort.spent > end_of_turn:
                    break
            else:
                break  # a sample word is missing
    return None
