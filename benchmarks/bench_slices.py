"""Comparing, counting and listing words, and unambiguity."""

from benchmarks.harness import Row, measure
from relsub_verify import settings
from relsub_verify.languages.counting import count_words, words_upto
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.questions.unambiguous import unambiguous
from relsub_verify.languages.slices.by_length import Diagram

LUKASIEWICZ = "S -> a S S | b"
LAYERED = "E -> E + T | T; T -> T * F | F; F -> ( E ) | x"
FLAT = "E -> E + E | E * E | ( E ) | x"
DYCK = ("S -> a S b S | λ", "S -> S S | a S b | λ")


def compare(texts, bound):
    first, second = map(grammar, texts)

    def job():
        diagram = Diagram(first.alphabet)
        left, right = diagram.slices(first), diagram.slices(second)
        return all(left.at(n) == right.at(n) for n in range(bound + 1))

    return job


def list_words(text, bound):
    g = grammar(text)
    return lambda: len(words_upto(g, bound).entries)


def list_with_pyformlang(text, bound):
    from pyformlang.cfg import CFG

    g = CFG.from_text(text)
    return lambda: sum(1 for _ in g.get_words(bound))


def count(text, length):
    g = grammar(text)
    return lambda: count_words(g, length) > 0


def check_unambiguous(text, bound, engine):
    g = grammar(text)

    def job():
        with settings.using(bound=bound, engine=engine):
            return str(unambiguous(g).status)

    return job


def _within(job, seconds, expected, *measured):
    ours = measure(*measured)
    return Row(job, f"{seconds} s", ours, ours.result == expected and ours.seconds <= seconds)


def rows():
    # Slices of these grammars grow with the square of the bound, and so do the goals.
    for bound, seconds in (20, 2), (200, 2), (2000, 200):
        job = f"Slices of two Dyck grammars, bound {bound}"
        yield _within(job, seconds, True, compare, DYCK, bound)
    for bound, seconds in (100, 2), (400, 32):
        job = f"Slices of two expression grammars, bound {bound}"
        yield _within(job, seconds, True, compare, (LAYERED, FLAT), bound)

    for bound in 15, 19:
        ours = measure(list_words, LUKASIEWICZ, bound, repeats=3)
        theirs = measure(list_with_pyformlang, LUKASIEWICZ, bound, repeats=3)
        met = ours.result == theirs.result and theirs.seconds >= 100 * ours.seconds
        job = f"The {ours.result:,} words of aSS/b up to length {bound}"
        yield Row(job, "100 times", ours, met, "pyformlang", theirs)
    yield _within("The words of aSS/b up to length 25", 2, 290_512, list_words, LUKASIEWICZ, 25)

    yield _within("Count the words of aSS/b of length 1,001", 2, True, count, LUKASIEWICZ, 1001)
    yield _within("Count the words of an ambiguous grammar, length 201", 2, True, count, FLAT, 201)

    job = "E/T/F unambiguous"
    for bound, seconds in (100, 2), (400, 32):
        measured = check_unambiguous, LAYERED, bound, "slices"
        yield _within(f"{job}, on slices to bound {bound}", seconds, "bounded", *measured)
    yield _within(f"{job}, proved", 2, "proved", check_unambiguous, LAYERED, 100, "auto")
