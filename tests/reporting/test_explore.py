import json
import time
from html import escape

import pytest
from click.testing import CliRunner

from relsub_verify import grammar, settings
from relsub_verify.cli.main import relsub
from relsub_verify.languages.notation.regex import regex
from relsub_verify.substitutability.decide import substitutable
from relsub_verify.theory.explore import sections as aspects
from relsub_verify.theory.explore import window_grid as grid
from relsub_verify.verdict import OutOfTime


def run(*arguments):
    return CliRunner().invoke(relsub, ["explore", *map(str, arguments)])


def parts(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return {part["name"]: part for part in json.loads(result.stdout)["parts"]}


def test_a_regular_language_is_described_exactly():
    found = parts('regex("(ab)*")', "--bound", 4)
    assert {part["status"] for part in found.values()} == {"exact"}
    assert found["words"]["facts"] == {
        "shortest": [[], list("ab"), list("abab")],
        "counts": [1, 0, 1, 0, 1],
    }
    assert found["automaton"]["facts"] == {"states": 3}
    green = {"D": 3, "R": 4, "L": 4, "H": 6}
    assert found["monoid"]["facts"] == {"size": 6, "aperiodic": True, "green": green}


def test_a_group_is_not_called_star_free():
    assert not aspects.syntactic_monoid(regex("(aa)*")).facts["aperiodic"]


def test_each_failing_window_has_a_witness_that_fails_it():
    language = grammar("S -> a S b | a b")
    cells = grid.window_grid(language, 1, seconds=5).facts["windows"]
    assert [cell["verdict"] for cell in cells] == ["refuted"] * 3 + ["proved"]
    for cell in cells[:3]:
        x, y, shared, separating = cell["witness"].values()
        assert x[: cell["k"]] == y[: cell["k"]] and x[::-1][: cell["l"]] == y[::-1][: cell["l"]]
        fits = [u + z + v in language for u, v in (shared, separating) for z in (x, y)]
        assert fits == [True, True, True, False]


def test_parts_say_when_they_are_bounded_or_skipped():
    options = "--bound", 7, "--widest", 0, "--timeout", 60, "--engine", "slices"
    found = parts("S -> a S a | b S b | c; U -> U", *options)
    assert found["reading"]["facts"]["useless"] == ["U"]
    assert found["automaton"]["status"] == found["monoid"]["status"] == "skipped"
    assert found["windows"]["status"] == found["typing"]["status"] == "bounded"
    assert found["least_windows"]["facts"] == {"least": [[0, 0]], "bound": 7}
    assert "at most 7 symbols" in found["windows"]["details"][0]


def test_a_language_with_no_typing_gets_the_argument():
    part = aspects.smallest_typing(grammar("S -> a S S | b"), seconds=5)
    assert (part.status, part.facts) == ("exact", {"size": None}) and part.details


def test_the_shortest_word_is_found_past_the_bound():
    assert aspects.shortest_words(regex("a{20}b*"), 5).facts["shortest"] == [("a",) * 20]


def test_a_window_that_runs_out_of_time_is_unknown():
    mirror = grammar("S -> a S a | b S b | c")
    with settings.using(deadline=0.0, engine="slices"):
        part = grid.window_grid(mirror, 0, seconds=5)
    assert (part.status, part.facts["windows"][0]["verdict"]) == ("stopped", "unknown")


@pytest.mark.parametrize(
    ("slow", "verdict"), [((0, 1), "refuted"), ((2, 1), "proved"), ((1, 1), "unknown")]
)
def test_a_slow_window_takes_only_what_follows_from_the_others(monkeypatch, slow, verdict):
    def decide(language, relation):
        if (relation.k, relation.l) == slow:
            raise OutOfTime("The time ran out.")
        return substitutable(language, relation)

    monkeypatch.setattr(grid, "substitutable", decide)
    cells = grid.window_grid(regex("a+b+"), 2, seconds=5).facts["windows"]
    assert [cell["verdict"] for cell in cells if (cell["k"], cell["l"]) == slow] == [verdict]


def hang(language):
    time.sleep(600)


def hoard(language, seconds):
    return bytearray(2**40)


def test_parts_that_ignore_their_limits_are_stopped_and_the_rest_finish(monkeypatch):
    # Forked workers look functions up by name.
    for name, stand_in in {"syntactic_monoid": hang, "smallest_typing": hoard}.items():
        monkeypatch.setattr(stand_in, "__module__", aspects.__name__)
        monkeypatch.setattr(stand_in, "__qualname__", name)
        monkeypatch.setattr(aspects, name, stand_in)
    found = parts('regex("a+")', "--timeout", 1)
    assert "`timeout`" in found["monoid"]["summary"] and "`memory`" in found["typing"]["summary"]
    assert found["monoid"]["status"] == found["typing"]["status"] == "stopped"
    assert found["automaton"]["facts"] == {"states": 2}


def test_symbols_stay_text_in_the_terminal_and_on_the_page(tmp_path):
    result = run('words(["<script>", "[/bold]", "\\x1b[31m"])', "--report", tmp_path)
    assert result.exit_code == 0, result.output
    page = (tmp_path / "explore.html").read_text("utf-8")
    assert "<script> [/bold] \\x1b[31m" in result.stdout
    assert escape("<script> [/bold] \\x1b[31m") in page
    assert "<script" not in page and "\x1b" not in page + result.stdout
    assert "<svg" in page and 'class="eggs"' in page and 'class="windows"' in page
    assert json.loads((tmp_path / "explore.json").read_bytes())["alphabet"][1] == "<script>"


@pytest.mark.parametrize(
    "arguments", [["absent.cfg"], ["window(1, 1)"], ["S -> a", "--timeout", 0]]
)
def test_bad_input_is_refused(arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_regular_language_is_placed_among_the_subregular_classes():
    classes = parts('regex("(s|t)* | (z|t)*")', "--widest", 0)["classes"]["facts"]["classes"]
    assert [name for name, found in classes.items() if found["verdict"] != "proved"] == ["SL"]
    assert classes["TSL"]["witness"] == {"tier": ["s", "z"]}


def test_a_search_that_cannot_end_in_time_is_not_started():
    language = grammar("S -> " + " | ".join(f"{a} S {a}" for a in "abcdefghij") + " | x | y y | y")
    words = aspects.shortest_words(language, seconds=0.0001)
    assert words.status == "stopped" and words.facts["counts"] == [0, 2, 1, 20]
    assert aspects.shortest_words(language, seconds=5).status == "exact"
