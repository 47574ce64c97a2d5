"""A theory file and its claims as pytest sees them."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from relsub_verify.errors import InputError
from relsub_verify.limits import long_numbers
from relsub_verify.reporting.terminal import claim_lines, printable
from relsub_verify.theory.files.loading import load_theory
from relsub_verify.theory.running import runner
from relsub_verify.theory.running.planning import Task, plan
from relsub_verify.theory.running.supervision import Supervisor

_POOL = pytest.StashKey[Supervisor]()


class TheoryFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            with long_numbers():
                tasks = plan([load_theory(self.path)])
        except InputError as error:
            yield BrokenItem.from_parent(self, name="[theory]", message=str(error))
            return
        self.in_order = runner.InOrder(tasks)
        self.unused_definitions = [t for t in tasks if not t.listed and t.job.fault is None]
        for task in tasks:
            name = task.job.claim.id
            if task.job.fault is not None:
                yield BrokenItem.from_parent(self, name=name, message=task.job.fault)
            elif task.listed:
                yield ClaimItem.from_parent(self, name=name, task=task, theory=self)

    def decide(self, tasks: list[Task]) -> None:
        if _POOL not in self.config.stash:
            self.config.stash[_POOL] = Supervisor(1)
            self.config.add_cleanup(self.config.stash[_POOL].close)
        for _ in runner.run(tasks, self.config.stash[_POOL]):
            pass


class BrokenItem(pytest.Item):
    """Text that cannot be read. An error in collection would stop every other test of the run."""

    def __init__(self, *, message: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.message = message

    def setup(self) -> None:
        self.runtest()

    def runtest(self) -> None:
        pytest.fail(printable(self.message), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, printable(self.name)


class ClaimItem(pytest.Item):
    def __init__(self, *, task: Task, theory: TheoryFile, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.task = task
        self.theory = theory
        if reason := task.job.claim.unchecked:
            self.add_marker(pytest.mark.skip(reason=f"unchecked: {printable(reason)}"))

    def runtest(self) -> None:
        # A broken definition makes the file bad input, even if no claim uses it.
        hidden = self.theory.unused_definitions
        self.theory.decide([*self.theory.in_order.beneath(self.task), *hidden])
        own = self.theory.in_order.settled(self.task)
        self.user_properties += [("verdict", own.verdict), ("standing", own.standing)]
        for result in (own, *map(runner.result_of, hidden)):
            if result.error is not None:
                pytest.fail(printable(result.reason), pytrace=False)
        for note in own.notes:
            self.warn(RuntimeWarning(printable(note)))
        if not own.ok:
            lines = claim_lines(own, verbose=True)
            pytest.fail(
                "\n".join([f"{own.verdict}, but expect = {own.expect!r}", *lines]), pytrace=False
            )

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, (self.task.job.claim.line or 1) - 1, printable(f"claim {self.name}")
