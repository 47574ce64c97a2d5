"""Lark files. Lark's own loader would merge the alternatives that make a rule ambiguous."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from importlib.resources import files

from lark import Token

from relsub_verify.errors import InputError, suggestion
from relsub_verify.formats.grammars.imports import beside, reading_import
from relsub_verify.formats.grammars.syntax import Node, parsed, pattern
from relsub_verify.formats.grammars.token_rules import TokenRules, spelling
from relsub_verify.languages.grammars.grammar import Grammar

_STRING = r'"(?:\\.|[^"\\\n])*"'
_REMARK = r"(?://|#).*"
_TERMINALS = {
    "literal": rf"{_STRING}[ \t]*\.\.[ \t]*{_STRING}|{_STRING}i?"
    r"|/(?!/)(?:\\[\s\S]|[^/\\])+/[imslux]*",
    "bar": rf"(?>\s+|{_REMARK})*+\|",
    "ignored": rf"[^\S\n]+|\\[ \t]*\n|{_REMARK}",
}
_SYNTAX = r"""
start: (rule | change | imports | declaration | ignore | _END)*
rule: _MARKS? NAME parameters PRIORITY? ":" choice _END
parameters: ("{{" NAME ("," NAME)* "}}")?
change: CHANGE rule
imports: "%import" PATH (("->" NAME)? | "(" names ")") _END
names: NAME ("," NAME)*
declaration: "%declare" NAME+ _END
ignore: "%ignore" choice _END
choice: sequence (_BAR sequence)*
sequence: (_atom | repeat | counted)* ("->" _ALIAS)?
_atom: _value | option | "(" choice ")"
_value: NAME | LITERAL | call
call: NAME "{{" _value ("," _value)* "}}"
option: "[" choice "]"
repeat: _atom REPEAT
counted: _atom "~" COUNT (".." COUNT)?

_BAR.2: {bar}
_END: /\n/
_MARKS: /[?!]{{1,2}}/
CHANGE: "%override" | "%extend"
NAME: /[A-Za-z_]\w*/
_ALIAS: /\w+/
PATH: /\.*\w+(\.\w+)*/
PRIORITY: /\.\s*[-+]?[0-9]+/
LITERAL: {literal}
REPEAT: /[?*+]/
COUNT: /[0-9]{{1,9}}/
%ignore {ignored}
""".format(**{name: pattern(regex) for name, regex in _TERMINALS.items()})
_UNREAD = {"'": "Lark's strings are in double quotes."}
_ADVICE = 'A Lark rule looks like `sum: sum "+" NUMBER | NUMBER`, and ends with its line.'
_TOKEN_NAME = re.compile("_?[A-Z][_A-Z0-9]*")


def read_grammar(text: str, start: str | None = None, path: str | None = None) -> Grammar:
    """The start is the rule `start`, if there is one. Imports are read from beside `path`."""
    found = _collected(text, path, [])
    return found.grammar(start or ("start" if "start" in found.rules else None))


def _collected(text: str, path: str | None, importers: Sequence[str]) -> TokenRules:
    found = TokenRules(is_token=_TOKEN_NAME.fullmatch)
    entries = parsed(_SYNTAX, f"{text}\n", _ADVICE, _UNREAD).children
    modules: dict[str, dict[str, str]] = {}
    for entry in entries:
        match entry.data, entry.children:
            case "rule", _:
                _add_rule(found, entry)
            case "declaration", names:
                found.tokens |= dict.fromkeys(map(str, names))
            case "imports", [module, names] if not isinstance(names, Token):
                modules.setdefault(str(module), {}).update({str(n): str(n) for n in names.children})
            case "imports", [dotted, *alias]:
                module, _, name = dotted.rpartition(".")
                modules.setdefault(module, {})[name] = str(alias[0] if alias else name)
    for module, names in modules.items():
        _import(found, module, names, path, importers)
    for entry in entries:
        if entry.data == "change":
            _change(found, *entry.children)
    return found


def _add_rule(found: TokenRules, rule: Node) -> None:
    head, parameters, *priority, choice = rule.children
    if not _TOKEN_NAME.fullmatch(head):
        found.define(head, choice, parameters.children)
        found.ignored |= {"rule priorities": None} if priority else {}
        return
    found.tokens[str(head)] = None
    match [sequence.children for sequence in choice.children]:
        case [[Token(type="LITERAL") as literal]]:
            found.aliases[spelling(literal)] = str(head)


def _change(found: TokenRules, change: Token, rule: Node) -> None:
    head = str(rule.children[0])
    if head not in found.rules and head not in found.tokens:
        raise InputError(f"There is no {head} for {change} to change.", line=change.line)
    found.aliases = {literal: name for literal, name in found.aliases.items() if name != head}
    if change == "%override":
        found.rules = {name: rule for name, rule in found.rules.items() if name != head}
        _add_rule(found, rule)
    elif head in found.rules:
        found.rules[head].choices.append(rule.children[-1])


def _import(
    found: TokenRules,
    module: str,
    names: Mapping[str, str],
    path: str | None,
    importers: Sequence[str],
) -> None:
    """Adds the named rules and tokens. What else they use gets the module's name as a prefix."""
    file_name = f"{module.lstrip('.').replace('.', '/')}.lark"
    bundled, other = files("lark") / "grammars" / file_name, beside(path, file_name)
    if other in importers:
        raise InputError(f"{other} imports itself.")
    if module[:1] != "." and bundled.is_file():
        source = _collected(bundled.read_text(encoding="utf-8"), None, [*importers, other])
    else:
        has_rules = not all(map(_TOKEN_NAME.fullmatch, names))
        with reading_import(other, has_rules, path) as text:
            if text is None:
                found.tokens |= dict.fromkeys(names.values())
                return
            source = _collected(text, other, [*importers, other])

    def renamed(name: str) -> str:
        return names.get(name) or f"{module.lstrip('.').replace('.', '__')}__{name}"

    pending = list(names)
    for name in pending:  # grows as it is read
        if name in source.rules:
            rule = source.rules[name]
            for node in (n for c in rule.choices for n in c.iter_subtrees()):
                for place, leaf in enumerate(node.children):
                    if getattr(leaf, "type", "") == "NAME" and leaf not in rule.parameters:
                        node.children[place] = leaf.update(value=renamed(leaf))
                        pending += [] if leaf in pending else [str(leaf)]
            if found.rules.setdefault(renamed(name), rule) is not rule:
                raise InputError(f"The rule {renamed(name)} is both imported and defined.")
        elif name in source.tokens:
            found.tokens[renamed(name)] = None
        else:
            raise InputError(f"{file_name} has no {name}.{suggestion(name, source.rules)}")
    imported = {
        literal: renamed(name) for literal, name in source.aliases.items() if name in pending
    }
    found.aliases = imported | found.aliases
    found.ignored |= source.ignored
