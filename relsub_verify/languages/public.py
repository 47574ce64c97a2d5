"""Languages as Python programs get them: with operators and a readable form.

The engines work on the plain values beneath, which know nothing of parsing or notation.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Iterator
from html import escape
from typing import Any

from relsub_verify import limits
from relsub_verify.errors import InputError
from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.grammars.dependencies import longest_length
from relsub_verify.languages.grammars.grammar import START, Grammar
from relsub_verify.languages.grammars.shortest import shortest_lengths
from relsub_verify.languages.inversion import inverts_membership
from relsub_verify.languages.language import Language, accepts
from relsub_verify.languages.notation.printing import show_language
from relsub_verify.languages.operations import difference, intersection, union
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.slices.by_length import Diagram
from relsub_verify.languages.splitting import refuse_unlike_splitting
from relsub_verify.languages.words import Word, WordLike, as_word


class InfiniteLanguage(InputError, TypeError):
    """Also a TypeError, which is how Python's own functions learn that there is no length."""


class Operators:
    plain: Language

    def __init__(self, plain: Language) -> None:
        vars(self).update(vars(plain), plain=plain)

    def __contains__(self, word: WordLike) -> bool:
        if inverts_membership(sys._getframe(1)):
            raise InputError("`~(w in L)` is a number that is always true. Write `w not in L`.")
        if not isinstance(word, Collection) or not all(isinstance(s, str) for s in word):
            raise InputError("A word before `in` is a string or a list of strings.")
        return accepts(self.plain, as_word(word, self.plain.alphabet))

    def __eq__(self, other: object) -> bool:
        is_same = unwrapped(other) is self.plain
        if not is_same and isinstance(other, Language | Collection):
            raise InputError("Languages are not compared with == or !=. Write equal(L, M).")
        return is_same

    def __hash__(self) -> int:
        return hash(self.plain)

    def __bool__(self) -> bool:
        """Whether the language has a word."""
        return shortest_lengths(self.plain.to_grammar())[START] is not None

    def __iter__(self) -> Iterator[Word]:
        """A corpus's entries, or the words of another finite language, shortest first."""
        if isinstance(self.plain, Sample):
            return iter(self.plain.entries)
        diagram, slices = self._slices()
        return (word for node in slices for word in diagram.words(node))

    def __len__(self) -> int:
        if isinstance(self.plain, Sample):
            return len(self.plain.entries)
        diagram, slices = self._slices()
        return sum(map(diagram.count, slices))

    def _slices(self) -> tuple[Diagram, Iterator[int]]:
        if (longest := longest_length(self.plain.to_grammar())) is None:
            raise InfiniteLanguage("The language is infinite. Use words_upto or count_words.")
        limits.WORD_LENGTH.enforce(longest, "The longest word")
        diagram = Diagram(self.plain.alphabet)
        return diagram, map(diagram.slices(self.plain).at, range(longest + 1))

    def __or__(self, other: Language) -> PublicLanguage:
        return self._combined(union, other)

    def __and__(self, other: Language) -> PublicLanguage:
        return self._combined(intersection, other)

    def __sub__(self, other: Language) -> PublicLanguage:
        return self._combined(difference, other)

    def _combined(
        self, operation: Callable[[Language, Language], Language], other: object
    ) -> PublicLanguage:
        if not isinstance(other, Language):
            raise InputError("`|`, `&` and `-` need a language on both sides.")
        refuse_unlike_splitting([self.plain, unwrapped(other)])
        result: PublicLanguage = wrapped(operation(self.plain, unwrapped(other)))
        return result

    @limits.long_numbers()
    def __repr__(self) -> str:
        return show_language(self.plain)

    def _repr_html_(self) -> str:
        alphabet = escape(", ".join(self.plain.alphabet))
        return f"<pre>{escape(repr(self))}</pre><p>Alphabet: {alphabet}</p>"


class PublicGrammar(Operators, Grammar):
    pass


class PublicAutomaton(Operators, Automaton):
    pass


class PublicSample(Operators, Sample):
    pass


PublicLanguage = PublicGrammar | PublicAutomaton | PublicSample
_WRAPPERS = {Grammar: PublicGrammar, Automaton: PublicAutomaton, Sample: PublicSample}


def wrapped(value: Any) -> Any:
    """A plain language with its operators; any other value as it is."""
    kind = next((kind for kind in _WRAPPERS if isinstance(value, kind)), None)
    return value if kind is None or isinstance(value, Operators) else _WRAPPERS[kind](value)


def unwrapped(value: Any) -> Any:
    return value.plain if isinstance(value, Operators) else value
