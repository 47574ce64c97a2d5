"""Bracketed treebanks, such as the Penn Treebank's .mrg files."""

from __future__ import annotations

from itertools import chain
from typing import Any
from unicodedata import normalize

from relsub_verify.errors import InputError
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.sample import Sample
from relsub_verify.phrases import excerpt
from relsub_verify.textfiles import PathLike, read_text
from relsub_verify.training.treebanks.treebank import (
    ROOT,
    Treebank,
    View,
    require_trees,
    treebank_grammar,
)
from relsub_verify.training.treebanks.trees import Tree

_SYNTAX = r"""
start: (tree | _REMARK)*
tree: OPEN (ATOM | tree)* ")"
    | TAGGED -> tagged

TAGGED.1: /\(\s*[^\s()]+\s+[^\s()]+\s*\)/  // most of a file, so it is one token
OPEN: "("
ATOM: /[^\s()]+/
_REMARK.2: /^(\*x\*|[#%;]|\/\/).*/m
%ignore /\s+/
"""


def treebank(
    source: PathLike | Sample,
    tags: bool = False,
    punctuation: bool = True,
    empty: bool = False,
    max_length: int | None = None,
) -> Treebank:
    """A bracketed file or NLTK's trees, as a corpus of words or tags that holds the gold trees."""
    view = View(tags, punctuation, empty, max_length)
    if isinstance(source, Sample):
        return require_trees(source).viewed(view)
    return _read(read_text(source), view, str(source))


def read_words(text: str) -> Treebank:
    return _read(text, View())


def read_tags(text: str) -> Treebank:
    return _read(text, View(tags=True))


def read_grammar(text: str) -> Grammar:
    return treebank_grammar(read_words(text))


def read_tag_grammar(text: str) -> Grammar:
    return treebank_grammar(read_tags(text))


class _Builder:
    """Each subtree becomes its line and its items."""

    def tagged(self, parts: list[Any]) -> tuple[int, Tree]:
        tag, word = parts[0][1:-1].split()
        return parts[0].line, (word, (tag, 1))

    def tree(self, parts: list[Any]) -> tuple[int, Tree]:
        bracket, *children = parts
        label = str(children.pop(0)) if children and isinstance(children[0], str) else ROOT
        items = ([str(child)] if isinstance(child, str) else child[1] for child in children)
        return bracket.line, (*chain.from_iterable(items), (label, len(children)))


def _read(text: str, view: View, path: str | None = None) -> Treebank:
    from lark import Lark, UnexpectedToken

    try:
        whole = Lark(_SYNTAX, parser="lalr", transformer=_Builder()).parse(normalize("NFC", text))
    except UnexpectedToken as error:
        stack = error.state.value_stack
        if unclosed := next((part for part in stack if isinstance(part, str)), None):
            raise InputError("This tree is never closed.", path, unclosed.line) from None  # type: ignore[attr-defined]
        problem = f"{excerpt(error.token)} is outside any tree, such as (S (NN dogs) (VB bark))."
        raise InputError(problem, path, error.line) from None
    return Treebank((), path=path, written=tuple(whole.children)).viewed(view)  # type: ignore[arg-type]
