"""A corpus with a tree for each sentence, the usual views of it, and the grammar that it spells."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, product
from typing import NamedTuple

from relsub_verify.errors import InputError
from relsub_verify.languages.grammars.grammar import Grammar, GrammarBuilder
from relsub_verify.languages.sample import Sample
from relsub_verify.languages.words import Word
from relsub_verify.phrases import counted, excerpt
from relsub_verify.training.treebanks.trees import Node, Tree, fold, leaves
from relsub_verify.training.weights import normalised

ROOT = "ROOT"  # the label of a tree's outermost bracket, if it has none

_EMPTY = "-NONE-"
_PUNCTUATION = re.compile(r"\W+|-[LR][RCS]B-|HYPH|NFP|PU|PUNCT?")
_FUNCTION_TAGS = re.compile(r"(?<=\w)[-=](?:[A-Z]{2,}|[0-9]+)\b")
_ESCAPES = {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}


class View(NamedTuple):
    tags: bool = False  # in place of the words
    punctuation: bool = True
    empty: bool = False  # the elements tagged -NONE-
    max_length: int | None = None  # after the other filters


@dataclass(frozen=True, eq=False, repr=False)
class Treebank(Sample):
    trees: tuple[Tree, ...] = ()  # of each entry
    written: tuple[tuple[int, Tree], ...] = ()  # all trees as given, with their lines or 0
    view: View = View()  # noqa: RUF009

    def viewed(self, view: View) -> Treebank:
        kept = []
        for line, whole in self.written:
            try:
                tree = _filtered(whole, view)
            except InputError as error:
                raise InputError(error.message, self.path, line or None) from None
            words = leaves(tree)
            if words and (view.max_length is None or len(words) <= view.max_length):
                kept.append((words, tree, line))
        if not kept:
            raise InputError("No tree of the treebank has words and passes the filters.", self.path)
        entries, trees, lines = zip(*kept, strict=True)
        return replace(
            self, entries=entries, trees=trees, lines=lines if all(lines) else None, view=view
        )

    def over(self, alphabet: Collection[str]) -> Treebank:
        """The view with the most symbols of the alphabet, and then with the fewest others."""
        known = set(alphabet).__contains__

        def fit(bank: Treebank) -> tuple[int, int]:
            hits = sum(map(known, chain(*bank.entries)))
            return hits, hits - sum(map(len, bank.entries))

        return max(self._views(self.view.max_length), key=fit)

    def matching(self, corpus: Sample) -> Treebank:
        """The view whose sentences are the corpus's, whichever filters made the corpus."""
        wanted, mismatches = list(map(_escaped, corpus.entries)), []
        for gold in self._views(self.view.max_length, max(map(len, wanted))):
            if (found := list(map(_escaped, gold.entries))) == wanted:
                return gold
            pairs = enumerate(zip(found, wanted, strict=False))
            place = next((k for k, (a, b) in pairs if a != b), min(len(found), len(wanted)))
            mismatches.append((place, gold))
        raise _mismatch(corpus, *max(mismatches, key=lambda pair: pair[0]))

    def _views(self, *max_lengths: int | None) -> Iterator[Treebank]:
        """This view first; then as words or tags, with punctuation or without."""
        own = self.view
        choices = product(max_lengths, [own.tags, not own.tags], [own.punctuation, False])
        for most, tags, punctuation in dict.fromkeys(choices):
            view = View(tags, punctuation, own.empty, most)
            try:
                yield self if view == own else self.viewed(view)
            except InputError:  # it has no tags, or nothing is left
                continue


def require_trees(corpus: Sample) -> Treebank:
    if not isinstance(corpus, Treebank):
        raise InputError(
            "This corpus has no trees. Read a file with treebank(...), or give NLTK's trees.",
            corpus.path,
        )
    return corpus


def _escaped(word: Word) -> list[str]:
    return [_ESCAPES.get(symbol, symbol) for symbol in word]


def _mismatch(corpus: Sample, place: int, gold: Treebank) -> InputError:
    if place >= min(len(gold.entries), len(corpus.entries)):
        sizes = counted(len(gold.entries), "gold tree"), counted(len(corpus.entries), "sentence")
        return InputError("Each sentence needs one tree: {} for {}.".format(*sizes), gold.path)
    ours, theirs = (excerpt(" ".join(sample.entries[place])) for sample in (gold, corpus))
    return InputError(
        f"This gold tree is for {ours}, but sentence {place + 1} is {theirs}. "
        "Both need the same order and the same filters.",
        gold.path,
        gold.lines[place] if gold.lines else None,
    )


def _filtered(tree: Tree, view: View) -> Tree:
    """A word's tag is the label of a node with no other child. A node that is left bare goes."""
    items: list[str | Node] = []
    kept: list[bool] = []  # for each subtree that awaits its parent
    tag = None  # of the item before, if that is a word
    for item, following in zip(tree, (*tree[1:], ""), strict=True):
        if isinstance(item, str):
            tag = following[0] if isinstance(following, tuple) and following[1] == 1 else None
            if view.tags and tag is None:
                raise InputError(f"The word {excerpt(item)} has no tag of its own, as in (NN dog).")
            if tag == _EMPTY:
                kept.append(view.empty)
            else:
                kept.append(view.punctuation or not _PUNCTUATION.fullmatch(tag or item))
            if kept[-1]:
                items.append(tag if view.tags and tag else item)
        elif view.tags and tag is not None and following:
            tag = None  # the tag has become the leaf
        else:
            first = len(kept) - item[1]
            children = sum(kept[first:])
            kept[first:] = [bool(children or not item[1])]
            if kept[-1]:
                items.append((item[0], children))
    return tuple(items)


def treebank_grammar(corpus: Sample) -> Grammar:
    """The rules of a treebank's trees with their relative frequencies. NP-SBJ-1 counts as NP."""
    uses: Counter[tuple[str, tuple[str | tuple[str], ...]]] = Counter()

    def rule(label: str, body: list[str | tuple[str]]) -> str | tuple[str]:
        head = _FUNCTION_TAGS.sub("", label)
        uses[head, tuple(body)] += 1
        return (head,)

    roots = Counter(fold(tree, str, rule)[0] for tree in require_trees(corpus).trees)
    start = next(iter(roots)) if len(roots) == 1 else ROOT
    uses.update({(start, ((root,),)): count for root, count in roots.items() if root != start})
    builder = GrammarBuilder(start)
    for (head, body), count in uses.items():
        symbols = [s if isinstance(s, str) else builder.nonterminal(s[0]) for s in body]
        builder.add(builder.nonterminal(head), symbols, Fraction(count))
    return normalised(builder.build())
