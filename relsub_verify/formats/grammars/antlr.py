"""ANTLR 4 files. Lexer rules only say which tokens there are, and which literal each one is."""

from __future__ import annotations

import re
from collections.abc import Sequence

from lark import Token

from relsub_verify.errors import InputError
from relsub_verify.formats.grammars.imports import beside, reading_import
from relsub_verify.formats.grammars.syntax import Node, parsed, pattern
from relsub_verify.formats.grammars.token_rules import CODE, COMMENT, TokenRules, spelling
from relsub_verify.languages.grammars.grammar import Grammar

_LITERAL = r"'(?:\\.|[^'\\\n])*'"
_TERMINALS = {
    "code": CODE,
    "comment": COMMENT,
    "literal": _LITERAL,
    "arguments": r"\[(?!\^|(?:\w-\w)+\w?\])"
    rf"""(?:"(?:\\.|[^"\\\n])*"|{_LITERAL}|\[(?:[^][]|\[[^][]*\])*\]|[^][])*+\]""",
    "label": rf"\w++(?>\s+|{COMMENT})*+\+?=(?!>)",
    "block": rf"(?:options|tokens|channels)(?=(?>\s+|{COMMENT})*+\{{)",
}
_SYNTAX = r"""
start: (("parser" | "lexer")? "grammar" _ID ";")? _entry*
_entry: block | imports | rule | lexer_rule | _action | "mode" _ID ";" | _handler
block: BLOCK "{{" _inside* "}}"
imports: "import" _import ("," _import)* ";"
_import: _LABEL? NAME
_action: "@" (_ID "::")? _ID code
_handler: "catch" _ARGUMENTS code | "finally" code
code: "{{" _inside* "}}"
_inside: CODE | "{{" _inside* "}}"

rule: ("public" | "private" | "protected")* RULE _ARGUMENTS? _prequel* ":" choice ";"
_prequel: ("returns" | "locals") _ARGUMENTS | "throws" _ID ("," _ID)* | block | _action
choice: sequence ("|" sequence)*
sequence: (_LABEL? (_atom | repeat) | action | predicate | _OPTIONS | "#" _ID)*
_atom: (NAME _ARGUMENTS? | LITERAL | complement) _OPTIONS?
    | "(" ((block | _action)* ":")? choice ")"
repeat: _atom REPEAT
complement: "." | "~" (_member | "(" _member ("|" _member)* ")")
_member: NAME | LITERAL
action: "{{" _inside* "}}"
predicate: "{{" _inside* "}}" "?"

lexer_rule: FRAGMENT? TOKEN _LEXER_OPTIONS? ":" (LITERAL | LEXEME | lexer_code)* ";"
lexer_code: "{{" _inside* "}}"

CODE.5: {code}
BLOCK.2: {block}
_LABEL.2: {label}
FRAGMENT: "fragment"
RULE: /(?![A-Z])[^\W\d]\w*/
TOKEN: /[A-Z]\w*/
NAME: /[^\W\d]\w*/
_ID: /[^\W\d]\w*/
LITERAL: {literal}
REPEAT: /[?*+]\??/
_ARGUMENTS: {arguments}
_OPTIONS: /<(\{{[^{{}}]*\}}|'[^'\n]*'|[^<>])*>/
_LEXER_OPTIONS: /options\s*\{{[^{{}}]*\}}/
LEXEME: /\[(\\.|[^\]\\])*\]|->|\w+|[^\s\w;'\/{{}}\[]/
%ignore /\s+/
%ignore {comment}
""".format(**{name: pattern(regex) for name, regex in _TERMINALS.items()})
_UNREAD = {
    r"->|=>|[!^]|tree\s+grammar|scope\b": "Grammars of ANTLR 2 or 3 cannot be read.",
    r"\[": "A character class, negated or not, cannot be read in a parser rule. Make it a token.",
    r"\.\.": "A range cannot be read in a parser rule. Give it a lexer rule.",
}
_ADVICE = "An ANTLR rule looks like `sum : sum '+' NUM | NUM ;`."
_HIDING = re.compile(r"\b(?:skip|more|type|channel(?! \( (?:0|DEFAULT_TOKEN_CHANNEL) ))\b")


def read_grammar(text: str, start: str | None = None, path: str | None = None) -> Grammar:
    """Imported grammars and the lexer are read from beside `path`."""
    found = TokenRules(is_token=lambda name: name[0].isupper(), dropped=("EOF",))
    lexers = _collect(found, text, path, [])
    for lexer in lexers:
        if found.nodes("complement"):
            raise InputError(
                f"~ and . stand for tokens of {lexer}, which must be beside this file."
            )
        if found.leaves("LITERAL"):
            found.notes.append(
                f"{lexer} is not beside this file, so each literal is its own token."
            )
    used = set(found.leaves("NAME"))
    for name, rule in found.rules.items():
        if name in used and "EOF" in map(str, rule.choices[0].scan_values(bool)):
            found.ignored["EOF in inner rules"] = None
    return found.grammar(start)


def _collect(found: TokenRules, text: str, path: str | None, seen: list[str]) -> list[str]:
    """Adds a file's rules and tokens, then those that it imports. Returns the missing lexers."""
    earlier = {*found.rules, *found.tokens}  # an importing file overrides what it imports
    needed: dict[str, bool] = {}
    for entry in parsed(_SYNTAX, text, _ADVICE, _UNREAD).children:
        match entry.data, entry.children:
            case "rule", [head, *_, choice] if head not in earlier:
                found.define(head, choice)
                _note_steering(found, str(head), choice)
            case "lexer_rule", [head, *body] if head.type == "TOKEN" and head not in earlier:
                _add_token(found, str(head), body)
            case "block", ["tokens", *code]:
                found.tokens |= dict.fromkeys(
                    re.findall(r"\w+", re.sub(COMMENT, "", "".join(code)))
                )
            case "block", ["options", *code]:
                options = re.sub(COMMENT, "", "".join(code))
                needed |= dict.fromkeys(re.findall(r"tokenVocab\s*=\s*'?([\w/]+)", options), False)
            case "imports", names:
                needed |= dict.fromkeys(names, True)
    missing = []
    for name, is_required in needed.items():
        if (other := beside(path, f"{name}.g4")) not in seen:
            seen.append(other)
            with reading_import(other, is_required, path) as imported:
                missing += [other] if imported is None else _collect(found, imported, other, seen)
    return missing


def _add_token(found: TokenRules, name: str, body: Sequence[Node | Token]) -> None:
    found.tokens[name] = None
    lexemes = [part for part in body if isinstance(part, Token)]
    arrow = [*lexemes, "->"].index("->")
    if _HIDING.search(" ".join(lexemes[arrow:])) and "|" not in lexemes[arrow:]:
        found.unseen.add(name)
    elif arrow == 1 and lexemes[0].type == "LITERAL" and "|" not in lexemes:
        found.aliases.setdefault(spelling(lexemes[0]), name)


def _note_steering(found: TokenRules, head: str, choice: Node) -> None:
    """ANTLR ranks the operators of a left-recursive rule by the order of its alternatives."""
    symbols = [
        [leaf for leaf in s.scan_values(bool) if leaf.type != "CODE"] for s in choice.children
    ]
    if any(s[:1] == [head] for s in symbols) and any(s[-1:] == [head] for s in symbols):
        found.ignored["precedence by order of alternatives"] = None
    if any(repeat.children[-1][1:] for repeat in choice.find_data("repeat")):
        found.ignored["non-greedy repeats"] = None
