"""Each feature through each interface, as a whole process."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import relsub_verify
from benchmarks.harness import Row, measure

PYTHON = [sys.executable]
RELSUB = [*PYTHON, "-m", "relsub_verify"]
PYTEST = [*PYTHON, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
SMALL = 'substitutable(grammar("S -> a S b | b S a | S S | λ"), window(1, 1))'
MIRROR = 'grammar("S -> a S a | b S b | c")'
LAYERED = 'grammar("E -> E + T | T; T -> T * F | F; F -> ( E ) | x")'
FLAT = 'grammar("E -> E + E | E * E | ( E ) | x")'
CLAUSES = [[a, b, c] for a in (1, -1) for b in (2, -2) for c in (3, -3)]

# Each statement is written so that it means the same in Python and in a theory.
FEATURES = {
    "substitutable": (
        SMALL,
        'substitutable(grammar("S -> a S b | b S a | S S | λ"), length(3), bound=100)',
    ),
    "monoid": (
        'size(syntactic(regex("(ab)*"))) == 6',
        'size(syntactic(regex("(a|b)*a(a|b){12}"))) > 8000',
    ),
    "parsing": (
        f'parses({FLAT}, "x+x*x") == 2',
        f'parses({FLAT}, "x+" * 100 + "x") > 1',
    ),
    "comparison": (f"equal({LAYERED}, {FLAT})", f"equal({LAYERED}, {FLAT}, bound=100)"),
    "learning": (
        '"aacbb" in learn(words("c", "acb"), trivial())',
        f"identifies({MIRROR}, window(1, 1), bound=15)",
    ),
    "optimum": (
        'optimum(problem(grammar("S -> A A; A -> a | b"), words("ab"))) < 1',
        f'optimum(reduction(formula({CLAUSES}), kind="hmm")) < 1',
    ),
    "training": (
        'likelihood(viterbi_em(problem(grammar("S -> a | a S"), words("aa"))), words("a")) > 0',
        'likelihood(em(problem(grammar("S -> S S | a | b"), words("ab" * 30))), words("a")) > 0',
    ),
    "subregular classes": (
        'in_class(regex("(ab)*"), "SL")',
        'in_class(regex("(a|b)*a(a|b){8}"), "LTT")',
    ),
    "regularity": (
        'regular(grammar("S -> a S b | a S | S b | λ"))',
        f"not regular({LAYERED})",
    ),
    "typings": (
        'some_window(grammar("S -> a S b | a b"))',
        'size(least_typing(regex("(a(a(ab)*b)*b)*"))) == 15',
    ),
    "proofs": (
        'contains_all(grammar("S -> a S b | c"), "a^n c b^n")',
        'no_typing(grammar("S -> a S S S | b"))',
    ),
}


def process(command, files=None, fresh=False):
    """`fresh` runs a copy of the package that has no compiled code or cache beside it."""
    folder = tempfile.TemporaryDirectory()
    for name, text in (files or {}).items():
        Path(folder.name, name).write_text(text, encoding="utf-8")
    if fresh:
        package = Path(relsub_verify.__file__).parent
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(package, Path(folder.name, package.name), ignore=ignored)
    plugins = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return lambda: (
        subprocess.run(
            command, cwd=folder.name, env=os.environ | plugins, check=True, capture_output=True
        ).returncode
    )


def theory(checks):
    claims = (f'[[claim]]\nid = "c{n}"\ncheck = {json.dumps(c)}\n' for n, c in enumerate(checks))
    return {"t.toml": "".join(claims)}


def small_claims(count):
    kinds = [
        'substitutable(regex("a{{{n}}} b+"), window(1, 1) & count("a", {n}))',
        '"a" * {n} + "b" * {n} in grammar("S -> a S b | λ")',
        'not substitutable(grammar("S -> a S S | b"), modulo("a", {n}))',
        'size(count("a", {n}), "ab") == {n} + 2',
        'equal(regex("(a|b){{{n}}}"), regex("(b|a){{{n}}}"))',
    ]
    return theory(kinds[number % 5].format(n=number // 5 % 3 + 1) for number in range(count))


def start_up():
    bare = measure(process, [*PYTHON, "-c", "pass"], repeats=5)
    ours = measure(process, [*RELSUB, "--help"], repeats=5)
    yield Row("`--help`", "0.15 s", ours, ours.seconds <= 0.15, "bare Python", bare)
    for job, fresh in (("One small claim", False), ("The same, very first run", True)):
        ours = measure(process, [*RELSUB, "ask", SMALL], None, fresh, repeats=3)
        yield Row(job, "0.5 s", ours, ours.seconds <= 0.5, "bare Python", bare)
    other = {"test_other.py": "def test_other():\n    assert True\n", "pyproject.toml": ""}
    without = measure(process, PYTEST, other, repeats=9)
    ours = measure(process, [*PYTEST, "-p", "relsub_verify.pytest_plugin"], other, repeats=9)
    met = ours.seconds - without.seconds < 0.02
    yield Row("An unrelated pytest run", "20 ms more", ours, met, "no plugin", without)


def many_claims():
    thousand = measure(process, [*RELSUB, "check", "t.toml"], small_claims(1000))
    yield Row("1,000 small claims", "5 s", thousand, thousand.seconds <= 5)
    ours = measure(process, [*RELSUB, "check", "t.toml"], small_claims(10_000), limit=120)
    met = ours.seconds <= 12 * thousand.seconds
    yield Row("10,000 small claims", "at most 12 times as long", ours, met, "1,000", thousand)
    heavy = theory(f"substitutable({MIRROR}, length({m}), bound=17, engine='z3')" for m in [1] * 4)
    one, two = (
        measure(process, [*RELSUB, "check", "t.toml", "-j", j], heavy, limit=120) for j in "12"
    )
    yield Row(
        "Four heavy claims, `--jobs 2`",
        "1.7 times",
        two,
        one.seconds >= 1.7 * two.seconds,
        "`--jobs 1`",
        one,
    )


def features():
    for feature, statements in FEATURES.items():
        for size, statement in zip(("small", "large"), statements, strict=True):
            names = ", ".join(set(re.findall(r"(\w\w+)\(", statement)))
            program = f"from relsub_verify import {names}\n{statement}"
            python = measure(process, [*PYTHON, "-c", program], repeats=2)
            commands = {
                "`ask`": [*RELSUB, "ask", statement],
                "theory file": [*RELSUB, "check", "t.toml"],
                "pytest": [*PYTEST, "-p", "relsub_verify.pytest_plugin", "t.toml"],
            }
            files = theory([statement])
            times = {way: measure(process, c, files, repeats=2) for way, c in commands.items()}
            listed = ", ".join(f"{way} {timing.seconds:.2f} s" for way, timing in times.items())
            slowest = max(times.values(), key=lambda timing: timing.seconds)
            met = slowest.seconds <= 1.1 * python.seconds + 0.5
            job = f"{feature}, {size}: {listed}; the slowest"
            yield Row(job, "Python, a tenth and 0.5 s", slowest, met, "Python", python)


def rows():
    yield from start_up()
    yield from many_claims()
    yield from features()
