"""`relsub reduce`: turn a formula into a grammar and a sentence."""

from __future__ import annotations

import click

from relsub_verify.cli.common import echo, echo_json, force_option, json_option, load_value
from relsub_verify.errors import InputError
from relsub_verify.phrases import counted


@click.command()
@click.argument("formula")
@click.option(
    "--kind",
    default="viterbi",
    metavar="KIND",
    help="viterbi (the default), conditional, hmm or universal.",
)
@click.option("--copies", default=1, metavar="N", help="Repeat the sentence N times.")
@click.option("--output", "-o", metavar="NAME", help="Write NAME.cfg and NAME.txt.")
@force_option
@json_option
def command(
    formula: str, kind: str, copies: int, output: str | None, force: bool, as_json: bool
) -> None:
    """Turn a formula into a grammar and a sentence.

    Training on them can reach the value 1 exactly when the formula is satisfiable. FORMULA is a
    DIMACS file, or an expression such as 'formula([[1, -2], [2]])'. Without --output, the grammar
    is printed in NLTK's notation, with the sentence as a comment at its end.
    """
    from relsub_verify.formats.corpus_writer import write_corpus
    from relsub_verify.formats.grammars.nltk import write_grammar
    from relsub_verify.textfiles import write_files
    from relsub_verify.theory.expressions.argument_types import kind_of
    from relsub_verify.theory.expressions.calling import invoke
    from relsub_verify.training.reductions.formula import Formula

    phi = load_value(formula)
    if not isinstance(phi, Formula):
        raise InputError(f"{formula} is {kind_of(phi)}, not a formula. Give a DIMACS file.")
    for note in phi.notes:
        echo(f"Note: {note}", err=True)
    problem = invoke("reduction", [phi, kind, copies], {})
    grammar, corpus = write_grammar(problem.grammar), write_corpus(problem.corpus)
    rules, symbols = len(problem.grammar.rules), len(problem.corpus.entries[0])
    files = {} if output is None else {f"{output}.cfg": grammar, f"{output}.txt": corpus}
    write_files(dict(files.items()), overwrite=force)
    if as_json:
        sentence = problem.corpus.entries[0]
        echo_json(
            {
                "kind": kind,
                "grammar": grammar,
                "sentence": sentence,
                "copies": copies,
                "files": list(files),
            }
        )
    elif files:
        echo(f"Wrote {output}.cfg: {counted(rules, 'rule')}.")
        echo(f"Wrote {output}.txt: {copies:,} × a sentence of {counted(symbols, 'symbol')}.")
    else:
        for line in [*grammar.splitlines(), *(f"# sentence: {s}" for s in corpus.splitlines())]:
            echo(line)
