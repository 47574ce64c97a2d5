"""The results record: `results.json`, from which every report is made."""

from __future__ import annotations

from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import astuple

from relsub_verify.errors import InputError
from relsub_verify.figures import Figure
from relsub_verify.replay.kernel.digests import seal
from relsub_verify.theory.results.expectations import Outcome, judge, worst
from relsub_verify.verdict import Status, Undecided, Verdict

SCHEMA = 1
VERDICTS = ("proved", "bounded", "refuted", "unknown", "unchecked")


class Step(Struct, kw_only=True, omit_defaults=True):
    """One call of the vocabulary, made while a claim was checked.

    An argument is a JSON literal, {"fraction": "1/4"}, or {"step": n} for an earlier step's value.
    A call that answers a question has a `verdict`; any other has a `value`, which is a literal or
    {"input": key} for an entry of the record's `inputs`.
    """

    call: str
    args: list[Any] = []
    keywords: dict[str, Any] = {}
    text: str  # the call as a reader would write it, with variables filled in
    value: Any = None
    verdict: str | None = None
    vacuous: bool = False
    reason: str = ""
    method: str = ""
    basis: str | None = None
    bound: int | None = None
    cases: int | None = None
    convention: str | None = None
    witness: dict[str, Any] | None = None
    certificate: dict[str, Any] | None = None
    automata: dict[str, Any] = {}  # by an argument's place or keyword, a proof that it is regular
    details: list[str] = []
    figures: list[Figure] = []


class Evidence(Struct, kw_only=True):
    steps: list[Step] = []
    complete: bool = True  # false if there were too many steps to keep them all

    def input_keys(self) -> list[str]:
        values = (step.value for step in self.steps)
        return [value["input"] for value in values if isinstance(value, dict) and "input" in value]


class ClaimResult(Struct, kw_only=True):
    id: str
    theory: str = ""  # the `name` of its theory
    line: int | None = None
    says: str = ""
    source: str = ""
    # A record without these two keys is read and written without them, so its seals still fit.
    finding: str | UnsetType = UNSET  # the error in the source that this claim records
    repairs: str | UnsetType | None = UNSET  # the id of the claim that this one mends
    check: str | None = None
    definitions: dict[str, str] = {}  # the expression of each defined name that the claim uses
    verdict: str
    expect: str = "holds"
    ok: bool
    value: str | None = None  # what an expression that is not a statement came to
    reason: str = ""
    method: str = ""
    basis: str | None = None
    bound: int | None = None
    cases: int | None = None
    seed: int = 0
    vacuous: bool = False
    convention: str | None = None
    alphabet: list[str] | None = None
    instance: dict[str, str] | None = None  # the quantified variables where the verdict was settled
    witness: dict[str, Any] | None = None
    details: list[str] = []
    notes: list[str] = []  # from the readers of its inputs
    uses: list[str] = []
    assumes: list[str] = []
    standing: str | None = None  # the verdict, weakened by the claims that it uses
    rests_on: list[str] = []  # each bounded, undecided or assumed thing beneath it, in words
    command: str = ""  # reproduces this result, from the theory's folder
    error: str | None = None  # "input" or "internal"; `reason` is then the message
    fingerprint: str = ""  # of the claim, its files and the versions; tells `--resume` what to keep
    seal: str = ""  # a digest of all the other fields; tells `recheck` of an edit
    evidence: Evidence | None = None

    @property
    def outcome(self) -> Outcome:
        if self.error is not None:
            return Outcome.BAD_INPUT if self.error == "input" else Outcome.INTERNAL_ERROR
        return judge(self.verdict, self.expect)

    def __bool__(self) -> bool:
        """As for a verdict: only a statement that is proved or refuted has a truth value."""
        if self.value is not None or self.check is None or self.expect == "refuted":
            raise InputError("This result has no plain truth value; use .verdict, .value or .ok.")
        return bool(Verdict(Status(self.verdict), reason=self.reason))

    def __eq__(self, other: object) -> bool:
        if other is not None and not isinstance(other, ClaimResult):
            raise InputError("A result is a record; compare its .verdict or its .value.")
        return other is not None and astuple(self) == astuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


class TheoryInfo(Struct, kw_only=True):
    name: str  # the file's name, with as many folders as tell it from the others
    title: str = ""
    about: str = ""


class Results(Struct, kw_only=True):
    schema: int = SCHEMA
    versions: dict[str, str] = {}
    seed: int = 0
    interrupted: bool = False
    theories: list[TheoryInfo] = []
    claims: list[ClaimResult] = []
    inputs: dict[str, dict[str, Any]] = {}  # languages, relations and formulas as they were read

    @property
    def outcome(self) -> Outcome:
        """The exit status."""
        return Outcome.INTERRUPTED if self.interrupted else worst(c.outcome for c in self.claims)

    def __bool__(self) -> bool:
        """Whether every claim came out as expected."""
        if self.outcome not in (Outcome.EXPECTED, Outcome.AGAINST):
            raise Undecided("Some claims are undecided; look at each one's .verdict in .claims.")
        return self.outcome is Outcome.EXPECTED


def seal_of(claim: ClaimResult) -> str:
    return seal(msgspec.json.decode(msgspec.json.encode(claim)))


def to_json_text(results: Results) -> str:
    """One line for each claim and each input, so that changes show well in a diff."""

    def encode(value: object) -> str:
        return msgspec.json.encode(value).decode()

    def field(name: str) -> str:
        value = getattr(results, name)
        if name == "claims":
            return "[\n" + ",\n".join(map(encode, value)) + "\n]"
        if name == "inputs":
            return "{\n" + ",\n".join(f"{encode(k)}: {encode(v)}" for k, v in value.items()) + "\n}"
        return encode(value)

    return (
        "{" + ",\n".join(f'"{name}": {field(name)}' for name in results.__struct_fields__) + "}\n"
    )
