"""Finite lists of words: a language, a learner's sample or a training corpus."""

from dataclasses import dataclass
from functools import cached_property

from relsub_verify.languages.grammars.grammar import START, Grammar, GrammarBuilder
from relsub_verify.languages.words import Word, WordLike, split_entries
from relsub_verify.verdict import Json


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    entries: tuple[Word, ...]  # in order, with repeats
    negatives: tuple[Word, ...] = ()  # words that the source marks as outside the language
    path: str | None = None
    lines: tuple[int, ...] | None = None  # of each entry in that file
    notes: tuple[str, ...] = ()
    by_characters: bool = False  # whether its entries were split so for want of any space

    @cached_property
    def alphabet(self) -> tuple[str, ...]:
        return tuple(sorted({symbol for word in self.entries for symbol in word}))

    @cached_property
    def distinct(self) -> dict[Word, None]:
        """The entries as an ordered set."""
        return dict.fromkeys(self.entries)

    def accepts(self, word: Word) -> bool:
        return word in self.distinct

    def to_grammar(self) -> Grammar:
        builder = GrammarBuilder("S")
        for word in self.distinct:
            builder.add(START, word)
        return builder.build()

    def to_json(self) -> Json:
        return {"type": "sample", "entries": [list(word) for word in self.entries]}


def words(*entries: WordLike) -> Sample:
    """A finite language. Used as a corpus, it keeps its order and repeats."""
    by_characters = all(isinstance(entry, str) and len(entry.split()) < 2 for entry in entries)
    return Sample(tuple(split_entries(entries)), by_characters=by_characters)
