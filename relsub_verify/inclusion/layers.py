"""Regular parts of a grammar's language: the words whose trees change direction only a few times.

Each layer is a copy of the rules in which one end of a body stays in the layer, and the other
nonterminals go to the layer below. So no nonterminal embeds itself, and the automaton can be read
off the rules. Most grammars that are regular in disguise have all their words within a few layers.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import product

from relsub_verify.inclusion.proof import Proof
from relsub_verify.inclusion.prover import prove_inclusion
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.from_grammar import automaton_by_rules
from relsub_verify.languages.automata.pair_search import least_outside
from relsub_verify.languages.grammars.dependencies import trimmed
from relsub_verify.languages.grammars.grammar import START, Grammar, GrammarBuilder

_MOST_LAYERS = 5
_MOST_RULES = 200
_STEPS = 60_000  # for each automaton


def prove_by_layers(automaton: Automaton, grammar: Grammar) -> Proof | None:
    """A proof that goes via a regular part of the grammar with all of the automaton's words."""
    if len(grammar.rules) > _MOST_RULES:
        return None
    for layers, parity in product(range(2, _MOST_LAYERS + 1), (0, 1)):
        part, originals = _layered(grammar, layers, parity)
        if (words := automaton_by_rules(part, _STEPS)) is None:
            return None
        if least_outside(automaton, words) is None:
            proof = prove_inclusion(part, grammar, twins=originals)
            return proof and replace(proof, via=part)
    return None


def _layered(grammar: Grammar, layers: int, parity: int) -> tuple[Grammar, dict[int, int]]:
    """Layers recur on the left and on the right in turn. Also gives each copy's original."""
    builder = GrammarBuilder((START, layers), f"{grammar.names[START]}_{layers}")
    originals: dict[int, int] = {}

    def copy(head: int, layer: int) -> int:
        number = builder.nonterminal((head, layer), f"{grammar.names[head]}_{layer}")
        originals[number] = head
        return number

    for layer in range(layers, 0, -1):
        for head, body in grammar.rules:
            end = 0 if layer % 2 == parity else len(body) - 1
            copies = [
                symbol if isinstance(symbol, str) else copy(symbol, layer - (place != end))
                for place, symbol in enumerate(body)
            ]
            builder.add(copy(head, layer), copies)
    whole = builder.build(grammar.alphabet)
    by_name = {whole.names[number]: head for number, head in originals.items()}
    part = trimmed(whole)
    return part, {number: by_name.get(name, START) for number, name in enumerate(part.names)}
