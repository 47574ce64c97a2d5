"""The manual's examples run, and print what it shows.

Each page runs in a folder of its own, top to bottom. A block whose fence names a file, as in
```text g.cfg, is saved under that name. In a `console` block each `$ ` line is run, and `...`
stands for any text. `pycon` blocks are doctests, `python` blocks must run, and a `toml` block with
claims must check. `sh` blocks are not run.
"""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from relsub_verify import limits
from relsub_verify.theory.expressions.calling import usage
from relsub_verify.theory.vocabulary import MODULE_OF
from tests.running import run

TOP = Path(__file__).resolve().parents[1]
PAGES = [TOP / "README.md", *sorted((TOP / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def output_of(line):
    program, *arguments = shlex.split(line, comments=True)
    if program == "cat":
        return Path(*arguments).read_text("utf-8")
    if program == "pytest":
        return subprocess.check_output([sys.executable, "-m", "pytest", *arguments], text=True)
    assert program == "relsub", f"cannot run {line}"
    return run(*arguments).output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    blocks = re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    for kind, name, text in blocks:
        if name:
            Path(name).write_text(text, encoding="utf-8")
        elif kind == "toml" and "[[claim]]" in text:
            Path("example.toml").write_text(text, encoding="utf-8")
            result = run("check", "example.toml")
            assert result.exit_code == 0, result.output
        elif kind == "python":
            exec(text, names)
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert (
                not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            )
            names = example.globs
        elif kind == "console":
            for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                printed = output_of(line)
                fits = doctest.OutputChecker().check_output(shown, printed, FLAGS)
                assert fits if shown.strip() else "Error:" not in printed, f"$ {line}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_name_is_in_the_vocabulary_page():
    page = (TOP / "docs" / "vocabulary.md").read_text("utf-8")
    assert [usage(name) for name in MODULE_OF if f"`{name}(" not in page] == []


def test_every_limit_is_stated():
    page = (TOP / "docs" / "limits.md").read_text("utf-8")
    stated = [limit for limit in vars(limits).values() if isinstance(limit, limits.Limit)]
    assert [limit for limit in stated if f"| {limit.name} | {limit.most:,} |" not in page] == []


def test_the_architecture_names_modules_that_exist():
    page = (TOP / "docs" / "architecture.md").read_text("utf-8")
    package = TOP / "relsub_verify"
    homes = [TOP, package, *(package / name for name in ("theory", "replay", "substitutability"))]

    def exists(path):
        return any((home / path).exists() or (home / f"{path}.py").exists() for home in homes)

    paths = re.findall(r"`(\w+/[\w/]*(?:\.py)?)`", page)
    assert len(paths) > 50 and [path for path in paths if not exists(path)] == []
