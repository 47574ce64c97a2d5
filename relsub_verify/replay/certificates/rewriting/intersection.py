"""Substitutability of the words that a regular language shares with a substitutable one.

The larger language K is substitutable with no typing, even for empty factors. Either it is the
words of one weight, where each letter has a whole weight; or the certificate has its grammar, with
a proof by `normal_forms`. The certificate also names a congruence of finite index, whose classes
are the kinds. R is the words that are of the kind of some word of the language L. Three things are
checked.

1. L lies within K, as the words of each useful nonterminal and kind have one weight or normal form.
2. R is substitutable under the relation.
3. Each word in both K and R is in L, by `splitting`. A weight is kept on the stack in unary, and
   always cancels since the integers are a group.

So L is the intersection. Related factors that share a context in L share it in K and in R. Then
they have the same contexts in each of the two, and so in L.
"""

from __future__ import annotations

from functools import cache
from typing import Any

from relsub_verify.replay.certificates.rewriting.classes import Examples, Kind, find_examples
from relsub_verify.replay.certificates.rewriting.factors import Factors
from relsub_verify.replay.certificates.rewriting.machine import Machine
from relsub_verify.replay.certificates.rewriting.normal_forms import normal_forms_model
from relsub_verify.replay.certificates.rewriting.splitting import Model, require_derivations
from relsub_verify.replay.certificates.rewriting.system import System
from relsub_verify.replay.kernel.outcome import Meter, require
from relsub_verify.replay.kernel.values import Automaton, Grammar, Relation, decode
from relsub_verify.replay.recompute.automata import grammar_of
from relsub_verify.replay.recompute.relations import classes, decode_input, trivial
from relsub_verify.replay.recompute.substitutability import RegularLanguage


def intersection_model(
    certificate: dict[str, Any], grammar: Grammar, relation: Relation, empty: bool, meter: Meter
) -> Model:
    """Checks all but 3."""
    congruence = decode_input(certificate["relation"], meter)
    kind, letters = cache(congruence.image), grammar.alphabet
    examples: Examples = {}
    pairs = list(find_examples(examples, Factors(grammar, meter), kind, lambda word: word))
    words = list(examples[0].values())
    if "weights" in certificate:
        machine = _counter(
            {letter: certificate["weights"][letter] for letter in letters}, kind, meter
        )
        model = Model(grammar, machine, examples, lambda *_: True)
    else:
        larger = grammar_of(decode(certificate["larger"]))  # type: ignore[arg-type]
        require(larger.alphabet == letters, "the larger language has other letters")
        known = normal_forms_model(certificate["proof"], larger, trivial(meter), True, meter)
        require_derivations(certificate["proof"]["cuts"], known)
        require(larger.accepts(words[0], meter), "a word is outside the larger language")
        machine = Machine(known.machine.system, known.machine.spelling, kind, known.machine.viable)
        model = Model(grammar, machine, examples, known.cancels)
    pairs += [(words[0], word) for word in words]
    require(all(machine.after((), x) == machine.after((), y) for x, y in pairs), "words differ")
    if kind(()) in examples[0] and not machine.after((), words[0]):
        require(grammar.accepts((), meter), "the empty word is missing")

    numbers = {state: number for number, state in enumerate(classes(congruence, letters, meter))}
    moves = tuple(tuple(numbers[congruence.step(state, a)] for a in letters) for state in numbers)
    regular = Automaton(letters, moves, frozenset(map(numbers.__getitem__, examples[0])))
    RegularLanguage(regular, meter).require_working(relation, empty)
    return model


def _counter(weights: dict[str, int], kind: Kind, meter: Meter) -> Machine:
    require(all(type(weight) is int for weight in weights.values()), "a weight is not whole")
    meter.spend(sum(map(abs, weights.values())))
    system = System([(("+", "-"), ()), (("-", "+"), ())], meter)
    spelling = {letter: ("+",) * weight + ("-",) * -weight for letter, weight in weights.items()}
    return Machine(system, spelling, kind, lambda _: True)
