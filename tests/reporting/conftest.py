"""A record with every verdict and every kind of figure, and one that is full of markup."""

import pytest

from relsub_verify import figures
from relsub_verify.theory.results.record import ClaimResult, Evidence, Results, Step, TheoryInfo

MARKUP = (
    "<script>document.title='owned'</script> </title></pre></svg> \\input{absent} a|b [/bold] 5% "
    "`tick` ``` **stars** _under_ [link](x) <!-- $x^2$ {{ 7*7 }} }{ #& ~ \"' ^^5cinput \x1b[31m \r "
    "\u202e λ é ŝ ǎ ≠ ⊈ aⁿ ℕ 中文 😀 \\end{document}"
)
WITNESS = {
    "x": list("aabbb"),
    "y": list("abbab"),
    "shared": [["a"], ["b"]],
    "separating": [[], []],
}


def every_figure(name):
    return [
        figures.ParseTree(name, [("S", 3), ("a", 0), ("S", 1), (name, 0), ("S", 1), ("b", 0)]),
        figures.Graph(
            name,
            ["0", "1", name],
            [(0, 1, "a"), (1, 0, "b"), (1, 1, "a"), (0, 2, "b"), (0, 2, name), (2, 1, "a")],
            start=0,
            marked=[2],
        ),
        figures.TrainingCurves(name, {"uniform": [-9, -5, -4.2], name: [-7, -3.1]}, -2.8),
        figures.WindowGrid(name, [["refuted", "bounded"], ["proved", ""]]),
        figures.MultiplicationTable(name, ["λ", name], [[0, 1], [1, 0]]),
        figures.EggBox(name, [[[["λ"]]], [[["ab"], [name]], [["b"], ["ba"]]]], ["λ", "ab", "ba"]),
        figures.Table(name, ["start", name], [[name, "1/4"]]),
    ]


def showing(shown):
    return Evidence(steps=[Step(call="f", text="f()", verdict="proved", figures=shown)])


@pytest.fixture
def varied():
    shown = every_figure("n")
    claims = [
        ClaimResult(id="lemma", verdict="bounded", ok=True, bound=20, cases=1234, method="slices"),
        ClaimResult(
            id="theorem",
            says="It holds for all words.",
            source="Section 2",
            check="substitutable(Luk, trivial())",
            definitions={"Luk": 'grammar("S -> a S S | b")'},
            verdict="proved",
            ok=True,
            basis="solver trusted",
            convention="factors are non-empty",
            alphabet=["a", "b"],
            uses=["lemma"],
            repairs="slip",
            standing="bounded",
            rests_on=["lemma (bounded)"],
            command="relsub check t.toml --only theorem",
            evidence=showing(shown[:4]),
        ),
        ClaimResult(
            id="slip",
            source="Doe 2020, lemma 1",
            finding="It overlooks a context.",
            verdict="refuted",
            expect="refuted",
            ok=True,
            witness=WITNESS,
        ),
        ClaimResult(id="mistake", verdict="refuted", ok=False, evidence=showing(shown[4:])),
        ClaimResult(id="slow", verdict="unknown", ok=False, reason="Raise `timeout`."),
        ClaimResult(id="outside", verdict="unchecked", ok=True, reason="No machine can tell."),
    ]
    return Results(versions={"relsub": "9.9"}, seed=77, claims=claims)


@pytest.fixture
def markup():
    return MARKUP


@pytest.fixture
def marked_up():
    shown = every_figure(MARKUP)
    texts = "says source finding repairs check value reason method convention command".split()  # noqa: SIM905
    claims = [
        ClaimResult(
            id=f"{number}{MARKUP}",
            theory=MARKUP,
            verdict="refuted",
            ok=False,
            **dict.fromkeys(texts, MARKUP),
            **{key: [MARKUP] for key in ("alphabet", "notes", "assumes", "rests_on")},
            details=[f"{MARKUP}\n```\n# heading"],
            definitions={MARKUP: MARKUP},
            instance={MARKUP: MARKUP},
            witness={**WITNESS, "x": [MARKUP]},
            uses=[f"0{MARKUP}"] * number,
            evidence=showing(some),
        )
        for number, some in enumerate([shown[:4], shown[4:]])
    ]
    about = f"{MARKUP}\n\n- item\n\n1. item\n\n# heading\n\n> quote\n\n===\n\n    code"
    theory = TheoryInfo(name=MARKUP, title=MARKUP, about=about)
    return Results(versions={MARKUP: MARKUP}, theories=[theory], claims=claims)
