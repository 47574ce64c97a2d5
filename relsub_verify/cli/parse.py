"""relsub parse: membership, the number of trees, and the trees."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING

import click

from relsub_verify import limits
from relsub_verify.cli import common
from relsub_verify.phrases import counted

if TYPE_CHECKING:
    from relsub_verify.languages.grammars.grammar import Grammar
    from relsub_verify.languages.words import Word
    from relsub_verify.verdict import Json


@click.command("parse")
@click.argument("grammar")
@click.argument("words", nargs=-1)
@click.option("--corpus", metavar="FILE", help="Also parse each sentence of this file.")
@click.option(
    "--trees",
    type=click.IntRange(0),
    help="Show up to this many trees of each word.  [default: 3, or 0 with --corpus]",
)
@common.format_option
@common.start_option
@common.json_option
def command(
    grammar: str,
    words: tuple[str, ...],
    corpus: str | None,
    trees: int | None,
    format: str | None,
    start_symbol: str | None,
    as_json: bool,
) -> int:
    """Say whether a grammar derives each word, with how many trees, and show some.

    GRAMMAR is a file or an expression. Quote a sentence, so that it is one argument. A grammar
    with weights also gives its best tree. A word with no tree is shown with the place where it
    fails, and the exit status is 1.
    """
    from relsub_verify import settings
    from relsub_verify.cli.sentences import read_sentence, read_sentences

    if not words and corpus is None:
        raise click.UsageError("Give a word to parse, or a file of them with --corpus.")
    rules = common.load_language(grammar, format, start_symbol).to_grammar()
    sentences = [read_sentence(word, rules.alphabet) for word in words]
    if corpus is not None:
        sentences += read_sentences(corpus, rules.alphabet).entries
    if trees is None:
        trees = 3 if corpus is None else 0
    results = []
    with common.progress_display():
        quick = _in_bulk(rules, sentences, trees) if corpus is not None and trees < 2 else {}
        for done, word in enumerate(sentences):
            settings.progress("Parsing", done, len(sentences))
            results.append(quick.get(word) or _analysed(rules, word, trees))
    derived = sum(result["member"] for result in results)
    if as_json:
        common.echo_json({"words": results})
    else:
        for result in results:
            _show(rules, result)
        if len(results) > 1:
            common.echo(f"{derived:,} of {len(results):,} are in the language.")
    return int(derived < len(results))


def _counted(grammar: Grammar, word: Word, count: float) -> Json:
    from relsub_verify.cli.sentences import unknown_symbols
    from relsub_verify.languages.parsing.failure import failure

    shown = "infinity" if count == math.inf else count
    result: Json = {"word": list(word), "member": count > 0, "count": shown, "trees": []}
    if count:
        return result
    note = unknown_symbols(word, grammar.alphabet)
    return result | {"note": note, "failure": failure(grammar, word)._asdict()}


def _probabilities(grammar: Grammar) -> tuple[Fraction, ...]:
    """The weights, if a best tree is sure to exist under them."""
    return grammar.weights if grammar.weights and max(grammar.weights) <= 1 else ()


def _in_bulk(grammar: Grammar, words: list[Word], most_trees: int) -> dict[Word, Json]:
    """The results, with up to one tree, for those words that need no forest."""
    from relsub_verify.languages.parsing.trees import bracketed
    from relsub_verify.languages.sample import Sample
    from relsub_verify.training.likelihood.numeric.scorer import Scorer, logarithms
    from relsub_verify.training.likelihood.tree_counts import tree_counts
    from relsub_verify.training.problem import Problem

    counts = tree_counts(grammar, list(dict.fromkeys(words)))
    results = {word: _counted(grammar, word, count) for word, count in counts.items()}
    if most_trees and (derived := tuple(filter(counts.get, counts))):
        scorer, weights = Scorer(Problem(grammar, Sample(derived))), _probabilities(grammar)
        firsts = scorer.best_trees(logarithms([Fraction(1)] * len(grammar.rules))).trees
        bests = scorer.best_trees(logarithms(weights)).trees if weights else firsts
        for word, first, best in zip(derived, firsts, bests, strict=True):
            results[word]["trees"] = [bracketed(grammar, first or ())]
            if weights and (tree := best or first):
                weight = math.prod(weights[number] for number in tree)
                results[word]["best"] = {"weight": str(weight), "tree": bracketed(grammar, tree)}
    return results


def _analysed(grammar: Grammar, word: Word, most_trees: int) -> Json:
    from relsub_verify.languages.parsing.chart import parse
    from relsub_verify.languages.parsing.forest import best_derivation
    from relsub_verify.languages.parsing.trees import bracketed

    forest = parse(grammar, word)
    if forest is None:
        return _counted(grammar, word, 0)
    result = _counted(grammar, word, forest.count())
    if most_trees and forest.has_empty_span:
        size = forest.fewest_rules()
        limits.TREE_NODES.enforce(size, "The smallest tree, which --trees 0 would leave out,")
    result["trees"] = [bracketed(grammar, t) for t in islice(forest.derivations(), most_trees)]
    if most_trees and (weights := _probabilities(grammar)):
        weight, tree = best_derivation(forest, weights)
        result["best"] = {"weight": str(weight), "tree": bracketed(grammar, tree)}
    return result


def _show(grammar: Grammar, result: Json) -> None:
    from relsub_verify.languages.parsing.failure import Failure, show_failure
    from relsub_verify.languages.words import show
    from relsub_verify.training.exact_values import show_decimal

    word, count = show(result["word"], (*grammar.alphabet, *result["word"])), result["count"]
    if not count:
        common.echo(f"{word}: not in the language. {result['note']}".rstrip())
        for line in show_failure(Failure(**result["failure"]), result["word"], grammar.alphabet):
            common.echo(f"  {line}")
        return
    many = "infinitely many trees" if count == "infinity" else counted(count, "tree")
    common.echo(f"{word}: in the language, {many}")
    for tree in result["trees"]:
        common.echo(f"  {tree}")
    if "best" in result:
        weight = show_decimal(Fraction(result["best"]["weight"]))
        common.echo(f"  best, of weight {weight}: {result['best']['tree']}")
