"""Proofs of equality."""

import json
import subprocess
import sys
import warnings
from dataclasses import replace

import relsub_verify as rv
from benchmarks.harness import SHARED_DATA, Row, measure
from relsub_verify.formats.files import file
from relsub_verify.languages.grammars.grammar import Rule

PYTHON = SHARED_DATA / "grammars" / "python.lark"
PASCAL = SHARED_DATA / "grammars" / "pascal.y"
QUIZ = SHARED_DATA / "epfl" / "Quiz2009"
UNPROVED = "S -> b S a A | S a | λ; A -> S b a | A A S | S S S", "S -> S a | b S a S | λ"


def unproved(engine):
    return lambda: str(rv.equal(*map(rv.grammar, UNPROVED), engine=engine).status)


def with_a_list_turned(grammar):
    """The last list of the form A → x | A s x, or A → λ | A x, made to recur at its other end."""
    for head, numbers in reversed([*enumerate(grammar.rules_of)]):
        base, *longer = sorted((grammar.rules[n].body for n in numbers), key=len)
        for body in longer if len(longer) == 1 else ():
            if body[0] == head and body[len(body) - len(base) :] == base:
                turned = Rule(head, (*base, *body[1 : len(body) - len(base)], head))
                rules = (turned if rule == (head, body) else rule for rule in grammar.rules)
                return replace(grammar, rules=tuple(rules))
    raise LookupError("The grammar has no such list.")


def python(turned):
    warnings.simplefilter("ignore")

    def job():
        left, right = (file(str(PYTHON), start="file_input") for _ in range(2))
        return str(rv.equal(left, with_a_list_turned(right) if turned else right).status)

    return job


def quiz():
    answers = sorted(QUIZ.glob("answer*.gram"))
    command = [sys.executable, "-m", "relsub_verify", "compare", QUIZ / "reference.gram", *answers]

    def job():
        output = subprocess.run([*command, "--json"], capture_output=True).stdout
        return {row["verdict"] for row in json.loads(output)["rows"]}

    return job


def deletions():
    whole = file(str(PASCAL))
    less = [
        replace(whole, rules=tuple(r for r in whole.rules if r != lost)) for lost in whole.rules
    ]
    return lambda: {str(rv.equal(whole, other).status) for other in less}


def rows():
    ours, bounded = (measure(unproved, engine) for engine in ("auto", "slices"))
    met = ours.result == "bounded" and ours.seconds <= bounded.seconds + 2
    yield Row("A pair with no proof found", "2 s more", ours, met, "the bounded check", bounded)
    if not SHARED_DATA.is_dir():
        return
    for name, turned, goal in [("itself", False, 1), ("a copy with a list turned", True, 5)]:
        ours = measure(python, turned)
        met = ours.result == "proved" and ours.seconds <= goal
        yield Row(f"Python's grammar equal to {name}", f"proved in {goal} s", ours, met)
    ours = measure(quiz)
    met = ours.result == {"proved", "refuted"} and ours.seconds <= 10
    yield Row("21 students' answers marked", "none bounded, 10 s", ours, met)
    ours = measure(deletions)
    yield Row("Pascal less each of 177 rules", "all refuted", ours, ours.result == {"refuted"})
