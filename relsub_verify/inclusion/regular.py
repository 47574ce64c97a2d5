"""Languages that are regular, though their grammar embeds itself.

The automaton is guessed from the short words. That it has all the grammar's words is decidable.
The converse is shown by a regular part of the grammar that has them all, or else by induction.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from relsub_verify import settings
from relsub_verify.inclusion.guessing import covering_automaton
from relsub_verify.inclusion.layers import prove_by_layers
from relsub_verify.inclusion.proof import Proof
from relsub_verify.inclusion.prover import prove_inclusion
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.language import Language, automaton_of
from relsub_verify.verdict import Undecided

_STEPS = 1_000_000  # for the induction
NO_AUTOMATON = (
    "No automaton was proved for this grammar: it is self-embedding, and so may not be regular, "
    "or its automaton is too large. If it is regular, write it as a regex."
)


class Unmasked(NamedTuple):
    automaton: Automaton
    proof: Proof  # goes via a grammar that has this automaton


_unmasked: WeakKeyDictionary[Grammar, Unmasked | None] = WeakKeyDictionary()


def unmasked(grammar: Grammar) -> Unmasked | None:
    if grammar not in _unmasked:
        _unmasked[grammar] = _unmask(grammar)
    return _unmasked[grammar]


def _unmask(grammar: Grammar) -> Unmasked | None:
    if (automaton := covering_automaton(grammar)) is None:
        return None
    if proof := prove_by_layers(automaton, grammar):
        return Unmasked(automaton, proof)
    via = automaton.to_grammar()
    proof = prove_inclusion(via, grammar, _STEPS)
    return None if proof is None else Unmasked(automaton, replace(proof, via=via))


def proved_automaton(language: Language) -> Automaton | None:
    """The minimal automaton, by the rules or by a proof, which then joins the call's evidence."""
    if (automaton := automaton_of(language)) is not None:
        return automaton
    if not isinstance(language, Grammar) or (found := unmasked(language)) is None:
        return None
    if (listener := settings.current().on_automaton) is not None:
        listener(language, found.proof.to_json())
    return found.automaton


def states(language: Language) -> int:
    """The number of states of the complete minimal automaton, a dead state included."""
    if (automaton := proved_automaton(language)) is None:
        raise Undecided(NO_AUTOMATON)
    return len(automaton.moves)
