"""Reading a parser generator's file into plain rules."""

from benchmarks.harness import SHARED_DATA, Row, measure

PYTHON = SHARED_DATA / "grammars" / "python.lark"


def ours():
    from relsub_verify.formats.grammars.lark import read_grammar

    text = PYTHON.read_text("utf-8")
    return lambda: len(read_grammar(text, "file_input").rules)


def theirs():
    from lark.load_grammar import load_grammar

    text = PYTHON.read_text("utf-8")
    return lambda: len(load_grammar(text, "python", [], False)[0].compile(["file_input"], ())[1])


def rows():
    if PYTHON.exists():
        own, peer = measure(ours), measure(theirs)
        met = 2 * own.seconds <= peer.seconds
        yield Row("Read `python.lark`", "twice as fast", own, met, "lark", peer)
