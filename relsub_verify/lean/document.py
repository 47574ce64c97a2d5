"""The exported file: the definitions, the checkers that it needs, and a theorem for each claim."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Any

from relsub_verify.effort import TooHard
from relsub_verify.errors import InputError
from relsub_verify.lean.script import NotExported, Script, comment
from relsub_verify.lean.statements import CALCULATED, statement_of
from relsub_verify.replay.claims import ReplayStatus, recheck_claim
from relsub_verify.replay.kernel.outcome import MALFORMED, NotReplayed, Rejected
from relsub_verify.replay.kernel.steps import Missing

LEAN_VERSION = "4.33.0"

_IMPORT = re.compile(r"^import (\w+)\n", re.MULTILINE)
_HEAD = f"""\
/-! Claims about formal languages, exported by relsub_verify for Lean {LEAN_VERSION}.
Check this file with `lean FILE`. It imports nothing. -/
"""
_MIDDLE = """\
/-! ## Checkers, each proved sound. Nothing from here to the claims has to be trusted. -/
"""
_CLAIMS = """\
/-! ## Claims

Each is the theorem `claim` of its own namespace. A refuted claim is stated as its negation.
The definitions above the line "Evidence" belong to the statement; the rest is proof. -/

set_option maxRecDepth 100000
set_option maxHeartbeats 0
set_option linter.unusedVariables false
noncomputable section
"""


@dataclass(frozen=True)
class Entry:
    id: str
    verdict: str
    theorem: str | None = None  # its full name
    reason: str = ""  # why there is none


@dataclass(frozen=True)
class Export:
    text: str
    entries: list[Entry]


def export(record: Mapping[str, Any]) -> Export:
    """`record` is the content of a results.json."""
    entries: list[Entry] = []
    sections: list[str] = []
    modules: set[str] = set()
    spaces: set[str] = set()
    for claim in record["claims"]:
        identity = str(claim.get("id")), str(claim.get("verdict"))
        try:
            script, theorem = _theorem(claim, record.get("inputs", {}))
        except NotExported as why:
            entries.append(Entry(*identity, reason=str(why)))
            continue
        spaces.add(space := next(name for name in _names(identity[0]) if name not in spaces))
        entries.append(Entry(*identity, theorem=f"{space}.claim"))
        sections.append(_section(claim, script, theorem, space))
        modules |= script.modules
    left_out = [f"{e.id} ({e.verdict}): {e.reason}" for e in entries if e.theorem is None]
    definitions, *checkers = (_IMPORT.sub("", _source(name)) for name in _in_order(modules))
    parts = [_HEAD, definitions, _MIDDLE, *checkers, _CLAIMS, *sections]
    if left_out:
        lines = (line for entry in left_out for line in comment(entry))
        parts.append("\n".join(["/-! ## Not exported -/\n", *lines, ""]))
    parts.append("".join(f"#print axioms {e.theorem}\n" for e in entries if e.theorem))
    return Export("\n".join(parts), entries)


def _theorem(claim: Mapping[str, Any], inputs: Mapping[str, Any]) -> tuple[Script, str]:
    if claim.get("verdict") not in ("proved", "refuted"):
        raise NotExported("it is neither proved nor refuted")
    script = Script()
    try:
        statement = statement_of(script, claim, inputs)
        if statement.is_plain or CALCULATED in statement.text:
            raise NotExported("it compares values that Lean would not see worked out")
        replay = recheck_claim(claim, inputs)
        if replay.status is ReplayStatus.FAILED:
            raise NotExported(f"its evidence fails: {'; '.join(replay.remarks)}")
        if statement.truth is not (claim["verdict"] == "proved"):
            raise NotExported("the record does not keep all the steps that settle it")
        if statement.truth in statement.cannot_show:
            raise NotExported("with only some instances written out, it would claim less")
        return script, f"theorem claim : {statement.verdict} := {statement.fact(script)}"
    except (NotReplayed, TooHard):
        raise NotExported("it is too large to export") from None
    except (InputError, Missing, Rejected, *MALFORMED) as fault:
        raise NotExported(f"its text or evidence cannot be read: {fault}") from None


def _names(claim_id: str) -> Iterator[str]:
    """Only plain characters of an id go into a name. The comment has the id itself."""
    stem = re.sub(r"[^A-Za-z0-9]+", "_", claim_id).strip("_")[:80]
    stem = stem if stem[:1].isalpha() else f"claim_{stem}"
    yield f"Claims.{stem}"
    yield from (f"Claims.{stem}_{number}" for number in count(2))


def _section(claim: Mapping[str, Any], script: Script, theorem: str, space: str) -> str:
    about = {
        "Claim": f"{claim['id']}, {claim['verdict']}",
        **{key.capitalize(): claim.get(key) for key in ("theory", "says", "source", "check")},
        **{f"Let {name}": text for name, text in claim["definitions"].items()},
        "Letters": script.legend(),
    }
    lines = [line for key, text in about.items() if text for line in comment(f"{key}: {text}")]
    body = [*script.stated, "-- Evidence", *script.evidence, "-- Statement", theorem]
    return "\n".join([*lines, f"namespace {space}", *body, f"end {space}", ""])


@cache
def _source(module: str) -> str:
    return (files(__package__) / "library" / f"{module}.lean").read_text(encoding="utf-8")


def _in_order(modules: set[str]) -> list[str]:
    """With all that they import, each after its imports."""

    def closure(module: str) -> list[str]:
        return [*(m for used in _IMPORT.findall(_source(module)) for m in closure(used)), module]

    return list(
        dict.fromkeys(m for name in ["Definitions", *sorted(modules)] for m in closure(name))
    )
