import ast
import inspect
import json
import re
import sys
from copy import deepcopy
from itertools import pairwise, permutations
from pathlib import Path
from random import Random

import pytest

from relsub_verify import replay
from relsub_verify.replay.calls import builder_for, check_for
from relsub_verify.replay.claims import ReplayStatus, recheck_claim, replay_claim
from relsub_verify.theory.expressions.calling import entry
from relsub_verify.theory.vocabulary import MODULE_OF
from tests.running import record_of, run, write_theory

DEFINE = """
Luk = { grammar = "S -> a S S | b" }
OneA = { regex = "b* | b*ab*" }
Flat = { grammar = "E -> E + E | x" }
"""
REPLAYABLE = [
    "substitutable(Luk, window(1, 1))",
    "substitutable(Luk, window(2, 1))",
    'substitutable(OneA, count("a", 1))',
    "all(not substitutable(OneA, window(k, 1)) for k in range(3))",
    'all("a" * k + "b" in Luk for k in upto(3))',
    '"abb" in Luk and count_words(Luk, 7) == 5',
    "states(OneA) == 3 and size(syntactic(OneA)) == 3",
    'equal(Luk, words("b", "abb"))',
    'equal(star(OneA), regex("(a|b)*"))',
    'subset(OneA - regex("b*"), concat(regex("b*a"), OneA))',
    '"bxb" in concat(star(Luk | Flat), OneA)',
    "unambiguous(Flat)",
    'parses(Flat, "x+x+x") == 2',
    "some_window(OneA)",
    "any(substitutable(L=OneA, r=window(k, 0)) or k == 1 for k in upto(n=1))",
    'equal(L=star(L=OneA), M=regex("(a|b)*")) and parses(G=Flat, w="x+x") == 1',
    'contains_all(Luk, "a^n b^(n+1)")',
    'inequality("2 ** n <= n + 9")',
    "satisfiable(formula([[1, 2], [-1]]))",
    "reaches(reduction(formula([[1, -2, 3]])), 1)",
    'any(states(L) == 2 for L in automata(2, "a"))',
]


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    return record_of(write_theory(tmp_path_factory.mktemp("theory"), *REPLAYABLE, define=DEFINE))


def standing(claim, record):
    return replay_claim(claim, record["inputs"]).status


def test_good_evidence_is_replayed(record):
    outcomes = {
        claim["check"]: (claim["basis"], standing(claim, record)) for claim in record["claims"]
    }
    assert outcomes == dict.fromkeys(REPLAYABLE, ("replayed", ReplayStatus.REPLAYED))


def test_evidence_of_another_claim_is_refused(record):
    for claim, other in permutations(record["claims"], 2):
        for keys in (["evidence"], ["evidence", "witness", "definitions"], ["check"]):
            moved = claim | {key: other[key] for key in keys}
            assert standing(moved, record) is ReplayStatus.FAILED, (claim["check"], other["check"])
        if other["witness"] not in (None, claim["witness"]) and "all(" not in claim["check"]:
            assert standing(claim | {"witness": other["witness"]}, record) is ReplayStatus.FAILED


def test_a_changed_verdict_is_refused_even_with_its_steps(record):
    opposite = {"proved": "refuted", "refuted": "proved"}
    for claim in deepcopy(record["claims"]):
        claim["verdict"], claim["ok"] = opposite[claim["verdict"]], not claim["ok"]
        assert standing(claim, record) is ReplayStatus.FAILED
        for step in claim["evidence"]["steps"]:
            if "verdict" in step:
                step["verdict"] = opposite[step["verdict"]]
        assert standing(claim, record) is ReplayStatus.FAILED, claim["check"]


def test_no_field_can_be_changed_removed_or_swapped(record):
    for claim, other in pairwise(record["claims"]):
        assert recheck_claim(claim, record["inputs"]).status is ReplayStatus.REPLAYED
        for key, value in claim.items():
            edits = [claim | {key: new} for new in (None, 7, "bounded", other[key]) if new != value]
            for edited in [*edits, {k: v for k, v in claim.items() if k != key}]:
                assert recheck_claim(edited, record["inputs"]).status is ReplayStatus.FAILED, key


@pytest.mark.parametrize(
    ("expression", "replay"),
    [
        ("all(implies(k != 0, 1/k > 0) for k in range(3))", "replayed"),
        ('all(1/n > 1/4 for n in range(9) if "a" * n in regex("a+"))', "replayed"),
        ("any(k == 2 for k in upto(last=3))", "replayed"),
        ('count_words(star(language=words("a", "b")), n=3) / 3', "replayed"),
        ('">\\u0338" in words([">", "\\u0338"]) or 1 == 1', "replayed"),
        ('all(w in regex("a+") for w in words("a", "aa", "b"))', "replayed"),
        ('all(w in regex("a*") for w in words_upto(regex("a+"), 3))', "replayed"),
        ('words("a") | words("b")', "not replayed"),
        ('least_windows(grammar("S -> aSb | c"), engine="slices") == [] or 1 == 1', "not replayed"),
    ],
)
def test_an_untouched_record_never_fails(tmp_path, expression, replay):
    assert run("ask", expression, "--report", tmp_path).exit_code in (0, 1)
    assert json.loads(run("recheck", tmp_path, "--json").stdout)["claims"][0]["replay"] == replay


def test_a_wrong_value_is_refused():
    asked = json.loads(run("ask", 'states(regex("a+")) + 1', "--json").stdout)
    assert standing(asked["claims"][0] | {"value": "4"}, asked) is ReplayStatus.FAILED


def test_the_checker_knows_each_argument_by_its_name():
    for name in MODULE_OF:
        if procedure := check_for(name) or builder_for(name):
            _, *known = inspect.signature(procedure).parameters.values()
            for own, theirs in zip(entry(name).signature.parameters.values(), known, strict=True):
                if own.kind is not own.VAR_POSITIONAL:
                    assert (own.name, own.default) == (theirs.name, theirs.default), name


def test_a_changed_definition_or_input_is_refused(record):
    claim = record["claims"][0]
    changed = claim | {"definitions": {"Luk": 'grammar("S -> a S | b")'}}
    assert standing(changed, record) is ReplayStatus.FAILED
    damaged = deepcopy(record)
    damaged["inputs"][claim["evidence"]["steps"][0]["value"]["input"]]["rules"].append([0, ["c"]])
    assert standing(claim, damaged) is ReplayStatus.FAILED


def test_a_value_cannot_stand_in_for_a_verdict(tmp_path):
    forged = record_of(write_theory(tmp_path, 'related(window(1, 1), "a", "b")'))
    (claim,) = forged["claims"]
    claim["evidence"]["steps"][-1] |= {"verdict": None, "value": True}
    assert standing(claim | {"verdict": "proved", "ok": True}, forged) is ReplayStatus.FAILED


def places_in(value):
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places_in(value[key])


def test_damaged_evidence_never_crashes_or_carries_a_false_claim(record):
    random = Random(5)
    for _ in range(1500):
        claim = deepcopy(random.choice(record["claims"]))
        claim["check"] = f"not ({claim['check']})"
        holder, key = random.choice(list(places_in(claim["evidence"])))
        holder[key] = random.choice([None, 0, 1, -1, "a", "proved", "refuted", [], {}, False])
        assert standing(claim, record) is ReplayStatus.FAILED


def test_a_damaged_witness_is_refused(record):
    random = Random(6)
    for claim in deepcopy(record["claims"][:2]):
        step = claim["evidence"]["steps"][-1]
        for _ in range(40):
            witness = deepcopy(record["claims"][int(claim["id"][1:])]["witness"])
            word = random.choice(
                [witness["x"], witness["y"], *witness["shared"], *witness["separating"]]
            )
            word.insert(random.randint(0, len(word)), random.choice("ab"))
            step["witness"] = claim["witness"] = witness
            assert standing(claim, record) is ReplayStatus.FAILED


def test_the_command_keeps_replayed_and_trusted_apart(tmp_path, record):
    trusted = [
        'substitutable(grammar("S -> a S b | b S a | S S | λ"), trivial(), engine="slices")',
        'inequality("2 ** n >= n * n", where="n >= 4")',
        'unambiguous(grammar("S -> a S a | b S b | λ"), engine="slices")',
    ]
    run("check", write_theory(tmp_path, *trusted, "1 == 1"), "--report", tmp_path)
    result = run("recheck", tmp_path)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (
        0,
        "1 replayed, 3 not replayed, 0 failed.",
    )
    path = tmp_path / "results.json"
    forged = json.loads(path.read_text("utf-8"))
    forged["claims"][0]["verdict"] = "proved"
    forged["claims"][1]["basis"] = "replayed"
    path.write_text(json.dumps(forged))
    result = run("recheck", path, "--json")
    assert (result.exit_code, json.loads(result.stdout)["failed"]) == (1, 2)
    for text in ("{", "[]", '{"schema": 2, "claims": []}', "[" * 100_000):
        path.write_text(text)
        assert run("recheck", path).exit_code == 2


def test_the_checker_imports_only_itself_and_the_standard_library():
    for path in Path(replay.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            assert not isinstance(node, ast.Assert), path
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            for name in [node.module] if isinstance(node, ast.ImportFrom) else names:
                assert (
                    name.startswith(replay.__name__)
                    or name.split(".")[0] in sys.stdlib_module_names
                )


def test_the_checker_imports_in_one_direction():
    layers = ["calls", "kernel", "recompute", "certificates", "claims"]
    root = Path(replay.__file__).parent
    for path in root.rglob("[!_]*.py"):
        own = path.relative_to(root).parts[0].removesuffix(".py")
        for used in re.findall(r"from relsub_verify\.replay\.(\w+)", path.read_text("utf-8")):
            assert layers.index(used) <= layers.index(own), path


@pytest.mark.parametrize("part", ["kernel", "certificates", "certificates/rewriting", "recompute"])
def test_the_manual_says_roughly_how_long_each_part_is(part):
    root = Path(replay.__file__).parent
    own = [p for p in (root / part).rglob("*.py") if ("rewriting" in p.parts) == ("/" in part)]
    paths = [*own, *(root.glob("*.py") if part == "kernel" else [])]
    lines = sum(len(path.read_text("utf-8").splitlines()) for path in paths)
    manual = (Path(__file__).parents[2] / "docs" / "verdicts.md").read_text("utf-8")
    stated = re.search(rf"^\| `{part}/`.*?\| ([\d,]+) \|", manual, re.MULTILINE)[1]
    assert int(stated.replace(",", "")) == pytest.approx(lines, rel=0.2)


def test_nine_in_ten_bundled_proofs_and_refutations_replay():
    bundled = json.loads((Path(__file__).parents[2] / "reports" / "results.json").read_bytes())
    settled = [claim for claim in bundled["claims"] if claim["verdict"] in ("proved", "refuted")]
    replayed = [claim for claim in settled if standing(claim, bundled) == "replayed"]
    assert 10 * len(replayed) >= 9 * len(settled) > 0
