"""Yacc and Bison files, with the parameterised rules that Lrama adds."""

from __future__ import annotations

from lark import Token

from relsub_verify.errors import InputError
from relsub_verify.formats.grammars.syntax import Node, parsed, pattern
from relsub_verify.formats.grammars.token_rules import CODE, COMMENT, TokenRules, spelling
from relsub_verify.languages.grammars.grammar import Grammar

_NAME = r"(?:[^\W\d]|\.)[\w.-]*+"
_TERMINALS = {
    "code": CODE,
    "comment": rf"{COMMENT}|(?m:^#[ \t]*(?:line )?[0-9]+.*)",
    "head": rf"{_NAME}(?=(?>\s+|{COMMENT}|\[{_NAME}\]|<[\w *]+>)*+:(?!:))",
    "name": _NAME,
    "template": rf"{_NAME}(?=\()",
    "literal": r"""'(?:\\.|[^'\\\n])+'|"(?:\\.|[^"\\\n])*\"""",
    "tag": r"<(?:->|[^<>]|<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>)*+>",
}
_SYNTAX = r"""
start: _entry* ("%%" _entry* ("%%" _EPILOGUE?)?)?
_entry: declaration | rule | template | _PROLOGUE | ";"
declaration: DIRECTIVE (NAME | LITERAL | NUMBER | "=" | "," | _TAG | code | macro | _translated)*
macro: TEMPLATE "(" NAME ")"
_translated: _TRANSLATE LITERAL ")"
rule: _RULE? HEAD _TAG? ":" choice
template: _RULE TEMPLATE "(" NAME ("," NAME)* ")" _TAG? ":" choice
choice: sequence ("|" sequence | ";")*
sequence: (_item | action | predicate | precedence | _IGNORED | _TAG)*
_item: NAME | LITERAL | call | repeat
call: TEMPLATE "(" _item ("," _item)* ")"
repeat: _item REPEAT
action: "="? "{{" _inside* "}}"
predicate: "%?" "{{" _inside* "}}"
precedence: "%prec" _SYMBOL | "%dprec" NUMBER | "%merge"
code: "{{" _inside* "}}"
_inside: _CODE | "{{" _inside* "}}"

_EPILOGUE.5: /[\s\S]+/
_CODE.5: {code}
_PROLOGUE: /%\{{[\s\S]*?%\}}/
_RULE.2: /%rule\b(\s+%inline\b)?/
_IGNORED.2: /%empty\b|%expect(-rr)?\s+[0-9]+/
DIRECTIVE: /%[A-Za-z][\w-]*|%[<>0=2](?=\s)/
HEAD.3: {head}
_TRANSLATE.3: "_("
TEMPLATE.2: {template}
NAME: {name}
LITERAL: {literal}
_SYMBOL: NAME | LITERAL
NUMBER: /0[xX][0-9a-fA-F]+|-?[0-9]+/
_TAG: {tag}
REPEAT: /[?*+]/
%ignore /\s+|\[[\w.-]+\]/
%ignore {comment}
""".format(**{name: pattern(regex) for name, regex in _TERMINALS.items()})
# Lrama's own templates, in its notation.
_LIBRARY = """
%rule option(X): | X
%rule ioption(X): | X
%rule list(X): X*
%rule nonempty_list(X): X+
%rule separated_nonempty_list(S, X): X | separated_nonempty_list(S, X) S X
%rule separated_list(S, X): | separated_nonempty_list(S, X)
%rule preceded(L, X): L X
%rule terminated(X, R): X R
%rule delimited(L, X, R): L X R
"""
_BUILT_IN = ("error", "YYerror", "YYEOF", "YYUNDEF")
_DECLARERS = ("%token", "%term", "%0")
_PRECEDENCE = ("%left", "%right", "%nonassoc", "%precedence", "%binary", "%<", "%>", "%2")
_UNREAD = {
    r"::=|\([A-Z]\w*\)\s*::=": "This is a Lemon grammar, which cannot be read.",
    r"::": "This is a Happy grammar, which cannot be read.",
    r"\(": "Yacc has no groups in brackets. Give the group a rule of its own.",
    r"#\s*(?:if|include|define)": "Run the C preprocessor on this file first.",
    r"%\{": "This %{ is never closed.",
}
_ADVICE = "A Yacc rule looks like `sum : sum '+' NUM { action } | NUM ;`."


def read_grammar(text: str, start: str | None = None) -> Grammar:
    """The start is that of %start, or else the first rule's head, as Yacc has it."""
    entries = parsed(_SYNTAX, text, _ADVICE, _UNREAD).children
    # An excerpt declares no token. In a whole file, a name that is not declared is a slip.
    is_excerpt = not any(entry.children[0] in _DECLARERS for entry in entries if entry.children)
    found = TokenRules(is_token=lambda name: name in _BUILT_IN or (is_excerpt and name.isupper()))
    starts = []
    for entry in entries:
        match entry.data, entry.children:
            case "declaration", ["%start", *names]:
                starts += names
            case "declaration", [directive, *parts] if directive in _DECLARERS:
                _declare(found, parts, with_aliases=True)
            case "declaration", [directive, *parts] if directive in _PRECEDENCE:
                _declare(found, parts, with_aliases=False)
                found.ignored["precedence declarations"] = None
            case "rule" | "template", _:
                _add_rule(found, entry)
    if found.nodes("call"):
        for entry in parsed(_SYNTAX, _LIBRARY, _ADVICE, {}).children:
            if entry.children[0] not in found.rules and entry.children[0] not in found.tokens:
                _add_rule(found, entry)
    if found.nodes("precedence"):
        found.ignored["precedence declarations"] = None
    if start is None and len(starts) > 1:
        raise InputError(f'The file has several starts. Give one, as in start="{starts[0]}".')
    heads = (entry.children[0] for entry in entries if entry.data == "rule")
    return found.grammar(start or next(map(str, [*starts, *heads]), None))


def _declare(found: TokenRules, parts: list[Node | Token], with_aliases: bool) -> None:
    """In `%token PLUS 300 "+"`, the string is another name for the token before it."""
    last = None
    for part in parts:
        if not isinstance(part, Token):
            continue
        if part.type == "NAME":
            found.tokens[str(part)] = None
        if part.type == "NAME" or part[0] == "'":
            last = part
        elif part[0] == '"' and with_aliases and last:
            if last.type == "LITERAL":
                found.aliases[spelling(last)] = spelling(last)[1:-1]
            found.aliases[spelling(part)] = found.aliases.get(spelling(last), str(last))


def _add_rule(found: TokenRules, entry: Node) -> None:
    head, *parameters, choice = entry.children
    if head in found.tokens:
        raise InputError(f"{head} is declared as a token, but has a rule.", line=head.line)
    if head in found.rules:
        found.rules[head].choices.append(choice)
    else:
        found.define(head, choice, parameters)
