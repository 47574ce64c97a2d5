"""A proof of inclusion, in the form that `replay.certificates.inclusion` checks."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from relsub_verify.inclusion.joint import JointGrammar
from relsub_verify.inclusion.moves import Goal
from relsub_verify.inclusion.search import Strategy
from relsub_verify.languages.grammars.grammar import Grammar, Symbol
from relsub_verify.languages.graph_search import reachable, strong_components
from relsub_verify.verdict import Json

Symbols = tuple[Symbol, ...]
Step = tuple[int, int, Symbol]  # the factor from here to there is replaced by this symbol


class Lemma(NamedTuple):
    form: Symbols
    within: Symbol
    split: int
    through: Symbols
    cases: list[tuple[Symbols, list[Step]]]


@dataclass(frozen=True)
class Proof:
    """Nonterminals are numbered in a row: the inner grammar's, the outer's, the auxiliary ones.

    With `via`, a grammar that does not embed itself, the inner language lies within its automaton,
    and the lemmas have it in place of the inner grammar.
    """

    names: list[str]
    auxiliary: dict[int, list[Symbols]]
    lemmas: list[Lemma]
    conclusion: list[Step]
    halved: bool
    via: Grammar | None = None

    def to_json(self) -> Json:
        return {
            "auxiliary": _lists([(self.names[n], rules) for n, rules in self.auxiliary.items()]),
            "lemmas": [
                dict(zip(Lemma._fields, _lists(lemma), strict=True)) for lemma in self.lemmas
            ],
            "conclusion": _lists(self.conclusion),
            "halved": self.halved,
        } | ({} if self.via is None else {"via": self.via.to_json()})


def _lists(value: Any) -> Any:
    return [_lists(entry) for entry in value] if isinstance(value, list | tuple) else value


def written_out(grammar: JointGrammar, strategy: Strategy, root: Goal) -> Proof:
    """The goals that are split become lemmas, and the others become steps."""
    goals = reachable([root], lambda goal: strategy[goal].goals)
    places = {goal: place for place, goal in enumerate(goals)}
    order = strong_components([[places[g] for g in strategy[goal].whole] for goal in goals])
    mentioned = "".join(form + symbol for form, symbol in goals)
    used = grammar.used_by(s for s in mentioned if grammar.is_nonterminal(s))
    auxiliary = sorted(set(used).intersection(grammar.auxiliary))
    heads = [*grammar.inner, *grammar.outer, *auxiliary]
    numbers: dict[str, Symbol] = {head: number for number, head in enumerate(heads)}
    numbers.update(zip(grammar.letters, grammar.names, strict=False))

    def symbols(form: str) -> Symbols:
        return tuple(map(numbers.__getitem__, form))

    def steps(goal: Goal) -> list[Step]:
        found: list[Step] = []
        pending = [(0, goal)]
        while pending:
            start, (form, symbol) = pending.pop()
            move = strategy[form, symbol]
            if move.split is None and move.goals:
                placed = [*move.parts, *((0, whole) for whole in move.whole)]
                pending += [(start + place, part) for place, part in reversed(placed)]
            elif form != symbol:
                found.append((start, start + len(form), numbers[symbol]))
        return found

    lemmas = []
    for form, symbol in (goals[place] for (place,) in order):
        move = strategy[form, symbol]
        if move.split is not None:
            cycle, bodies = grammar.cases(form[move.split])
            cases = list(zip(map(symbols, bodies), map(steps, move.whole), strict=True))
            through = symbols(cycle[1:])
            lemmas.append(Lemma(symbols(form), numbers[symbol], move.split, through, cases))
    return Proof(
        names=[grammar.names[ord(head)] for head in heads],
        auxiliary={
            number: list(map(symbols, grammar.alternatives[head]))
            for number, head in enumerate(auxiliary, len(heads) - len(auxiliary))
        },
        lemmas=lemmas,
        conclusion=steps(root),
        halved=grammar.halved,
    )
