import re

from mypy import api

import relsub_verify as rv
from tests.stub import PATH, stub_text

PROGRAM = """
from fractions import Fraction
import relsub_verify as rv

G = rv.grammar("S -> A A; A -> a | b")
P = rv.problem(rv.file("g.cfg"), ["ab"])
best: Fraction = rv.optimum(P, timeout=5)
why: str = rv.optimum(P, explain=True).reason
small: rv.Verdict = rv.all(k < rv.states(L | G) for k in rv.upto(2) for L in rv.automata(1, "a"))
holds = ~rv.substitutable(G - rv.words("a"), rv.least_typing(G), bound=3) & rv.reaches(P, 0.25)
verdicts: list[str] = [claim.verdict for claim in rv.check("t.toml").claims]
rv.substitutable(G, "window")  # wrong
rv.states(G, bounds=3)  # wrong
rv.states(G).status  # wrong
rv.substituable  # wrong
"""


def test_the_stub_is_current():
    assert PATH.read_text("utf-8") == stub_text(), "run `make stub`"


def test_mypy_knows_each_name_and_finds_just_the_mistakes(tmp_path, monkeypatch):
    names = [*rv.__all__, "all", "any", "range", "__version__"]
    program = tmp_path / "program.py"
    program.write_text(PROGRAM + "".join(f"reveal_type(rv.{name})\n" for name in names))
    monkeypatch.chdir(PATH.parents[1])
    report = api.run([str(program)])[0]
    wrong = [n for n, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# wrong")]
    assert [*map(int, re.findall(r"program.py:(\d+): error", report))] == wrong, report
    types = re.findall(r'Revealed type is "(.*)"', report)
    vague = {n for n, kind in zip(names, types, strict=True) if re.search(r"(^|-> )Any$", kind)}
    assert vague <= {"to_nltk"}  # NLTK has no types
