"""Reading and writing files in any of the formats."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from inspect import signature
from pathlib import PurePath
from typing import Any

from relsub_verify.errors import InputError, suggestion
from relsub_verify.formats.detect import BY_EXTENSION, detect
from relsub_verify.languages.gc_pause import collector_paused
from relsub_verify.languages.language import Language, automaton_of
from relsub_verify.languages.sample import Sample
from relsub_verify.textfiles import PathLike, read_text, write_text
from relsub_verify.training.reductions.formula import Formula

# Each is imported on first use, so that no job waits for the readers it does not need.
READERS = {
    "grammar": "languages.notation.grammar_text:grammar",
    "nltk": "formats.grammars.nltk:read_grammar",
    "cfg": "formats.grammars.cfg:read_grammar",
    "bnf": "formats.grammars.bnf:read_grammar",
    "ebnf": "formats.grammars.ebnf:read_grammar",
    "yacc": "formats.grammars.yacc:read_grammar",
    "antlr": "formats.grammars.antlr:read_grammar",
    "lark": "formats.grammars.lark:read_grammar",
    "cfganalyzer": "formats.grammars.cfganalyzer:read_grammar",
    "johnson": "formats.grammars.johnson:read_grammar",
    "jflap": "formats.automata.jflap:read_structure",
    "regex": "formats.automata.regex:read_regex",
    "att": "formats.automata.att:read_automaton",
    "openfst": "formats.automata.att:read_numbered",
    "dot": "formats.automata.dot:read_automaton",
    "corpus": "formats.corpora.sentences:read_lines",
    "conllu": "formats.corpora.conllu:read_words",
    "conllu-tags": "formats.corpora.conllu:read_tags",
    "treebank": "formats.corpora.treebank:read_words",
    "treebank-tags": "formats.corpora.treebank:read_tags",
    "treebank-grammar": "formats.corpora.treebank:read_grammar",
    "treebank-tags-grammar": "formats.corpora.treebank:read_tag_grammar",
    "abbadingo": "formats.corpora.competitions:read_abbadingo",
    "pautomac": "formats.corpora.competitions:read_pautomac",
    "dimacs": "formats.dimacs:read_formula",
}
WRITERS = {
    "grammar": "languages.notation.printing:show_grammar",
    "nltk": "formats.grammars.nltk:write_grammar",
    "cfg": "formats.grammars.nltk:write_grammar",
    "att": "formats.automata.att:write_automaton",
    "dot": "formats.automata.dot:write_automaton",
    "corpus": "formats.corpus_writer:write_corpus",
    "dimacs": "formats.dimacs:write_formula",
}
_OTHER_NAMES = {
    **{extension[1:]: name for extension, name in BY_EXTENSION.items()},
    **dict.fromkeys(["txt", "text", "lines"], "corpus"),
    "antlr4": "antlr",
    **dict.fromkeys(["tags", "upos"], "conllu-tags"),
}


def file(path: PathLike, format: str | None = None, start: str | None = None) -> Language | Formula:
    """A grammar, automaton, corpus or formula, known by its extension and content or `format`."""
    return _read(path, format, start=start)


def read_corpus(path: PathLike, format: str | None = None, tokens: str | None = None) -> Sample:
    """A corpus. `tokens` is "letters" or "words", or None to go by whether any line has a space."""
    if tokens not in (None, "letters", "words"):
        raise InputError(f"The tokens are `letters` or `words`, not {tokens!r}.")
    value = _read(path, format, tokens=tokens)
    if not isinstance(value, Sample):
        kind = type(value).__name__.lower()
        raise InputError(
            f"A corpus is needed, and this {kind} is not one. If it is, name the format `corpus`.",
            str(path),
        )
    return value


@collector_paused()
def read(
    text: str,
    format: str | None = None,
    extension: str = "",
    tokens: str | None = None,
    start: str | None = None,
    path: str | None = None,
) -> Language | Formula:
    """The value of a file's text."""
    name = detect(extension, text) if format is None else _format_named(format, READERS)
    if name != "corpus" and not text.strip():
        raise InputError("The file is empty.")
    reader = _function(READERS[name])
    taken = signature(reader).parameters
    if start is not None and "start" not in taken:
        raise InputError(f"The format `{name}` takes no start symbol.")
    given = {"tokens": tokens, "start": start, "path": path}
    options = {key: value for key, value in given.items() if key in taken}
    try:
        if format is None and name == "att":
            _function("formats.automata.att:refuse_numbered_labels")(text)
        value: Language | Formula = reader(text, **options)
    except InputError as error:
        if format is not None or name == BY_EXTENSION.get(extension):
            raise
        guess = f"{error.message} Its content was taken for `{name}`; name the format if it is not."
        raise type(error)(guess, line=error.line) from None
    if not isinstance(value, Sample):
        return value
    if not value.entries and not value.negatives:
        raise InputError("The corpus is empty: it holds no sentence.")
    if tokens == "letters" and name != "corpus":
        entries, negatives = (
            tuple(tuple("".join(word)) for word in words)
            for words in (value.entries, value.negatives)
        )
        value = replace(value, entries=entries, negatives=negatives)
    if not value.entries:
        value = replace(
            value, notes=(*value.notes, "The language is empty: every word is a negative example.")
        )
    return value


def _read(path: PathLike, format: str | None, **options: str | None) -> Language | Formula:
    text = read_text(path)
    with _naming(path):
        value = read(text, format, PurePath(path).suffix.lower(), path=str(path), **options)
    return replace(value, path=str(path)) if isinstance(value, Sample) else value


def write(
    value: object, path: PathLike, format: str | None = None, overwrite: bool = False
) -> None:
    """Write a language or a formula in the format that its extension or `format` names."""
    with _naming(path):
        if format is None and not PurePath(path).suffix:
            raise InputError(f"Give the file an extension, or name a format: {', '.join(WRITERS)}.")
        text = as_text(value, format or PurePath(path).suffix[1:])
    write_text(path, text, overwrite=overwrite)


def as_text(value: object, format: str) -> str:
    """The text of a file that reads back as the same language, with the same weights."""
    from relsub_verify.formats.foreign import from_foreign

    name = _format_named(format, WRITERS)
    if not isinstance(value, Language | Formula) and (value := from_foreign(value)) is None:
        raise InputError("Only a language or a formula can be written.")
    written: object = value
    if isinstance(value, Formula) != (name == "dimacs"):
        raise InputError("A formula is written as `dimacs`, and nothing else is.")
    if isinstance(value, Language) and name in ("grammar", "nltk", "cfg"):
        written = value.to_grammar()
    elif isinstance(value, Language) and name in ("att", "dot"):
        if getattr(value, "weights", None):
            raise InputError(f"`{name}` would lose this grammar's weights. Write it as `nltk`.")
        if (written := automaton_of(value)) is None:
            raise InputError(f"`{name}` holds an automaton, and none is known for this grammar.")
    elif name == "corpus" and not isinstance(value, Sample):
        raise InputError("Only a list of words can be written as a corpus; see `words_upto`.")
    text: str = _function(WRITERS[name])(written)
    if "\0" in text:
        raise InputError(f"`{name}` has no way to write a symbol that holds a null character.")
    return text if text.endswith("\n") else f"{text}\n"


def is_corpus_format(format: str) -> bool:
    name = _format_named(format, READERS).removesuffix("-tags")
    return name in ("corpus", "conllu", "treebank", "abbadingo", "pautomac")


def _format_named(format: str, known: Collection[str]) -> str:
    name = format.lower().removeprefix(".")
    name = name if name in known else _OTHER_NAMES.get(name, name)
    if name not in known:
        hint = "" if name in READERS else suggestion(name, known)
        verb = "read" if known is READERS else "written"
        raise InputError(
            f"The format {format!r} cannot be {verb}.{hint} Choose from {', '.join(known)}."
        )
    return name


def _function(place: str) -> Callable[..., Any]:
    module, _, name = place.partition(":")
    function: Callable[..., Any] = getattr(import_module(f"relsub_verify.{module}"), name)
    return function


@contextmanager
def _naming(path: PathLike) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(error.message, str(path), error.line) from None
