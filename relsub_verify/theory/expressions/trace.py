"""The calls that a verdict rests on, and their form in the results record."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import msgspec

from relsub_verify.languages.public import wrapped
from relsub_verify.replay.calls import is_recorded
from relsub_verify.replay.kernel.digests import input_key
from relsub_verify.theory.instances.families import Family
from relsub_verify.theory.results.record import Evidence, Step
from relsub_verify.verdict import Finding, Grounds, Json, Verdict

MOST_STEPS = 5_000  # a claim with more keeps only the first few, and cannot be replayed whole
MOST_STEPS_UNSETTLED = 200  # a bounded or unknown verdict gains less from its steps
FIRST_FEW = 20
_MOST_INPUT_BYTES = 10_000_000
_TEXT_WIDTH = 160


@dataclass(frozen=True, eq=False)
class Call:
    """One use of the vocabulary. Its arguments are literals, lists and `Made` values."""

    name: str
    args: tuple[Any, ...]
    keywords: dict[str, Any]
    text: str
    result: Any
    automata: dict[object, Json] = field(default_factory=dict)  # proofs, by grammar

    @property
    def value(self) -> Any:
        return self.result.value if isinstance(self.result, Finding) else self.result

    @cached_property
    def stored_input(self) -> tuple[str, bytes] | None:
        """The value's key and JSON, unless the checker builds it itself or it is too large."""
        if not hasattr(self.value, "to_json") or not is_recorded(self.name, self.value):
            return None
        encoded = msgspec.json.encode(self.value.to_json())
        if len(encoded) > _MOST_INPUT_BYTES:
            return None
        literals = [argument for argument in self.args if isinstance(argument, str)]
        return input_key(self.name, literals, encoded), encoded


@dataclass(frozen=True)
class Made:
    """A language, relation or other object, known by the call that made it."""

    call: Call
    text: str = field(compare=False)

    @property
    def is_bare_rules(self) -> bool:
        """As a grammar from a family is labelled. Beside other text, that needs brackets."""
        return self.call.name == "item" and "→" in self.text


def plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(plain, value))
    return value.call.value if isinstance(value, Made) else value


def shown(value: Any) -> str:
    """A value as it would be written in an expression."""
    match value:
        case Made():
            return value.text
        case str() if '"' not in value and "\\" not in value and value.isprintable():
            return f'"{value}"'
        case list():
            return f"[{', '.join(map(shown, value))}]"
        case tuple():
            return f"({', '.join(map(shown, value))}{',' * (len(value) == 1)})"
        case float():
            return "infinity"
    return str(value) if isinstance(value, Fraction) else repr(wrapped(value))


def shortened(text: str, width: int = _TEXT_WIDTH) -> str:
    return text if len(text) <= width else f"{text[: width - 20]}…{text[-19:]}"


@dataclass
class Support:
    """Calls in the order first made, so that each comes after those that made its arguments."""

    calls: dict[Call, None] = field(default_factory=dict)
    complete: bool = True

    def add(self, call: Call) -> None:
        if len(self.calls) < MOST_STEPS and self.complete:
            self.calls[call] = None
        elif call not in self.calls:
            self.complete = False

    def extend(self, later: Support) -> None:
        for call in later.calls:
            self.add(call)
        self.complete &= later.complete


@dataclass
class Steps:
    """Support as plain data, which can travel between processes."""

    steps: list[Step] = field(default_factory=list)
    inputs: dict[str, bytes] = field(default_factory=dict)
    complete: bool = True

    def first(self, count: int) -> Steps:
        steps = self.steps[:count]
        inputs = {key: self.inputs[key] for key in Evidence(steps=steps).input_keys()}
        return Steps(steps, inputs, self.complete and len(steps) == len(self.steps))


def recorded(support: Support, most: int) -> Steps:
    complete = support.complete and len(support.calls) <= most
    calls = list(support.calls)[: most if complete else FIRST_FEW]
    numbers = {call: number for number, call in enumerate(calls)}
    inputs = dict(filter(None, (call.stored_input for call in calls)))
    return Steps([_step(call, numbers) for call in calls], inputs, complete)


def joined(parts: Iterable[Steps], most: int) -> Steps:
    """The steps of consecutive parts of one claim, each call once, as one run would have them."""
    whole = Steps()
    seen: dict[bytes, int] = {}
    for part in parts:
        numbers: list[int] = []
        for step in part.steps:
            args, keywords = _renumbered([step.args, step.keywords], numbers)
            key = msgspec.json.encode([step.call, args, keywords])
            if key not in seen:
                seen[key] = len(whole.steps)
                whole.steps.append(msgspec.structs.replace(step, args=args, keywords=keywords))
            numbers.append(seen[key])
        whole.inputs |= part.inputs
        whole.complete &= part.complete
    if whole.complete and len(whole.steps) <= most:
        return whole
    return replace(whole.first(FIRST_FEW), complete=False)


def _renumbered(argument: Any, numbers: list[int]) -> Any:
    match argument:
        case {"step": int(number)}:
            return {"step": numbers[number]}
        case dict():
            return {key: _renumbered(value, numbers) for key, value in argument.items()}
        case list():
            return [_renumbered(entry, numbers) for entry in argument]
    return argument


def _encoded(value: Any, numbers: dict[Call, int]) -> Any:
    match value:
        case Made():
            return {"step": numbers[value.call]}
        case list() | tuple():
            return [_encoded(entry, numbers) for entry in value]
        case range():
            return {"range": [value.start, value.stop, value.step]}
        case float():
            return {"fraction": "infinity"}
        case Fraction() | int() if value.denominator != 1 or abs(value.numerator) > 2**53:
            return {"fraction": str(value)}  # many JSON readers round larger integers
        case Fraction():
            return value.numerator
    return value


def _step(call: Call, numbers: dict[Call, int]) -> Step:
    step = Step(
        call=call.name,
        args=_encoded(call.args, numbers),
        keywords={key: _encoded(value, numbers) for key, value in call.keywords.items()},
        text=call.text,
    )
    step.automata = {
        str(place): proof
        for grammar, proof in call.automata.items()
        for place, argument in (*enumerate(call.args), *call.keywords.items())
        if plain(argument) is grammar
    }
    result = call.result
    if isinstance(result, Verdict):
        step.verdict, step.vacuous = str(result.status), result.vacuous
    elif isinstance(result, Family):
        step.value = {"size": result.size}
    elif not hasattr(call.value, "to_json"):
        step.value = _encoded(call.value, numbers)
    elif call.stored_input is not None:
        step.value = {"input": call.stored_input[0]}
    if isinstance(result, Grounds):
        step.reason, step.method, step.basis = result.reason, result.method, str(result.basis)
        step.bound, step.convention = result.bound, result.convention
        step.cases = result.cases
        step.witness, step.certificate = result.witness, result.certificate
        step.details, step.figures = list(result.details), list(result.figures)
    return step
