import pytest

import relsub_verify as rv
from tests.running import record_of, run, write_theory

FUNCTIONS = """
"Twice(L)" = 'concat(L, L)'
"Power(L, n)" = 'concat(L, "a" * n)'
"Has(L, w)" = 'w in L'
"Far(n)" = 'all(k < n + k + 1 for k in upto(1))'
n = 5
"Five()" = 'n'
"""


def test_definitions_take_parameters_and_replay(tmp_path):
    path = write_theory(
        tmp_path,
        'equal(Twice(Twice(regex("a"))), Power(n=3, L=words("a")))',
        'all(Has(Twice(words("a")), "a" * n) for n in range(2, 4))',
        "all(Five() == 5 for n in range(2))",
        "Far(0)",
        define=FUNCTIONS,
    )
    claims = record_of(path, "--report", tmp_path / "out")["claims"]
    assert [claim["verdict"] for claim in claims] == ["proved", "refuted", "proved", "bounded"]
    assert [claim["basis"] for claim in claims[:3]] == ["replayed"] * 3
    assert run("recheck", tmp_path / "out").exit_code == 0


@pytest.mark.parametrize(
    ("define", "check", "message"),
    [
        ('"F(L)" = "star(L)"', "finite(F(3))", r"t.toml:6: .*In F\(3\), defined at .*t.toml:3: "),
        ('"F(L)" = "L"', "F(1, 2) == 1", r"t.toml:6: .*t.toml:3: The call does not fit F\(L\)"),
        ('"F(n)" = "F(n - 1)"', "F(1) == 1", "t.toml:3: A definition may not use itself"),
        ('"F(n)" = "k"', "all(F(1) == 1 for k in [1])", "t.toml:3: Unknown name 'k'"),
        ('"F(n)" = "n"', "F == 1", "F is a function"),
        ('"Fun(n)" = "n"', "Fn(1) == 1", "Did you mean 'Fun'"),
        ('"F(n)" = "n(1)"', "F(1) == 1", "n is a value"),
        ('"F(n, n)" = "n"', "1 == 1", "two parameters"),
        ('"F(n" = "n"', "1 == 1", "cannot be a name"),
        ('"star(n)" = "n"', "1 == 1", "a function of the vocabulary"),
        ('F = 1\n"F(n)" = "n"', "1 == 1", "t.toml:4: F is already defined"),
        (
            "\n".join(f'"F{n}(x)" = "F{n + 1}(x)"' for n in range(2000)) + '\n"F2000(x)" = "x"',
            "F0(1) == 1",
            "past the limit",
        ),
    ],
    ids=lambda text: text[:20],
)
def test_errors_point_at_the_definition_and_the_call(tmp_path, define, check, message):
    with pytest.raises(rv.InputError, match=message):
        rv.check(write_theory(tmp_path, check, define=define))


def test_include_brings_definitions_with_their_own_paths_and_no_claims(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "é.cfg").write_text("S -> 'a' S | 'b'\n")
    both = """G = 'file("é.cfg") | file(path="é.cfg")'"""
    write_theory(tmp_path / "lib", "1 == 2", name="base.toml", define=FUNCTIONS + both)
    write_theory(
        tmp_path / "lib", name="more.toml", head='include = ["base.toml"]', define="H = 'G'"
    )
    head = 'include = ["lib/base.toml", "lib/more.toml"]'
    path = write_theory(tmp_path, '"abb" in Twice(H)', head=head)
    (claim,) = record_of(path, "--report", tmp_path / "out")["claims"]
    assert (claim["verdict"], claim["basis"]) == ("proved", "replayed")
    assert run("recheck", tmp_path / "out").stdout.startswith("replayed")


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (None, "t.toml:1: Cannot read .*other.toml"),
        ('include = ["t.toml"]', "other.toml:1: These files include each other"),
        ("[define]\nM = 1", "t.toml:3: M is already defined, at .*other.toml:2"),
        ("[define]\nL = { regex = '(' }", "other.toml:2: In the definition of L"),
        ("[define]\nL = 'M'", "other.toml:2: Unknown name 'M'"),
    ],
)
def test_errors_name_the_included_file(tmp_path, other, message):
    if other is not None:
        (tmp_path / "other.toml").write_text(other)
    path = write_theory(tmp_path, "finite(L)", head='include = ["other.toml"]', define="M = 2")
    with pytest.raises(rv.InputError, match=message):
        rv.check(path)


def test_ask_shows_its_grounds_on_request():
    plain, verbose = (run("ask", '"a" in regex("a")', *flag).stdout for flag in ([], ["--verbose"]))
    assert ("replayed" in plain, "replayed" in verbose) == (False, True)
