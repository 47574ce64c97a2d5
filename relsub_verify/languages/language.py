"""A language is held as a grammar, an automaton or a list of words. What any of them answers."""

from weakref import WeakKeyDictionary

from relsub_verify.languages.automata.automaton import Automaton
from relsub_verify.languages.automata.from_grammar import automaton_by_rules
from relsub_verify.languages.automata.minimise import automaton_of_words
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.parsing.chart import recognises
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word

# Each is immutable and has a sorted `alphabet`, the `notes` of its reader, `to_json`, and
# `to_grammar`, which is unambiguous unless the user wrote it.
Language = Grammar | Automaton | Sample

_automata: WeakKeyDictionary[Language, Automaton | None] = WeakKeyDictionary()


def accepts(language: Language, word: Word) -> bool:
    return recognises(language, word) if isinstance(language, Grammar) else language.accepts(word)


def automaton_of(language: Language) -> Automaton | None:
    """The minimal automaton, or None if the rules do not show that the language is regular."""
    if isinstance(language, Automaton):
        return language
    if language not in _automata:
        _automata[language] = (
            automaton_by_rules(language)
            if isinstance(language, Grammar)
            else automaton_of_words(language.distinct, language.alphabet)
        )
    return _automata[language]
