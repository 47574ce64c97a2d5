"""The work that one process does on a claim, or on a share of its instances."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any

from relsub_verify import settings
from relsub_verify.errors import InputError
from relsub_verify.languages.language import Language
from relsub_verify.textfiles import reading_from
from relsub_verify.theory.expressions import syntax, trace
from relsub_verify.theory.expressions.evaluator import Defined, Evaluator, Function
from relsub_verify.theory.expressions.quantifiers import Tally
from relsub_verify.theory.expressions.sweeps import WHOLE, Share, Sweep
from relsub_verify.theory.expressions.wording import computed
from relsub_verify.theory.files.definitions import Expression
from relsub_verify.theory.files.loading import Claim
from relsub_verify.theory.running.snapshot import Snapshot
from relsub_verify.verdict import Finding, Status, Undecided, Verdict, as_verdict

_MOST_CACHED_DEFINITIONS = 256
_definitions: OrderedDict[Hashable, Defined] = OrderedDict()


@dataclass(frozen=True)
class Job:
    claim: Claim
    definitions: dict[str, Expression]
    files: Snapshot
    run: str  # definitions are shared between the jobs of one run of one theory
    share: Share = WHOLE
    wants_value: bool = False  # the expression need not be a statement
    wants_queries: bool = False

    @property
    def definition_texts(self) -> dict[str, str]:
        return {entry.heading(name): entry.text for name, entry in self.definitions.items()}

    @property
    def fault(self) -> str | None:
        """Why the job cannot begin, if one of its expressions cannot be read."""
        expressions = filter(None, [*self.definitions.values(), self.claim.check])
        return next((expression.fault for expression in expressions if expression.fault), None)


@dataclass
class ShareResult:
    """What a job came to. A claim's result is put together from the parts of all its shares."""

    outcome: Verdict | Tally
    value: str | None = None
    provisional: Finding[None] | None = None
    steps: trace.Steps = field(default_factory=lambda: trace.Steps(complete=False))
    alphabet: set[str] | None = None
    notes: list[str] = field(default_factory=list)
    queries: list[tuple[str, str]] = field(default_factory=list)
    error: str | None = None

    @property
    def is_final(self) -> bool:
        """Whether a run in one piece would have stopped here."""
        return self.error is not None or (isinstance(self.outcome, Tally) and self.outcome.settled)


def undecided_part(reason: str, bound: int | None = None, error: str | None = None) -> ShareResult:
    return ShareResult(Verdict(Status.UNKNOWN, reason=reason, bound=bound), error=error)


def perform(job: Job, on_bound: Callable[[str, int | None], None]) -> ShareResult:
    """Runs in a worker. `on_bound` hears how far the present call has come."""
    calling = ""

    def on_call(text: str | None) -> None:
        nonlocal calling
        calling = text or ""
        if text is not None:
            on_bound(text, None)

    queries: list[tuple[str, str]] = []
    try:
        with (
            reading_from(job.files),
            settings.using(
                on_bound=lambda bound: on_bound(calling, bound),
                on_query=(lambda *query: queries.append(query)) if job.wants_queries else None,
            ),
        ):
            return replace(_evaluate(job, on_call), queries=queries)
    except InputError as error:
        return undecided_part(str(error), error="input")


def _evaluate(job: Job, on_call: Callable[[str | None], None]) -> ShareResult:
    defined: dict[str, Defined] = {}
    search = job.claim.options.search_settings()
    for name, expression in job.definitions.items():
        key = (job.run, name, search)
        if key not in _definitions or job.wants_queries:
            try:
                _definitions[key] = _define(expression, Evaluator(defined, on_call))
            except InputError as error:
                raise _placed(error, expression, f"In the definition of {name}") from None
        _definitions.move_to_end(key)
        defined[name] = _definitions[key]
        if _is_undecided(defined[name].value):  # another claim may have more time for it
            del _definitions[key]
        if len(_definitions) > _MOST_CACHED_DEFINITIONS:
            _definitions.popitem(last=False)
    if job.claim.check is None:
        return ShareResult(as_verdict(True))
    evaluator = Evaluator(defined, on_call)
    try:
        part = _check(job, job.claim.check, evaluator)
    except InputError as error:
        raise _placed(error, job.claim.check, f"In claim {job.claim.id!r}") from None
    if (finding := evaluator.provisional) is not None:
        part.provisional = Finding(None, bound=finding.bound, basis=finding.basis)
    part.steps = trace.recorded(evaluator.support, trace.MOST_STEPS)
    values = [call.value for call in evaluator.support.calls]
    if languages := [value for value in values if isinstance(value, Language)]:
        part.alphabet = {letter for language in languages for letter in language.alphabet}
    part.notes = [note for value in values for note in getattr(value, "notes", ())]
    return part


def _is_undecided(value: Any) -> bool:
    unknown = isinstance(value, Verdict) and value.status is Status.UNKNOWN
    return unknown or isinstance(value, Undecided)


def _define(expression: Expression, evaluator: Evaluator) -> Defined:
    if expression.parameters is not None:
        function = Function(expression.parameters, expression.text, expression.origin)
        return Defined(function, evaluator.support, None)
    try:
        value = evaluator.value(syntax.parse(expression.text), {})
    except Undecided as undecided:
        value = undecided
    return Defined(value, evaluator.support, evaluator.provisional)


def _check(job: Job, check: Expression, evaluator: Evaluator) -> ShareResult:
    root = syntax.parse(check.text)
    if (quantifier := syntax.quantifier_of(root)) is not None:
        return ShareResult(Sweep(evaluator, *quantifier).tally({}, job.share))
    if not job.wants_value:
        return ShareResult(evaluator.statement(root, {}))
    value = _define(check, evaluator).value
    if isinstance(value, Undecided | Verdict | bool):
        return ShareResult(value.verdict if isinstance(value, Undecided) else as_verdict(value))
    return ShareResult(computed(True, evaluator.support), value=trace.shown(trace.plain(value)))


def _placed(error: InputError, expression: Expression, context: str) -> InputError:
    """The error at its line of the theory. One from a data file keeps its own place too."""
    line, message = expression.place.line, str(error)
    if error.path is None and error.line is not None:
        if expression.place.text_line is not None:
            line, message = expression.place.text_line + error.line - 1, error.message
        elif error.line == 1:
            message = error.message
    if expression.path is None:
        return InputError(message)
    return InputError(f"{context}: {message}", str(expression.path), line)
