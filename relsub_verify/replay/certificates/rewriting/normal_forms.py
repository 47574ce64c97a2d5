"""Substitutability from a rewriting system in which letters cancel.

The certificate lists rules l → r, with r before l in shortlex order and of the same kind. Words are
of one kind if they are related and, unless empty factors count, both or neither is empty. A factor
is a word that occurs in a word of the language L, or in one that a single step takes into L.
Four things are checked.

1. Classes: the words of a useful nonterminal that are of one kind all rewrite to one irreducible
   word. Those of the start symbol make up a set F within L.
2. Overlaps: no left side lies within another, and where two overlap in a factor, both results
   rewrite to one word.
3. Cancellation: if x and y are irreducible and of one kind, and xa and ya have one normal form that
   is a factor, then x = y. The same holds with the letter on the left.
4. Derivation: each tame word that rewrites into F is in L, by `splitting`.

A word is tame if all that it rewrites to, itself included, are factors. Its own factors are tame
too. By 2 and Newman's lemma it has one normal form, and 3 applies to it. So zero needs no rules:
nothing is asked of words that are not factors.

Let A be the words that rewrite into F. By 1, L lies within A. By induction in shortlex order, each
w in A is in L, and each step from w stays in A. If w is irreducible it is in F. If not, some step
w → w₁ stays in A, so w₁ is in L and w is a factor. By 2 any other step meets that one again, at a
word that w₁ rewrites to, so it stays in A as well. Hence w is tame, and by 4 it is in L.

So L = A, and the two sides of a rule have the same contexts. Now let x and y be of one kind, with
uxv and uyv in L. Those two are of one kind, so by 1 they have one normal form. By 3 the letters of
u and v cancel one at a time. So x and y have one normal form, and with it the same contexts.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from relsub_verify.replay.certificates.rewriting.classes import Examples, Kind, find_examples
from relsub_verify.replay.certificates.rewriting.factors import DONE, Factors
from relsub_verify.replay.certificates.rewriting.machine import Machine
from relsub_verify.replay.certificates.rewriting.replacing import replaced
from relsub_verify.replay.certificates.rewriting.splitting import Model
from relsub_verify.replay.certificates.rewriting.system import Case, Pair, System
from relsub_verify.replay.kernel.outcome import Meter, recorded_word, require
from relsub_verify.replay.kernel.parser import Word
from relsub_verify.replay.kernel.values import Grammar, Relation
from relsub_verify.replay.recompute.automata import reachable
from relsub_verify.replay.recompute.relations import classes, decode_input, product


def normal_forms_model(
    certificate: dict[str, Any], grammar: Grammar, relation: Relation, empty: bool, meter: Meter
) -> Model:
    """Checks all but 4. The certificate may be about a coarser relation, or empty factors too."""
    coarser = decode_input(certificate["relation"], meter)
    require(_refines(relation, coarser, grammar, meter), "it is about another relation")
    require(certificate["empty"] or not empty, "it leaves out the empty factor")
    kind = kinds(coarser, certificate["empty"])
    rules = [(recorded_word(left), recorded_word(right)) for left, right in certificate["rules"]]
    system, own = System(rules, meter), Factors(grammar, meter)
    for left, right in rules:
        require(set(left + right) <= set(grammar.alphabet), "a rule has a foreign letter")
        require((len(right), right) < (len(left), left), "a rule does not lead to an earlier word")
        require(kind(left) == kind(right), "the sides of a rule are not related")
    require(all(len([*system.rewritten(left)]) == 1 for left, _ in rules), "left sides nest")
    examples: Examples = {}
    require(not any(find_examples(examples, own, kind, system.normal)), "a class has two forms")
    require(all(grammar.accepts(w, meter) for w in examples[0].values()), "a form is not a word")
    undone = replaced(own, [(right, left) for left, right in rules])
    factors = Factors(replace(undone, rules=((0, (1,)), *undone.rules)), meter, own)
    require(not any(open_overlaps(system, factors)), "two rules disagree on a factor")
    for side in uncancelled(system, factors, kind):
        require(not any(side), "a letter does not cancel")

    def tame(stack: Word, word: Word) -> bool:
        return all(w in factors for w in reachable([stack + word], system.rewritten, meter))

    machine = Machine(system, _letters(factors), kind, factors.__contains__)
    return Model(grammar, machine, examples, tame)


def kinds(relation: Relation, empty: bool) -> Kind:
    return cache(lambda word: (relation.image(word), empty or bool(word)))


def _refines(finer: Relation, coarser: Relation, grammar: Grammar, meter: Meter) -> bool:
    def refines(r: Relation, s: Relation) -> bool:
        if s.window is not None:
            k, l = r.window or (0, 0)
            return s.window[0] <= k and s.window[1] <= l
        sizes = (len(classes(t, grammar.alphabet, meter)) for t in (r, product(meter, r, s)))
        return r.window is None and len(set(sizes)) == 1

    return all(
        any(refines(r, s) for r in finer.parts or [finer]) for s in coarser.parts or [coarser]
    )


def open_overlaps(system: System, factors: Factors) -> Iterator[Pair]:
    """The two normal forms of each overlap that breaks condition 2."""
    for left, right in system.rules.items():
        for before, cut in system.overhangs(left[:-1]):
            x = system.normal(system.rules[before + left[:cut]] + left[cut:])
            if x != (y := system.normal(before + right)) and before + left in factors:
                yield x, y


def uncancelled(system: System, factors: Factors, kind: Kind) -> list[Iterator[Pair]]:
    """For a letter on the right and on the left, pairs x and y that break condition 3."""
    mirror = System(_mirrored(system.rules.items()), system.meter)
    on_the_left = _uncancelled(mirror, factors.mirror, lambda word: kind(word[::-1]))
    return [_uncancelled(system, factors, kind), _mirrored(on_the_left)]


def _mirrored(pairs: Iterable[Pair]) -> Iterator[Pair]:
    return ((x[::-1], y[::-1]) for x, y in pairs)


def _letters(factors: Factors) -> dict[str, Word]:
    return {letter: (letter,) for letter in factors.grammar.alphabet}


def _uncancelled(system: System, factors: Factors, kind: Kind) -> Iterator[Pair]:
    """xa and ya fall under two cases, and the result of one ends the result of the other."""
    earlier: dict[str, list[Case]] = {}
    for case in system.cases(_letters(factors), factors.__contains__):
        for other in earlier.setdefault(case.letter, []):
            system.meter.spend()
            short, long = sorted([case, other], key=lambda c: len(c.result))
            rest = long.result[: len(long.result) - len(short.result)]
            if rest + short.result == long.result and (short.settled or not rest):
                both = long._replace(settled=short.settled and long.settled)
                if (x := rest + short.end) != long.end and system.irreducible(x):
                    yield from _lengthened(x, both, system, factors, kind)
        earlier[case.letter].append(case)


def _lengthened(
    x: Word, case: Case, system: System, factors: Factors, kind: Kind
) -> Iterator[Pair]:
    """A pair zx and z·end, irreducible and of one kind, for which z·result is a factor."""
    y, letters = case.end, factors.grammar.alphabet if case.settled else ()

    def alike(z: Word) -> bool:
        return kind(z + x) == kind(z + y)

    def longer(z: Word) -> list[Word]:
        words = [(letter, *z) for letter in letters]
        return [w for w in words if system.irreducible(w + x) and system.irreducible(w + y)]

    def state(z: Word) -> Hashable:
        """What decides how z can go on. Once the two are alike they stay so."""
        ends = frozenset((w, system.exposed(z + w), kind(z + w)) for w in (x, y))
        return DONE if alike(z) else ends

    def is_factor() -> bool:
        """By an automaton that reads z·result backwards."""
        words: list[Word] = [()]
        moves: dict[Hashable, list[tuple[str, Hashable]]] = {state(()): []}
        for z in words:
            for word in longer(z):
                moves[state(z)].append((word[0], target := state(word)))
                if target not in moves and target != DONE:
                    moves[target] = []
                    words.append(word)
        if all(target != DONE for arcs in moves.values() for _, target in arcs):
            return False
        start = state(())
        for place, letter in enumerate(case.result):
            moves[place], start = [(letter, start)], place
        return factors.mirror.meet(start, moves)

    if alike(()) or is_factor():
        words: list[Word] = [()]
        for z in words:
            if alike(z):
                yield z + x, z + y
                return
            words += [word for word in longer(z) if word + case.result in factors]
