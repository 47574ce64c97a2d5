"""Keeps each finished result on disk during a run, and finds those of earlier runs again."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from pathlib import Path
from secrets import token_hex

import msgspec

from relsub_verify.errors import InputError
from relsub_verify.theory.files.loading import Theory
from relsub_verify.theory.options import Options
from relsub_verify.theory.results.record import ClaimResult, Results, seal_of
from relsub_verify.theory.running.joining import Conclusion
from relsub_verify.theory.running.planning import Task, plan, statement_key
from relsub_verify.theory.running.runner import gather


class _Entry(msgspec.Struct):
    result: ClaimResult
    inputs: dict[str, msgspec.Raw]  # those that no earlier entry has


class Journal:
    """Each run writes a file of its own, since several may share a folder."""

    def __init__(self, report_folder: Path) -> None:
        self._folder = report_folder
        self._path = report_folder / f".unfinished-{token_hex(8)}.jsonl"
        self._written: set[str] = set()
        try:
            report_folder.mkdir(parents=True, exist_ok=True)
            self._path.touch()
        except OSError as error:
            raise InputError(f"Cannot write to {report_folder}: {error.strerror}.") from None

    def append(self, task: Task) -> None:
        if (conclusion := task.conclusion) is None or not _is_decided(conclusion.result):
            return
        conclusion.result.fingerprint, conclusion.result.command = task.fingerprint, task.command
        # A full disk is reported when the report is written; the run can still print its results.
        with suppress(OSError), self._path.open("ab") as stream:
            written = self._written if stream.tell() else ()  # another run may have tidied up
            fresh = {k: msgspec.Raw(v) for k, v in conclusion.inputs.items() if k not in written}
            stream.write(b"\n" + msgspec.json.encode(_Entry(conclusion.result, fresh)))
            self._written = {*written, *fresh}

    def restore(self, tasks: Iterable[Task]) -> None:
        """Give each task the result that an earlier run decided under the same options."""
        earlier = {found.result.fingerprint: found for found in self._earlier()}
        for task in tasks:
            if (found := earlier.pop(task.fingerprint, None)) and _is_decided(found.result):
                task.conclusion = found

    def whole_record(
        self, theories: Sequence[Theory], tasks: Sequence[Task], options: Options
    ) -> Results:
        """The record of a partial run, with the folder's earlier results for all that it left."""
        own = {(task.theory, task.job.claim.id): task.conclusion for task in tasks}
        earlier = {statement_key(found.result.fingerprint): found for found in self._earlier()}
        every = plan(theories, (), options)
        for task in every:
            task.conclusion = own.get((task.theory, task.job.claim.id)) or task.conclusion
            found = earlier.get(statement_key(task.fingerprint))
            if task.conclusion is None and found is not None:
                task.conclusion = Conclusion(copy(found.result), found.inputs)
                task.fingerprint, task.command = found.result.fingerprint, found.result.command
        record, last = gather(theories, every, options.seed), self._last_report()
        # A theory's name depends on those checked with it, so its claims identify it too.
        keys = {statement_key(task.fingerprint) for task in every}
        ours = {claim.theory for claim in last.claims if statement_key(claim.fingerprint) in keys}
        ours.update(theory.name for theory in record.theories)
        record.theories += [theory for theory in last.theories if theory.name not in ours]
        for claim in last.claims:
            if claim.theory not in ours:
                record.claims.append(claim)
                needed = claim.evidence.input_keys() if claim.evidence else []
                record.inputs |= {key: last.inputs[key] for key in needed if key in last.inputs}
        return record

    def tidy(self, report: Results) -> None:
        """Remove the journals that hold nothing beyond that report."""
        reported = {claim.fingerprint for claim in report.claims if _is_decided(claim)}
        for path in self._journals():
            if all(entry.result.fingerprint in reported for entry in _entries(path)):
                path.unlink(missing_ok=True)

    def _journals(self) -> list[Path]:
        return sorted(self._folder.glob(".unfinished*.jsonl"))

    def _last_report(self) -> Results:
        try:
            report = msgspec.json.decode((self._folder / "results.json").read_bytes(), type=Results)
        except (OSError, msgspec.DecodeError):
            return Results()
        report.claims = [claim for claim in report.claims if claim.seal == seal_of(claim)]
        return report

    def _earlier(self) -> list[Conclusion]:
        """The results of the last report, then those of runs that were cut short."""
        report = self._last_report()
        results = report.claims
        inputs = {key: msgspec.json.encode(value) for key, value in report.inputs.items()}
        for entry in (entry for path in self._journals() for entry in _entries(path)):
            results.append(entry.result)
            inputs |= {key: bytes(value) for key, value in entry.inputs.items()}
        return [
            Conclusion(result, {key: inputs[key] for key in keys})
            for result in results
            if result.evidence is not None
            for keys in [result.evidence.input_keys()]
            if inputs.keys() >= set(keys)
        ]


def _is_decided(result: ClaimResult) -> bool:
    return result.verdict != "unknown" and result.evidence is not None


def _entries(path: Path) -> list[_Entry]:
    entries = []
    with suppress(OSError):
        for line in path.read_bytes().splitlines():
            with suppress(msgspec.DecodeError):  # a line that a kill cut short
                entries.append(msgspec.json.decode(line, type=_Entry))
    return entries
