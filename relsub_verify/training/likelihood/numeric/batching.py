"""Choosing between forests and charts, by counted work, so that every run chooses alike."""

from collections.abc import Iterable

from relsub_verify import settings
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.graph_search import strong_components
from relsub_verify.languages.parsing.chart import parse
from relsub_verify.languages.parsing.forest import Forest
from relsub_verify.languages.words import Word
from relsub_verify.training.likelihood.numeric.layouts import ChartLayout, forest_batch
from relsub_verify.training.likelihood.numeric.sweeps import Batch
from relsub_verify.verdict import Status

_MANY_SYMBOLS = 300
_DENSE_BRANCHING = 20
_PROBE_WORK = 50_000
_FEW_EDGES = 50_000
_LARGE_CHART = 16_000_000
_SHORT_WORDS = 7


def make_batches(grammar: Grammar, sentences: dict[int, Word]) -> list[Batch]:
    if is_sparse(grammar):
        return forest_batches(grammar, sentences)
    layout = ChartLayout(grammar)
    if _forests_are_small(grammar, layout, sentences.values()):
        return forest_batches(grammar, sentences)
    long = {k: word for k, word in sentences.items() if layout.room(len(word)) > _LARGE_CHART}
    if not long or not _has_thin_forests(grammar):
        return layout.batches(sentences)
    short = {k: word for k, word in sentences.items() if k not in long}
    return forest_batches(grammar, long) + layout.batches(short)


def forest_batches(grammar: Grammar, sentences: dict[int, Word]) -> list[Batch]:
    batches, edges = [], 0
    forests: dict[int, Forest | None] = {}
    for done, (number, word) in enumerate(sentences.items(), 1):
        forests[number] = parse(grammar, word)
        edges += _size(forests[number])
        if edges > _FEW_EDGES or done == len(sentences):
            batches.append(forest_batch(grammar, forests))
            forests, edges = {}, 0
        settings.progress("Parsing", done, len(sentences))
    return batches


def _size(forest: Forest | None) -> int:
    return 0 if forest is None else sum(map(len, forest.edges))


def is_sparse(grammar: Grammar) -> bool:
    """Whether most of a chart would stay empty: few rules to a symbol, and many or no recursion."""
    below: list[list[int]] = [[] for _ in grammar.names]
    for head, body in grammar.rules:
        below[head] += [symbol for symbol in body if isinstance(symbol, int)]
    if sum(map(len, below)) > 2 * _DENSE_BRANCHING * len(below):
        return False
    return len(below) > _MANY_SYMBOLS or all(
        len(group) == 1 and group[0] not in below[group[0]] for group in strong_components(below)
    )


def _has_thin_forests(grammar: Grammar) -> bool:
    """Whether the grammar is linear or looks unambiguous, so that forests are not cubic."""
    from relsub_verify.languages.questions.unambiguous import unambiguous

    if all(sum(isinstance(symbol, int) for symbol in body) < 2 for _, body in grammar.rules):
        return True
    with settings.using(bound=_SHORT_WORDS, engine="slices", on_bound=None):
        return unambiguous(grammar).status is not Status.REFUTED


def _forests_are_small(grammar: Grammar, layout: ChartLayout, sentences: Iterable[Word]) -> bool:
    """Judged by the longest sentence whose forest is sure to be cheap."""
    work = {word: layout.work(len(word)) for word in sentences}
    total = sum(work.values())
    if total <= _FEW_EDGES:
        return True
    probe = max((word for word in work if work[word] <= _PROBE_WORK), key=len, default=None)
    edges = 0 if probe is None else _size(parse(grammar, probe))
    return probe is not None and 0 < edges * total <= _FEW_EDGES * work[probe]
