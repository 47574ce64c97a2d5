"""relsub learn: run the learner on a corpus, test its grammar, and ask why it generalised."""

from __future__ import annotations

from pathlib import PurePath
from typing import TYPE_CHECKING

import click

from relsub_verify.cli import common

if TYPE_CHECKING:
    from relsub_verify.languages.sample import Sample
    from relsub_verify.languages.words import Word
    from relsub_verify.verdict import Json


@click.command("learn")
@click.argument("corpus")
@click.option(
    "--relation",
    default="trivial()",
    show_default=True,
    metavar="R",
    help="Only related factors replace each other, as in 'window(1, 1)'.",
)
@click.option(
    "--classes", metavar="FILE", help="Lines of word and class. Short for R & word_classes(FILE)."
)
@click.option(
    "--tokens",
    type=click.Choice(["letters", "words"]),
    help="How to cut a line into symbols.  [default: words if any line has a space]",
)
@click.option("--online", is_flag=True, help="Read in order, rebuild on a miss, show the trace.")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="Write the grammar: for NLTK, unless FILE ends in .grammar, .att or .dot.",
)
@click.option("--held-out", metavar="FILE", help="Report how many of these sentences it covers.")
@click.option("--negatives", metavar="FILE", help="Report which of these non-sentences it accepts.")
@click.option("--sample", "draws", type=click.IntRange(0), default=0, help="Show new sentences.")
@click.option("--seed", type=int, default=0, show_default=True, help="For --sample.")
@click.option(
    "--why",
    multiple=True,
    metavar="SENTENCE",
    help="Show the substitutions that give this sentence. Exits with 1 if none do.",
)
@common.format_option
@common.force_option
@common.json_option
def command(
    corpus: str,
    relation: str,
    classes: str | None,
    tokens: str | None,
    online: bool,
    output: str | None,
    held_out: str | None,
    negatives: str | None,
    draws: int,
    seed: int,
    why: tuple[str, ...],
    format: str | None,
    force: bool,
    as_json: bool,
) -> int:
    """Learn a grammar from positive examples, by substituting factors that share a context."""
    from relsub_verify import textfiles
    from relsub_verify.algebra.relations import word_classes
    from relsub_verify.cli.learn_report import Study, report_lines
    from relsub_verify.cli.sentences import read_sentence, read_sentences
    from relsub_verify.errors import InputError
    from relsub_verify.formats.files import write

    if output is not None and not force:
        textfiles.refuse_to_overwrite(output)
    typing = common.load_relation(relation)
    if classes is not None:
        typing &= word_classes(classes)
    sample = read_sentences(corpus, (), format, tokens)
    if not sample.entries:
        raise InputError("The corpus has no positive example to learn from.", corpus)
    alphabet = sample.alphabet
    typing = typing.against(frozenset(alphabet))

    def read_like_corpus(path: str) -> Sample:
        alike = PurePath(path).suffix == PurePath(corpus).suffix
        return read_sentences(path, alphabet, format if alike else None, tokens)

    expected: tuple[Word, ...] = ()
    unwanted = sample.negatives
    if held_out is not None:
        test = read_like_corpus(held_out)
        expected, unwanted = test.entries, unwanted + test.negatives
    if negatives is not None:
        wrong = read_like_corpus(negatives)
        unwanted += wrong.negatives or wrong.entries

    with common.progress_display():
        study = Study(sample, typing, online)
        report: Json = study.summary()
        if output is not None:
            named = PurePath(output).suffix.lower() in (".grammar", ".att", ".dot")
            write(study.grammar, output, None if named else "nltk", overwrite=force)
            report["output"] = output
        if expected:
            report["held_out"] = study.coverage(expected)
        if unwanted:
            report["negatives"] = study.accepted(unwanted)
        if draws:
            report["samples"] = study.new_sentences(draws, seed)
        if why:
            report["why"] = [study.why(read_sentence(text, alphabet, tokens)) for text in why]
    if as_json:
        common.echo_json(report)
    else:
        for line in report_lines(report):
            common.echo(line)
    return int(not all(answer["generated"] for answer in report.get("why", ())))
