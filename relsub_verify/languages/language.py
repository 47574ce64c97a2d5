"""What grammars, automata and finite samples have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection
from html import escape
from typing import TYPE_CHECKING

from relsub_verify.errors import InputError
from relsub_verify.languages.words import Word, WordLike, as_word
from relsub_verify.verdict import Json

if TYPE_CHECKING:
    from relsub_verify.languages.automaton import Automaton
    from relsub_verify.languages.grammar import Grammar


class Language(ABC):
    """An immutable context-free language. The operators live in `operations`, which needs us."""

    alphabet: tuple[str, ...]  # sorted
    notes: tuple[str, ...]  # what the reader of its text wants the user to know

    @abstractmethod
    def accepts(self, word: Word) -> bool: ...

    @abstractmethod
    def to_grammar(self) -> Grammar:
        """A grammar for the language; unambiguous unless the user wrote it."""

    @abstractmethod
    def to_automaton(self) -> Automaton | None:
        """The minimal automaton, or None if the language is not known to be regular."""

    @abstractmethod
    def to_json(self) -> Json: ...

    def __contains__(self, word: WordLike) -> bool:
        return self.accepts(as_word(word, self.alphabet))

    def __eq__(self, other: object) -> bool:
        if other is not self and isinstance(other, Language | Collection):
            raise InputError("Languages are not compared with == or !=. Write equal(L, M).")
        return other is self

    __hash__ = object.__hash__

    def __bool__(self) -> bool:
        """Whether the language has a word."""
        from relsub_verify.languages.analysis import shortest_lengths

        return shortest_lengths(self.to_grammar())[0] is not None

    def __or__(self, other: Language) -> Language:
        from relsub_verify.languages.operations import union

        return union(self, other) if isinstance(other, Language) else NotImplemented

    def __and__(self, other: Language) -> Language:
        from relsub_verify.languages.operations import intersection

        return intersection(self, other) if isinstance(other, Language) else NotImplemented

    def __sub__(self, other: Language) -> Language:
        from relsub_verify.languages.operations import difference

        return difference(self, other) if isinstance(other, Language) else NotImplemented

    def _repr_html_(self) -> str:
        alphabet = escape(", ".join(self.alphabet))
        return f"<pre>{escape(str(self))}</pre><p>Alphabet: {alphabet}</p>"
