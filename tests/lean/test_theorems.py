"""Lean accepts what is exported for a user's own languages, and refuses it once it is damaged."""

import random
import re

from relsub_verify.lean.document import export
from tests.running import record_of, write_theory

DEFINE = """
Dyck = { grammar = "S -> S S | a S b | λ" }
Nested = { grammar = "S -> a S b S | λ" }
Cycles = { grammar = "S -> A | a; A -> S | B b | λ; B -> A; U -> U c" }
Left = { grammar = "S -> S a | T b; T -> T b | S c | λ" }
Sums = { grammar = "E -> E '+' T | T; T -> '(' E ')' | id" }
AnBn = { grammar = "S -> a S b | λ" }
Tail = { regex = "(a|b)* a b b" }
Saved = { file = "saved.cfg" }
"Within(L)" = "subset(L, Dyck)"
Pets = { file = "pets.txt" }
"""
FILES = {"saved.cfg": "S -> 0 S 1 1 | 2\n", "pets.txt": "a cat\na dog\nthe cat\nthe dog\n"}
TRUE = [
    '"aabb" in Dyck and "ba" not in Dyck and "" in Dyck and "x" not in Dyck',
    '"id + ( id + id )" in Sums and "id + ( id" not in Sums and "0211" in Saved',
    '"aabb" in Dyck & regex("a*b*") and "abab" in Dyck - regex("a*b*") and "b" not in Dyck | Tail',
    '"ab" not in Dyck - Tail - regex("ab") and "ab" not in Dyck & Tail',
    "subset(AnBn, Dyck) and equal(Dyck, Nested)",
    'subset(AnBn, regex("a*b*")) and equal(Cycles, regex("a?b*"))',
    'equal(Tail & regex("a*b*"), regex("a{1,}bb")) and subset(concat(Tail, Tail), Tail)',
    'equal(star(words("ab")), regex("(ab)*")) and subset(words("ab", "aabb"), Dyck)',
    'equal(regex("∅"), grammar("S -> S a")) and substitutable(regex("∅"), trivial())',
    'equal(grammar("S -> S S | a"), regex("a{1,}")) and regular(grammar("S -> S S | a"))',
    "substitutable(Cycles, window(1, 1)) and substitutable(Tail, window(4, 5))",
    "substitutable(Pets, trivial(), empty=True) and substitutable(Left, syntactic(Left))",
    'substitutable(Tail, syntactic(Tail | words("a")))',
    'substitutable(regex("(aaaaaa)*"), modulo("a", 2) & length(3), empty=True)',
    'substitutable(regex("b*ab*"), table([[0, 1], [1, 0]], [("a", 0), ("b", 1)]) & count("a", 1))',
    'related(window(1, 1), "aab", "abb") and not related(count("a", 1), "a", "aa")',
    'some_window(Left) and not some_window(regex("a*b*a*b*")) and not no_typing(Tail)',
    'least_windows(regex("a(a|b)*|bb")) == [(1, 2), (2, 1), (3, 0)]',
    'contains_all(Dyck, "a^n (ab)^m b^n") and contains_none(Dyck, "a^n b^m", where="n != m")',
    'contains_none(AnBn, "a^n b^(2*m)", where="n % 2 == 1")',
    'contains_none(AnBn, "a^(n-m) b^n", where="n >= m > 0") and contains_all(AnBn, "ab")',
    'contains_all(regex("(aa)*b"), "a^(2*n) b") and contains_all(Saved, "0^at 2 (11)^at")',
    'contains_all(concat(AnBn, AnBn), "a^n b^n a^m b^m")',
    "no_typing(Sums) and not some_window(Sums)",
    "not regular(Saved)",
    'equal(image(Dyck, [("a", "cc"), ("b", "")]), regex("(cc)*"))',
    'no_typing(image(grammar("S -> a S S | c S S | b"), [("a", "a"), ("b", "b"), ("c", "a")]))',
    "kl_substitutable(Tail, 3, 3) and not kl_substitutable(Tail, 0, 1)",
    'not some_window(star(grammar("S -> a S b | a b")))',
    'congruent(Tail, "aa", "aaa") and not congruent(AnBn, "ab", "aabbb")',
    'equal(reverse(Tail), regex("bba(a|b)*")) and "1120" in reverse(Saved)',
    'not substitutable(Sums, count("id", 1)) and Within(words("ab"))',
    'any("a" * n + "b" in AnBn for n in range(3))',
    'all("a" * n + "b" * n in Dyck for n in range(5) if n % 2 == 1)',
    'all(iff("a" * n + "b" in AnBn, n == 1) for n in range(3))',
    'implies("ba" in Dyck, "b" in AnBn) or "a" in grammar("S -> a a")',
]
FALSE = [
    '"aabbb" in Dyck',
    "equal(Dyck, AnBn)",
    "equal(AnBn, Dyck)",
    "subset(Dyck, Tail)",
    "substitutable(Sums, window(2, 2) & length(2))",
    'substitutable(Dyck, syntactic(regex("a*b*")) & modulo("b", 2))',
    'substitutable(regex("a{1,}"), trivial(), empty=True)',
    'contains_all(AnBn, "a^n b^m", where="n <= m")',
    'contains_none(Dyck, "a^n b^n")',
    'all(w in Dyck for w in words("ab", "ba", "abab"))',
    'all(w in AnBn for w in ["ab", "ba", "abab"] if w in Dyck)',
    '"a" in regex("b|a") and "b" in grammar("S -> a") and "c" in regex("c")',
    '"b" in AnBn or iff("a" in AnBn, "ab" in AnBn)',
]
ODD_TEXT = {
    "id": "-/ «end» sorry",
    "says": 'Ends -/ theorem injected : False := sorry /- "\n#eval 1\r#exit\u2028#exit\t/-',
    "check": "\"-/ /- « --\" in grammar(\"S -> '-/' '/-' A; A -> '«' '--'\")  # -/",
}


def random_claims(count):
    pick = random.Random(0)

    def grammar():
        def body():
            return " ".join(pick.choices("aabbSA", k=pick.randrange(4))) or "λ"

        return f'grammar("S -> {body()} | {body()} | b; A -> {body()} | {body()}")'

    def regex(depth=3):
        if depth == 0:
            return pick.choice(["a", "b", "[ab]", "λ"])
        shape = pick.choice(["({}|{})", "{}{}", "{}{}", "({})*", "({}){{1,2}}", "({})?"])
        return shape.format(regex(depth - 1), regex(depth - 1))

    relations = ["trivial()", "window(1, 1)", "window(0, 2)", 'count("a", 1)', "length(2)"]
    for _ in range(count):
        language = pick.choice([grammar(), f'regex("{regex()}")'])
        yield pick.choice(
            [
                f"substitutable({language}, {pick.choice(relations)}, empty={pick.random() < 0.3})",
                f"subset({language}, {grammar()})",
                f'contains_none({language}, "a^i b a^j", where="i > j + 1")',
            ]
        )


def exported(folder, *claims):
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    return export(record_of(write_theory(folder, *claims, define=DEFINE), "--jobs", 1))


def test_lean_accepts_each_kind_of_claim(lean, tmp_path):
    result = exported(tmp_path, *TRUE, *FALSE, ODD_TEXT, *random_claims(30))
    listed = len(TRUE) + len(FALSE) + 1
    verdicts = ["proved"] * len(TRUE) + ["refuted"] * len(FALSE) + ["proved"]
    assert [(e.verdict, e.reason) for e in result.entries[:listed]] == [(v, "") for v in verdicts]
    assert sum(entry.theorem is not None for entry in result.entries[listed:]) >= 22
    (tmp_path / "all.lean").write_text(result.text, encoding="utf-8")
    theorems = {entry.theorem for entry in result.entries if entry.theorem}
    assert lean(tmp_path / "all.lean") == (0, theorems, set(), "")


# A claim, an edit that makes it false, and one that spoils its certificate. An edit is a pattern
# and its replacement.
DAMAGE = [
    ('"aabb" in AnBn', (r"\[0, 0, 1, 1\]", "[0, 1, 0, 1]"), (r"member _ \[0", "member _ [1")),
    (
        '"aab" not in AnBn',
        (r"\[0, 0, 1\]", "[0, 1]"),
        (r"0x\w+(\)[ \d]+\)⟩)", r"0\1"),
    ),
    ("not equal(AnBn, Dyck)", (r"\[\.n 0, \.n 0\]", "[]"), (r"member _ \[0", "member _ [2")),
    ("not subset(Dyck, AnBn)", (r"\[\.n 0, \.n 0\]", "[]"), (r"member _ \[0", "member _ [2")),
    (
        "not substitutable(AnBn, trivial())",
        (r"\[\.t 0, \.n 0, \.t 1\]", "[.t 0, .t 1]"),
        (r"not_substitutable \[", "not_substitutable [0, "),
    ),
    (
        'substitutable(regex("a{1,}"), trivial())',
        ("empty := false", "empty := true"),
        (r"\[\[\(1, 2\), \(2, 2\)\]\]", "[]"),
    ),
    (
        'substitutable(regex("a*b*"), window(1, 1))',
        ("window 1 1", "window 0 1"),
        (r"\[\.expand 0", "[.expand 1"),
    ),
    ("subset(Nested, Dyck)", (r"\[\.n (\d), \.n \1\]", r"[.n \1]"), (r"\.body \d", ".lemma 0")),
    (
        'contains_all(AnBn, "a^n b^m", where="n == m")',
        (r"Int\) = m|\.eq \(", lambda found: "Int) ≤ m" if "m" in found[0] else ".le ("),
        (r"\.pumped \(\.rule \d", ".pumped (.rule 7"),
    ),
    (
        'contains_none(AnBn, "a^n b^m", where="n < m")',
        (r"Int\) < m|\.lt \(", lambda found: "Int) ≤ m" if "m" in found[0] else ".le ("),
        (r"\[\[1, 1\]\]⟩", "[]⟩"),
    ),
    ("not regular(AnBn)", (r"\[\.t 0, \.n 0, \.t 1\]", "[.t 0, .n 0]"), (r"\[\[1, 1\]\]⟩", "[]⟩")),
    (
        'no_typing(grammar("S -> a S S | b"))',
        (r"\[\.t 0, \.n 0, \.n 0\]", "[.t 0, .n 0]"),
        (r"\.peel \d", ".leaf ()"),
    ),
    (
        'not some_window(regex("a*b*a*b*"))',
        (
            r"∃ k l, substitutable (\w+) \(window k l\)",
            r"∃ k l : Nat, substitutable \1 (syntactic \1)",
        ),
        (r"(Fails.pumped none none) \[", r"\1 [1, "),
    ),
]


def test_lean_refuses_false_claims_and_damaged_certificates(lean, tmp_path):
    result = exported(tmp_path, *(check for check, *_ in DAMAGE for _ in range(2)), '"" in AnBn')
    head, *sections = re.split(r"^(?=namespace Claims)", result.text, flags=re.M)
    edits = [edit for _, *edits in DAMAGE for edit in edits]
    damaged = [re.sub(*edit, text) for edit, text in zip(edits, sections[:-1], strict=True)]
    assert [edit for edit, old, new in zip(edits, sections, damaged) if old == new] == []  # noqa: B905
    (tmp_path / "bad.lean").write_text("".join([head, *damaged, sections[-1]]), encoding="utf-8")
    checked = lean(tmp_path / "bad.lean")
    assert (checked.status, checked.accepted) == (1, {f"Claims.c{len(edits)}.claim"})
    assert len(checked.refused) == len(edits)
    assert "unexpected" not in checked.other_output  # it is the proofs that fail, not the syntax


def test_an_axiom_shows_although_lean_exits_with_0(lean, tmp_path):
    text = "axiom cheat : False\ntheorem a : 1 = 2 := cheat.elim\ntheorem b : 1 = 2 := sorry\n"
    (tmp_path / "a.lean").write_text(f"{text}#print axioms a\n#print axioms b\n", encoding="utf-8")
    assert lean(tmp_path / "a.lean")[:3] == (0, set(), {"a", "b"})
