"""`relsub train` on treebanks and held-out text."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.running import run

FILES = {
    "bank.mrg": "(S (X (D a) (N b)) (V c) (. .))\n(S (N b) (X (V c) (X (D a) (N b))))",
    "dev.mrg": "(S (X (D the) (N b)) (V c))\n(S (Q q) (V c))",
    "tags.txt": "D N V\nN V D N\n",
    "ab.txt": "a\nb\n",
    "numbers.txt": "1 2 a\n2\n",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def report_of(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


@pytest.mark.parametrize("corpus", [["tags.txt"], ["bank.mrg", "--tags", "--no-punctuation"]])
def test_the_table_has_what_score_gives_for_the_written_grammar(corpus):
    options = "--gold", "dev.mrg", "--smoothing", "0.1", "-o", "g.pcfg", "--plot", "f1.svg"
    report = report_of("train", "--nonterminals", 2, *corpus, *options)
    (best,) = (run["held_out"] for run in report["runs"] if run["start"] == report["best"])
    scored = report_of("score", "g.pcfg", "dev.mrg", "--gold", "dev.mrg", "--tags")
    keys = "f1", "parsed_perplexity", "baselines"
    assert [best[key] for key in keys] == [scored[key] for key in keys]
    assert best["unparsed"] == 1 and "lacks the word 'Q'" in best["reasons"][0]
    labels = set(ElementTree.parse("f1.svg").getroot().itertext())
    assert {"uniform", "parse 1", "random 1", "right-branching"} <= labels


def test_a_best_run_on_ties_is_not_passed_over_in_silence():
    shown = run("train", "--nonterminals", 3, "tags.txt", "--start", "uniform").stdout
    assert "converged" not in shown and "It stopped after 1 iteration on tied" in shown


def test_a_sentence_of_weight_zero_is_skipped_when_asked():
    given = "train", "S -> a [1.0] | b [0.0]", "ab.txt"
    assert "--skip-unparsed" in run(*given).stderr
    assert report_of(*given, "--skip-unparsed")["left_out"] == [{"line": 2, "sentence": ["b"]}]
    assert report_of(*given, "--start", "uniform")["sentences"] == 2


def test_format_describes_the_corpus_or_the_grammar():
    Path("rules").write_text("S -> S S | 1 | 2 | a")
    given = "train", "rules", "numbers.txt", "--format", "corpus", "--format", "grammar"
    assert report_of(*given)["sentences"] == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tags.txt", "Give GRAMMAR and CORPUS"),
        ("--nonterminals 1000 tags.txt", "limit on grammar rules"),
        ("--nonterminals 2 tags.txt --plot f1.svg", "needs --gold"),
        ("--nonterminals 2 tags.txt --smoothing x", "takes a number"),
        ("--nonterminals 2 tags.txt --max-length 1", "corpus is empty"),
        ("--nonterminals 2 tags.txt --held-out tags.txt --gold dev.mrg", "sentence 2 is"),
    ],
)
def test_bad_input(arguments, message):
    result = run("train", *arguments.split())
    assert result.exit_code == 2 and message in result.stderr
