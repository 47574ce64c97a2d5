"""What a question returns: a verdict on a statement, or a finding that carries a value."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from html import escape
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from relsub_verify.errors import InputError
from relsub_verify.limits import long_numbers
from relsub_verify.phrases import excerpt, show_values

if TYPE_CHECKING:
    from relsub_verify.figures import Figure

Json = dict[str, Any]
T = TypeVar("T", covariant=True)


class Status(StrEnum):
    """In order of strength: `and` takes the weakest of its parts, `or` the strongest."""

    REFUTED = "refuted"
    UNKNOWN = "unknown"
    BOUNDED = "bounded"
    PROVED = "proved"


class Basis(StrEnum):
    """What an engine asks its reader to trust, least first.

    "replayed" is left out on purpose: only the checker in `replay` can say that of a claim.
    """

    EXHAUSTIVE = "exhaustive search"
    SOLVER = "solver trusted"


_STRENGTH = {status: rank for rank, status in enumerate(Status)}
_TRUST = {basis: rank for rank, basis in enumerate(Basis)}


def most_trusting(bases: Iterable[Basis]) -> Basis:
    return max(bases, key=_TRUST.__getitem__, default=Basis.EXHAUSTIVE)


@dataclass(frozen=True, kw_only=True, eq=False)
class Grounds:
    """How a result was reached. All of it goes into reports, so it holds no timing or path."""

    reason: str = ""  # one plain sentence
    method: str = ""  # a few words, such as "slices" or "syntactic monoid"
    basis: Basis = Basis.EXHAUSTIVE
    bound: int | None = None  # the length up to which a search was complete
    cases: int | None = None
    convention: str | None = None
    witness: Json | None = None  # for people and scripts; words are lists of symbols
    certificate: Json | None = None  # what else `replay` needs
    details: tuple[str, ...] = ()  # lines of plain text: a witness laid out, or an argument
    figures: tuple[Figure, ...] = ()

    def __post_init__(self) -> None:
        if self.basis not in _TRUST:
            raise ValueError(f"An engine cannot give the basis {self.basis!r}.")


@dataclass(frozen=True, eq=False, repr=False)
class Verdict(Grounds):
    status: Status
    vacuous: bool = False
    instance: dict[str, str] | None = None  # the quantified variables that the details are about

    def __bool__(self) -> bool:
        if self.status in (Status.PROVED, Status.REFUTED):
            return self.status is Status.PROVED
        raise Undecided(
            f"A verdict that is {self.status} is neither true nor false; "
            f"look at its .status. {self.reason}"
        )

    def __invert__(self) -> Verdict:
        if self.status is Status.BOUNDED:
            reason = f"The negation of a bounded result is undecided. {self.reason}"
            return replace(self, status=Status.UNKNOWN, vacuous=False, reason=reason)
        opposite = {Status.PROVED: Status.REFUTED, Status.REFUTED: Status.PROVED}
        return replace(self, status=opposite.get(self.status, self.status), vacuous=False)

    def __and__(self, other: Verdict | bool) -> Verdict:
        return conjunction([self, statement(other)])

    def __or__(self, other: Verdict | bool) -> Verdict:
        return disjunction([self, statement(other)])

    __rand__ = __and__
    __ror__ = __or__

    def __eq__(self, other: object) -> Verdict | bool:  # type: ignore[override]
        """With a statement, `iff`; with a string such as "proved", whether that is the status."""
        if isinstance(other, str) and other in _STRENGTH:
            return self.status == other
        return False if other is None else iff(self, statement(other))

    def __ne__(self, other: object) -> Verdict | bool:  # type: ignore[override]
        same = self == other
        return ~same if isinstance(same, Verdict) else not same

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        head = f"{self.status}{' (vacuous)' if self.vacuous else ''}"
        lines = [
            f"{head}: {self.reason}" if self.reason else head,
            instance_text(self.instance),
            *self.details,
            self.convention and f"Convention: {self.convention}.",
        ]
        return "\n  ".join(filter(None, lines))

    def _repr_html_(self) -> str:
        head, _, rest = repr(self).partition("\n")
        return f"<p><strong>{escape(head)}</strong></p><pre>{escape(rest)}</pre>"


@dataclass(frozen=True, eq=False, repr=False)
class Finding(Grounds, Generic[T]):
    """A value with its grounds. If `bound` is set, the value is right only up to that length."""

    value: T
    is_floor: bool = False  # past the bound, the value or its size can only turn out larger

    def qualify(self, verdict: Verdict) -> Verdict:
        """What is left of a verdict that was reached with this value."""
        if self.bound is None or verdict.status is Status.UNKNOWN:
            return verdict
        caveat = f"It rests on a value that holds only up to length {self.bound}."
        return replace(
            verdict,
            status=Status.UNKNOWN if verdict.status is Status.REFUTED else Status.BOUNDED,
            bound=min(self.bound, self.bound if verdict.bound is None else verdict.bound),
            basis=most_trusting([self.basis, verdict.basis]),
            reason=f"{verdict.reason} {caveat}".strip(),
        )

    def __bool__(self) -> bool:
        return bool(self.qualify(as_verdict(bool(self.value))))

    def _compare(self, other: object, operation: str) -> Verdict:
        import operator

        value = other.value if isinstance(other, Finding) else other
        truth = getattr(operator, operation)(self.value, value)
        stays = self.is_floor and operation in (("ge", "gt") if truth else ("le", "lt"))
        verdict = as_verdict(truth) if stays else self.qualify(as_verdict(truth))
        return other.qualify(verdict) if isinstance(other, Finding) else verdict

    def __eq__(self, other: object) -> Verdict:  # type: ignore[override]
        return self._compare(other, "eq")

    def __ne__(self, other: object) -> Verdict:  # type: ignore[override]
        return self._compare(other, "ne")

    def __lt__(self, other: object) -> Verdict:
        return self._compare(other, "lt")

    def __le__(self, other: object) -> Verdict:
        return self._compare(other, "le")

    def __gt__(self, other: object) -> Verdict:
        return self._compare(other, "gt")

    def __ge__(self, other: object) -> Verdict:
        return self._compare(other, "ge")

    @long_numbers()
    def __repr__(self) -> str:
        caveat = "" if self.bound is None else f" (up to length {self.bound})"
        return "\n  ".join([f"{self.value}{caveat}", *filter(None, [self.reason]), *self.details])


def tighter(first: Finding[Any] | None, second: Finding[Any] | None) -> Finding[Any] | None:
    """Of the values that hold only up to a bound, the one with the lower bound."""
    limited = (found for found in (first, second) if found is not None and found.bound is not None)
    return min(limited, key=lambda found: found.bound or 0, default=None)


class Undecided(Exception):
    """Raised where no answer can be given. In a claim it becomes the verdict unknown."""

    def __init__(self, reason: str, **grounds: Any) -> None:
        super().__init__(reason)
        self.verdict = Verdict(Status.UNKNOWN, reason=reason, **grounds)


class OutOfTime(Undecided):
    """The deadline passed. An engine may catch this to add what it had completed."""


def instance_text(instance: dict[str, str] | None) -> str:
    return f"Instance: {show_values(instance)}" if instance else ""


def as_verdict(truth: Verdict | bool, **grounds: Any) -> Verdict:
    """An exactly computed truth value as a verdict."""
    if isinstance(truth, Verdict):
        return truth
    return Verdict(Status.PROVED if truth else Status.REFUTED, **grounds)


def statement(value: object) -> Verdict:
    """A value from a user's program as a verdict. Being merely truthy is not enough."""
    if isinstance(value, Verdict):
        return value
    if isinstance(value, bool) or getattr(value, "dtype", None) == "bool":
        return as_verdict(bool(value))
    advice = " Negate True or False with `not`: `~` makes it a number." * isinstance(value, int)
    raise InputError(f"{excerpt(repr(value))} is not a verdict, True or False.{advice}")


def conjunction(parts: Iterable[Verdict]) -> Verdict:
    """The weakest part. Stops at the first refuted one."""
    return _combine(parts, decisive=Status.REFUTED)


def disjunction(parts: Iterable[Verdict]) -> Verdict:
    """The strongest part. Stops at the first proved one."""
    return _combine(parts, decisive=Status.PROVED)


def _combine(parts: Iterable[Verdict], decisive: Status) -> Verdict:
    def distance(verdict: Verdict) -> int:
        return abs(_STRENGTH[verdict.status] - _STRENGTH[decisive])

    chosen: Verdict | None = None
    bases: set[Basis] = set()
    bounds: set[int] = set()
    methods: dict[str, None] = {}
    all_vacuous = True
    for part in parts:
        if part.status is decisive:
            return part
        if chosen is None or distance(part) < distance(chosen):
            chosen = part
        bases.add(part.basis)
        methods.update(dict.fromkeys(filter(None, part.method.split(", "))))
        all_vacuous &= part.vacuous
        if part.status is Status.BOUNDED and part.bound is not None:
            bounds.add(part.bound)
    if chosen is None:
        return Verdict(Status.UNKNOWN, reason="There is no instance to check.")
    rests_on_one_part = decisive is Status.PROVED and chosen.status is Status.BOUNDED
    if rests_on_one_part or chosen.status is Status.UNKNOWN:
        return chosen
    return replace(
        chosen,
        basis=most_trusting(bases),
        bound=min(bounds, default=chosen.bound),
        method=", ".join(methods),
        vacuous=all_vacuous,
    )


def implies(premise: Verdict | bool, conclusion: Verdict | bool) -> Verdict:
    """`not premise or conclusion`; vacuous if the premise is false."""
    denial = ~as_verdict(premise)
    if denial.status is Status.PROVED:
        return replace(denial, vacuous=True)
    return disjunction([as_verdict(conclusion), denial])


def iff(left: Verdict | bool, right: Verdict | bool) -> Verdict:
    """Each implies the other."""
    first, second = as_verdict(left), as_verdict(right)
    both_ways = conjunction([implies(first, second), implies(second, first)])
    return replace(
        both_ways,
        vacuous=False,
        basis=most_trusting([first.basis, second.basis]),
        reason=f"The left side is {first.status} and the right side is {second.status}. "
        f"{both_ways.reason}".strip(),
    )
