"""Puts a claim's result together from the parts that its jobs returned, and replays it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from relsub_verify.replay.claims import ReplayStatus, replay_claim
from relsub_verify.theory.expressions import trace
from relsub_verify.theory.expressions.quantifiers import Tally
from relsub_verify.theory.results.expectations import Outcome, judge
from relsub_verify.theory.results.record import ClaimResult, Evidence
from relsub_verify.theory.running.jobs import Job, ShareResult
from relsub_verify.verdict import Status, Verdict, tighter

# About a tenth of a second. `relsub recheck` allows far more.
_REPLAY_EFFORT = 400_000


@dataclass
class Conclusion:
    result: ClaimResult
    inputs: dict[str, bytes] = field(default_factory=dict)
    queries: list[tuple[str, str]] = field(default_factory=list)


def bare_result(job: Job, verdict: str, reason: str) -> ClaimResult:
    claim = job.claim
    return ClaimResult(
        id=claim.id,
        check=None if claim.check is None else claim.check.text,
        definitions=job.definition_texts,
        verdict=verdict,
        expect=claim.expect,
        ok=judge(verdict, claim.expect) is Outcome.EXPECTED,
        reason=reason,
        seed=claim.options.search_settings().seed,
    )


def conclude(job: Job, parts: Sequence[ShareResult]) -> Conclusion:
    """`parts` are those of consecutive shares, up to the first that is final."""
    last = parts[-1]
    verdict = last.outcome if last.error and isinstance(last.outcome, Verdict) else _verdict(parts)
    result = bare_result(job, str(verdict.status), verdict.reason)
    result.error = last.error
    if last.error is not None or job.claim.check is None:
        return Conclusion(result)
    deciding = parts[-1:] if last.is_final else parts
    settled = verdict.status in (Status.PROVED, Status.REFUTED)
    most = trace.MOST_STEPS if settled else trace.MOST_STEPS_UNSETTLED
    steps = trace.joined([part.steps for part in deciding], most)
    result.value, result.method, result.bound = last.value, verdict.method, verdict.bound
    result.cases, result.vacuous = verdict.cases, verdict.vacuous
    result.convention = verdict.convention or next(
        (step.convention for step in steps.steps if step.convention), None
    )
    result.instance, result.witness = verdict.instance, verdict.witness
    result.details = list(verdict.details)
    result.basis = None if verdict.status is Status.UNKNOWN else str(verdict.basis)
    if alphabets := [part.alphabet for part in deciding if part.alphabet is not None]:
        result.alphabet = sorted(set().union(*alphabets))
    result.notes = list(dict.fromkeys(note for part in deciding for note in part.notes))
    result.evidence = Evidence(steps=steps.steps, complete=steps.complete)
    if settled:
        result = _replayed(job, result, steps.inputs)
    queries = list(dict.fromkeys(query for part in parts for query in part.queries))
    return Conclusion(result, steps.inputs, queries)


def _verdict(parts: Sequence[ShareResult]) -> Verdict:
    tallies = [part.outcome for part in parts if isinstance(part.outcome, Tally)]
    whole = Tally(universal=tallies[0].universal if tallies else True)
    provisional = None
    for part in parts:
        outcome = part.outcome
        whole.add(outcome if isinstance(outcome, Tally) else Tally(whole.universal, outcome))
        provisional = tighter(provisional, part.provisional)
    verdict = whole.conclusion() if tallies or whole.verdict is None else whole.verdict
    return verdict if provisional is None else provisional.qualify(verdict)


def _replayed(job: Job, result: ClaimResult, inputs: dict[str, bytes]) -> ClaimResult:
    """A proof or refutation stands only if the independent checker does not reject it."""
    record = msgspec.json.decode(msgspec.json.encode(result)) | {"basis": None}
    decoded = {key: msgspec.json.decode(encoded) for key, encoded in inputs.items()}
    replay = replay_claim(record, decoded, _REPLAY_EFFORT)
    if replay.status is ReplayStatus.FAILED:
        reason = (
            f"In claim {result.id!r}: Internal error, not caused by the input: the checker "
            f"rejected the evidence for {result.verdict} ({'; '.join(replay.remarks)})."
        )
        result = bare_result(job, "unknown", reason)
        result.error = "internal"
    elif replay.status is ReplayStatus.REPLAYED:
        result.basis = str(replay.status)
    return result
