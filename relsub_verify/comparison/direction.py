"""One inclusion of a comparison, and what is known of it so far."""

from __future__ import annotations

from dataclasses import dataclass

from relsub_verify.figures import Figure
from relsub_verify.languages.coverage.sentences import METHOD
from relsub_verify.languages.coverage.strays import RuleTrial
from relsub_verify.languages.language import Language
from relsub_verify.languages.words import Word
from relsub_verify.verdict import Json


@dataclass
class Direction:
    side: str  # where `inner` stands in the claim
    inner: Language
    outer: Language
    method: str = ""  # the method that settled it at every length, if any
    stray: Word | None = None  # the least word of `inner` that `outer` lacks
    trial: RuleTrial | None = None
    example: Word | None = None  # some such word, which need not be the least
    example_method: str = METHOD
    certificate: Json | None = None
    details: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    has_primes: bool = False  # the proof tells the two grammars' names apart by them

    @property
    def title(self) -> str:
        return f"{self.inner_name.capitalize()} ⊆ {self.outer_name}"

    @property
    def inner_name(self) -> str:
        return f"the {self.side} language"

    @property
    def outer_name(self) -> str:
        return "the right language" if self.side == "left" else "the left language"
