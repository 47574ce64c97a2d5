"""Replays one claim of a results record."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

from relsub_verify.replay.certificates.inclusion import unmasked
from relsub_verify.replay.kernel.digests import seal
from relsub_verify.replay.kernel.evaluator import Interpreter, parse
from relsub_verify.replay.kernel.outcome import MALFORMED, Meter, NotReplayed, Rejected, require
from relsub_verify.replay.kernel.steps import STRENGTH, Missing, StepTable
from relsub_verify.replay.recompute.relations import decode_input

FULL_EFFORT = 300_000_000

_CUT_SHORT = "it has too many steps for the record to keep"
_MEETS = {"holds": ("proved", "bounded"), "proved": ("proved",), "refuted": ("refuted",)}


class ReplayStatus(StrEnum):
    REPLAYED = "replayed"
    NOT_REPLAYED = "not replayed"
    FAILED = "failed"


@dataclass(frozen=True)
class Replay:
    status: ReplayStatus
    remarks: tuple[str, ...] = ()  # why it failed, or what has to be trusted
    steps_confirmed: int = 0
    steps_used: tuple[int, ...] = ()
    outdated: bool = False


def recheck_claim(claim: Mapping[str, Any], inputs: Mapping[str, Any]) -> Replay:
    """For a claim of a finished record, which must also be as it was written."""
    # No effort replays a bounded claim, so its steps get only a share.
    effort = FULL_EFFORT // 50 if claim.get("verdict") == "bounded" else FULL_EFFORT
    replay = replay_claim(claim, inputs, effort)
    if replay.status is not ReplayStatus.FAILED and claim.get("seal") != seal(claim):
        return Replay(ReplayStatus.FAILED, ("it was changed after it was checked",))
    return replay


def replay_claim(
    claim: Mapping[str, Any], inputs: Mapping[str, Any], effort: int = FULL_EFFORT
) -> Replay:
    try:
        replay = _replay(claim, inputs, Meter(effort))
    except NotReplayed as why:
        replay = Replay(ReplayStatus.NOT_REPLAYED, (str(why),))
    except Rejected as why:
        return Replay(ReplayStatus.FAILED, (str(why),))
    except MALFORMED as fault:
        return Replay(ReplayStatus.FAILED, (f"the evidence is malformed: {fault!r}",))
    promised = claim.get("basis") == "replayed" and claim["verdict"] in ("proved", "refuted")
    if promised and replay.status is ReplayStatus.NOT_REPLAYED and not replay.outdated:
        return Replay(ReplayStatus.FAILED, ("it is marked replayed, but is not", *replay.remarks))
    return replay


def _replay(claim: Mapping[str, Any], inputs: Mapping[str, Any], meter: Meter) -> Replay:
    verdict = claim["verdict"]
    if verdict == "unchecked":
        require(claim.get("check") is None, "it has a check, but is marked unchecked")
        raise NotReplayed("no machine checks this claim")
    require(verdict in STRENGTH, f"{verdict!r} is not a verdict")
    require(claim["ok"] is (verdict in _MEETS[claim["expect"]]), "`ok` does not fit the verdict")
    if verdict == "unknown":
        raise NotReplayed("there is no verdict to replay")
    require(claim.get("evidence"), "it has no evidence")
    complete = claim["evidence"]["complete"]
    table = StepTable(claim["evidence"]["steps"], inputs, decode_input, unmasked, meter)
    interpreter = Interpreter(table, meter)
    for name, text in claim["definitions"].items():
        interpreter.define(name, text)
    if claim.get("value") is None:
        found = interpreter.verdict(parse(claim["check"]), {})
    else:
        found = _value_verdict(interpreter, claim["check"], claim["value"])
    # The value that held only up to a bound may lie in a part that decided nothing.
    if table.provisional or (found, verdict) == ("proved", "bounded"):
        found = "bounded" if found in ("proved", "bounded") else "unknown"
    remarks = list(table.trusted)
    if found != verdict:
        require(not complete and found != "refuted", f"its evidence gives {found}, not {verdict}")
        remarks.append(_CUT_SHORT)
    witnesses = [table.steps[number].get("witness") for number in table.results]
    if claim.get("witness") not in [None, *witnesses]:
        require(not complete, "its witness is not the one in its evidence")
        remarks.append(_CUT_SHORT)
    if verdict == "bounded":
        remarks.insert(0, "a bounded search leaves no certificate")
    status = ReplayStatus.NOT_REPLAYED if remarks else ReplayStatus.REPLAYED
    return Replay(
        status,
        tuple(dict.fromkeys(remarks)),
        table.confirmed,
        tuple(table.results),
        table.outdated,
    )


def _value_verdict(interpreter: Interpreter, expression: str, printed: str) -> str:
    """Whether an expression that is not a statement comes to the value that was printed."""
    try:
        value = interpreter.value(parse(expression), {})
    except Missing:
        return "unknown"
    if type(value) not in (int, Fraction):
        raise NotReplayed("the checker compares a printed value only if it is a number")
    require(str(value) == printed, f"its value is {value}")
    return "proved"
