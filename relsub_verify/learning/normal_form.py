"""Chomsky normal form, from which the paper's typing and characteristic set start."""

from __future__ import annotations

from relsub_verify import settings
from relsub_verify.languages.grammars.binary import BinaryGrammar
from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import START, Grammar, GrammarBuilder
from relsub_verify.languages.graph_search import reachable


def chomsky_form(grammar: Grammar) -> Grammar:
    """An equivalent trim grammar with rules A → B C and A → a, and S → λ for an unused start S."""
    binary = BinaryGrammar(grammar)
    block_of = {member: block for block in binary.blocks for member in block.members}

    def name(symbol: int) -> str:
        if symbol < len(grammar.names):
            return grammar.names[symbol]
        letter = binary.letters.get(symbol, "")
        return f"T{letter}" if letter.isalnum() else f"X{symbol}"

    def number(symbol: int) -> int:
        first = min(block_of[symbol].members)
        if first not in numbers:
            numbers[first] = builder.nonterminal(first, name(first))
            heads.append((numbers[first], first))
        return numbers[first]

    has_empty_word = binary.nullable(START)
    builder = GrammarBuilder("start", grammar.names[START])
    numbers = {} if has_empty_word else {START: START}
    heads = [(START, START)]
    for head, symbol in heads:  # grows as it is read
        settings.checkpoint()
        firsts = reachable(
            [block_of[symbol].members[0]],
            lambda first: [block_of[unit].members[0] for unit in block_of[first].units],
        )
        for first in firsts:
            if first in binary.letters:
                builder.add(head, [binary.letters[first]])
            for sides in block_of[first].alternatives:
                if binary.empty not in sides:
                    builder.add(head, [number(side) for side in sides])
    if has_empty_word:
        builder.add(START, ())
    return trimmed(builder.build(grammar.alphabet))
