"""That a grammar derives all that an automaton accepts: the stacks that its parser can have.

They are finitely many if each group of mutually recursive nonterminals is right-linear or
left-linear in itself. The first kind is read from the top, and the second from the left corner.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from relsub_verify.languages.grammars.dependencies import recursive_components, useful_rules
from relsub_verify.lean.automata import Dfa
from relsub_verify.lean.grammars import KnownGrammar
from relsub_verify.lean.script import CHECK, Form, NotExported, Script, bodies_of, listed, store
from relsub_verify.replay.recompute.automata import reachable


class _After(NamedTuple):
    """What is left of the goal, once a nonterminal has begun it."""

    begun: int
    goal: int


_Stack = tuple[int | str | _After, ...]
_Stage = tuple[int, tuple[_Stack, ...]]  # a state, and the stacks after a word that leads there
_Route = tuple[int, tuple[str, ...]]  # the number of a stack, and the moves to make on it


class StackParser:
    def __init__(self, script: Script, known: KnownGrammar) -> None:
        self._script, self._name, grammar = script, known.name, known.for_provers()
        useful = {grammar.rules[number] for number in useful_rules(grammar)}
        self._rules: list[list[tuple[int, Form]]] = [
            [(number, body) for number, body in enumerate(bodies) if (head, body) in useful]
            for head, bodies in enumerate(bodies_of(known.rules))
        ]
        self._left_linear: dict[int, list[int]] = {}  # each such nonterminal's group
        self.is_finite = True
        for group in map(set, recursive_components(replace(grammar, rules=tuple(useful)))):
            bodies = [body for head in group for _, body in self._rules[head]]
            if any(group.intersection(body[:-1]) for body in bodies):
                self.is_finite &= not any(group.intersection(body[1:]) for body in bodies)
                self._left_linear |= dict.fromkeys(group, sorted(group))

    def _moves(self, top: int | _After) -> Iterator[tuple[str, _Stack]]:
        """Each move, and what it puts in place of the top of a stack."""
        if isinstance(top, _After):
            if top.begun == top.goal:
                yield ".finish", ()
            for head in self._left_linear[top.goal]:
                for number, body in self._rules[head]:
                    if body[:1] == (top.begun,):
                        yield f".climb {head} {number}", (*body[1:], _After(head, top.goal))
        elif group := self._left_linear.get(top):
            for head in group:
                for number, body in self._rules[head]:
                    if not body or body[0] not in group:
                        yield f".begin {head} {number}", (*body, _After(head, top))
        else:
            yield from ((f".expand {number}", body) for number, body in self._rules[top])

    def _routes(self, stacks: tuple[_Stack, ...]) -> dict[_Stack, _Route]:
        routes: dict[_Stack, _Route] = {stack: (n, ()) for n, stack in enumerate(stacks)}
        pending = list(stacks)
        for stack in pending:
            source, moves = routes[stack]
            if stack and not isinstance(stack[0], str):
                for move, pushed in self._moves(stack[0]):
                    self._script.meter.spend(len(stack) + len(moves))
                    if (later := pushed + stack[1:]) not in routes:
                        routes[later] = source, (*moves, move)
                        pending.append(later)
        return routes

    def beneath(self, dfa: Dfa) -> str:
        """That the grammar has every word of the automaton."""
        script = self._script
        routes: dict[_Stage, dict[_Stack, _Route]] = {}

        def after(stage: _Stage) -> list[_Stage]:
            state, stacks = stage
            if stage not in routes:
                routes[stage] = self._routes(stacks)
            script.spend(len(dfa.letters) ** 2)
            return [
                (dfa.step(state, a), tuple(sorted(_popped(routes[stage], a), key=repr)))
                for a in dfa.letters
            ]

        def route(stage: _Stage, stack: _Stack) -> str:
            if stack not in routes[stage]:
                raise NotExported("the grammar lacks a word of the automaton")
            source, moves = routes[stage][stack]
            script.spend(source + 10 * len(stack) + len(moves) * (20 + len(self._rules) // 2))
            return f"({source}, {listed(moves)})"

        first: _Stage = (1, ((0,),))
        stages = reachable([first], lambda s: [t for t in after(s) if t[0]], script.meter)
        numbers = {stage: number for number, stage in enumerate(stages)}
        rows = []
        for stage in stages:
            following = (
                f"({numbers[later]}, {listed(route(stage, (a, *stack)) for stack in later[1])})"
                if later[0]
                else "(0, [])"
                for a, later in zip(dfa.letters, after(stage), strict=True)
            )
            finish = route(stage, ()) if stage[0] in dfa.final else "(0, [])"
            stacks = listed(listed(map(self._pending, stack)) for stack in stage[1])
            rows.append(f"⟨{stage[0]}, {stacks}, {finish}, {listed(following)}⟩")
        proof = f"{dfa.name}.beneath {store(rows)} {CHECK}"
        return script.lemma(f"subset {dfa.name}.language (grammar {self._name})", proof, "Stacks")

    def _pending(self, entry: int | str | _After) -> str:
        if isinstance(entry, _After):
            return f".after {entry.begun} {entry.goal}"
        return f".symbol ({self._script.form([entry])[1:-1]})"


def _popped(routes: dict[_Stack, _Route], letter: str) -> Iterator[_Stack]:
    return (stack[1:] for stack in routes if stack[:1] == (letter,))
