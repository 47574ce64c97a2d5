"""The provers of an inclusion, the cheapest first. Each has a counted allowance."""

from __future__ import annotations

from dataclasses import replace

from relsub_verify.arithmetic.word_families.inclusion import PARIKH_IMAGE, decide_within_loops
from relsub_verify.comparison.decidable import settle
from relsub_verify.comparison.direction import Direction
from relsub_verify.inclusion.argument import BY_LEMMAS, induction_table, lemma_lines
from relsub_verify.inclusion.joint import named_apart
from relsub_verify.inclusion.layers import prove_by_layers
from relsub_verify.inclusion.proof import Proof
from relsub_verify.inclusion.prover import prove_by_simulation, prove_inclusion
from relsub_verify.inclusion.regular import unmasked
from relsub_verify.languages.language import automaton_of
from relsub_verify.phrases import listed

_FAMILIES_SHOWN = 12
_FIRST_STEPS = 200_000  # enough for most inductions


def prove(direction: Direction) -> None:
    """Settle the inclusion at every length, if some prover can."""
    inner, outer = direction.inner.to_grammar(), direction.outer.to_grammar()
    given = {*inner.names, *outer.names}
    if direction.side == "right":  # so that primes mark the right grammar in both directions
        inner = named_apart(inner, outer)
    proof = prove_inclusion(inner, outer, _FIRST_STEPS)
    if proof is None and _within_loops(direction):
        return
    proof = (
        proof
        or prove_by_simulation(inner, outer)
        or _through_an_automaton(direction)
        or (None if direction.method else prove_inclusion(inner, outer))
    )
    if proof is not None:
        direction.method, direction.certificate = "induction", proof.to_json()
        direction.details = (f"{direction.title}, {BY_LEMMAS}", *lemma_lines(proof))
        direction.has_primes = any(name.endswith("′") for name in set(proof.names) - given)
        direction.figures = (induction_table(proof, direction.title),)


def _within_loops(direction: Direction) -> bool:
    """Whether it is decided, either way, because a side lies within some w1*…wk*."""
    decided = decide_within_loops(direction.inner.to_grammar(), direction.outer.to_grammar())
    if decided is None:
        return False
    if decided.stray is not None:
        direction.example, direction.example_method = decided.stray, PARIKH_IMAGE
        return True
    direction.method, direction.certificate = PARIKH_IMAGE, decided.certificate
    families = listed(decided.families, _FAMILIES_SHOWN)
    direction.details = (
        f"The words of {direction.inner_name} are {families}.",
        f"For all natural exponents, they are in {direction.outer_name}.",
    )
    return True


def _through_an_automaton(direction: Direction) -> Proof | None:
    """If the outer language proves to be regular, this can also find a stray word."""
    outer = direction.outer.to_grammar()
    automaton = automaton_of(direction.inner)
    if automaton is not None and (proof := prove_by_layers(automaton, outer)):
        return proof
    if automaton_of(direction.outer) is not None or (regular := unmasked(outer)) is None:
        return None
    settle(exact := replace(direction, outer=regular.automaton))
    direction.method, direction.stray = exact.method, exact.stray
    return regular.proof if exact.method and exact.stray is None else None
