"""Records that were edited with care, so that every digest in them is right."""

import json

import pytest

import relsub_verify as rv
from relsub_verify.replay.kernel.digests import compact, input_key, seal
from relsub_verify.replay.kernel.outcome import Rejected
from relsub_verify.replay.kernel.values import decode
from tests.running import record_of, run, write_theory


def step_of(record, call):
    return [s for s in record["claims"][0]["evidence"]["steps"] if s["call"] == call][-1]


def put_input(record, step, value):
    strings = [argument for argument in step["args"] if isinstance(argument, str)]
    step["value"] = {"input": input_key(step["call"], strings, compact(value))}
    record["inputs"][step["value"]["input"]] = value


def rechecked(record, folder, *options):
    record["claims"][0]["seal"] = seal(record["claims"][0])
    (folder / "results.json").write_text(json.dumps(record))
    result = run("recheck", folder, "--json", *options)
    row = json.loads(result.stdout)["claims"][0]
    assert result.exit_code == (row["replay"] == "failed")
    return row["replay"], " ".join(row["remarks"])


def with_dead_letter(value):
    moves = [[*row, len(value["moves"]) - 1] for row in value.get("moves", [])]
    return value | {"alphabet": [*value["alphabet"], "z"]} | ({"moves": moves} if moves else {})


def with_spare_state(value):
    return value | {"moves": [*value["moves"], value["moves"][0]]}


def with_weights(value):
    return value | {"weights": ["1"] * len(value["rules"])}


def word_list(_):
    return {"type": "sample", "entries": [["a"]]}


def one_rule(_):
    return rv.grammar("S -> a").to_json()


A, G = 'regex("a")', 'grammar("S -> a")'


@pytest.mark.parametrize(
    ("language", "call", "edit"),
    [
        *(
            (language, call, edit)
            for language, call in [
                (f"{A} | {A}", "union"),
                (f"{A} & {G}", "intersection"),
                (f'{G} - regex("aa")', "difference"),
                (f'concat({A}, words(""))', "concat"),
            ]
            for edit in (with_dead_letter, with_spare_state, word_list, one_rule)
        ),
        *(
            (language, call, edit)
            for language, call in [
                (f"{G} | {G}", "union"),
                (f"star({G})", "star"),
                (f'grammar_of(problem({G}, words("a")))', "grammar_of"),
                (G, "grammar"),
            ]
            for edit in (with_dead_letter, with_weights, word_list)
        ),
        (f"{G} | {G}", "union", one_rule),
        (f"{A} | {A}", "union", lambda value: value | {"accepting": [1, None]}),
        ('regex("a | aa")', "regex", lambda _: rv.regex("a").to_json()),
    ],
)
def test_a_value_is_compared_in_full(tmp_path, language, call, edit):
    record = record_of(write_theory(tmp_path, f'"a" in ({language})'))
    assert rechecked(record, tmp_path) == ("replayed", "")
    step = step_of(record, call)
    put_input(record, step, edit(record["inputs"][step["value"]["input"]]))
    assert rechecked(record, tmp_path)[0] == "failed"


@pytest.mark.parametrize(
    ("family", "other"),
    [
        ('automata(3, "ab")', 'automata(1, "ab")'),
        ('grammars(1, "ab")', 'grammars(1, "cd")'),
        ("random_samples(9, seed=1)", "random_samples(9, seed=2)"),
        (f"random_samples(9, language={A} | {G})", f"random_samples(8, language={A} | {G})"),
    ],
)
def test_a_member_belongs_to_its_family(tmp_path, family, other):
    record, wanted = (
        record_of(write_theory(tmp_path, f'any("z" not in L for L in {source})'))
        for source in (family, other)
    )
    assert rechecked(record, tmp_path) == ("replayed", "")
    name = family.partition("(")[0]
    step_of(record, name).update(step_of(wanted, name), value=step_of(record, name)["value"])
    record["claims"][0]["check"] = wanted["claims"][0]["check"]
    assert rechecked(record, tmp_path)[0] == "failed"


def test_a_member_cannot_lie_beyond_its_family(tmp_path):
    record = record_of(write_theory(tmp_path, 'any(states(L) == 2 for L in automata(2, "a"))'))
    step_of(record, "item")["args"][1] = 1000
    assert rechecked(record, tmp_path) == ("failed", "item: the family has no such member")


def test_files_are_read_again_where_they_are_found(tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "1.cfg").write_text("S -> a")
    claim = '"a" in file("1.cfg") and all("a" in G for G in files("*.cfg"))'
    record = record_of(write_theory(home, claim))
    assert rechecked(record, home) == ("replayed", "")
    replay, remarks = rechecked(record, tmp_path)
    assert replay == "replayed" and "1.cfg was not found" in remarks
    (home / "2.cfg").write_text("S -> b")
    assert rechecked(record, home) == ("failed", "files: the family has another size")
    (home / "1.cfg").write_text("S -> b")
    assert rechecked(record, tmp_path, "--folder", home)[1].startswith("file: it reads as")


def test_a_text_that_is_refused_is_not_replayed(tmp_path):
    record = record_of(write_theory(tmp_path, f'"a" in {A}'))
    step = step_of(record, "regex")
    step["args"], record["claims"][0]["check"] = ["(a"], '"a" in regex("(a")'
    put_input(record, step, rv.regex("a").to_json())
    assert rechecked(record, tmp_path)[0] == "not replayed"


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (f'equal({A}, regex("(a)"))', f'[{A}] != [regex("(a)")]'),
        *(
            ("1 == 1", ill_typed)
            for ill_typed in ('"a" < "b"', '"a" in "ab"', "True == 1", '[1] != ["1"]', '1 != "1"')
        ),
        ("any(k == 2 for k in upto(last=2))", "any(k == 2 for k in upto(last=1))"),
    ],
)
def test_the_text_of_a_false_claim_is_refused(tmp_path, true, false):
    record = record_of(write_theory(tmp_path, true))
    record["claims"][0]["check"] = false
    assert rechecked(record, tmp_path)[0] == "failed"


@pytest.mark.parametrize(
    "statement", [f"equal({A}, {A})", f"subset({A}, {G})", 'unambiguous(grammar("S -> S | a"))']
)
def test_a_statement_has_no_value(tmp_path, statement):
    record = record_of(write_theory(tmp_path, f"iff({statement}, {statement})"))
    step = step_of(record, statement.partition("(")[0])
    step.update(verdict=None, value=0)
    record["claims"][0]["check"] = f"{statement} == 0"
    replay, remarks = rechecked(record, tmp_path)
    assert replay == "failed" and "in place of a verdict" in remarks


def test_empty_factors_count_only_where_they_are_asked_for(tmp_path):
    assert rv.kl_substitutable(rv.regex("a+"), 0, 0).status == "proved"
    assert rv.ask('kl_substitutable(regex("(aa)* | b"), 0, 0)').verdict == "refuted"
    record = record_of(write_theory(tmp_path, 'kl_substitutable(regex("a+"), 0, 0, empty=True)'))
    assert record["claims"][0]["verdict"] == "refuted"
    assert rechecked(record, tmp_path) == ("replayed", "")
    # As release 0.1.0 recorded it, when that was the default.
    record["claims"][0]["check"] = 'kl_substitutable(regex("a+"), 0, 0)'
    del step_of(record, "kl_substitutable")["keywords"]
    replay, remarks = rechecked(record, tmp_path)
    assert replay == "not replayed" and "empty=True" in remarks
    step_of(record, "kl_substitutable")["convention"] = "factors are non-empty"
    assert rechecked(record, tmp_path)[0] == "failed"


def test_a_recorded_grammar_cannot_give_a_letter_a_rule():
    record = rv.grammar("S -> a | b").to_json()
    record["rules"].append(["a", ["b"]])
    with pytest.raises(Rejected, match="a letter has a rule"):
        decode(record)
