"""relsub parse: membership, the number of trees, and the trees."""

from __future__ import annotations

import math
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
        for done, word in enumerate(sentences):
            settings.progress("Parsing", done, len(sentences))
            results.append(_analysed(rules, word, trees))
    derived = sum(result["member"] for result in results)
    if as_json:
        common.echo_json({"words": results})
    else:
        for result in results:
            _show(rules, result)
        if len(results) > 1:
            common.echo(f"{derived:,} of {len(results):,} are in the language.")
    return int(derived < len(results))


def _analysed(grammar: Grammar, word: Word, most_trees: int) -> Json:
    from relsub_verify.cli.sentences import unknown_symbols
    from relsub_verify.languages.parsing.chart import parse
    from relsub_verify.languages.parsing.failure import failure
    from relsub_verify.languages.parsing.forest import best_derivation
    from relsub_verify.languages.parsing.trees import bracketed

    result: Json = {"word": list(word), "member": False, "count": 0, "trees": []}
    forest = parse(grammar, word)
    if forest is None:
        note = unknown_symbols(word, grammar.alphabet)
        return result | {"note": note, "failure": failure(grammar, word)._asdict()}
    count = forest.count()
    result["member"] = True
    result["count"] = "infinity" if count == math.inf else count
    if most_trees and forest.has_empty_span:
        size = forest.fewest_rules()
        limits.TREE_NODES.enforce(size, "The smallest tree, which --trees 0 would leave out,")
    result["trees"] = [bracketed(grammar, t) for t in islice(forest.derivations(), most_trees)]
    if most_trees and grammar.weights and max(grammar.weights) <= 1:
        weight, tree = best_derivation(forest, grammar.weights)
        result["best"] = {"weight": str(weight), "tree": bracketed(grammar, tree)}
    return result


def _show(grammar: Grammar, result: Json) -> None:
    from relsub_verify.languages.parsing.failure import Failure, show_failure
    from relsub_verify.languages.words import show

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
        common.echo("  best, of weight {weight}: {tree}".format(**result["best"]))
