import pytest
from hypothesis import given
from hypothesis import strategies as st

from relsub_verify.reporting.terminal import claim_lines, printable, summary_lines
from relsub_verify.theory.results.record import ClaimResult, Results


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"verdict": "proved"}, "ok proved c"),
        ({"verdict": "bounded", "bound": 9}, "ok bounded c (up to length 9)"),
        (
            {"verdict": "bounded", "vacuous": True},
            "ok bounded c (on the stated instances; vacuous)",
        ),
        ({"verdict": "proved", "standing": "bounded"}, "ok proved c (standing: bounded)"),
        ({"verdict": "refuted", "expect": "refuted"}, "ok refuted c (as expected)"),
        ({"verdict": "refuted", "ok": False}, "FAILED refuted c (expected to hold)"),
        ({"verdict": "unknown", "ok": False}, "OPEN unknown c (expected to hold)"),
        ({"verdict": "unknown", "ok": False, "error": "input"}, "ERROR unknown c (input error)"),
        ({"verdict": "unchecked"}, "unchecked c"),
    ],
)
def test_one_line_tells_the_verdict_from_the_outcome(fields, line):
    (shown,) = claim_lines(ClaimResult(id="c", **{"ok": True, **fields}), verbose=False)
    assert shown.split() == line.split()


@pytest.mark.parametrize(
    ("verdict", "ok", "verbose", "shown"),
    [
        ("proved", True, False, False),
        ("proved", True, True, True),
        ("bounded", False, False, True),
        ("refuted", True, False, True),
        ("unknown", False, False, True),
    ],
)
def test_grounds_are_shown_where_a_reader_needs_them(verdict, ok, verbose, shown):
    grounds = {"reason": "why", "instance": {"k": "2"}, "details": ["word"], "notes": ["quirk"]}
    claim = ClaimResult(id="c", verdict=verdict, ok=ok, **grounds)
    text = "\n".join(claim_lines(claim, verbose))
    assert [part in text for part in ("why", "k = 2", "word", "quirk")] == [shown] * 3 + [True]


def test_markup_stays_text_and_cannot_pass_for_another_claims_line(marked_up):
    head, *rest = claim_lines(marked_up.claims[0], verbose=True)
    assert "[/bold]" in head and "\\x1b[31m \\r \\u202e" in head
    assert all(line.isprintable() for line in [head, *rest])
    assert all(line.startswith(" " * 7) for line in rest)


@given(st.text(st.characters(categories=["Cc", "Cs", "Zl", "Zp", "L"])))
def test_printable_leaves_only_what_a_terminal_shows(text):
    assert printable(text).replace("\n", "").replace("\t", "").isprintable()
    assert not text.isprintable() or printable(text) == text


def test_the_summary_opens_with_the_unexpected_and_then_the_findings(varied):
    assert summary_lines(varied) == [
        "Not as expected:",
        "  mistake: refuted, failed",
        "  slow: unknown, undecided",
        "",
        "1 finding in Doe 2020:",
        "  lemma 1",
        "    It overlooks a context.",
        "    Witness: slip (refuted). Repair: theorem (proved).",
        "",
        "6 claims: 1 proved, 1 bounded, 2 refuted (1 as expected), 1 unknown, 1 unchecked. "
        "1 failed, 1 undecided. 1 finding.",
    ]


def test_the_summary_never_calls_an_incomplete_run_as_expected(varied):
    assert summary_lines(Results(claims=varied.claims[:2]))[-1].endswith("All as expected.")
    assert "Interrupted" in summary_lines(Results(claims=varied.claims[:2], interrupted=True))[-1]
    assert summary_lines(Results()) == ["0 claims. Nothing was checked."]


def test_a_finding_whose_claim_went_against_its_expectation_is_not_confirmed():
    claim = ClaimResult(id="c", finding="No.", verdict="proved", expect="refuted", ok=False)
    *_, role, _, total = summary_lines(Results(claims=[claim]))
    assert role.strip() == "Not confirmed: c (proved)."
    assert total.endswith("1 finding (1 not confirmed).")


def test_each_theory_has_a_summary_of_its_own():
    claims = [ClaimResult(id="c", theory=name, verdict="proved", ok=True) for name in "ab"]
    assert summary_lines(Results(claims=claims))[:2] == [
        f"{name}: 1 claim: 1 proved. All as expected." for name in "ab"
    ]
