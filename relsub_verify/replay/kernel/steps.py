"""The recorded steps of one claim, each checked when the claim's own text calls for it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from typing import Any

from relsub_verify.replay.calls import (
    ABOUT_WORDS,
    FAMILIES,
    KEEP_NAMES,
    LEARNERS,
    ON_LANGUAGES,
    READERS,
    builder_for,
    check_for,
    spelt_out,
)
from relsub_verify.replay.kernel.digests import compact, input_key
from relsub_verify.replay.kernel.outcome import (
    MALFORMED,
    Meter,
    NotReplayed,
    Outdated,
    Recorded,
    Rejected,
    require,
)
from relsub_verify.replay.kernel.symbols import apply
from relsub_verify.replay.kernel.values import read_fraction

STRENGTH = ("refuted", "unknown", "bounded", "proved")
Decoder = Callable[[dict[str, Any], Meter], Any]  # from an entry of `inputs` to its object
Unmasker = Callable[[dict[str, Any], Any, Meter], Any]  # gives a grammar its proved automaton


class Missing(Exception):
    """The evidence has no step for a call. That is normal in a part that decides nothing."""


@dataclass(frozen=True)
class Truth:
    verdict: str


@dataclass(frozen=True)
class Handle:
    """The object that a step made."""

    step: int


class StepTable:
    def __init__(
        self,
        steps: list[Any],
        inputs: Mapping[str, Any],
        decode: Decoder,
        unmask: Unmasker,
        meter: Meter,
    ):
        self._unmask = unmask
        self.steps = steps
        self.confirmed = 0
        self.trusted: dict[str, None] = {}  # what could not be replayed, in words
        self.provisional = False  # some value holds only up to a bound
        self.outdated = False  # some call has changed its meaning since the record was made
        self.results: dict[int, Any] = {}  # of the steps called for so far
        self._inputs, self._decode, self._meter = inputs, decode, meter
        self._objects: dict[int, Any] = {}
        self._renamed: set[int] = set()
        self._words_only: set[int] = set()
        self._numbers = {
            _key(step["call"], literal(step.get("args", [])), _keywords(step)): number
            for number, step in enumerate(steps)
        }

    def call(self, name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        number = self._numbers.get(_key(name, args, keywords))
        if number is None:
            raise Missing(name)
        if number not in self.results:
            self.results[number] = self._replay(number, name, args, keywords)
        return self.results[number]

    def _replay(self, number: int, name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        step = self.steps[number]
        verdict, value, bound = step.get("verdict"), step.get("value"), step.get("bound")
        is_object = verdict is None and (value is None or _has_key(value, "input", "size"))
        result = Truth(verdict) if verdict else Handle(number) if is_object else literal(value)
        require(verdict is None or verdict in STRENGTH, f"{verdict!r} is not a verdict")
        require(not isinstance(value, bool), "a truth value stands in place of a verdict")
        require(not _has_key(value, "size") or name in FAMILIES, f"{name} is not a family")
        self.provisional |= verdict is None and bound is not None
        require(verdict is None or value is None, "it has both a verdict and a value")
        if verdict in ("bounded", "unknown") or _has_key(value, "size"):
            return result
        keywords = {k: v for k, v in keywords.items() if k not in ("bound", "engine", "timeout")}
        try:
            self._mind_what_is_confirmed(number, name, [*args, *keywords.values()])
            if (builder := builder_for(name)) is not None:
                require(is_object, "it should make an object")
                given, named = self._arguments(step, args, keywords)
                self._objects[number] = apply(
                    builder, self._meter, *given, **spelt_out(named, builder)
                )
                if name in LEARNERS and value is not None:
                    self._objects[number].keep(self._stored(name, args, value))
                return result
            if is_object:
                self._objects[number] = self._stored(name, args, value)
                if name in READERS:
                    return result
            if (check := check_for(name)) is None:
                raise NotReplayed("the checker has no way to confirm this")
            value = None if verdict else self._real(result)
            evidence = step.get("witness"), step.get("certificate")
            recorded = Recorded(
                verdict, value, bound, *evidence, self._meter, step.get("convention")
            )
            given, named = self._arguments(step, args, keywords)
            apply(check, recorded, *given, **spelt_out(named, check))
            self.confirmed += 1
        except NotReplayed as why:
            self.trusted[f"{name}: {why}"] = None
            self.outdated |= isinstance(why, Outdated)
        except Rejected as why:
            raise Rejected(f"{name}: {why}") from None
        except MALFORMED as fault:
            raise Rejected(f"{name}: the evidence is malformed: {fault!r}") from None
        return result

    def _mind_what_is_confirmed(self, number: int, name: str, arguments: list[Any]) -> None:
        """Some grammars are confirmed up to their names, and learned ones only by their words."""
        used = {argument.step for argument in arguments if isinstance(argument, Handle)}
        renamed, learned = used & self._renamed, used & self._words_only
        if renamed and name == "same_rules":
            raise NotReplayed("the names in a constructed grammar")
        if renamed or name not in KEEP_NAMES:
            self._renamed.add(number)
        if name in LEARNERS or (learned and name in ON_LANGUAGES):
            self._words_only.add(number)
        elif learned and name not in ABOUT_WORDS:
            raise NotReplayed("only the words of a learned grammar are replayed, not its rules")

    def _arguments(self, step: Any, args: Any, keywords: Any) -> tuple[list[Any], dict[str, Any]]:
        given, named = self._real(args), self._real(keywords)
        for key, proof in step.get("automata", {}).items():
            values, place = (named, key) if key in named else (given, int(key))
            values[place] = self._unmask(proof, values[place], self._meter)
        return given, named

    def _stored(self, name: str, args: list[Any], value: Any) -> Any:
        if value is None:
            raise NotReplayed("its value is too large to record")
        require(value["input"] in self._inputs, "its input is missing")
        record = self._inputs[value["input"]]
        strings = [argument for argument in args if isinstance(argument, str)]
        require(
            input_key(name, strings, compact(record)) == value["input"], "its input was changed"
        )
        return self._decode(record, self._meter)

    def _real(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [self._real(entry) for entry in value]
        if isinstance(value, dict):
            return {key: self._real(entry) for key, entry in value.items()}
        if isinstance(value, Handle) and value.step not in self._objects:
            raise NotReplayed("an argument could not be rebuilt")
        return self._objects[value.step] if isinstance(value, Handle) else value

    def words(self, handle: Handle) -> list[list[str]] | None:
        """The entries of a corpus; None if the handle is a family's."""
        if self.steps[handle.step]["call"] in FAMILIES:
            return None
        return [list(word) for word in self._real(handle).entries]

    def family(self, handle: Handle) -> tuple[list[int], bool]:
        """The numbers of the members to try, and whether they are all that the claim is about."""
        step = self.steps[handle.step]
        if step["call"] in ("files", "upto"):
            keywords = step.get("keywords", {})
            given = [*step.get("args", []), keywords.get("last", keywords.get("n"))]
            size = given[0] + 1 if step["call"] == "upto" else step["value"]["size"]
            self._meter.spend(size)
            return list(range(size)), step["call"] == "files"
        items = (other["args"] for other in self.steps if other["call"] == "item")
        return [number for source, number in items if source["step"] == handle.step], False

    def member(self, handle: Handle, number: int) -> Any:
        if self.steps[handle.step]["call"] == "upto":
            return number
        return self.call("item", [handle, number], {})


def whole(number: Any) -> Any:
    return number.numerator if isinstance(number, Fraction) and number.denominator == 1 else number


def _has_key(value: object, *keys: str) -> bool:
    return isinstance(value, dict) and any(key in value for key in keys)


def literal(value: Any) -> Any:
    match value:
        case list():
            return [literal(entry) for entry in value]
        case {"step": int(number)}:
            return Handle(number)
        case {"fraction": str(text)}:
            return inf if text == "infinity" else whole(read_fraction(text))
        case {"range": list(numbers)}:
            return range(*numbers)
    require(not isinstance(value, dict | float), "a value is of no known form")
    return value


def _keywords(step: dict[str, Any]) -> dict[str, Any]:
    return {key: literal(value) for key, value in step.get("keywords", {}).items()}


def _key(name: str, args: list[Any], keywords: dict[str, Any]) -> Hashable:
    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value

    return name, frozen(args), frozen(sorted(keywords.items()))
