import json
import re

import pytest

from tests.running import record_of, run, run_process, write_theory

BOUNDED = "all(k == k for k in upto(2))"
UNKNOWN = "any(k == 9 for k in upto(2))"
LUK = 'Luk = { grammar = "S -> a S S | b" }'


@pytest.mark.parametrize(
    ("claims", "status"),
    [
        (["1 == 1", BOUNDED, {"unchecked": "no machine can"}], 0),
        ([{"check": "1 == 2", "expect": "refuted"}], 0),
        (["1 == 2", UNKNOWN], 1),
        ([{"check": "1 == 1", "expect": "refuted"}], 1),
        ([{"check": BOUNDED, "expect": "refuted"}], 1),
        (["1 == 2", "1/0 == 1"], 2),
        ([UNKNOWN, "1 == 1"], 3),
        ([{"check": BOUNDED, "expect": "proved"}], 3),
    ],
)
def test_exit_status(tmp_path, claims, status):
    assert run("check", write_theory(tmp_path, *claims)).exit_code == status


def test_a_fault_of_ours_exits_with_4_and_gives_no_verdict(tmp_path, monkeypatch):
    monkeypatch.setattr("relsub_verify.theory.expressions.evaluator.invoke", lambda *call: [][0])
    result = run("check", write_theory(tmp_path, "finite(words())"), "--json")
    assert result.exit_code == 4
    assert json.loads(result.stdout)["claims"][0]["verdict"] == "unknown"


def test_a_verdict_that_the_checker_rejects_is_withheld(tmp_path, monkeypatch):
    monkeypatch.setattr("relsub_verify.languages.language.recognises", lambda *call: True)
    (claim,) = record_of(write_theory(tmp_path, '"ab" in Luk', define=LUK))["claims"]
    assert (claim["verdict"], claim["error"]) == ("unknown", "internal")


def test_json_is_the_report_s_record_and_has_the_fixed_keys(tmp_path):
    claim = {"id": "luk", "check": "substitutable(Luk, window(1, 1))", "expect": "refuted"}
    path = write_theory(tmp_path, claim, define=LUK)
    result = run_process("check", path, "--json", "--report", tmp_path / "out")
    assert result.stdout == (tmp_path / "out" / "results.json").read_text("utf-8")
    written = sorted(file.name for file in (tmp_path / "out").iterdir())
    assert written == ["report.html", "report.md", "report.tex", "results.json"]
    record = json.loads(result.stdout)
    (luk,) = record["claims"]
    assert record["schema"] == 1
    assert [luk[key] for key in ("verdict", "expect", "ok", "bound")] == [
        "refuted",
        "refuted",
        True,
        12,
    ]
    assert luk["witness"].keys() >= {"x", "y", "shared", "separating"}
    assert str(tmp_path) not in result.stdout


def test_options_override_the_file_and_reach_the_command(tmp_path):
    claim = {"check": "substitutable(Luk, window(1, 1))", "bound": 11}
    path = write_theory(tmp_path, claim, "1 == 1", define=LUK, head="bound = 30")
    (result,) = record_of(path, "--only", "c0", "--bound", "3", "--engine", "enumerate")["claims"]
    assert (result["verdict"], result["bound"]) == ("bounded", 3)
    assert result["command"] == "relsub check t.toml --only c0 --bound=3 --engine=enumerate"
    assert "Did you mean 'c0'" in run("check", path, "--only", "c00").stderr


def test_a_folder_gives_its_theories_and_no_other_toml(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "pyproject.toml").write_text("[project]\nname = 'x'\n")
    write_theory(tmp_path, "1 == 1")
    write_theory(tmp_path / "sub", "2 == 2")
    assert [claim["theory"] for claim in record_of(tmp_path)["claims"]] == ["sub/t.toml", "t.toml"]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("claim = [{ id = 'c', check = '1 == 2' }]", 1),
        ("[[claim]]\nid = 'c'\nchek = '1 == 1'", 2),
        ("[[claims]]\nid = 'c'\ncheck = '1 == 1'", 2),
        ("[[claim]]\nid = 'c", 2),
        ("[[Claim]]\nid = 'c'\ncheck = '1 == 2'", 2),
        ("[[claim]]\nid = 'c'\nexpr = 'stats(L) == 2'", 2),
        ("[[theorem]]\nid = 'c'\ncheck = '1 == 2'", 2),
        ("[claim.c]\ncheck = '1 == 2'", 2),
        ("[claims]\nissuer = 'me'", 0),
    ],
)
def test_a_folder_s_odd_or_broken_theory_is_not_passed_over(tmp_path, text, status):
    write_theory(tmp_path, "1 == 1")
    (tmp_path / "odd.toml").write_text(text)
    assert run("check", tmp_path).exit_code == status


def test_sharing_out_instances_changes_nothing(tmp_path):
    path = write_theory(
        tmp_path,
        'all(substitutable(L, syntactic(L)) for L in automata(2, "ab"))',
        'all(substitutable(L, window(1, 1)) for L in automata(3, "ab"))',
        'any(states(L) == 3 and finite(L) for L in automata(3, "a"))',
        'all("a" * k in regex("a{0,20}") for k in range(21))',
        "all(k < 20 or 1/0 == 1 for k in range(21))",
        "all(k != 3 and (k < 20 or 1/0 == 1) for k in range(21))",
    )
    for claim in range(6):
        serial, shared = (record_of(path, "--only", f"c{claim}", "--jobs", n) for n in (1, 3))
        assert serial == shared


def test_queries_are_exported_for_another_solver(tmp_path):
    import z3

    check = "not satisfiable(formula([[1, 2], [-1, 2], [1, -2], [-1, -2]]))"
    run("check", write_theory(tmp_path, check), "--queries", tmp_path / "q")
    (query,) = (tmp_path / "q").iterdir()
    solver = z3.Solver()
    solver.from_file(str(query))
    assert solver.check() == z3.unsat


def test_ask_gives_values_and_verdicts():
    assert run("ask", 'count_words(regex("(a|b)*"), 10) / 3').stdout == "1024/3\n"
    refuted = run("ask", 'substitutable(regex("a+"), trivial(), empty=True)')
    assert (refuted.exit_code, refuted.stdout.split(":")[0]) == (1, "refuted")
    assert run("ask", UNKNOWN).exit_code == 3
    assert run("ask", "windw(1, 1)").exit_code == 2
    assert json.loads(run("ask", "--json", BOUNDED).stdout)["claims"][0]["verdict"] == "bounded"


def test_init_writes_a_theory_that_passes_and_never_overwrites(tmp_path):
    path = tmp_path / "mine.toml"
    assert run("init", path).exit_code == 0
    assert run("check", path).exit_code == 0
    path.write_text("mine")
    assert (run("init", path).exit_code, path.read_text()) == (2, "mine")
    assert run("init", path, "--force").exit_code == 0


def test_help_and_a_small_claim_import_no_heavy_library():
    for arguments in (["--help"], ["ask", 'substitutable(regex("a+"), window(1, 1))']):
        imports = run_process(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        assert "click" in imports
        assert not re.search(r"\| +(numba|numpy|sympy|networkx|z3|rich|jinja2)$", imports, re.M)


@pytest.mark.parametrize("slip", ["finit(words())", "1 ==", "finite(Slip)"])
def test_an_unreadable_expression_stops_only_the_claims_that_need_it(tmp_path, slip):
    path = write_theory(tmp_path, slip, "1 == 1", define="Slip = 'stra(words())'")
    result = run("check", path, "--json", "--report", tmp_path / "out")
    first, second, *_ = json.loads(result.stdout)["claims"]
    assert (result.exit_code, first["error"], second["verdict"]) == (2, "input", "proved")


def test_resuming_one_claim_keeps_the_rest_of_the_report(tmp_path):
    out = tmp_path / "out"
    path = write_theory(tmp_path, "1 == 1", '"b" in Luk', UNKNOWN, "2 == 2", define=LUK)
    write_theory(tmp_path, '"a" in regex("a")', name="u.toml")
    before = record_of(tmp_path, "--report", out)
    write_theory(tmp_path, "1 == 1", '"b" in Luk', UNKNOWN, "2 == 3", define=LUK)
    resumed = run("check", path, "--report", out, "--resume", "--only", "c0", "--bound", 5)
    after = json.loads((out / "results.json").read_text("utf-8"))
    assert (resumed.exit_code, after["inputs"]) == (0, before["inputs"])
    assert [after["claims"][n] for n in (1, 2, 4)] == [before["claims"][n] for n in (1, 2, 4)]
    assert after["claims"][3]["verdict"] == "unknown"
    assert run("recheck", out / "results.json").exit_code == 0
