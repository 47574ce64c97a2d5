"""The rules of a parser generator's file, as a grammar over its tokens.

The syntaxes of Yacc, ANTLR and Lark build their rules from the same nodes: `choice`, `sequence`,
`repeat`, `option`, `counted`, `call`, `complement`, NAME and LITERAL.
Actions and the like match the empty word.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from unicodedata import normalize

from lark import Token

from relsub_verify import limits
from relsub_verify.errors import InputError, InternalError, suggestion
from relsub_verify.formats.grammars.extended import (
    Choice,
    Definition,
    Item,
    Repeat,
    any_of,
    expanded,
)
from relsub_verify.formats.grammars.syntax import Node
from relsub_verify.languages.grammars.grammar import Grammar
from relsub_verify.languages.notation.assembly import Terminal, assemble
from relsub_verify.phrases import listed

COMMENT = r"/\*[\s\S]*?\*/|//.*"
# The text of an action between its braces. A brace in a string or a comment does not count.
_STRING = r""""(?:\\[\s\S]|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`\n]*`"""
CODE = rf"(?:{COMMENT}|{_STRING}|[0-9]'\w\w|[^{{}}])++"  # 1'000 is a number
_ESCAPE = re.compile(
    r"\\(?:(?P<hex>x[0-9A-Fa-f]{1,2}|u[0-9A-Fa-f]{4}|u\{[0-9A-Fa-f]{1,5}\})|(?P<octal>[0-7]{1,3})|.)"
)
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_LONGEST_INSTANCE, _MOST_INSTANCES = 1_000, 10_000  # past these, a template calls itself forever


@dataclass
class Rule:
    head: Token
    choices: list[Node]
    parameters: Sequence[str] = ()


@dataclass
class TokenRules:
    """What a reader collects from a file."""

    is_token: Callable[[str], object]  # whether a name with no declaration is a token
    rules: dict[str, Rule] = field(default_factory=dict)
    tokens: dict[str, None] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # the token of each `spelling`
    dropped: tuple[str, ...] = ()  # tokens that stand for the empty word
    unseen: set[str] = field(default_factory=set)  # tokens that never reach the parser
    ignored: dict[str, None] = field(default_factory=dict)  # what else steers the parser
    notes: list[str] = field(default_factory=list)

    def define(self, head: Token, choice: Node, parameters: Sequence[str] = ()) -> None:
        if head in self.rules:
            raise InputError(f"The rule {head} is defined twice.", line=head.line)
        self.rules[str(head)] = Rule(head, [choice], [*map(str, parameters)])

    def nodes(self, kind: str) -> list[Node]:
        return [n for rule in self.rules.values() for c in rule.choices for n in c.find_data(kind)]

    def leaves(self, kind: str) -> list[Token]:
        return [
            leaf
            for rule in self.rules.values()
            for choice in rule.choices
            for leaf in choice.scan_values(lambda leaf: leaf.type == kind)
            if leaf not in rule.parameters
        ]

    def grammar(self, start: str | None) -> Grammar:
        if not self.rules:
            raise InputError("The file has no parser rule. Give the file that has them.")
        resolver = _Resolver(self)
        notes = [*self.notes, *resolver.notes]
        if ignored := [*self.ignored, *["predicates"] * bool(self.nodes("predicate"))]:
            notes.append(
                f"A verdict is about the file's rules alone, without its {' and '.join(ignored)}."
            )
        if start is None and (others := resolver.unused[1:]):
            first = resolver.unused[0]
            notes.append(f"The start is the first rule, {first}. No rule uses {listed(others)}.")
        return assemble(expanded(resolver.definitions), start, notes)


def spelling(literal: str) -> str:
    """A literal with its escapes read, so that two spellings of it are equal."""

    def unescaped(escape: re.Match[str]) -> str:
        if digits := escape["hex"] or escape["octal"]:
            code = int(digits.strip("xu{}"), 16 if escape["hex"] else 8)
            return escape[0] if 0xD800 <= code < 0xE000 else chr(code)
        sign = escape[0][1]
        return sign if sign in "'\"\\" else _CONTROLS.get(sign, escape[0])

    return literal if literal[0] == "/" else normalize("NFC", _ESCAPE.sub(unescaped, literal))


class _Resolver:
    """Finds what each name and literal stands for, and writes out templates."""

    def __init__(self, found: TokenRules) -> None:
        self._found = found
        self.notes: list[str] = []
        self.definitions: list[Definition] = []
        self._used: set[str] = set()
        self._parts: list[Definition] = []
        self._literals = self._named_literals()
        self._instances: set[str] = set()
        plain = [name for name, rule in found.rules.items() if not rule.parameters]
        self._pending: list[tuple[str, Rule, dict[str, Item]]] = [
            (name, found.rules[name], {}) for name in plain
        ]
        for name, rule, bound in self._pending:  # grows as it is read
            self._head = name
            for choice in rule.choices:
                self.definitions.append(
                    Definition(name, self._choice(choice, bound), rule.head.line)
                )
        self.definitions += self._parts
        self.unused = plain[:1] + [name for name in plain[1:] if name not in self._used]

    def _named_literals(self) -> dict[str, str]:
        """Each literal's terminal. It keeps its quotes if its text is another token's name."""
        found = self._found
        names = map(str, found.leaves("NAME"))
        self._tokens = {
            **found.tokens,
            **{name: None for name in names if name not in found.rules and found.is_token(name)},
        }
        terminals = dict(found.aliases)
        taken = {*self._tokens, *terminals.values()}
        for leaf in found.leaves("LITERAL"):
            if (literal := spelling(leaf)) not in terminals:
                quoted = re.fullmatch(r"""(?s)(['"])((?:(?!"\s*\.\.\s*".).)*)\1i?""", literal)
                text = quoted[2] if quoted else literal
                if text in taken:
                    self.notes.append(f"{literal} keeps its quotes, as {text} is another token.")
                terminals[literal] = literal if text in taken else text
        self._tokens |= dict.fromkeys(terminals.values())
        return terminals

    def _choice(self, choice: Node, bound: dict[str, Item]) -> Choice:
        return Choice([[self._item(part, bound) for part in s.children] for s in choice.children])

    def _item(self, part: Node | Token, bound: dict[str, Item]) -> Item:
        if isinstance(part, Token):
            if part.type == "LITERAL":
                return Terminal(self._literals[spelling(part)])
            return bound[part] if part in bound else self._named(part)
        match part.data, part.children:
            case "choice", _:
                return self._choice(part, bound)
            case "option", [choice]:
                return Repeat(self._choice(choice, bound), "?")
            case "repeat", [*_, repeated, sign]:
                return Repeat(self._item(repeated, bound), sign[0])
            case "counted", [repeated, *counts]:
                return self._counted(self._item(repeated, bound), counts)
            case "call", [name, *arguments]:
                return self._instance(name, [self._item(a, bound) for a in arguments])
            case "complement", excluded:
                left_out = {self._item(token, bound)[0] for token in excluded}
                left_out |= {*self._found.unseen, *self._found.dropped}
                return any_of(token for token in self._tokens if token not in left_out)
            case "action" | "predicate" | "precedence" | "block" | "code", _:
                return Terminal("")
        raise InternalError(f"A rule has a node of the unknown kind {part.data}.")

    def _named(self, name: Token, arguments: int = 0) -> str | Terminal:
        found = self._found
        if name in found.rules and len(found.rules[name].parameters) == arguments:
            self._used.update({str(name)} - {self._head})
            return str(name)
        if name in found.rules:
            problem = (
                f"{name} takes {len(found.rules[name].parameters)} arguments, not {arguments}."
            )
        elif arguments or not (name in found.tokens or found.is_token(name)):
            problem = f"{name} has no rule and is not a token.{suggestion(name, found.rules)}"
        else:
            return Terminal("" if name in found.dropped else str(name))
        raise InputError(problem, line=name.line)

    def _instance(self, template: Token, arguments: Sequence[Item]) -> str:
        self._named(template, len(arguments))
        symbols = [self._symbol(argument, template.line) for argument in arguments]
        shown = (s if isinstance(s, str) else repr(s.text) for s in symbols)
        name = f"{template}{{{','.join(shown)}}}"
        if name not in self._instances:
            if len(name) > _LONGEST_INSTANCE or len(self._instances) > _MOST_INSTANCES:
                problem = f"The template {template} has no end of instances."
                raise InputError(problem, line=template.line)
            self._instances.add(name)
            rule = self._found.rules[template]
            self._pending.append((name, rule, dict(zip(rule.parameters, symbols, strict=True))))
        return name

    def _counted(self, item: Item, counts: Sequence[Token]) -> Choice:
        least, most = int(counts[0]), int(counts[-1])
        if least > most:
            raise InputError("This repeat has its larger number first.", line=counts[0].line)
        limits.REGEX_POSITIONS.enforce(most * (most - least + 1), "The counted repeat")
        symbol = self._symbol(item, counts[0].line)
        return Choice([[symbol] * count for count in range(least, most + 1)])

    def _symbol(self, item: Item, line: int | None) -> str | Terminal:
        """One symbol for an item that is used several times."""
        if isinstance(item, str | Terminal):
            return item
        self._instances.add(name := f"{self._head}.{len(self._instances)}")
        self._parts.append(Definition(name, Choice([[item]]), line))
        return name
