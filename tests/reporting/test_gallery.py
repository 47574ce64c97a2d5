"""The gallery, and the pictures that reports derive from real results."""

import tomllib
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from relsub_verify import ask, file
from relsub_verify.cli.main import relsub
from relsub_verify.comparison.decide import equal
from relsub_verify.reporting.outline import outline
from relsub_verify.reporting.pictures.plain import picture_lines
from relsub_verify.reporting.wording import qualifiers
from relsub_verify.theory.expressions.evaluator import value_of
from relsub_verify.theory.results.record import Results

GALLERY = Path(__file__).parents[2] / "theories" / "gallery.toml"


@pytest.fixture(scope="module")
def section():
    ids = ["anbn-grid", "pair-windows", "tomita-windows"]
    only = [word for name in ids for word in ("--only", name)]
    result = CliRunner().invoke(relsub, ["check", str(GALLERY), "--json", *only])
    return outline(msgspec.json.decode(result.stdout, type=Results)).sections[0]


def entry(section, name):
    return next(entry for entry in section.entries if entry.claim.id == name)


def test_a_claim_over_windows_gets_their_grid(section):
    grid = entry(section, "anbn-grid").grounds.pictures[-1]
    assert "AnBn" in grid.caption
    works = [[cell.style == "proved" for cell in row[1:]] for row in grid.tables[0][1:]]
    assert works == [[k > 0 and l > 0 for l in range(3)] for k in range(3)]


def test_a_value_brings_its_figure_to_the_claim(section):
    assert [grid.kind for grid in entry(section, "pair-windows").grounds.pictures] == ["windows"]


def test_a_bounded_verdict_names_what_bounds_it():
    assert qualifiers(ask("all(k >= 0 for k in upto(8))")) == ["9 instances"]
    forced = 'substitutable(regex("a+"), trivial(), engine="slices", bound=15)'
    assert qualifiers(ask(forced)) == ["up to length 15"]


def test_languages_are_drawn_under_their_names_without_their_parts(section):
    drawn = {link.text: picture_lines(graph) for link, graph in section.languages.values()}
    assert list(drawn) == ["Tomita2", "Tomita4"]
    assert drawn["Tomita2"] == ["0 (start, accepting) → 2 on 1", "2 → 0 on 0"]


@pytest.mark.parametrize("number", range(1, 8))
def test_the_tomita_languages_are_the_published_ones(shared, number):
    text = tomllib.loads(GALLERY.read_text("utf-8"))["define"][f"Tomita{number}"]
    if isinstance(text, dict):
        ((reader, argument),) = text.items()
        text = f"{reader}({argument!r})"
    published = file(str(shared / "data" / "dot" / f"tomita_{number}.dot"))
    # That file of Tomita 2 is (10)+, where the usual definition is (10)*.
    assert equal(value_of(text), published | value_of('words("")') if number == 2 else published)
