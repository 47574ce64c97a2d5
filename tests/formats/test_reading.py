from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relsub_verify.errors import InputError
from relsub_verify.formats.files import READERS, file, read, read_corpus
from relsub_verify.languages.language import automaton_of
from relsub_verify.languages.notation.grammar_text import grammar
from relsub_verify.languages.notation.regex import regex
from tests.odd import PIECES
from tests.plain import words_of


def jflap(kind, content):
    declaration = '<?xml version="1.0" encoding="UTF-8"?>'
    return f"{declaration}\n<structure><type>{kind}</type>{content}</structure>"


def jflap_automaton(*moves):
    states = '<state id="0"><initial/></state>\n<state id="1"><final/></state>'
    template = "<transition><from>{}</from><to>{}</to><read>{}</read></transition>\n"
    return jflap("fa", states + "".join(template.format(*move) for move in moves))


def dot(statements):
    return f"digraph {{ __start0 -> p; q [shape=doublecircle]; {statements} }}"


def conllu(*rows):
    return "".join("\t".join([n, form, "_", tag, *"______"]) + "\n" for n, form, tag in rows)


# Each is é*b in one format.
EXAMPLES = [
    (".cfg", "S -> é S | b"),
    (".cfg", "%start T\nb -> 'b'\nT -> \"é\" T \\\n '' | b # or this\n"),
    (".cfg", "Grammar with 3 productions (start state = S)\n B -> 'b'\n S -> 'é' S\n S -> B"),
    (".cfg", "S -> 'é' S | b"),
    (".cfg", '/* two\nlines */ S [more] : "é" S ;\n [end] : B "b" ;\nB : ;'),
    (".pcfg", "S -> 'é' S [0.5] | 'b' [.5]"),
    (".lt", "0.5 0 S --> é S\nS -->b"),
    (".bnf", '; comment\n<s s> ::= "é" <s s>\n  | \'b\' ""; comment\n'),
    (".bnf", "<s> ::= é<s> ;\n<s> ::= b ;"),
    (".bnf", '<s> ::= ("é" | "é" "é")* <b>; <b> ::= "b" | "b" <empty>'),
    (".gram", 'start -> as+ b | (b | "" b)\n  as -> \'é\' é?'),
    (".ebnf", '(* ISO *) the start = { "é" }, one b ;\none b = "b", [ "" ] ;'),
    (".ebnf", "s = { 'é' } t .\nt = 'b' ."),
    (".ebnf", "s ::= 'é'*\n   t /* W3C */\nt ::= 'b'"),
    (".regex", "é*\nb"),
    (".att", "7\t7\té\té\n7\t2\t<eps>\t@0@\n2\t0\tb\tb\n0\n"),
    (".att", "0 0 é 0.5\n0 1 b 1.5\n0 2 b 1\n0 1 é Infinity\n1 0.25\n0 Infinity\n"),
    (".dot", dot('p -> p [label="é"]; p -> r [label=ε]; r -> q [label=b]')),
    (".dot", 'strict DiGraph "x" { rankdir=LR\n{ node [peripheries=2] q, r } i [shape=point]\n'
     'i -> p:n; edge [label=<<i>b</i>>] p -> {q r} /* c */ p -> p; p -> p [label="é," + "é"] }'),
    (".jff", jflap_automaton((0, 0, "é"), (0, 0, ""), (0, 0, "éé"), (0, 1, "b"))),
    (".jff", jflap_automaton((0, 0, "é,λ"), (0, 1, "b + é*b"))),
    (".jff", jflap("re", "<expression>(é+!)*b</expression>")),
    (".jff", jflap("grammar", "".join(
        f"<production><left>{left}</left><right>{right}</right></production>"
        for left, right in [("S", "Ab"), ("A", "éA"), ("A", "")]))),
]  # fmt: skip
OTHERS = [
    (".cnf", "c comment\np cnf 2 2\n1 -2 0\n2 0\n%\n0\n"),
    (".txt", "thé noir\ncafé\n"),
    (".dat", "2 2\n1 2 0 1\n0 0\n"),
    (".train", "2 3\n3 0 2 2\n0\n"),
    (".conllu", conllu(("1", "thé", "NOUN"), ("2", "noir", "ADJ"))),
]


@pytest.mark.parametrize(("extension", "text"), EXAMPLES)
def test_each_format_gives_the_same_language(extension, text):
    assert automaton_of(read(text, extension=extension)).to_json() == regex("é*b").to_json()


@pytest.mark.parametrize(
    ("extension", "text"),
    [e for e in EXAMPLES + OTHERS if e[0] not in (".gram", ".regex") and "W3C" not in e[1]],
)
def test_content_alone_shows_the_format(extension, text):
    assert read(text, extension=".txt").to_json() == read(text, extension=extension).to_json()


@pytest.mark.parametrize(("extension", "text"), EXAMPLES + OTHERS)
def test_how_a_file_was_saved_makes_no_difference(extension, text, tmp_path):
    decomposed = text.replace("é", "e\u0301")
    savings = [
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        f"\ufeff{text}".encode("utf-16-be"),
        text.replace("\n", "\n\ufeff").encode(),
        decomposed.encode(),
        text.replace("\n", "\r\n").encode(),
        ("\n" + text.replace("\n", " \n\n")).encode(),
    ]
    if "λ" not in text and "ε" not in text:
        savings.append(text.encode("cp1252"))
    if extension != ".jff":
        savings.append(f"# a remark\n{text}".encode())
    for data in savings:
        (path := tmp_path / f"saved{extension.upper()}").write_bytes(data)
        assert file(str(path)).to_json() == read(text, extension=extension).to_json()


@pytest.mark.parametrize(
    ("extension", "text", "cause"),
    [
        (".cfg", "% start S\nS -> NP[NUM=?n] 'a'", "feature grammar"),
        (".txt", "S[+INV] -> 'a'", "feature grammar"),
        (".fcfg", "S -> 'a'", "feature grammar"),
        (".cfg", "# none", "no rule"),
        (".dot", " \n", "file is empty"),
        (".cfg", 'S : "a" ;\n : "a" S\nT : "b" ;', "; is missing"),
        (".lt", "1 S --> a | b", "no | between"),
        (".bnf", '<e> ::= <e> + <e> | "x"', "operator or a terminal"),
        (".bnf", '<e> ::= ( <e> ) | "x"', "operator or a terminal"),
        (".bnf", '<e> ::= "x" ; <e>', "comment or be a terminal"),
        (".bnf", "<d> ::= 0 | ... | 9", "For a range"),
        (".ebnf", "d ::= [^0-9]", "negated character class"),
        (".ebnf", "d = 'a' / 'b';", "| between its alternatives"),
        (".bnf", '<d> ::= "a", "b"', "commas only with ="),
        (".bnf", '<d> ::= "a" [0.5] | "b" [0.5]', "weights"),
        (".bnf", '<e> ::= <e>+<e> | "x"', "operator or a terminal"),
        (".bnf", "<s> ::= <a><b>\n<a><b> ::= <b><a>", "one <name>"),
        (".gram", "S -> SS | a", "two ways"),
        (".txt", "My grammar\nS -> aSb\nS -> c", "no arrow in `My grammar`"),
        (".att", "0 1 a:b\n1", "transducer"),
        (".dot", dot('p -> q [label="a→b"]'), "transducer"),
        (".dot", dot('p -> q [label="a / push(A)"]'), "pushdown"),
        (".dot", dot('p -> q [label="{a,b}"]'), "not a list of letters"),
        (".dot", dot('p -> q [label="Σ"]'), "not a list of letters"),
        (".dot", 'digraph { __start0 -> p; p [label="p / 1"]; p -> p [label=a] }', "Moore"),
        (".ebnf", "d = 'a' - 'b';", "Exceptions"),
        (".ebnf", "d = 3 * 'a';", "counted repeat"),
        (".gram", "S -> aSb | c", "two ways"),
        (".bnf", "<s> ::= a <s> | epsilon", "λ for the empty word"),
        (".gram", "s -> (a | b", "never closed"),
        (".gram", "s -> " + "(a | " * 500 + ")" * 500, "nested brackets"),
        (".att", "0 1 a b\n1", "transducer"),
        (".att", "0 1 1 2\n1", "transducer"),
        (".att", "0 1 a\n1\n--\n0 1 b", "one automaton"),
        (".att", "0 1 @_IDENTITY_SYMBOL_@", "wildcard"),
        (".dot", dot('p -> q [label="a/0"]'), "transducer"),
        (".dot", dot('q [shape=record, label="q|1"]'), "transducer"),
        (".dot", dot('p -> q [label="a, Z → AZ"]'), "pushdown"),
        (".dot", dot('p -> q [label="a-z"]'), "not a list of letters"),
        (".dot", dot("p -> q"), "no label"),
        (".dot", dot("") + "digraph {}", "one automaton"),
        (".dot", "digraph { p -> q [label=a] }", "marked as the start"),
        (".dot", "graph { p -- q }", "undirected"),
        (".dot", "digraph " + "{" * 5000, "nested brackets"),
        (".jff", jflap("pda", ""), "pushdown automaton"),
        (".jff", jflap("mealy", ""), "transducer"),
        (".jff", jflap_automaton((0, 2, "a")), "does not exist"),
        (".jff", jflap("grammar", "<production><left>aS</left></production>"), "not context-free"),
        (".jff", '<!DOCTYPE x [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><x>&b;</x>', "XML entities"),
        (".jff", "<structure>", "well-formed"),
        (".cnf", "p cnf 2 3\n1 2 0\n-1 0", "promises 3 clauses, but the file has 2"),
        (".cnf", "p cnf 2 2\n1 2\n-1 0\n0", "fits two formulas"),
        (".cnf", "p cnf 2 1\n1 3 0", "Variable 3"),
        (".cnf", "p wcnf 2 1 9\n9 1 2 0", "unweighted"),
        (".cnf", "p cnf 2 1\ne 1 0\n1 2 0", "quantifiers"),
        (".cnf", "p cnf 1 1\n1 0\n%\n-1 0", "goes on"),
        (".cnf", "1 2\n-1 0", "header"),
        (".txt", "\n# nothing\n", "corpus is empty"),
        (".csv", "ab,1\nba,0", "several columns"),
        (".dat", "3 2\n1 2 0 1\n0 1 0", "promises 3 words"),
        (".dat", "3 2\n1 2 0 1\n0 1 0\n0 3 1", "that many symbols"),
        (".txt", "I: (state)\n(0) 1.0", "PAutomaC model"),
        (".conllu", "1\tword\n", "10 columns"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_their_cause(extension, text, cause):
    with pytest.raises(InputError) as caught:
        read(text, extension=extension)
    assert cause in caught.value.message


@pytest.mark.parametrize(
    ("extension", "text", "note"),
    [
        (".cfg", "%start S\nS -> 'a' Verb | 'b'", "no rule, which derive nothing: Verb"),
        (".bnf", '<s> ::= "a" <t>', "empty: no derivation ends, and there is no rule for <t>"),
        (".gram", "expr -> '(' exp ')' | ID", "no rule: exp."),
        (".att", "0 1 a", "no accepting state is marked"),
        (".att", "0 1 a\n2", "no accepting state can be reached"),
        (".jff", jflap_automaton((0, 1, "a+b")), "regexes"),
        (".cnf", "p cnf 2 1\n1 2 0\n0", "without stray zeros"),
        (".cnf", "p cnf 2 2\n1 2\n-1 0", "end of a line"),
        (".cnf", "p cnf 2 2\n1 2 0\n0", "empty clause"),
    ],
)
def test_doubts_are_noted(extension, text, note):
    assert note in " ".join(read(text, extension=extension).notes)


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("p cnf 3 2\n1 2\n3 0 -1\n0", [(1, 2, 3), (-1,)]),
        ("p cnf 3 3\n1 2\n3 0\n-1", [(1, 2), (3,), (-1,)]),
        ("p cnf 3 2\n1 2 0\n0\n3 0 c remark", [(1, 2), (3,)]),
        ("p cnf 3 2\n1 2 0\n0", [(1, 2), ()]),
        ("1 -1 1 0\n2 0", [(1, -1, 1), (2,)]),
    ],
)
def test_the_header_settles_the_zeros(text, clauses):
    assert list(read(text, "dimacs").clauses) == clauses


@pytest.mark.parametrize(
    ("extension", "text", "expression"),
    [
        (".bnf", "<n> ::= [1-3] [0-1_]*", "[123] [01_]*"),
        (".bnf", '(* it\'s *) <s> ::= "a" <t> . /*c*/\n<t> ::= "b" .', "ab"),
        (".bnf", "<s> ::= a <t> # the start\n<t> ::= b // the end", "ab"),
        (".bnf", "<s> ::= <v> ;\n<v> ::= x |\n<w> = y\n<w> ::= z", "(x | z=y) ;"),
        (".bnf", "<c> ::= /* <t> */\n<t> ::= x", "'/*' x '*/'"),
        (".ebnf", "s ::= 'a'..'c' #x41 \"\\\"\" #the end", "[abc] A '\"'"),
        (".ebnf", "s = 'a', t\nt = 'b'", "ab"),
        (".ebnf", "s : 'a' s? ;", "a+"),
        (".cfg", "S -> E' E'\nE' -> '+' | 'x'", "['+' x]{2}"),
        (".lt", "1 0.5 1 S --> 'a' S # grows\n1 S --> 'b'", "a*b"),
        (".att", "0\t1\t \t \t0.5\n1\t2\tx y\tx y\n2", "' ' 'x y'"),
        (".fst", "0 1 1\n1 2 2\n2", "12"),
        (".dot", dot('r -> p [label="&eacute;", dir=back]; r -> q [label="\\lambda"]'), "é"),
        (".dot", 'digraph { 0 [style=bold]; 1 [shape=doublecircle]; 0 -> 1 [label="a:a"] }', "a"),
    ],
)
def test_dialects(extension, text, expression):
    assert automaton_of(read(text, extension=extension)).to_json() == regex(expression).to_json()


def test_bare_signs_in_bnf_are_terminals_where_none_is_quoted():
    read_back = read("<s> ::= ( <s> ; <s> )\n | x", "bnf")
    assert words_of(read_back, 9) == words_of(grammar("S -> ( S ';' S ) | x"), 9)


def test_a_bare_hash_is_not_a_comment():
    assert read("S -> 'a' | # | 'b'", "cfg").alphabet == ("#", "a", "b")


def test_johnsons_weights_are_not_normalised():
    assert read("3 S --> a S\nS --> a\n1e-1 S --> b", "johnson").weights == (3, 1, Fraction(1, 10))


def test_openfst_labels():
    assert read("0 1 0 0\n1 2 1 1\n2", "openfst").to_json() == regex("1").to_json()


def test_corpora(tmp_path):
    (path := tmp_path / "corpus.txt").write_text("# title\nab\n\nλ\nab\n", encoding="utf-8")
    sample = read_corpus(path)
    assert (sample.entries, sample.lines) == ((("a", "b"), (), ("a", "b")), (2, 4, 5))
    assert sample.path == str(path)
    assert read_corpus(path, tokens="words").entries == (("ab",), (), ("ab",))
    assert read("a b\nc", tokens="letters").entries == (("a", "b"), ("c",))
    assert len(read("#a\nb#").entries) == len(read("# a b #\n# b #").entries) == 2
    assert read("2 : go on\n0 : stop").entries == (("go", "on"), ("stop",))
    for text in "01\tTRUE\n\tFALSE", "01\t1\nλ\t0", "2 2\n1 2 0 1\n0 0":
        assert (read(text).entries, read(text).negatives) == ((("0", "1"),), ((),))


def test_conllu_skips_contractions_and_elided_words():
    rows = [("1-2", "du", "_"), ("1", "de", "ADP"), ("2", "le", "DET"), ("2.1", "x", "X")]
    text = conllu(*rows, ("1", "#", "SYM"))
    assert read(text).entries == (("de", "le"), ("#",))
    assert read(text, "conllu-tags").entries == (("ADP", "DET"), ("SYM",))


def test_errors_name_the_file_and_line(tmp_path):
    (path := tmp_path / "g.cfg").write_text("S -> a\nS b\n")
    with pytest.raises(InputError) as caught:
        file(str(path))
    assert (caught.value.path, caught.value.line) == (str(path), 2)
    with pytest.raises(InputError, match="Did you mean 'nltk'"):
        file(str(path), "ntlk")
    path.write_text("S -> a\n")
    with pytest.raises(InputError, match="corpus is needed"):
        read_corpus(path)
    path.write_bytes(bytes(range(256)))
    with pytest.raises(InputError, match="not text"):
        file(str(path))


edits = st.tuples(st.integers(0, 400), st.integers(0, 6), st.sampled_from(["", *PIECES]))


@settings(max_examples=300)
@given(st.sampled_from(EXAMPLES + OTHERS), st.lists(edits, max_size=3))
def test_any_text_gives_a_value_or_an_input_error(example, changes):
    extension, text = example
    for place, length, piece in changes:
        place %= len(text) + 1
        text = text[:place] + piece + text[place + length :]
    for name in None, *READERS:
        try:
            assert read(text, name, extension).to_json()
        except InputError as error:
            assert error.message


def test_all_public_data_loads(shared):
    paths = [p for p in (shared / "data").rglob("*.*") if p.suffix not in (".tsv", ".md")]
    values = {path.name: file(str(path)) for path in paths if path.parent.name != "grammars"}
    assert len(values["commandtalk.cfg"].rules) == 28_851
    assert automaton_of(values["commandtalk.cfg"]) is None
    assert len(values["commandtalk_sentences.txt"].entries) == 162
    treebank = shared / "data" / "ud-atis" / "en_atis-ud-dev.conllu"
    assert values[treebank.name].entries == values["dev.words.txt"].entries
    assert file(str(treebank), "conllu-tags").entries == values["dev.upos.txt"].entries
