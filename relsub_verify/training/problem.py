"""A training problem: a grammar and a corpus."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import compress, product

from relsub_verify import limits
from relsub_verify.errors import InputError, suggestion
from relsub_verify.languages.grammars.grammar import Grammar, Rule, Symbol
from relsub_verify.languages.language import Language
from relsub_verify.languages.notation.printing import show_language
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word, show
from relsub_verify.verdict import Json

OBJECTIVES = {
    "viterbi": "Viterbi",
    "marginal": "marginal",
    "conditional": "conditional",
}  # in prose

_SYMBOLS_SHOWN = 40


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    grammar: Grammar
    corpus: Sample
    # From a reduction: the literal that the use of a rule makes true. No search looks at it.
    literal_of_rule: Mapping[int, int] | None = None

    def to_json(self) -> Json:
        grammar, corpus = self.grammar.to_json(), self.corpus.to_json()
        return {"type": "problem", "grammar": grammar, "corpus": corpus}

    def __repr__(self) -> str:
        return f"{show_language(self.grammar)}\nCorpus: {show_language(self.corpus)}"


def problem(grammar: Language, corpus: Sample) -> Problem:
    """The task of choosing weights for `grammar` that make `corpus` most likely."""
    require_sentences(corpus)
    return Problem(grammar.to_grammar(), corpus)


def dense_grammar(nonterminals: int, corpus: Sample) -> Grammar:
    """Every rule A → B C, and A → a for each symbol of the corpus: where induction starts."""
    if nonterminals < 1:
        raise InputError(f"A grammar needs at least one nonterminal, not {nonterminals}.")
    size = nonterminals * (nonterminals**2 + len(corpus.alphabet))
    limits.GRAMMAR_RULES.enforce(size, f"The dense grammar on {nonterminals:,} nonterminals")
    heads = range(nonterminals)
    bodies: list[tuple[Symbol, ...]] = [*product(heads, repeat=2), *zip(corpus.alphabet)]
    rules = tuple(Rule(head, body) for head in heads for body in bodies)
    return Grammar(("S", *(f"X{head}" for head in heads[1:])), rules, corpus.alphabet)


def keeping(corpus: Sample, wanted: Callable[[Word], bool]) -> Sample:
    """Just the wanted sentences, which keep their lines."""
    kept = list(map(wanted, corpus.entries))
    lines = corpus.lines and tuple(compress(corpus.lines, kept))
    return Sample(tuple(compress(corpus.entries, kept)), path=corpus.path, lines=lines)


def require_sentences(corpus: Sample) -> None:
    if not corpus.entries:
        raise InputError("The corpus is empty: a likelihood needs at least one sentence.")


def require_choice(kind: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        hint = suggestion(name, known) or f" Choose from {', '.join(known)}."
        raise InputError(f"There is no {kind} {name!r}.{hint}")


def name_sentence(corpus: Sample, sentence: Word) -> str:
    """Where a sentence first occurs and how it begins, to open a message."""
    index = corpus.entries.index(sentence)
    text = show(sentence[:_SYMBOLS_SHOWN], corpus.alphabet)
    text += "…" if len(sentence) > _SYMBOLS_SHOWN else ""
    if corpus.lines is None:
        return f'Sentence {index + 1} of the corpus, "{text}",'
    return f'The sentence on line {corpus.lines[index]} of {corpus.path or "the corpus"}, "{text}",'
