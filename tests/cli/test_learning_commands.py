"""relsub learn, relsub parse and relsub compare."""

import json
from pathlib import Path

import nltk
import pytest

from relsub_verify import file
from relsub_verify.formats.files import read_corpus
from relsub_verify.languages.parsing.chart import parse
from tests.running import run, write_theory

ANBN = "S -> a S b | a b"
ANIMALS = "the cat sleeps\nthe dog sleeps\nthe cat eats\nthe old cat eats\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("letters.txt").write_text("c\nacb\n")
    Path("animals.txt").write_text(ANIMALS)


def answer(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_learn_prints_a_small_grammar():
    result = run("learn", "letters.txt")
    assert result.exit_code == 0 and "S → a S b | c" in result.stdout


def test_the_written_grammar_reads_back_here_and_in_nltk():
    assert run("learn", "animals.txt", "-o", "g.cfg").exit_code == 0
    sentence = "the old old dog eats"
    assert sentence in file("g.cfg")
    theirs = nltk.CFG.fromstring(Path("g.cfg").read_text())
    assert list(nltk.ChartParser(theirs).parse(sentence.split()))
    assert run("learn", "letters.txt", "-o", "g.cfg").exit_code == 2
    assert run("learn", "letters.txt", "-o", "g.cfg", "--force").exit_code == 0
    assert "aacbb" in file("g.cfg")


def test_other_formats_are_written_by_extension():
    Path("quotes.txt").write_text('say "don\'t"\n')
    assert run("learn", "quotes.txt", "-o", "g.grammar").exit_code == 0
    assert run("learn", "quotes.txt", "-o", "g.dot").exit_code == 0
    assert all('say "don\'t"' in file(name) for name in ("g.grammar", "g.dot"))


def test_a_word_of_a_learned_grammar_is_replayed():
    learned = 'learn(words("ab", "aabb"), trivial())'
    theory = write_theory(Path(), f'"aababb" in {learned}', f"not unambiguous({learned})")
    assert run("check", theory, "--report", "out").exit_code == 0
    assert "1 replayed, 1 not replayed, 0 failed" in run("recheck", "out/results.json").stdout


def test_coverage_negatives_and_samples():
    Path("test.txt").write_text("the dog eats\nthe cat eats\nthe cow eats\ndog the eats\n")
    Path("wrong.txt").write_text("the old dog sleeps\nsleeps\n")
    options = ["--held-out", "test.txt", "--negatives", "wrong.txt", "--sample", "3"]
    report = answer("learn", "animals.txt", *options)
    test = report["held_out"]
    assert (test["covered"], test["in_corpus"], test["unknown"]) == (2, 1, ["cow"])
    assert report["negatives"]["accepted"] == [["the", "old", "dog", "sleeps"]]
    assert len(report["samples"]) == 3
    assert not any(" ".join(word) in ANIMALS.splitlines() for word in report["samples"])
    assert report == answer("learn", "animals.txt", *options)
    text = run("learn", "animals.txt", *options).stdout
    assert "2 of 4 (50.0%)" in text and "'cow'" in text and "accepted: 1 of 2" in text


def test_negatives_that_the_corpus_marks_are_tried():
    Path("marked.txt").write_text("ab\tTRUE\naabb\tTRUE\naababb\tFALSE\n")
    assert answer("learn", "marked.txt")["negatives"]["accepted"] == [list("aababb")]
    assert not answer("learn", "marked.txt", "--relation", "window(1, 1)")["negatives"]["accepted"]


def test_a_format_applies_only_to_files_like_the_corpus():
    Path("tags.conllu").write_text("1\tgo\t_\tVERB\t_\t_\t0\troot\t_\t_\n")
    Path("test.txt").write_text("VERB\nVERB VERB\n")
    options = ["--format", "conllu-tags", "--held-out", "test.txt", "--negatives", "tags.conllu"]
    report = answer("learn", "tags.conllu", *options)
    assert (report["held_out"]["covered"], report["negatives"]["accepted"]) == (1, [["VERB"]])


def test_why():
    result = run("learn", "letters.txt", "--why", "aacbb", "--why", "c")
    assert result.exit_code == 0
    assert "1. a[c]b" in result.stdout and "→ a[acb]b" in result.stdout
    assert "In the corpus: c" in result.stdout
    result = run("learn", "animals.txt", "--why", "sleps")
    assert result.exit_code == 1
    assert "Unknown word: 'sleps'. Did you mean 'sleeps'?" in result.stdout
    assert "No chain" in run("learn", "letters.txt", "--why", "cb").stdout


def test_tokens_classes_and_the_online_trace():
    assert " " not in answer("learn", "animals.txt", "--tokens", "letters")["alphabet"]
    assert answer("learn", "letters.txt", "--tokens", "words")["alphabet"] == ["acb", "c"]
    Path("classes.txt").write_text("the D\nold A\ncat N\ndog N\nsleeps V\neats V\n")
    asked = ["--why", "the dog eats", "--why", "the old old cat eats"]
    report = answer("learn", "animals.txt", "--classes", "classes.txt", *asked)
    assert [why["generated"] for why in report["why"]] == [True, False]
    Path("more.txt").write_text("c\nacb\naacbb\n")
    assert "3. aacbb: unchanged" in run("learn", "more.txt", "--online").stdout


def test_an_empty_corpus_is_named():
    Path("empty.txt").write_text("\n")
    result = run("learn", "empty.txt")
    assert result.exit_code == 2 and "empty" in result.stderr.replace("empty.txt", "")


def test_parse():
    result = run("parse", "E -> E + E | x", "x + x + x", "x y")
    assert result.exit_code == 1
    assert "2 trees" in result.stdout and "(E (E x) + (E (E x) + (E x)))" in result.stdout
    assert "Unknown symbol: 'y'" in result.stdout
    (cyclic,) = answer("parse", "S -> S | a", "a", "--trees", "2")["words"]
    assert (cyclic["count"], cyclic["trees"]) == ("infinity", ["(S a)", "(S (S a))"])
    (weighted,) = answer("parse", "S -> A [0.25] | a [0.75]; A -> a [1]", "a")["words"]
    assert weighted["best"] == {"weight": "3/4", "tree": "(S a)"}
    assert "1 of 2" in run("parse", "S -> a c b", "--corpus", "letters.txt").stdout
    assert run("parse", ANBN).exit_code == 2


def test_compare():
    result = run("compare", ANBN, 'regex("a+b+")')
    assert (
        result.exit_code == 1
        and "aab is in the right language, but not in the left" in result.stdout
    )
    assert answer("compare", ANBN, 'regex("a+b+")', "--subset")["verdict"] == "proved"
    same = answer("compare", ANBN, "S -> a T; T -> S b | b", "--bound", "30")
    assert (same["verdict"], same["bound"]) == ("proved", None)
    assert run("compare", ANBN, ANBN, "--bound", "1", "--engine", "slices").exit_code == 3


def test_commandtalk_counts_are_the_published_ones(shared):
    place = shared / "data" / "commandtalk"
    rules = file(str(place / "commandtalk.cfg"))
    sentences = read_corpus(place / "commandtalk_sentences.txt")
    lines = (place / "commandtalk_sentences.txt").read_text("latin-1").splitlines()
    published = [int(lines[number - 1].split(":")[0]) for number in sentences.lines]
    forests = [parse(rules, word) for word in sentences.entries]
    assert [0 if forest is None else forest.count() for forest in forests] == published
    assert len(published) == 162
