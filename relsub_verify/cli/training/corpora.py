"""Reading the corpora and gold trees of one command, all through the same filters."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import wraps
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import click

from relsub_verify.cli import common
from relsub_verify.errors import InputError

if TYPE_CHECKING:
    from relsub_verify.languages.grammars.grammar import Grammar
    from relsub_verify.languages.language import Language
    from relsub_verify.languages.sample import Sample
    from relsub_verify.training.treebanks.treebank import Treebank, View

_FILTERS = (
    click.option("--max-length", type=click.IntRange(1), help="Leave out longer sentences."),
    click.option("--keep-empty", is_flag=True, help="Keep a treebank's empty elements."),
    click.option("--no-punctuation", is_flag=True, help="Leave out a treebank's punctuation."),
    click.option("--tags", is_flag=True, help="Read a treebank's tags in place of its words."),
)
_READING = (
    click.option(
        "--format",
        "formats",
        metavar="NAME",
        multiple=True,
        help="The format of the grammar or of the corpus. May be given once for each.",
    ),
    click.option(
        "--tokens",
        type=click.Choice(["letters", "words"]),
        help="How to cut a line into symbols.  [default: as the grammar's terminals are]",
    ),
)


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Passes the filters as `view`."""

    @wraps(command)
    def gathered(
        tags: bool, no_punctuation: bool, keep_empty: bool, max_length: int | None, **rest: Any
    ) -> Any:
        from relsub_verify.training.treebanks.treebank import View

        return command(view=View(tags, not no_punctuation, keep_empty, max_length), **rest)

    for option in _FILTERS:
        gathered = option(gathered)
    return gathered


def corpus_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Passes the filters, `--format` and `--tokens` as `corpora`."""

    @wraps(command)
    def gathered(view: View, formats: Sequence[str], tokens: str | None, **rest: Any) -> Any:
        return command(corpora=Corpora(view, formats, tokens), **rest)

    result = filter_options(gathered)
    for option in _READING:
        result = option(result)
    return result


class Corpora:
    def __init__(self, view: View, formats: Sequence[str] = (), tokens: str | None = None) -> None:
        from relsub_verify.formats.files import is_corpus_format

        of_corpus = [name for name in formats if is_corpus_format(name)]
        of_grammar = [name for name in formats if name not in of_corpus]
        if len(of_corpus) > 1 or len(of_grammar) > 1:
            raise InputError("--format names at most one format of grammars and one of corpora.")
        self.grammar_format = next(iter(of_grammar), None)
        self._format = next(iter(of_corpus), None)
        self._extension: str | None = None  # of the first corpus
        self._view, self._tokens, self._has_trees = view, tokens, False

    def grammar(self, argument: str, start_symbol: str | None) -> Grammar:
        return self.rules(common.load_language(argument, self.grammar_format, start_symbol))

    def rules(self, language: Language) -> Grammar:
        """Where a grammar is wanted, a treebank stands for the grammar of its trees."""
        from relsub_verify.training.treebanks.treebank import Treebank, treebank_grammar

        if isinstance(language, Treebank):
            return treebank_grammar(self.filtered(language))
        return language.to_grammar()

    def sentences(self, path: str, alphabet: Collection[str] = ()) -> Sample:
        """The format holds for the first file, and for later ones that have its extension."""
        from relsub_verify.cli.sentences import read_sentences

        extension = PurePath(path).suffix
        self._extension = extension if self._extension is None else self._extension
        format = self._format if extension == self._extension else None
        return self.filtered(read_sentences(path, alphabet, format, self._tokens))

    def gold(self, path: str) -> Treebank:
        from relsub_verify.formats.corpora.treebank import treebank

        self._has_trees = True
        return treebank(path, *self._view)

    def filtered(self, sample: Sample) -> Sample:
        from relsub_verify.training.problem import keeping
        from relsub_verify.training.treebanks.treebank import Treebank

        if isinstance(sample, Treebank):
            self._has_trees = True
            view = self._view._replace(tags=self._view.tags or sample.view.tags)
            return sample if view == sample.view else sample.viewed(view)
        most = self._view.max_length
        return sample if most is None else keeping(sample, lambda word: len(word) <= most)

    def refuse_idle_filters(self) -> None:
        """Call this once all files are read."""
        view = self._view
        if not self._has_trees and (view.tags or view.empty or not view.punctuation):
            raise InputError(
                "--tags, --no-punctuation and --keep-empty need a bracketed treebank. "
                "The tags of a CoNLL-U file are read with --format conllu-tags."
            )
