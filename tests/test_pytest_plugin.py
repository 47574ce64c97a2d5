import pytest

from tests.running import theory_text

THEORY = theory_text(
    {"id": "holds", "check": '"b" in Luk'},
    {"id": "fails", "check": "substitutable(Luk, window(1, 1))"},
    {"id": "known-slip", "check": '"a" in Luk', "expect": "refuted"},
    {"id": "open", "check": "any(k == 9 for k in upto(2))"},
    {"id": "weak", "check": "all(k == k for k in upto(2))", "expect": "proved"},
    {"id": "beyond", "unchecked": "it is about all algorithms"},
    define='Luk = { grammar = "S -> a S S | b" }',
)


def test_each_claim_is_an_item_with_its_witness_on_failure(pytester):
    pytester.makefile(".toml", paper=THEORY)
    result = pytester.runpytest_subprocess("-rs")
    result.assert_outcomes(passed=2, failed=3, skipped=1)
    result.stdout.fnmatch_lines(["*claim fails*", "*separating, y*not in Luk*"])
    result.stdout.fnmatch_lines(["*unchecked: it is about all algorithms*"])
    pytester.runpytest_subprocess("paper.toml::holds").assert_outcomes(passed=1)


def test_it_works_under_xdist(pytester):
    pytester.makefile(".toml", paper=THEORY)
    pytester.runpytest_subprocess("-n", "2").assert_outcomes(passed=2, failed=3, skipped=1)


@pytest.mark.parametrize(
    ("broken", "passed", "message"),
    [
        ("[[claim]]\nid = 'c'\ncheck = 'stats(1)'", 2, "*paper.toml:3: Unknown function 'stats'*"),
        ("[define]\nunused = 'stats(1)'", 2, "*paper.toml:2: Unknown function 'stats'*"),
        ("[[Claim]]\nid = 'c'\ncheck = '1 == 1'", 1, "*Did you mean 'claim'*"),
        ("[[claim]]\nid = 'c'\nexpr = '1 == 1'", 1, "*paper.toml:3: Unknown key 'expr'*"),
    ],
)
def test_a_broken_theory_fails_with_its_line_and_stops_nothing(pytester, broken, passed, message):
    sound = "\n[[claim]]\nid = 'sound'\ncheck = '1 == 1'" * (passed - 1)
    pytester.makefile(".toml", paper=broken + sound)
    pytester.makepyfile("def test_other(): pass")
    result = pytester.runpytest_inprocess()
    result.assert_outcomes(errors=1, passed=passed)
    result.stdout.fnmatch_lines([message])


def test_other_toml_files_are_left_alone(pytester):
    pytester.makefile(
        ".toml",
        broken="[[[ claim\n[claims]",
        insurance="[[claim]]\nid = 'x'\namount = 3\nchecked = true",
        token="[claims]\ncheck = 'strict'\ncheck_exp = true",
        tokens="[[claims]]\nid = 'exp'\ncheck = 'exp > now'",
    )
    (pytester.path / "japanese.toml").write_bytes("[claims]\ncheck = '請求、'".encode("shift_jis"))
    pytester.makepyfile(
        """
        import sys

        def test_no_engine_is_loaded():
            assert "relsub_verify.theory.running.runner" not in sys.modules
        """
    )
    pytester.runpytest_subprocess().assert_outcomes(passed=1)
