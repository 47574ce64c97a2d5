"""What the readers refuse or note reaches the user, by every way in."""

import pytest

import relsub_verify as rv
from relsub_verify.errors import InputError
from tests.running import run

SWITCH = "S -> 'on' | 'off'"
THEORY = '[[claim]]\nid = "none"\ncheck = \'"x" not in grammar("S -> x S")\'\n'


def test_a_list_cut_into_characters_does_not_meet_its_entries_as_symbols(tmp_path):
    (path := tmp_path / "switch.txt").write_text("on\noff\n")
    switch = rv.grammar(SWITCH)
    for cut in rv.words("on", "off"), rv.file(path), rv.regex("on|off"):
        with pytest.raises(InputError, match="split into characters"):
            rv.equal(cut, switch)
    path.write_text("# tokens: words\non\noff\n")
    assert rv.equal(rv.file(path), switch)
    assert rv.equal(rv.words(["on"], ["off"]), switch)


def test_python_warns_of_notes():
    with pytest.warns(RuntimeWarning, match="no base case"):
        rv.grammar("S -> x S")


def test_check_shows_the_notes_of_a_claim_that_passes(tmp_path):
    (path := tmp_path / "theory.toml").write_text(THEORY)
    assert "no base case" in run("check", path).stdout


def test_pytest_shows_the_notes_of_a_claim_that_passes(pytester):
    pytester.makefile(".toml", theory=THEORY)
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, warnings=1)


def test_the_start_symbol_is_an_option():
    rules = "B -> 0 | 1; P -> B B"
    assert run("parse", rules, "0 1").exit_code == 2
    assert run("parse", rules, "0 1", "--start-symbol", "P").exit_code == 0
