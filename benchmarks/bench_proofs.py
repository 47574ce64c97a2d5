"""Proofs with no bound."""

import subprocess
import sys
from functools import partial

import relsub_verify as rv
from benchmarks.harness import SHARED_DATA, Row, measure

PREFIX_CODE = "S -> a S S | b"
BLOCKS = "S -> T S | λ; T -> a T b | λ"
PALINDROMES = "S -> a S a | b S b | a | b | λ"
MARKED = "S -> a S b | c"


def _status(check, *arguments, **keywords):
    return str(check(*arguments, **keywords).status)


def _inequality(text, where):
    return partial(_status, rv.inequality, text, where)


def _family(missing):
    language = rv.grammar(MARKED) - rv.regex(f"a{{{missing}}} c b{{{missing}}}")
    return partial(_status, rv.contains_all, language, "a^n c b^n")


def _argument(text):
    return partial(_status, rv.no_typing, rv.grammar(text))


def _argument_for_file(name):
    from relsub_verify.formats.files import file

    return partial(_status, rv.no_typing, file(str(SHARED_DATA / "epfl" / name)))


def _substitutable(text, width, **options):
    return partial(_status, rv.substitutable, rv.grammar(text), rv.window(width, width), **options)


def _proof_against_search(job, text, width):
    ours = measure(_substitutable, text, width)
    theirs = measure(partial(_substitutable, engine="slices", bound=30), text, width, limit=20)
    return Row(job, "proved", ours, ours.result == "proved", "slices, to length 30 only", theirs)


def _late_failure(size, options):
    language = rv.grammar(MARKED) - rv.regex(f"a{{{size}}} c b{{{size}}}")
    return partial(_status, rv.substitutable, language, rv.trivial(), **options)


def _rejections(text):
    from relsub_verify.substitutability.presburger.decide import decide_exactly

    grammar, relation = rv.grammar(text), rv.trivial()
    return lambda: {decide_exactly(grammar, relation, False) for _ in range(1000)} == {None}


def _least_typing(text):
    language = rv.regex(text)
    return lambda: f"size {rv.size(rv.least_typing(language))}"


def _cycle(length):
    return lambda: _status(rv.substitutable, rv.regex(f"(a{{{length}}})*"), rv.trivial())


def _about(name, *texts):
    return partial(_status, getattr(rv, name), *map(rv.grammar, texts))


def _theory(path):
    command = [sys.executable, "-m", "relsub_verify", "check", str(path)]
    return lambda: subprocess.run(command, capture_output=True, check=False).returncode


def _row(job, expected, seconds, prepare, *arguments):
    ours = measure(prepare, *arguments, limit=max(seconds, 60))
    goal = f"{expected} in {seconds} s" if isinstance(expected, str) else f"{seconds} s"
    return Row(job, goal, ours, ours.result == expected and ours.seconds <= seconds)


def rows():
    quarter = "(k / (k + m))^k * (m / (k + m))^m <= 1/4"
    yield _row("The 1/2 lemma", "proved", 1, _inequality, "(k / (k + 1))^k <= 1/2", "k >= 1")
    yield _row("The 1/4 lemma", "proved", 1, _inequality, quarter, "k >= 1 and m >= 1")
    yield _row("(1 + 1/k)^k < 3", "proved", 1, _inequality, "(1 + 1/k)^k < 3", "k >= 1")
    for size in (40, 400):
        yield _row(f"A family that first fails at n = {size}", "refuted", 5, _family, size)
    yield _row("no_typing unaided, aSS/b", "proved", 1, _argument, PREFIX_CODE)
    ours = measure(_substitutable, PREFIX_CODE, 10)
    yield Row(
        "substitutable, aSS/b under window(10, 10)",
        "refuted in 1 s",
        ours,
        ours.result == "refuted" and ours.seconds <= 1,
        "slices, to length 60",
        measure(partial(_substitutable, engine="slices", bound=60), PREFIX_CODE, 10),
    )
    yield _row("least_typing, depth capped at 3", "size 15", 10, _least_typing, "(a(a(ab)*b)*b)*")
    yield _row("substitutable, a cycle of 10,000", "proved", 1, _cycle, 10_000)
    yield _row("some_window, {aⁿbⁿ}*", "refuted", 1, _about, "some_window", BLOCKS)
    yield _row("regular, palindromes", "refuted", 1, _about, "regular", PALINDROMES)
    yield _row("unambiguous, palindromes", "proved", 1, _about, "unambiguous", PALINDROMES)
    yield _row("substitutable, aⁿcbⁿ", "proved", 1, _substitutable, MARKED, 0)
    nested = "S -> a S b | T; T -> c T d | U; U -> e U f | g"
    yield _row("substitutable, three nested pairs", "proved", 10, _substitutable, nested, 1)
    yield _proof_against_search("substitutable, wcwᴿ", "S -> a S a | b S b | c", 0)
    twice = "S -> S S | a S b S b | b S a S b | b S b S a | λ"
    yield _proof_against_search("substitutable, twice as many b as a", twice, 0)
    for size in (40, 400):
        ours = measure(_late_failure, size, {})
        forced = {"engine": "slices", "bound": 2 * size + 1}
        yield Row(
            f"substitutable, first failing at length {2 * size + 1}",
            "refuted with the default bound",
            ours,
            ours.result == "refuted",
            "slices, told that length",
            measure(_late_failure, size, forced, limit=20),
        )
    yield _row("1,000 tests of an unbounded grammar's shape", True, 1, _rejections, PREFIX_CODE)
    if SHARED_DATA.is_dir():
        for name in ("PascalGrammar1.gram", "SimpleJavaGrammar.gram"):
            yield _row(f"no_typing unaided, {name}", "proved", 10, _argument_for_file, name)
        for name in ("proofs.toml", "unbounded.toml"):
            path = SHARED_DATA.parent / "acceptance" / name
            yield _row(f"{name}, as a whole process", 0, 120, _theory, path)
