"""Reads a claim's texts, files and families again, and compares them with its recorded inputs.

The checker has no reader of its own, so without this a record could pair a text with any language.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from relsub_verify import settings
from relsub_verify.errors import InputError
from relsub_verify.replay.calls import FAMILIES, READERS
from relsub_verify.replay.claims import Replay, ReplayStatus
from relsub_verify.replay.kernel.outcome import MALFORMED, Rejected, require
from relsub_verify.replay.kernel.steps import literal
from relsub_verify.textfiles import Folder, reading_from
from relsub_verify.theory.expressions.calling import invoke
from relsub_verify.theory.vocabulary import PATH_TAKERS
from relsub_verify.verdict import Finding, Undecided


class _Absent(Exception):
    """A file is not at hand. A record is meant to travel without its files, so that is no fault."""


def reread(
    replay: Replay, claim: Mapping[str, Any], inputs: Mapping[str, Any], home: Path | None
) -> Replay:
    """What is left of the checker's result. Paths start from `home`, if that is known."""
    if not replay.steps_used:
        return replay
    steps = claim["evidence"]["steps"]
    reader = _Reader(steps, inputs, home)
    status, remarks = replay.status, dict.fromkeys(replay.remarks)
    with reading_from(Folder(home or ".")), settings.using(seed=claim.get("seed", 0)):
        for number in replay.steps_used:
            name = steps[number]["call"]
            try:
                if name in (*READERS, *FAMILIES):
                    reader.compare(number)
            except _Absent as path:
                remarks[f"{path} was not found, and is taken as recorded"] = None
            except (InputError, Undecided) as refusal:
                status = ReplayStatus.NOT_REPLAYED
                remarks[f"{name}: it cannot be read again: {' '.join(str(refusal).split())}"] = None
            except (Rejected, *MALFORMED) as why:
                return Replay(ReplayStatus.FAILED, (f"{name}: {why}",))
    return replace(replay, status=status, remarks=tuple(remarks))


class _Reader:
    def __init__(self, steps: list[Any], inputs: Mapping[str, Any], home: Path | None) -> None:
        self._steps, self._inputs, self._home = steps, inputs, home
        self._values: dict[int, Any] = {}

    def compare(self, number: int) -> None:
        step = self._steps[number]
        match step.get("value"):
            case {"size": size}:
                require(self._value(number).size == size, "the family has another size")
            case {"input": key}:
                read = msgspec.json.decode(msgspec.json.encode(self._value(number).to_json()))
                require(read == self._inputs[key], "it reads as something else than is recorded")

    def _value(self, number: int) -> Any:
        if number not in self._values:
            step = self._steps[number]
            args = self._argument(step.get("args", []))
            keywords = {k: self._argument(v) for k, v in step.get("keywords", {}).items()}
            value = self._call(step["call"], args, keywords)
            self._values[number] = value.value if isinstance(value, Finding) else value
        return self._values[number]

    def _call(self, name: str, args: list[Any], keywords: dict[str, Any]) -> Any:
        if name == "item":
            family, place = args
            member = family.member(place) if place in range(family.size) else None
            require(member is not None, "the family has no such member")
            return member
        if name in PATH_TAKERS:
            path = args[0] if args else keywords.get("path", keywords.get("glob", ""))
            if not self._is_at_hand(path, is_pattern=name == "files"):
                raise _Absent(path)
        return invoke(name, args, keywords)

    def _is_at_hand(self, path: str, is_pattern: bool) -> bool:
        if self._home is None and not os.path.isabs(os.path.expanduser(path)):
            return False
        folder = Folder(self._home or ".")
        if is_pattern:
            return bool(folder.matching(path))
        return os.path.isfile(folder.path / os.path.expanduser(path))

    def _argument(self, encoded: Any) -> Any:
        match encoded:
            case list():
                return [self._argument(entry) for entry in encoded]
            case {"step": number}:
                return self._value(number)
        return literal(encoded)
