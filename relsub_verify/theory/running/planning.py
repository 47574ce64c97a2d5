"""Turns theories into tasks: one for each claim, split into jobs where that pays."""

from __future__ import annotations

import ast
import os
import shlex
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from secrets import token_hex

import msgspec

from relsub_verify.errors import InputError, suggestion
from relsub_verify.languages.graph_search import reachable
from relsub_verify.textfiles import Folder
from relsub_verify.theory.expressions import syntax
from relsub_verify.theory.files.loading import Claim, Theory
from relsub_verify.theory.options import Options
from relsub_verify.theory.running.jobs import Job, undecided_part
from relsub_verify.theory.running.joining import Conclusion, bare_result, conclude
from relsub_verify.theory.running.snapshot import Camera
from relsub_verify.version import VERSION

_SHORT_SOURCES = ("range", "upto")
_DIGEST_LENGTH = 24


@dataclass(eq=False)
class Task:
    theory: str
    job: Job
    command: str = ""
    listed: bool = True  # false for a claim that is checked only because a listed one uses it
    conclusion: Conclusion | None = None
    fingerprint: str = field(init=False)

    def __post_init__(self) -> None:
        claim, search = self.job.claim, self.job.claim.options.search_settings()
        definitions = self.job.definition_texts
        check = None if claim.check is None else claim.check.text
        stated = [versions(), claim.id, check, claim.expect, definitions, self.job.files.digests()]
        self.fingerprint = _digest(stated) + _digest([search.bound, search.engine, search.seed])
        if claim.unchecked:
            self.conclusion = Conclusion(bare_result(self.job, "unchecked", claim.unchecked))
        elif self.job.fault is not None:
            self.conclusion = conclude(self.job, [undecided_part(self.job.fault, error="input")])

    def shares(self, workers: int, tasks: int) -> list[Job]:
        """A sweep over a family goes to all workers; a short one, only if some would be idle."""
        check = self.job.claim.check
        quantifier = None if check is None else syntax.quantifier_of(syntax.parse(check.text))
        if quantifier is None:
            return [self.job]
        source = quantifier[1].generators[0].iter
        is_sweep = isinstance(source, ast.Call) and ast.unparse(source.func) not in _SHORT_SOURCES
        parts = workers if is_sweep or tasks < workers else 1
        return [replace(self.job, share=(number, parts)) for number in range(parts)]


def statement_key(fingerprint: str) -> str:
    """The part of a fingerprint that the options leave unchanged."""
    return fingerprint[:_DIGEST_LENGTH]


def _digest(facts: object) -> str:
    return sha256(msgspec.json.encode(facts)).hexdigest()[:_DIGEST_LENGTH]


@cache
def versions() -> dict[str, str]:
    from importlib.metadata import version

    libraries = ("z3-solver", "sympy", "networkx")
    return {"relsub_verify": VERSION} | {name: version(name) for name in libraries}


def names_of(theories: Sequence[Theory]) -> list[str]:
    """Each theory's path from the deepest folder that holds them all."""
    paths = [theory.path.resolve() for theory in theories if theory.path is not None]
    if not paths:
        return [""] * len(theories)
    top = Path(os.path.commonpath([path.parent for path in paths]))
    return [path.relative_to(top).as_posix() for path in paths]


def plan(
    theories: Sequence[Theory],
    only: Collection[str] = (),
    overrides: Options | None = None,
    wants_queries: bool = False,
) -> list[Task]:
    known = [claim.id for theory in theories for claim in theory.claims]
    if not known:
        where = ", ".join(str(theory.path) for theory in theories)
        raise InputError(f"No claim found in {where}. Begin each with [[claim]].")
    for wanted in only:
        if wanted not in known:
            raise InputError(f"No claim has the id {wanted!r}.{suggestion(wanted, known)}")
    return [
        task
        for theory, name in zip(theories, names_of(theories), strict=True)
        for task in _tasks(theory, name, only, overrides or Options(), wants_queries)
    ]


def _tasks(
    theory: Theory, name: str, only: Collection[str], overrides: Options, wants_queries: bool
) -> list[Task]:
    camera = Camera(Folder("." if theory.path is None else theory.path.parent))
    run = token_hex()

    def job(claim: Claim, names: Sequence[str]) -> Job:
        definitions = theory.definitions_for(names)
        expressions = [*filter(None, [claim.check]), *definitions.values()]
        files = camera.snapshot(e.text for e in expressions if e.fault is None)
        claim = replace(claim, options=overrides.over(claim.options))
        return Job(
            claim,
            definitions,
            files,
            run,
            wants_value=theory.path is None,
            wants_queries=wants_queries,
        )

    listed = {claim.id for claim in theory.claims if not only or claim.id in only}
    uses = {claim.id: claim.uses for claim in theory.claims}
    needed = set(reachable(listed, uses.__getitem__))
    tasks = [
        Task(
            name,
            job(claim, claim.check.needs if claim.check else ()),
            _command(theory, claim, overrides),
            listed=claim.id in listed,
        )
        for claim in theory.claims
        if claim.id in needed
    ]
    used = {defined for task in tasks for defined in task.job.definitions}
    own = (name for name, entry in theory.definitions.items() if entry.path == theory.path)
    if not only and (unused := [defined for defined in own if defined not in used]):
        # Evaluated for their errors alone.
        tasks.append(Task(name, job(Claim("[define]", None, None), unused), listed=False))
    return tasks


def _command(theory: Theory, claim: Claim, overrides: Options) -> str:
    flags = [f"--{key}={value}" for key, value in overrides.given().items()]
    if theory.path is None:
        return shlex.join(["relsub", "ask", *flags, claim.check.text if claim.check else ""])
    file = f"./{theory.path.name}" if theory.path.name.startswith("-") else theory.path.name
    return shlex.join(["relsub", "check", file, "--only", claim.id, *flags])
