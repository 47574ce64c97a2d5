"""Counterexamples to substitutability: replayed against the definition, then laid out."""

from __future__ import annotations

from typing import Any, NamedTuple

from relsub_verify.algebra.relation import Relation
from relsub_verify.algebra.relations import Window
from relsub_verify.errors import InternalError
from relsub_verify.languages.language import Language, accepts
from relsub_verify.languages.words import Word, separator, show
from relsub_verify.verdict import Json, Status, Verdict

Context = tuple[Word, Word]


class Counterexample(NamedTuple):
    """Both factors fit `shared`; x fits `separating` and y does not."""

    x: Word
    y: Word
    shared: Context
    separating: Context

    def cuts(self) -> list[tuple[Word, Word, Word]]:
        """The four words, each in three parts. All but the last are in the language."""
        contexts = (self.shared, self.separating)
        return [(left, factor, right) for left, right in contexts for factor in (self.x, self.y)]

    def words(self) -> list[Word]:
        return [left + factor + right for left, factor, right in self.cuts()]

    @property
    def longest(self) -> int:
        return max(map(len, self.words()))

    @classmethod
    def from_json(cls, witness: Json) -> Counterexample:
        (u, v), (s, t) = (map(tuple, witness[key]) for key in ("shared", "separating"))
        return cls(tuple(witness["x"]), tuple(witness["y"]), (u, v), (s, t))

    def to_json(self) -> Json:
        return {
            "x": list(self.x),
            "y": list(self.y),
            "shared": [list(side) for side in self.shared],
            "separating": [list(side) for side in self.separating],
        }


def convention(empty: bool) -> str:
    return "factors may be empty" if empty else "factors are non-empty"


def window_sides(relation: Relation) -> tuple[int, int]:
    """How much of both ends the relation's windows see."""
    windows = [factor for factor in relation.factors if isinstance(factor, Window)]
    return max((w.k for w in windows), default=0), max((w.l for w in windows), default=0)


def refutation(
    language: Language,
    relation: Relation,
    counterexample: Counterexample,
    empty: bool,
    **grounds: Any,
) -> Verdict:
    """The verdict refuted. Lines given as `details` follow the four words."""
    x, y = counterexample.x, counterexample.y
    if not (
        (empty or (x and y))
        and relation.image(x) == relation.image(y)
        and [accepts(language, word) for word in counterexample.words()]
        == [True, True, True, False]
    ):
        raise InternalError(f"A counterexample failed its replay: {counterexample.to_json()}")
    alphabet = language.alphabet
    reason = (
        f"The related factors x = {show(x, alphabet)} and y = {show(y, alphabet)} "
        "share one context but not another."
    )
    fields: dict[str, Any] = {"reason": reason, **grounds}
    fields["details"] = (*lay_out(counterexample, alphabet), *grounds.get("details", ()))
    return Verdict(
        Status.REFUTED, witness=counterexample.to_json(), convention=convention(empty), **fields
    )


def lay_out(counterexample: Counterexample, alphabet: tuple[str, ...]) -> list[str]:
    """The four words in columns, with x or y in brackets."""
    join = separator(alphabet).join
    parts = [(join(u), f"[{show(x, alphabet)}]", join(v)) for u, x, v in counterexample.cuts()]
    left, middle, right = (max(map(len, column)) for column in zip(*parts, strict=True))
    labels = ["shared, x:", "shared, y:", "separating, x:", "separating, y:"]
    answers = ["is in", "is in", "is in", "is not in"]
    return [
        f"{label:<14} {u:>{left}} {x:<{middle}} {v:<{right}}  {answer} the language"
        for label, (u, x, v), answer in zip(labels, parts, answers, strict=True)
    ]
