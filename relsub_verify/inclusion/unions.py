"""Auxiliary nonterminals for an outer grammar that has cut the inner nonterminals into pieces,
as typing, learning and intersection do."""

from __future__ import annotations

from relsub_verify.inclusion.joint import JointGrammar
from relsub_verify.inclusion.sampling import Samples, members
from relsub_verify.phrases import listed


def add_unions(grammar: JointGrammar) -> None:
    """For each inner nonterminal and each tail of its bodies, adds the union of the outer
    nonterminals that seem to lie within it."""
    samples = Samples(grammar)
    inner = grammar.used_by(grammar.inner[0])
    bodies = (body for head in inner for body in grammar.alternatives[head])
    tails = (body[start:] for body in bodies for start in range(1, len(body) - 1))
    wanted = sum({1 << samples.parser.bits[form] for form in (*inner, *tails)})
    pieces: dict[int, str] = {}
    for head in grammar.used_by(grammar.outer[0])[1:]:
        for bit in members(samples.bounds(head, wanted)):
            pieces[bit] = pieces.get(bit, "") + head
    for heads in dict.fromkeys(pieces.values()):
        if len(heads) > 1:
            name = listed((grammar.names[ord(head)] for head in heads), most=3)
            grammar.add_rules(grammar.add_auxiliary(f"({name})"), heads)
