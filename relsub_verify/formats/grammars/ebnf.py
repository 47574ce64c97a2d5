"""Extended BNF, in the styles `a -> b (c | d)*`, `a ::= b c?` and `a = b, { c } ;`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lark import Token

from relsub_verify.errors import InputError
from relsub_verify.formats.grammars import ebnf_letters as letters
from relsub_verify.formats.grammars.ebnf_operators import (
    refuse_doubtful_operators,
    strip_terminators,
)
from relsub_verify.formats.grammars.ebnf_syntax import SPAN, read_rules, without_remarks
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
from relsub_verify.languages.notation.assembly import Terminal, assemble, refuse_features
from relsub_verify.languages.notation.grammar_text import check_symbols
from relsub_verify.languages.notation.regex import letter_range
from relsub_verify.languages.notation.tokens import Alternative
from relsub_verify.languages.quoting import EMPTY_SIGNS, QUOTED

_EMPTY_NAMES = ("<empty>", "<epsilon>", "<eps>", "<lambda>", "<ε>", "<λ>")
_REPEAT_OF = {"[": "?", "{": "*"}
_OPERATORS = {
    ";": "This ; ends a rule, but no new rule follows it.",
    "-": "Exceptions, a - b, cannot be read.",
    "/": "ABNF and PEG cannot be read: a rule has | between its alternatives.",
    ",": "Symbols are joined by commas only with =.",
}


def read_grammar(text: str, start: str | None = None) -> Grammar:
    """Whatever has no rule is a terminal, unless it is in angle brackets."""
    text = without_remarks(text)
    refuse_features(re.sub(rf"{QUOTED}|#.*", "", text))
    return grammar_of(*read_rules(text), start)


def grammar_of(rules: Sequence[Node], definer: str, start: str | None) -> Grammar:
    reader = _Reader(rules, definer)
    strip_terminators(rules, always=reader.quotes_signs)
    refuse_doubtful_operators(rules)
    definitions = [reader.definition(*rule.children) for rule in rules]
    notes = check_symbols(reader.sequences, reader.nonterminals, reader.quotes_signs)
    return assemble(expanded(definitions), start, notes)


def symbol_of(name: str, heads: dict[str, None]) -> str | Terminal:
    """An unquoted symbol. One in angle brackets is added to the `heads` even with no rule."""
    if name not in heads and name in (*EMPTY_SIGNS, *_EMPTY_NAMES):
        return Terminal("")
    if name in heads or re.fullmatch(r"<\w.*>", name):
        heads[name] = None
        return name
    return Terminal(name)


def as_written(bare: Sequence[str | None]) -> list[str | Terminal]:
    """Unquoted symbols for `check_symbols`, with None for each part that needs no check."""
    return [Terminal("…") if s is None or s in _EMPTY_NAMES else str(s) for s in bare]


class _Reader:
    """Turns trees into definitions, and keeps each sequence as it was written, for the checks."""

    def __init__(self, rules: Sequence[Node], definer: str) -> None:
        self.nonterminals = dict.fromkeys(" ".join(rule.children[0].split()) for rule in rules)
        self.sequences: list[Alternative] = []
        tokens = [token for rule in rules for token in rule.children[1].scan_values(bool)]
        strings = {token[1:-1] for token in tokens if token.type == "STRING"}
        classes = [token for token in tokens if token.type == "CLASS"]
        # The style with -> mixes bare terminals with quoted ones; the others seldom do.
        self.quotes_signs = definer[-1] != ">" and definer.isascii()
        self._is_iso = definer != "::=" and self.quotes_signs
        self._has_commas = self._is_iso and "," in tokens
        self._has_lone_backslash = "\\" in strings
        self._has_classes = any(not letters.holds_name(c, self.nonterminals) for c in classes)
        self._names = {*(token for token in tokens if token.type == "NAME"), *self.nonterminals}
        has_options = {"[", "{"} & {*tokens} or any(c[1:-1] in self.nonterminals for c in classes)
        self._is_w3c = definer == "::=" and not has_options
        self._head = ""

    def definition(self, head: Token, choice: Node) -> Definition:
        self._head = " ".join(head.split())
        return Definition(self._head, self._choice(choice, head.line or 0), head.line)

    def _choice(self, choice: Node, line: int) -> Choice:
        return Choice([self._sequence(s.children, line) for s in choice.children])

    def _sequence(self, written: Sequence[Node | Token], line: int) -> list[Item]:
        parts = [p for p in self._with_spaced_names(written) if not (self._is_iso and p == ",")]
        line = next((part.line or line for part in parts if isinstance(part, Token)), line)
        items = [self._item(part, line) for part in parts]
        self._keep(parts, line)
        return items

    def _keep(self, parts: Sequence[Node | Token], line: int) -> None:
        bare = [p if isinstance(p, Token) and p.type in ("NAME", "SIGN") else None for p in parts]
        pairs = enumerate(pairwise(bare), 1)
        joined = {n for n, (a, b) in pairs if a and b and a.end_pos == b.start_pos}
        self.sequences.append(Alternative(self._head, as_written(bare), None, line, joined))

    def _with_spaced_names(self, parts: Sequence[Node | Token]) -> Iterator[Node | Token]:
        """In the ISO style, words in a row are one name if they have a rule or commas join."""
        place = 0
        while place < len(parts):
            run: list[Token] = []
            for part in parts[place : place + 10] if self._is_iso else ():
                if not isinstance(part, Token) or part.type != "NAME":
                    break
                run.append(part)
            names = [" ".join(run[:size]) for size in range(len(run), 1, -1)]
            is_one = self._has_commas and not all(word in self.nonterminals for word in run)
            name = next((name for name in names if is_one or name in self.nonterminals), None)
            yield parts[place] if name is None else run[0].update(value=name)
            place += 1 if name is None else len(name.split())

    def _item(self, part: Node | Token, line: int) -> Item:
        if isinstance(part, Token):
            return self._leaf(part)
        if part.data == "range":
            first, last = (letters.string_of(end, True) for end in part.children)
            return any_of(letter_range(first, last, line))
        if part.data == "repeat":
            self._keep([part.children[0], part], line)
            return Repeat(self._item(part.children[0], line), str(part.children[1]))
        choice = self._choice(part.children[1], line)
        sign = _REPEAT_OF.get(part.children[0])
        return Repeat(choice, sign) if sign else choice

    def _leaf(self, token: Token) -> Item:
        if token.type == "STRING":
            return Terminal(letters.string_of(token, self._has_lone_backslash))
        if token.type == "CODE":
            return Terminal(letters.letter_of(token, token.line))
        if token.type == "CLASS":
            return self._bracketed(token)
        if token.type == "SIGN" and self.quotes_signs:
            problem = _OPERATORS.get(token, f"This {token} cannot be read as an operator.")
            raise InputError(f"{problem} For a terminal, write '{token}'.", line=token.line)
        if token not in self.nonterminals and re.fullmatch(f"(?:{SPAN})+_?", token):
            raise InputError(f"Write a character class with no space: [{token}].", line=token.line)
        return symbol_of(str(token), self.nonterminals)

    def _bracketed(self, token: Token) -> Item:
        """W3C's [abc] is a class. Where brackets are used for options, [abc] is an optional abc."""
        inside = token[1:-1]
        if not letters.holds_name(token, self.nonterminals):
            return any_of(letters.class_letters(token))
        is_like_class = letters.is_like_class(inside)
        if inside in self._names:
            if len(inside) > 1 or not self._has_classes:
                return Repeat(symbol_of(inside, self.nonterminals), "?")
        elif not self._is_w3c:
            if not is_like_class:
                self._keep([token.update("NAME", inside), token], token.line or 0)
                return Repeat(symbol_of(inside, self.nonterminals), "?")
        elif is_like_class or (self._has_classes and len({*inside}) == len(inside)):
            return any_of(letters.class_letters(token))
        raise InputError(
            f"{token} can be read in two ways. For a character class, write a choice of quoted "
            f"letters; for an option, write ({inside})?.",
            line=token.line,
        )
