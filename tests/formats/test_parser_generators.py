import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import relsub_verify as rv
from relsub_verify.errors import InputError
from relsub_verify.formats.files import file, read
from relsub_verify.languages.notation.grammar_text import grammar
from tests.odd import PIECES
from tests.plain import words_of
from tests.running import record_of, write_theory

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")

LISTS = grammar("S -> '[' ']' | '[' L ']'; L -> V | L 'COMMA' V; V -> 'ID' | S")
YACC = r"""%{
#define END "%%"
%}
%define api.value.type {std::map<int, char>}
%name-prefix="x"
%token <std::vector<int>> ID 300 _("name") COMMA MACRO(COMMA) ","
%start list
%%
item[out] : "name"[in] { if (a) { puts("}"); c = '}'; /* } */ } } ;
  | <int>{ $$ = 1; } list // no semicolon
items: item | items "," item = { old(); }
%type <int> list;
list: '[' some '\135' ;;
some: %empty | items
%%
int main() { ' " }
"""
ANTLR = r"""/** Lists. */ grammar Lists;
options { superClass = Base; }
@parser::members { int depth = 0; String s = "}"; }
list returns [int[] sizes] locals [int n] @init { $n = 0; }
  : '[' (xs+=item[0] (',' xs+=item[$n])*)? ']' # Whole ;
  catch [Exception e] { }
item[int n] : ~('[' | ']' | COMMA) <fail='x'> | inner=list ;
COMMA : ',' ;
ID : LETTER+ {done();} ;
fragment LETTER : [a-z;'\]] | '\'' ;
SPACE : [ \t]+ -> skip ;
REMARK : '/*' .*? '*/' -> channel(HIDDEN) ;
"""
LARK = r"""// Lists.
_separated{x, sign}: x (sign x)*
?start: "[" [_separated{item, ","}] "\x5d" -> list
!item: ID ~ 1  # a name
     // or else
     | start
COMMA: ","
%import common.CNAME -> ID
%import common (WS, INT)
%ignore WS
"""
LRAMA = """%token ID COMMA
%rule bracketed(x) <node> : '[' x ']' ;
%%
top : bracketed(separated_list(COMMA, item)) ;
item : ID | top ;
"""
FILES = [(".y", YACC), (".g4", ANTLR), (".lark", LARK), (".y", LRAMA)]


@pytest.mark.parametrize(("extension", "text"), FILES, ids=["yacc", "antlr", "lark", "lrama"])
def test_each_format_gives_the_same_language_over_tokens(extension, text):
    for found in read(text, extension=extension), read(text, extension=".txt"):
        assert words_of(found, 7) == words_of(LISTS, 7)
        assert found.notes == ()


@pytest.mark.parametrize(
    ("format", "text", "words"),
    [
        ("antlr", "s : 'a' . EOF ; B : 'b' ;", {("a", "a"), ("a", "B")}),
        ("antlr", "s : ID 'ID' ; ID : [a-z]+ ;", {("ID", "'ID'")}),
        ("antlr", "s : (options { k = 1; } : A)?? B ;", {("B",), ("A", "B")}),
        ("lark", 'start: ("a" "b") ~ 0..2', {(), ("a", "b"), ("a", "b", "a", "b")}),
        ("lark", 'start: /[^x]/ "If"i /y/\nY: /y/', {("/[^x]/", "If", "Y")}),
        ("lark", 'start: "a"\n%extend start: "b"', {("a",), ("b",)}),
        ("lark", 'start: "a"\n%override start: "b"', {("b",)}),
        ("lark", "start: number\n%import python (number, DEC_NUMBER)", {("DEC_NUMBER",)}),
        ("yacc", "%%\na : 'x' | error '\\n' ;\nb : a a ;", {("x",), ("error", "\n")}),
    ],
)
def test_tokens(format, text, words):
    found = words_of(read(text, format), 4)
    assert {word for word in found if "python__" not in "".join(word)} == words


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("yacc", "%left '+'\n%%\ne : e '+' e | N ;"),
        ("yacc", "%%\ne : e '+' e %dprec 1 | N ;"),
        ("yacc", "%%\ne : e '+' e | %?{ ok } N ;"),
        ("antlr", "e : e '+' e | N ;"),
        ("antlr", "s : {ok()}? N | N M? ;"),
        ("lark", 'e.2: e "+" e | N'),
    ],
)
def test_a_verdict_says_that_it_is_about_the_rules_alone(format, text, tmp_path):
    (path := tmp_path / "rules").write_text(text)
    verdict = rv.unambiguous(rv.file(path, format))
    assert verdict.status == "refuted"
    assert "rules alone" in repr(verdict)


@pytest.mark.parametrize(
    ("extension", "text", "cause"),
    [
        (".y", "%%\nsum : term ;\nterms : 'x' ;", "Did you mean 'terms'"),
        (".y", "%%\nsum : 'x' { ;", "never closed"),
        (".y", "%token_type {int}\nsum ::= sum PLUS NUM.", "Lemon"),
        (".y", "%start a b\n%%\na : ; b : ;", "several starts"),
        (".g4", "grammar G; s : ~[a-z] ;", "character class"),
        (".g4", "grammar G; s : A B -> ^(A B) ;", "ANTLR 2 or 3"),
        (".g4", "lexer grammar G; A : 'a' ;", "no parser rule"),
        (".g4", "grammar G; t : A ; s : t EOF ;", 'start="s"'),
        (".g4", "grammar G; import Other; s : A ;", "imports rules from Other.g4"),
        (".lark", 'start: t{"a"}\nt{x}: x | t{t{x}}', "no end of instances"),
        (".lark", 'start: "a" ~ 1..99999', "limit"),
        (".lark", "start: A\nstart: B", "defined twice"),
        (".abnf", 'digit = "0" / "1"', "ABNF"),
        (".txt", "; core\ndigit = %x30-39", "ABNF"),
        (".ebnf", 'digit = "0" / "1"', "ABNF"),
        (".txt", "Sum <- Term ('+' Term)*", "parsing expression"),
    ],
)
def test_what_cannot_be_read_is_named(extension, text, cause):
    with pytest.raises(InputError) as caught:
        read(text, extension=extension)
    assert cause in caught.value.message


def test_a_theory_reads_the_files_that_a_grammar_imports(tmp_path):
    texts = {
        "P.g4": "parser grammar P; options { tokenVocab = L; } import Q; s : '+' t ; u : PLUS ;",
        "Q.g4": "parser grammar Q; t : u ; u : . . ;",
        "L.g4": "lexer grammar L; PLUS : '+' ;",
        "main.lark": 'start: "+" pair\n%import .parts.pair',
        "parts.lark": 'pair: one one\none: "x"',
    }
    (tmp_path / "g").mkdir()
    for name, text in texts.items():
        (tmp_path / "g" / name).write_text(text)
    claims = 'equal(file("g/P.g4"), words("PLUS PLUS"))', '"+xx" in file("g/main.lark")'
    record = record_of(write_theory(tmp_path, *claims))
    assert [claim["verdict"] for claim in record["claims"]] == ["proved", "proved"]
    (tmp_path / "g" / "L.g4").unlink()
    assert words_of(file(tmp_path / "g" / "P.g4"), 2) == {("+", "PLUS")}


edits = st.tuples(st.integers(0, 999), st.integers(0, 6), st.sampled_from(["", "~", *PIECES]))


@settings(max_examples=400)
@given(st.sampled_from(FILES), st.lists(edits, min_size=1, max_size=2))
def test_any_text_gives_a_grammar_or_an_input_error(example, changes):
    extension, text = example
    for place, length, piece in changes:
        place %= len(text) + 1
        text = text[:place] + piece + text[place + length :]
    try:
        assert read(text, extension=extension).to_json()
    except InputError as error:
        assert error.message


@pytest.mark.parametrize(
    ("name", "start", "sentence"),
    [
        ("C.g4", "compilationUnit", "Int Identifier LeftParen RightParen LeftBrace RightBrace"),
        ("jq.y", None, "IF FIELD THEN . | LITERAL ELSE REC END"),
        ("pascal.y", None, "PROGRAM IDENTIFIER ; SBEGIN IDENTIFIER BECOMES NIL END ."),
        ("json.lark", None, "{ ESCAPED_STRING : [ true , SIGNED_NUMBER ] }"),
        ("python.lark", "file_input", "return [ NAME for NAME in NAME SLASH NAME ] _NEWLINE"),
        ("JSON.ebnf", "json_value", '[ - 1 2 , { " a " : null } ]'),
    ],
)
def test_public_grammars_parse_sentences(name, start, sentence, shared):
    found = rv.file(shared / "data" / "grammars" / name, start=start)
    assert sentence in found
    assert sentence.split()[:-1] not in found
