"""One row of `relsub compare` with several answers: how an answer stands to the reference."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from relsub_verify.comparison.decide import MAYBE_SHORTER
from relsub_verify.errors import InputError
from relsub_verify.languages.language import Language
from relsub_verify.languages.words import show
from relsub_verify.theory.expressions.calling import invoke
from relsub_verify.theory.expressions.naming import renamed, sides_named
from relsub_verify.theory.results.expectations import Outcome, judge
from relsub_verify.verdict import Json, Status, Undecided, Verdict


@dataclass(frozen=True)
class Unread:
    file: str
    message: str
    outcome = Outcome.BAD_INPUT

    @property
    def summary(self) -> str:
        return f"error: {' '.join(self.message.splitlines())}"

    def to_json(self) -> Json:
        return {"file": self.file, "verdict": "error", "error": self.message}


@dataclass(frozen=True)
class Marked:
    file: str
    verdict: Verdict
    faults: dict[str, Verdict]  # if refuted: the inclusions that a missing or an extra word breaks
    agreement: str  # the word for an answer without fault
    alphabet: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def outcome(self) -> Outcome:
        return judge(self.verdict.status)

    @property
    def summary(self) -> str:
        match self.verdict.status:
            case Status.PROVED:
                return self.agreement
            case Status.BOUNDED:
                return f"bounded: {self.agreement} up to length {self.verdict.bound}"
            case Status.UNKNOWN:
                return f"unknown: {self.verdict.reason}"
        return "   ".join(self._fault(name, found) for name, found in self.faults.items())

    def _fault(self, name: str, found: Verdict) -> str:
        if found.witness is not None:
            caveat = " (perhaps not the shortest)" * (MAYBE_SHORTER in found.details)
            return f"{name}: {show(found.witness['word'], self.alphabet)}{caveat}"
        if found.status is Status.UNKNOWN:
            return f"{name} words unknown"
        return f"no {name} word" + f" up to length {found.bound}" * (found.bound is not None)

    def to_json(self) -> Json:
        verdicts = {"word": self.verdict, **self.faults}
        return {
            "file": self.file,
            "verdict": str(self.verdict.status),
            **{key: it.witness["word"] for key, it in verdicts.items() if it.witness is not None},
            "summary": self.summary,
            "reason": self.verdict.reason,
            "bound": self.verdict.bound,
            "notes": self.notes,
        }


def mark(
    reference: Language, file: str, load: Callable[[str], Language], one_way: bool
) -> Marked | Unread:
    agreement = "no missing word" if one_way else "same"
    try:
        answer = load(file)
        verdict = invoke("subset" if one_way else "equal", [reference, answer], {})
        faults: dict[str, Verdict] = {}
        if verdict.witness is not None:
            sides = [
                ("missing", "left", [reference, answer]),
                ("extra", "right", [answer, reference]),
            ]
            for name, side, pair in sides[:1] if one_way else sides:
                is_known = verdict.witness["in"] == side
                faults[name] = verdict if is_known else invoke("subset", pair, {})
    except InputError as error:
        return Unread(file, str(error))
    except Undecided as stop:
        return Marked(file, stop.verdict, {}, agreement)
    alphabet = reference.alphabet + answer.alphabet
    names = sides_named("the reference", "the answer") | {"The left language": "The reference"}
    return Marked(file, renamed(verdict, names), faults, agreement, alphabet, answer.notes)
