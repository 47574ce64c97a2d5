"""Graphviz's DOT language, read into nodes and edges with their attributes."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from html import unescape
from itertools import pairwise, product

from relsub_verify import limits
from relsub_verify.errors import InputError
from relsub_verify.formats.lines import Token, tokens
from relsub_verify.phrases import excerpt

Attributes = dict[str, str]

_TOKEN = re.compile(
    r'(?P<skip>\s+|/\*[\s\S]*?\*/|//.*|#.*)|(?P<quoted>"(?:[^"\\]|\\[\s\S])*+")'
    r"|(?P<html><(?:[^<>]|<[^<>]*+>)*+>)|(?P<keyword>(?i:strict|digraph|graph|subgraph|node|edge)\b)"
    r"|(?P<plain>-?(?:[0-9]*\.[0-9]+)|-[0-9]+|[\w\x80-\U0010ffff]+)|"
    r'(?P<mark>->|--|(?:/\*|")[\s\S]*|.)'
)


@dataclass
class Digraph:
    nodes: dict[str, Attributes] = field(default_factory=dict)
    edges: list[tuple[str, str, Attributes, int]] = field(default_factory=list)  # and the line


def read_digraph(text: str) -> Digraph:
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        end = Token("end", "the end of the file", text.count("\n") + 1, True)
        self.rest = [end, *reversed(tokens(_TOKEN, text))]
        self.graph = Digraph()
        self.merged: dict[tuple[str, str], Attributes] | None = None  # edges of a strict graph

    def whole(self) -> Digraph:
        if self.take("strict"):
            self.merged = {}
        if self.take("graph"):
            raise InputError("This is an undirected graph. An automaton is a digraph.", line=1)
        self.expect("digraph")
        if self.rest[-1].text != "{":
            self.identifier()
        self.block({"node": {}, "edge": {}, "graph": {}}, depth=1)
        self.take(";")
        if self.rest[-1].kind != "end":
            raise self.unexpected("the end of the file, which holds one automaton,")
        return self.graph

    def take(self, text: str) -> bool:
        token = self.rest[-1]
        if taken := token.kind in ("mark", "keyword") and token.text.lower() == text:
            self.rest.pop()
        return taken

    def expect(self, text: str) -> None:
        if not self.take(text):
            raise self.unexpected(text)

    def unexpected(self, wanted: str) -> InputError:
        token = self.rest[-1]
        found = token.text if token.kind == "end" else excerpt(token.text)
        return InputError(f"DOT needs {wanted} here, not {found}.", line=token.line)

    def identifier(self) -> str:
        if self.rest[-1].kind not in ("quoted", "html", "plain"):
            raise self.unexpected("a name")
        kind, text, _, _ = self.rest.pop()
        if kind != "quoted":
            return (
                text
                if kind == "plain"
                else unescape(re.sub("<[^<>]*>", "", re.sub("(?i)<br[^<>]*>", ",", text[1:-1])))
            )
        while self.rest[-1].text == "+" and self.rest[-2].kind == "quoted":
            self.rest.pop()
            text = text[:-1] + self.rest.pop().text[1:]
        escapes = {'"': '"', "\\": "\\", "\n": "", "n": "\n", "l": "\n", "r": "\n"}
        text = re.sub(r"\\(?!lambda)([\s\S])", lambda m: escapes.get(m[1], m[0]), text[1:-1])
        return re.sub(r"&#?\w{1,9};", lambda entity: unescape(entity[0]), text)

    def attributes(self) -> Attributes:
        found = {}
        while self.take("["):
            while not self.take("]"):
                name = self.identifier()
                self.expect("=")
                found[name] = self.identifier()
                _ = self.take(",") or self.take(";")
        return found

    def block(self, outer: dict[str, Attributes], depth: int) -> list[str]:
        """The statements in braces, whose defaults end with them. Gives the nodes they name."""
        limits.NESTING.enforce(depth, "The graph")
        defaults = {kind: dict(attributes) for kind, attributes in outer.items()}
        named: list[str] = []
        self.expect("{")
        while not self.take("}"):
            if kind := next(filter(self.take, defaults), None):
                defaults[kind].update(self.attributes())
            elif len(self.rest) > 1 and self.rest[-2].text == "=":
                self.identifier()
                self.expect("=")
                self.identifier()
            elif not self.take(";"):
                named += self.statement(defaults, depth)
        return list(dict.fromkeys(named))

    def statement(self, defaults: dict[str, Attributes], depth: int) -> list[str]:
        line = self.rest[-1].line
        is_subgraph = self.rest[-1].text.lower() in ("{", "subgraph")
        ends = [self.end(defaults, depth)]
        while self.take("->"):
            ends.append(self.end(defaults, depth))
        attributes = self.attributes()
        if len(ends) == 1 and not is_subgraph:
            for name in ends[0]:
                self.graph.nodes[name].update(attributes)
        for sources, targets in pairwise(ends):
            size = len(self.graph.edges) + len(sources) * len(targets)
            limits.AUTOMATON_WORK.enforce(10 * size, "The graph")
            for pair in product(sources, targets):
                if self.merged is not None and pair in self.merged:
                    self.merged[pair].update(attributes)
                    continue
                self.graph.edges.append((*pair, defaults["edge"] | attributes, line))
                if self.merged is not None:
                    self.merged[pair] = self.graph.edges[-1][2]
        return [name for end in ends for name in end]

    def end(self, defaults: dict[str, Attributes], depth: int) -> list[str]:
        """One end of an edge: a subgraph, or nodes separated by commas."""
        if self.take("subgraph") and self.rest[-1].text != "{":
            self.identifier()
        if self.rest[-1].text == "{":
            return self.block(defaults, depth + 1)
        names: list[str] = []
        while not names or self.take(","):
            names.append(self.identifier())
            self.graph.nodes.setdefault(names[-1], dict(defaults["node"]))
            while self.take(":"):  # a port
                self.identifier()
        return names
