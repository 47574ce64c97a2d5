import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import relsub_verify as rv
from relsub_verify.theory.files.loading import load_theory
from tests.running import record_of, run, write_theory

CLAIM = '[[claim]]\nid = "c"\n'


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (f"{CLAIM}chek = '1 == 1'", 3, "Did you mean 'check'"),
        (f"titel = 'x'\n{CLAIM}check = '1 == 1'", 1, "Did you mean 'title'"),
        (f"{CLAIM}check = '1 == 1'\nexpect = 'true'", 4, "must be one of"),
        (f"{CLAIM}check = '1 == 1'\nbound = -1", 4, "natural number"),
        (f"{CLAIM}check = '1 == 1'\nbound = '9'", 4, "natural number"),
        (f"{CLAIM}check = '1 == 1'\nengine = 'slice'", 4, "Did you mean 'slices'"),
        (f"{CLAIM}check = '1 == 1'\ntimeout = nan", 4, "positive number"),
        (f"{CLAIM}check = true", 3, "must be a string"),
        (f"{CLAIM}says = 'x'", 1, "either `check` or `unchecked`"),
        (f"{CLAIM}check = '1 == 1'\n{CLAIM}check = '1 == 1'", 5, "already used on line 1"),
        (f"{CLAIM}check = '1 == 1'\nuses = ['d']", 4, "No claim has the id 'd'"),
        (f"{CLAIM}check = '1 == 1'\nuses = ['c']", 4, "cycle: c → c"),
        (f"{CLAIM}check = '1 == 1'\nrepairs = 'd'", 4, "No claim has the id 'd'"),
        (f"{CLAIM}check = '1 == 1'\nrepairs = 'c'", 4, "cannot repair itself"),
        (f"{CLAIM}check = '1 == 1'\nfinding = true", 4, "must be a string"),
        ("[claim]\nid = 'c'\ncheck = '1 == 1'", 1, "double brackets"),
        (f'{CLAIM}check = ""a" in L"', 3, "single quotes"),
        (f"{CLAIM}check = “1 == 1”", 3, "curly quotes"),
        (
            f"[define]\nLuk = 'words()'\n{CLAIM}\ncheck = 'states(Luc) == 1'",
            6,
            "Did you mean 'Luk'",
        ),
        (f"[define]\nA = 'B'\nB = 'A'\n{CLAIM}check = '1 == 1'", 2, "cycle"),
        (f"[define]\n\nL = {{ gramar = 'S -> a' }}\n{CLAIM}check = '1 == 1'", 3, "mean 'grammar'"),
        (f"[define]\nL = {{ regex = 'a(' }}\n{CLAIM}check = '1 == 1'", 2, "definition of L"),
        (f"[define]\nL = {{ file = 'no.cfg' }}\n{CLAIM}check = 'states(L) == 1'", 2, "no.cfg"),
        (f"[define.L]\ngrammar = '''\nS -> a\nb c\n'''\n{CLAIM}check = 'finite(L)'", 4, "of L"),
        (f"{CLAIM}says = '''\n[[claim]]\n'''\ncheck = 'states(trivial()) == 1'", 6, "a relation"),
        (f"{CLAIM}check = 'states(words())'", 3, "where a statement"),
        (f"{CLAIM}check = 'all(satisfiable(f) for f in files(\"*.cnf\"))'", 3, "No file matches"),
    ],
)
def test_bad_input_gets_one_message_with_file_and_line(tmp_path, text, line, message):
    path = tmp_path / "t.toml"
    path.write_text(text, encoding="utf-8")
    result = run("check", path)
    assert result.exit_code == 2
    assert result.stderr.startswith(f"Error: {path}:{line}: ")
    assert message in result.stderr
    assert result.stderr.count("Error:") == 1


def test_a_broken_definition_is_reported_once_and_spares_other_claims(tmp_path):
    path = write_theory(tmp_path, "finite(L)", "1 == 1", "not finite(L)", define="L = {regex='('}")
    result = run("check", path)
    assert (result.exit_code, result.stderr.count("Error:")) == (2, 1)
    assert "proved" in result.stdout


def test_no_claim_is_bad_input(tmp_path):
    assert run("check", write_theory(tmp_path)).exit_code == 2
    assert run("check", tmp_path / "missing.toml").exit_code == 2
    assert "No claim found" in run("check", tmp_path).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_encodings_and_line_ends_make_no_difference(tmp_path, encoding, newline):
    text = "# thé\n[define]\n\tL = { grammar = '''\nS -> café | thé S\n''' }\n\n"
    text += f"{CLAIM}check\t= '\"thé café\" in L'\n"
    if encoding != "cp1252":
        text = text.replace("café |", unicodedata.normalize("NFD", "café |"))
    (tmp_path / "t.toml").write_bytes(text.replace("\n", newline).encode(encoding))
    (claim,) = record_of(tmp_path)["claims"]
    assert (claim["verdict"], claim["alphabet"]) == ("proved", ["café", "thé"])


def test_paths_are_relative_to_the_theory(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "g.cfg").write_text("S -> 'a' S | 'b'\n")
    claims = ['"aab" in G', 'all("b" in file(p) for p in ["data/g.cfg"])']
    path = write_theory(tmp_path, *claims, define='G = { file = "data/g.cfg" }')
    assert [claim.verdict for claim in rv.check(path).claims] == ["proved", "proved"]


def test_a_definition_may_share_its_name_with_a_function(tmp_path):
    path = write_theory(tmp_path, "states(words) == size", define="words = 'words()'\nsize = 1")
    assert rv.check(path).claims[0].verdict == "proved"


def test_a_sound_definition_that_no_claim_uses_changes_nothing(tmp_path):
    results = rv.check(write_theory(tmp_path, "1 == 1", define="L = { regex = 'a*' }"))
    assert [claim.id for claim in results.claims] == ["c0"]


def test_a_long_chain_of_definitions_works(tmp_path):
    chain = "\n".join(f"N{n} = 'N{n + 1} + 1'" for n in range(3000)) + "\nN3000 = 0"
    assert (
        rv.check(write_theory(tmp_path, "N0 == 3000", define=chain)).claims[0].verdict == "proved"
    )


def test_a_finding_and_its_repair_go_into_the_record(tmp_path):
    slip = {"id": "slip", "check": "1 > 1", "expect": "refuted", "finding": "It is ≥."}
    claims = record_of(write_theory(tmp_path, slip, {"check": "1 >= 1", "repairs": "slip"}))[
        "claims"
    ]
    assert [(c["finding"], c["repairs"]) for c in claims] == [("It is ≥.", None), ("", "slip")]


def test_standing_follows_the_graph_of_claims(tmp_path):
    path = write_theory(
        tmp_path,
        {"id": "theorem", "check": "1 == 1", "uses": ["corollary"]},
        {"id": "corollary", "check": "1 == 1", "uses": ["lemma"]},
        {"id": "lemma", "check": "all(k == k for k in upto(2))"},
        {"id": "hard", "check": "1 == 1", "assumes": ["P ≠ NP"]},
        {"id": "example", "check": "1 == 2", "expect": "refuted"},
        {"id": "by-example", "check": "1 == 1", "uses": ["example"]},
        {"id": "false", "check": "1 == 2"},
        {"id": "by-false", "check": "1 == 1", "uses": ["false", "hard"]},
    )
    claims = {claim.id: claim for claim in rv.check(path).claims}
    standings = [claims[name].standing for name in ("theorem", "hard", "by-example", "by-false")]
    assert standings == ["bounded", "conditional", "proved", "unknown"]
    assert claims["theorem"].rests_on == ["lemma is only bounded"]
    assert "assumes P ≠ NP" in claims["by-false"].rests_on
    (alone,) = rv.check(path, only="theorem").claims
    assert (alone.verdict, alone.standing) == ("proved", "bounded")


@pytest.mark.parametrize("step", [1, -1])
def test_a_chain_of_claims_is_printed_in_order_with_its_standing(tmp_path, step):
    chain = [{"id": "n0", "check": "all(k == k for k in upto(2))"}]
    chain += [{"id": f"n{n}", "check": "1 == 1", "uses": [f"n{n - 1}"]} for n in range(1, 30)]
    lines = run("check", write_theory(tmp_path, *chain[::step])).output.splitlines()[:30][::step]
    assert [line.split()[2:] for line in lines[1:]] == [
        [f"n{n}", "(standing:", "bounded)"] for n in range(1, 30)
    ]


toml_lines = st.sampled_from(
    [
        *["[[claim]]", "[define]", "[claim]", "[define.L]", "id = 'a'", "id = 3", "check = '1'"],
        *["check = 'L'", "L = 1979-05-27", "L = {}", "L = { words = ['a', 1.5] }", "L = [[]]"],
        *["uses = [1]", "claim = [1]", "claim = [{id = 'x', check = 'x'}]", "define = 3"],
        *["bound = 1.5", "engine = []", "seed = -1", "unchecked = ''", "'a b' = '1'", "L = inf"],
    ]
)


@given(st.lists(toml_lines | st.text(max_size=5), max_size=6))
def test_any_file_gives_a_theory_or_a_message(tmp_path, lines):
    path = tmp_path / "t.toml"
    path.write_text("\n".join(lines), encoding="utf-8")
    try:
        assert load_theory(path).path == path
    except rv.InputError as error:
        assert error.path == str(path)
