"""Finite lists of words: a language, a learner's sample or a training corpus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

from relsub_verify.languages.analysis import longest_length
from relsub_verify.languages.automaton import Automaton
from relsub_verify.languages.grammar import START, Grammar, GrammarBuilder
from relsub_verify.languages.language import Language
from relsub_verify.languages.words import Word, WordLike, cut_symbol, separator, show, split_entries
from relsub_verify.verdict import Json


@dataclass(frozen=True, eq=False, repr=False)
class Sample(Language):
    entries: tuple[Word, ...]  # in order, with repeats
    negatives: tuple[Word, ...] = ()  # words that the source marks as outside the language
    path: str | None = None
    lines: tuple[int, ...] | None = None  # of each entry in that file
    notes: tuple[str, ...] = ()
    by_characters: bool = False  # whether its entries were split so for want of any space

    @cached_property
    def alphabet(self) -> tuple[str, ...]:  # type: ignore[override]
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

    def to_automaton(self) -> Automaton:
        return self._automaton

    @cached_property
    def _automaton(self) -> Automaton:
        from relsub_verify.languages.minimise import automaton_of_words

        return automaton_of_words(self.distinct, self.alphabet)

    def to_json(self) -> Json:
        return {"type": "sample", "entries": [list(word) for word in self.entries]}

    def __repr__(self) -> str:
        return "{" + ", ".join(show(word, self.alphabet) for word in self.entries) + "}"


def words(*entries: WordLike) -> Sample:
    """A finite language. Used as a corpus, it keeps its order and repeats."""
    by_characters = all(isinstance(entry, str) and len(entry.split()) < 2 for entry in entries)
    return Sample(tuple(split_entries(entries)), by_characters=by_characters)


def refuse_unlike_splitting(arguments: Sequence[object]) -> None:
    """Refuses a language that spells out, letter by letter, a word that is another's symbol."""
    languages = [argument for argument in arguments if isinstance(argument, Language)]
    for language, other in permutations(languages, 2):
        if separator(language.alphabet):
            continue
        is_listed = isinstance(language, Sample)
        was_split = isinstance(language, Sample) and language.by_characters
        letters = set(other.alphabet)
        for word in (tuple(symbol) for symbol in other.alphabet if len(symbol) > 1):
            is_foreign = not is_listed and not letters.issuperset(word)
            if (was_split or is_foreign) and language.accepts(word):
                if was_split or longest_length(language.to_grammar()) is not None:
                    raise cut_symbol(word)
                break
