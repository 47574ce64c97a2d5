"""Checks theories: hands their tasks to a pool, and gathers the results record."""

from __future__ import annotations

import os
from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import msgspec

from relsub_verify.errors import InputError, InternalError
from relsub_verify.languages.graph_search import reachable
from relsub_verify.limits import long_numbers
from relsub_verify.settings import DEFAULT_SEED
from relsub_verify.textfiles import PathLike
from relsub_verify.theory.files.discovery import bundled_folder, theory_paths
from relsub_verify.theory.files.key_lines import Place
from relsub_verify.theory.files.loading import Claim, Theory, load_theory, read_expression
from relsub_verify.theory.options import Options
from relsub_verify.theory.results.record import ClaimResult, Results, TheoryInfo, seal_of
from relsub_verify.theory.results.standing import Standings
from relsub_verify.theory.running.cluster import Cluster
from relsub_verify.theory.running.jobs import ShareResult
from relsub_verify.theory.running.joining import Conclusion, bare_result, conclude
from relsub_verify.theory.running.planning import Task, names_of, plan, versions
from relsub_verify.theory.running.supervision import Answer, Supervisor

_MOST_DEFAULT_JOBS = 4


def load_theories(paths: Sequence[PathLike]) -> list[Theory]:
    """The theories in those files and folders, or the bundled ones."""
    found = theory_paths([*map(Path, paths)] or [bundled_folder()])
    if not found:
        raise InputError(f"No claim found: there is no theory in {', '.join(map(str, paths))}.")
    return [load_theory(path) for path in found]


def asked(expression: str) -> Theory:
    claim = Claim("ask", None, read_expression(expression, {}, Place(1)))
    return Theory(None, "", "", {}, [claim])


def open_pool(jobs: int | None = None, scheduler: str | None = None) -> Supervisor | Cluster:
    if scheduler is not None:
        return Cluster(scheduler)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return Supervisor(jobs or min(cores or 1, _MOST_DEFAULT_JOBS))


def run(tasks: Sequence[Task], pool: Supervisor | Cluster) -> Iterator[Task]:
    """Give each task that lacks one its conclusion, and yield the tasks as they finish."""
    finished: SimpleQueue[tuple[Task, Future[Answer]]] = SimpleQueue()
    running: dict[Task, dict[Future[Answer], Answer | None]] = {}
    for task in tasks:
        if task.conclusion is not None:
            yield task
            continue
        running[task] = dict.fromkeys(map(pool.submit, task.shares(pool.workers, len(tasks))))
        for future in running[task]:
            future.add_done_callback(partial(lambda *pair: finished.put(pair), task))
    while running:
        with pool.waiting():
            task, future = finished.get()
        if task not in running:
            continue
        running[task][future] = pool.answer(future)
        task.conclusion = _conclusion(task, list(running[task].values()))
        if task.conclusion is not None:
            for needless in running.pop(task):
                pool.cancel(needless)
            yield task


def _conclusion(task: Task, answers: list[Answer | None]) -> Conclusion | None:
    """Known once every share has answered, up to the first that settles the claim."""
    parts: list[ShareResult] = []
    for answer in answers:
        if not isinstance(answer, ShareResult):
            return answer
        parts.append(answer)
        if answer.is_final:
            break
    return conclude(task.job, parts)


def result_of(task: Task) -> ClaimResult:
    """The task's result with its claim's own words; unknown if it never finished."""
    claim = task.job.claim
    if task.conclusion is None:
        result = bare_result(task.job, "unknown", "It is not checked yet; continue with --resume.")
    else:
        result = task.conclusion.result
    result.theory, result.line, result.says = task.theory, claim.line, claim.says
    result.source, result.command, result.fingerprint = claim.source, task.command, task.fingerprint
    result.uses, result.assumes = list(claim.uses), list(claim.assumes)
    result.finding, result.repairs = claim.finding, claim.repairs
    return result


class InOrder:
    """Releases the listed results in the order of their files, with their standing settled."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self._waiting = deque(task for task in tasks if task.listed)
        self._by_theory: dict[str, dict[str, Task]] = defaultdict(dict)
        for task in tasks:
            self._by_theory[task.theory][task.job.claim.id] = task
        self._standings: dict[str, Standings] = defaultdict(Standings)
        self._awaited: list[Task] = []  # by the first that waits

    def ready(self) -> Iterator[ClaimResult]:
        while self._waiting:
            self._awaited = self._awaited or self.beneath(self._waiting[0])
            while self._awaited and self._awaited[-1].conclusion is not None:
                self._awaited.pop()
            if self._awaited:
                return
            yield self.settled(self._waiting.popleft())

    def beneath(self, task: Task) -> list[Task]:
        """The task and all that it uses, directly or not, but for what is settled already."""
        own, done = self._by_theory[task.theory], self._standings[task.theory].passed_on
        ids = reachable(
            [task.job.claim.id],
            lambda user: [used for used in own[user].job.claim.uses if used not in done],
        )
        return [own[claim] for claim in ids]

    def settled(self, task: Task) -> ClaimResult:
        """Its result, once all beneath it have their conclusions."""
        self._standings[task.theory].settle([*map(result_of, self.beneath(task))])
        return result_of(task)


def gather(theories: Sequence[Theory], tasks: Sequence[Task], seed: int | None = None) -> Results:
    results = Results(versions=versions(), seed=DEFAULT_SEED if seed is None else seed)
    results.interrupted = any(task.conclusion is None for task in tasks)
    for theory, name in zip(theories, names_of(theories), strict=True):
        own = {task: result_of(task) for task in tasks if task.theory == name}
        Standings().settle(list(own.values()))
        shown = {task: result for task, result in own.items() if task.listed or result.error}
        if shown:
            results.theories.append(TheoryInfo(name=name, title=theory.title, about=theory.about))
        results.claims += shown.values()
        for task, result in shown.items():
            result.seal = seal_of(result)
            for key, encoded in task.conclusion.inputs.items() if task.conclusion else ():
                if key not in results.inputs:
                    results.inputs[key] = msgspec.json.decode(encoded)
    return results


@long_numbers()
def check(
    *paths: PathLike,
    only: Collection[str] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> Results:
    """What `relsub check` does, as a record. The options are those of a claim, such as `bound`."""
    only = [only] if isinstance(only, str) else only
    return check_theories(load_theories(paths), Options(**options), only, jobs, scheduler)


def check_theories(
    theories: Sequence[Theory],
    overrides: Options,
    only: Collection[str] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Results:
    tasks = plan(theories, only, overrides)
    with closing(open_pool(jobs, scheduler)) as pool:
        for task in run(tasks, pool):
            result = result_of(task)
            if result.error is not None:
                raise (InputError if result.error == "input" else InternalError)(result.reason)
    return gather(theories, tasks, overrides.seed)


@long_numbers()
def ask(expression: str, **options: Any) -> ClaimResult:
    """What `relsub ask` does: the verdict or value of one expression."""
    return check_theories([asked(expression)], Options(**options), jobs=1).claims[0]
