"""The Lean text of one claim, as it grows: letters, definitions, lemmas and the work they take."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from relsub_verify.replay.kernel.outcome import Meter
from relsub_verify.replay.kernel.values import Grammar

Word = tuple[str, ...]
Form = tuple[int | str, ...]

CHECK = "(by decide +kernel)"
_MOST_STEPS = 2_000_000  # of Lean on one claim, in passes of an inner loop of its kernel
_MOST_SEARCH = 2_000_000  # to find the evidence
_CHUNK_BITS = 4096
_NUMBER = re.compile(r"\b\d")
_LINE_BREAK = re.compile(r"\r\n?|\n")


class NotExported(Exception):
    """The claim is listed with this reason, and is not stated."""


def listed(entries: Iterable[object]) -> str:
    return f"[{', '.join(map(str, entries))}]"


def mask(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))


def packed(rows: Sequence[Sequence[int]]) -> str:
    """A matrix as a few numbers, which the kernel indexes quickly as long as each is short."""
    entries = [entry for row in rows for entry in row]
    bits = max([1, *entries]).bit_length()
    each = 1 + _CHUNK_BITS // bits
    chunks = (entries[first : first + each] for first in range(0, len(entries) or 1, each))
    codes = [hex(sum(entry << bits * n for n, entry in enumerate(chunk))) for chunk in chunks]
    return f"(packed {store(codes)} {bits} {each} {len(rows[0])})"


def vector(entries: Sequence[int]) -> str:
    return f"({packed([entries])} 0)"


def store(entries: Sequence[str]) -> str:
    if len(entries) == 1:
        return f"(.one {entries[0]})"
    return f"(.two {store(entries[::2])} {store(entries[1::2])})"


def comment(text: str) -> list[str]:
    """Line comments end only where the line does, so no text can get out of them."""
    lines = (line.replace("\t", " ") for line in _LINE_BREAK.split(text.strip()))
    visible = ("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line) for line in lines)
    return [f"-- {line}".rstrip() for line in visible]


def bodies_of(grammar: Grammar) -> list[list[Form]]:
    bodies: list[list[Form]] = [[] for _ in grammar.names]
    for head, body in grammar.rules:
        bodies[head].append(body)
    return bodies


def _reading_steps(text: str) -> int:
    """Lean is slow to read data: a number costs it more than a loop's pass over that number."""
    return len(text) + 35 * len(_NUMBER.findall(text))


class Script:
    def __init__(self) -> None:
        self.meter = Meter(_MOST_SEARCH)
        self.modules = {"Basics"}  # of the library
        self.stated: list[str] = []  # the definitions that the theorem's statement uses
        self.evidence: list[str] = []
        self.letters: dict[str, int] = {}
        self._names: dict[tuple[str, str], str] = {}
        self._counts: Counter[str] = Counter()
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _MOST_STEPS:
            raise NotExported("Lean would take too long to check its evidence")

    def letter(self, symbol: str) -> int:
        return self.letters.setdefault(symbol, len(self.letters))

    def legend(self) -> str:
        pairs = (f"{n} = {json.dumps(a, ensure_ascii=False)}" for a, n in self.letters.items())
        return ", ".join(pairs)

    def word(self, word: Word) -> str:
        return listed(map(self.letter, word))

    def form(self, form: Iterable[int | str]) -> str:
        return listed(f".n {s}" if isinstance(s, int) else f".t {self.letter(s)}" for s in form)

    def grammar(self, grammar: Grammar, about: str = "") -> str:
        rows = (listed(map(self.form, bodies)) for bodies in bodies_of(grammar))
        return self.define("G", "Grammar", "[" + ",\n  ".join(rows) + "]", about)

    def define(self, prefix: str, kind: str, value: str, about: str = "") -> str:
        """The name of a new or earlier definition. With `about`, it is part of the statement."""
        if (kind, value) not in self._names:
            name = self._name(prefix, kind, value)
            lines = self.stated if about else self.evidence
            lines += [*(comment(about) if about else []), f"def {name} : {kind} := {value}"]
        return self._names[kind, value]

    def lemma(self, statement: str, proof: str, *modules: str) -> str:
        self.modules.update(modules)
        if (statement, "") not in self._names:
            self.spend(_reading_steps(proof))
            name = self._name("fact", statement, "")
            self.evidence.append(f"theorem {name} : {statement} :=\n  {proof}")
        return self._names[statement, ""]

    def known(self, statement: str) -> str | None:
        return self._names.get((statement, ""))

    def _name(self, prefix: str, kind: str, value: str) -> str:
        self.spend(_reading_steps(kind + value))
        self._counts[prefix] += 1
        self._names[kind, value] = f"{prefix}{self._counts[prefix]}"
        return self._names[kind, value]
