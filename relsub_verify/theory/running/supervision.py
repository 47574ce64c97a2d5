"""Runs jobs on this machine's workers. Every job gets an answer, even if its process is killed."""

from __future__ import annotations

import os
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from relsub_verify.errors import InternalError
from relsub_verify.theory.expressions.sweeps import WHOLE
from relsub_verify.theory.running.jobs import Job, ShareResult, perform, undecided_part
from relsub_verify.theory.running.joining import Conclusion, conclude
from relsub_verify.theory.running.workers import Workers, collect
from relsub_verify.verdict import Undecided

Answer = Conclusion | ShareResult  # of a whole claim, or of one share

_NOTE_BYTES = 1024
_CANCELLED = ".cancelled"
_WATCH_SECONDS = 0.5


class Supervisor:
    def __init__(self, workers: int, start_method: str | None = None) -> None:
        self.workers = workers
        self._pool = Workers(workers, start_method)
        self.waiting = self._pool.waiting
        self._notes = tempfile.TemporaryDirectory(prefix="relsub-")
        self._numbers = count()
        self._jobs: dict[Future[Answer], tuple[Job, Path]] = {}

    def submit(self, job: Job) -> Future[Answer]:
        note = Path(self._notes.name, str(next(self._numbers)))
        future = self._pool.start(job.claim.options, _work, job, note)
        self._jobs[future] = job, note
        return future

    def answer(self, future: Future[Answer]) -> Answer:
        job, note = self._jobs.pop(future)
        try:
            return collect(future, job.claim.options)
        except Undecided as stop:
            return stopped(job, str(stop), note)
        except InternalError as fault:
            reason = f"In claim {job.claim.id!r}: {fault}"
            return _answer(job, undecided_part(reason, error="internal"))

    def cancel(self, future: Future[Answer]) -> None:
        """The worker ends the job itself: a kill from here could hit the job that it took next."""
        if future in self._jobs:
            with suppress(OSError):
                self._jobs[future][1].with_suffix(_CANCELLED).touch()

    def close(self) -> None:
        self._pool.close()
        self._notes.cleanup()


def stopped(job: Job, reason: str, note: Path | None = None) -> Answer:
    """The answer for a job that could not finish, with the bound that it had reached."""
    written = note.read_text("utf-8", "ignore") if note is not None and note.exists() else ""
    reached, _, call = written.strip().partition(" ")
    if reached:
        reason += f" By then {call} had found no counterexample up to length {reached}."
    return _answer(job, undecided_part(reason, int(reached) if reached else None))


def _answer(job: Job, part: ShareResult) -> Answer:
    return conclude(job, [part]) if job.share == WHOLE else part


def _work(job: Job, note: Path) -> Answer:
    if (signal := note.with_suffix(_CANCELLED)).exists():
        return stopped(job, "It was cancelled.")
    descriptor: int | None = None

    def on_bound(call: str, bound: int | None) -> None:
        nonlocal descriptor
        if bound is None and descriptor is None:
            return
        with suppress(OSError):  # a full disk costs the note, not the claim
            descriptor = descriptor or os.open(note, os.O_WRONLY | os.O_CREAT)
            os.lseek(descriptor, 0, os.SEEK_SET)
            text = "" if bound is None else f"{bound} {call}"
            os.write(descriptor, text.encode().ljust(_NOTE_BYTES))

    try:
        with _exiting_at(signal):
            return _answer(job, perform(job, on_bound))
    finally:
        if descriptor is not None:
            os.close(descriptor)


@contextmanager
def _exiting_at(signal: Path) -> Iterator[None]:
    """Ends this process if that file appears during the block."""
    done = threading.Event()

    def watch() -> None:
        while not done.wait(_WATCH_SECONDS):
            if signal.exists():
                os._exit(1)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
