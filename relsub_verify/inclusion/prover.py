"""Looks for a proof that one grammar's words are another's, within a counted allowance.

Several searches take turns: one with the grammars' own symbols, and others with auxiliary
nonterminals of some kind besides. Most proofs are found early by one of them.
"""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count

from relsub_verify.effort import Effort, unless_too_hard
from relsub_verify.errors import InternalError
from relsub_verify.inclusion.joint import JointGrammar
from relsub_verify.inclusion.moves import Moves
from relsub_verify.inclusion.outlines import add_outlines
from relsub_verify.inclusion.proof import Proof, written_out
from relsub_verify.inclusion.quotients import End, add_quotients
from relsub_verify.inclusion.sampling import Samples
from relsub_verify.inclusion.search import Search, Strategy
from relsub_verify.inclusion.simulation import simulated
from relsub_verify.inclusion.twins import twins_by_look
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.grammars.shortest import nullable
from relsub_verify.replay.certificates.inclusion import check_inclusion
from relsub_verify.replay.kernel import values
from relsub_verify.replay.kernel.outcome import Meter, Rejected

_STEPS = 3_500_000  # about two thirds of a second

_STEPS_PER_RULE = 200  # more, to read the grammars and pair their rules
_TURN = 40_000
_GUIDED_SHARE = 4  # turns for the search that has many cases to get through, and few choices
_MOST_NONTERMINALS_DIVIDED = 20
_MOST_NULLABLE = 5  # in a body; each doubles its cases, unless the rules are halved


def prove_inclusion(
    inner: Grammar,
    outer: Grammar,
    steps: int | None = None,
    twins: Mapping[int, int] | None = None,
    sampling: type[Samples] = Samples,
) -> Proof | None:
    """A proof, if one is found. `twins` sends inner nonterminals to outer ones that should hold
    them. It and `sampling` only steer the search."""
    if _lacks_empty_word(inner, outer):
        return None
    for_size = _STEPS_PER_RULE * (len(inner.rules) + len(outer.rules))
    effort = Effort(_STEPS + for_size if steps is None else steps)
    joint = partial(JointGrammar, inner, outer, effort, any(map(_has_many_cases, (inner, outer))))
    attempt = partial(_attempt, joint, twins, sampling)
    if len(outer.names) <= _MOST_NONTERMINALS_DIVIDED:
        quotients = [partial(add_quotients, ends=ends) for ends in ([End.RIGHT], [End.LEFT], End)]
        attempts = deque([(attempt(), 1), (attempt(add_outlines), _GUIDED_SHARE)])
        attempts += [(attempt(extend), 1) for extend in quotients]
    else:
        attempts = deque([(attempt(trusting=True), 1), (attempt(), 1)])
    with unless_too_hard():
        while attempts:
            current, share = attempts.popleft()
            end_of_turn = effort.spent + share * (_TURN + for_size)
            for proof in current:
                if proof is not None:
                    return _confirmed(proof, inner, outer)
                if effort.spent > end_of_turn:
                    attempts.append((current, share))
                    break
    return None


def prove_by_simulation(inner: Grammar, outer: Grammar) -> Proof | None:
    """A proof that the outer rules can copy each inner tree, if they can."""
    if _lacks_empty_word(inner, outer):
        return None
    with unless_too_hard():
        grammar = JointGrammar(inner, outer, Effort(_STEPS), halve=True)
        root = grammar.inner[START], grammar.outer[START]
        if grammar.alternatives[root[0]]:
            return _confirmed(written_out(grammar, simulated(grammar, root), root), inner, outer)
    return None


def _confirmed(proof: Proof, inner: Grammar, outer: Grammar) -> Proof:
    """A direct call is never replayed, so the checker has its say here."""
    left, right = (values.Grammar(g.alphabet, g.names, g.rules) for g in (inner, outer))
    try:
        check_inclusion(proof.to_json(), left, right, Meter(sys.maxsize))
    except Rejected as why:
        raise InternalError(f"The checker rejects a proof of inclusion: {why}.") from None
    return proof


def _lacks_empty_word(inner: Grammar, outer: Grammar) -> bool:
    return START in nullable(inner) and START not in nullable(outer)


def _has_many_cases(grammar: Grammar) -> bool:
    empty = nullable(grammar)
    return any(sum(s in empty for s in body) > _MOST_NULLABLE for _, body in grammar.rules)


def _attempt(
    joint: Callable[[], JointGrammar],
    twins: Mapping[int, int] | None,
    sampling: type[Samples],
    extend: Callable[[JointGrammar], None] | None = None,
    trusting: bool = False,
) -> Iterator[Proof | None]:
    """Yields None while it works. It ends if it has nothing to add, or a sample word is missing."""
    grammar = joint()
    root = grammar.inner[START], grammar.outer[START]
    if not grammar.alternatives[root[0]]:
        yield Proof(grammar.names[len(grammar.letters) :], {}, [], [], grammar.halved)
    if extend is not None:
        extend(grammar)
        if not grammar.auxiliary:
            return
    given = {grammar.inner[head]: grammar.outer[twin] for head, twin in (twins or {}).items()}
    samples = sampling(grammar)
    moves = Moves(grammar, samples, grammar.outlines or given or twins_by_look(grammar), trusting)
    proved: Strategy = {}
    for depth in count(1):
        yield from Search(moves, depth, proved, grammar.effort).run(root)
        if root in proved:
            yield written_out(grammar, proved, root)
        if not samples.within(*root):
            return
