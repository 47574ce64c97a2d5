"""Figures that no engine supplies, worked out from the results record."""

from __future__ import annotations

from typing import Any

from relsub_verify.algebra.pictures import automaton_graph
from relsub_verify.figures import Graph, WindowGrid
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.grammars.grammar import Grammar, Rule
from relsub_verify.reporting.pictures.grids import MOST_COLUMNS
from relsub_verify.reporting.pictures.shapes import label_text
from relsub_verify.theory.explore.grammar_figure import dependency_figure
from relsub_verify.theory.results.record import ClaimResult, Step
from relsub_verify.verdict import Json

MOST_GRIDS = 2
MOST_STATES = 12
_FEWEST_WINDOWS = 3


def input_key(step: Step) -> str | None:
    return step.value.get("input") if isinstance(step.value, dict) else None


def origin(argument: Any, steps: list[Step]) -> Step | None:
    """The step that made an argument, unless that is a literal."""
    return steps[argument["step"]] if isinstance(argument, dict) and "step" in argument else None


def name_of(step: Step, claim: ClaimResult) -> str | None:
    """What the claim calls the step's value; None for a member of a family and the like."""
    written = "".join(step.text.split())
    for name, text in claim.definitions.items():
        if "".join(text.split()) == written:
            return name
    return label_text(step.text, 60) if written in "".join((claim.check or "").split()) else None


def language_name(claim: ClaimResult, step: Step | None, steps: list[Step]) -> str:
    """The defined name of the language that a call is about, or else L."""
    source = origin(step.args[0], steps) if step and step.args else None
    name = name_of(source, claim) if source else None
    return name if name is not None and name in claim.definitions else "L"


def window_grids(claim: ClaimResult, steps: list[Step]) -> list[WindowGrid]:
    """A grid for each language and convention that a claim tries under several windows."""
    tried: dict[tuple[int, str | None], dict[tuple[int, int], str]] = {}
    for step in steps:
        if step.call != "substitutable" or step.verdict is None or len(step.args) < 2:
            continue
        language, relation = origin(step.args[0], steps), origin(step.args[1], steps)
        if language is None or relation is None or relation.call != "window":
            continue
        if [type(side) for side in relation.args] == [int, int]:
            key = (step.args[0]["step"], step.convention)
            tried.setdefault(key, {})[relation.args[0], relation.args[1]] = step.verdict
    grids = []
    for (number, convention), verdicts in tried.items():
        height, width = (max(sides) + 1 for sides in zip(*verdicts, strict=True))
        if len(verdicts) >= _FEWEST_WINDOWS and max(height, width) <= MOST_COLUMNS:
            rows = [[verdicts.get((k, l), "") for l in range(width)] for k in range(height)]
            name = name_of(steps[number], claim) or label_text(steps[number].text, 60)
            remark = f" ({convention})" if convention and len(tried) > 1 else ""
            grids.append(WindowGrid(f"Substitutability of {name} under window(k, l){remark}", rows))
    return grids[:MOST_GRIDS]


def language_graph(language: Json) -> Graph | None:
    """A small automaton, or how the nonterminals of a small grammar depend on each other."""
    if language["type"] == "automaton" and len(language["moves"]) <= MOST_STATES:
        moves = tuple(map(tuple, language["moves"]))
        return automaton_graph(
            Automaton(tuple(language["alphabet"]), moves, frozenset(language["accepting"]))
        )
    if language["type"] == "grammar":
        rules = tuple(Rule(head, tuple(body)) for head, body in language["rules"])
        return dependency_figure(
            Grammar(tuple(language["names"]), rules, tuple(language["alphabet"]))
        )
    return None
