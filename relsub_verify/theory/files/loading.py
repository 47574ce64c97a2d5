"""Reads a theory file and checks all that can be checked without deciding anything."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any
from unicodedata import normalize

from relsub_verify import limits
from relsub_verify.errors import InputError, NotAnExpression, suggestion
from relsub_verify.textfiles import read_text
from relsub_verify.theory.expressions import syntax
from relsub_verify.theory.files.definitions import (
    Expression,
    advice_on,
    definition_text,
    read_heading,
    with_paths_from,
)
from relsub_verify.theory.files.key_lines import Place, nearest_place, places_of
from relsub_verify.theory.options import Options
from relsub_verify.theory.results.expectations import EXPECTATIONS
from relsub_verify.theory.results.standing import cycle_in

_OPTION_KEYS: dict[str, type] = dict.fromkeys(
    ("bound", "engine", "timeout", "memory", "seed"), object
)
_THEORY_KEYS = {
    "title": str,
    "about": str,
    "include": list,
    "define": dict,
    "claim": list,
} | _OPTION_KEYS
_CLAIM_KEYS = {
    **dict.fromkeys(("id", "says", "source", "check", "unchecked", "expect"), str),
    **dict.fromkeys(("finding", "repairs"), str),
    "uses": list,
    "assumes": list,
    **_OPTION_KEYS,
}
_KINDS: dict[type, str] = {str: "a string in quotes", dict: "a table", list: "a list"}


@dataclass(frozen=True)
class Claim:
    id: str
    line: int | None
    check: Expression | None
    unchecked: str = ""
    says: str = ""
    source: str = ""
    expect: str = "holds"
    options: Options = field(default_factory=Options)  # the file's defaults filled in
    uses: tuple[str, ...] = ()
    assumes: tuple[str, ...] = ()
    finding: str = ""
    repairs: str | None = None


@dataclass(frozen=True)
class Theory:
    path: Path | None  # None for an expression that was asked with no file
    title: str
    about: str
    definitions: dict[str, Expression]  # each after those that it uses
    claims: list[Claim]

    def definitions_for(self, names: Iterable[str]) -> dict[str, Expression]:
        """Those definitions and the ones beneath them, each after those that it uses."""
        found: dict[str, Expression] = {}
        pending = [(name, False) for name in reversed(list(names))]
        while pending:
            name, ready = pending.pop()
            if ready:
                found[name] = self.definitions[name]
            elif name not in found:
                pending += [(name, True), *((n, False) for n in self.definitions[name].needs)]
        return found


def read_expression(
    text: str, defined: syntax.Signatures, place: Place, own: Iterable[str] = ()
) -> Expression:
    text = normalize("NFC", text).strip()
    return Expression(text, place, tuple(syntax.defined_names_in(syntax.parse(text), defined, own)))


def load_theory(path: Path) -> Theory:
    return _Reader(path, read_text(path)).theory()


def _toml_error(complaint: str, text: str, path: Path) -> InputError:
    lines = text.split("\n")
    found = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", complaint)
    line = int(found[1]) if found and found[1] else len(lines)
    advice = ""
    if set(lines[line - 1]) & set("“”‘’\xa0"):
        advice = " This line has curly quotes or a no-break space: retype them plainly."
    elif lines[line - 1].startswith("```"):
        advice = " Remove the Markdown fence."
    elif lines[line - 1].count('"') > 2 and "check" in lines[line - 1]:
        advice = " Put 'single quotes' around an expression that has double ones inside."
    complaint = complaint[: found.start()] if found else complaint
    return InputError(f"This is not valid TOML: {complaint}.{advice}", str(path), line)


class _Reader:
    def __init__(self, path: Path, text: str, includers: tuple[Path, ...] = ()) -> None:
        try:
            self._document = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise _toml_error(str(error), text, path) from None
        except (RecursionError, ValueError):
            raise InputError("A value is past the limit on nesting or digits.", str(path)) from None
        self._path = path
        self._includers = includers
        self._places = places_of(text)

    @contextmanager
    def _at(self, *key: str | int) -> Iterator[Place]:
        place = nearest_place(self._places, *key)
        try:
            yield place
        except InputError as error:
            raise type(error)(error.message, str(self._path), place.line) from None

    def _expression(
        self,
        text: str,
        defined: syntax.Signatures,
        place: Place,
        own: tuple[str, ...] | None = None,
        advice: str = "",
    ) -> Expression:
        top = (*self._includers, self._path)[0]
        try:
            read = read_expression(text, defined, place, own or ())
            if (folder := Path(os.path.relpath(self._path.parent, top.parent))) != Path():
                read = replace(read, text=with_paths_from(folder, read.text))
        except InputError as error:
            message = error.message + advice * isinstance(error, NotAnExpression)
            read = Expression(text, place, (), f"{self._path}:{place.line}: {message}")
        return replace(read, path=self._path, parameters=own)

    def theory(self) -> Theory:
        document = self._document
        with self._at("claim"):
            tables = document.get("claim", [])
            if not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
                raise InputError("Begin each claim with [[claim]], in double brackets.")
        options = self._keys(document, _THEORY_KEYS)
        definitions = self.definitions({})
        defined = {name: expression.parameters for name, expression in definitions.items()}
        claims = [self._claim(t, n, defined, options) for n, t in enumerate(tables)]
        self._check_ids(claims)
        title = document.get("title", self._path.stem)
        return Theory(self._path, title, document.get("about", "").strip(), definitions, claims)

    def _keys(self, table: dict[str, Any], known: dict[str, type], *where: str | int) -> Options:
        options = Options()
        for key, value in table.items():
            with self._at(*where, key):
                if key not in known:
                    hint = suggestion(key, known) or f" The keys are {', '.join(known)}."
                    raise InputError(f"Unknown key {key!r}.{hint}")
                if not isinstance(value, known[key]):
                    raise InputError(f"`{key}` must be {_KINDS[known[key]]}.")
                if key in _OPTION_KEYS:
                    options = replace(options, **{key: table[key]})
        return options

    def _included(self, done: dict[Path, dict[str, Expression]]) -> dict[str, Expression]:
        """`done` has the definitions of each file read so far, so that each is read once."""
        found: dict[str, Expression] = {}
        chain = (*self._includers, self._path)
        for name in self._document.get("include", []):
            with self._at("include"):
                if not isinstance(name, str):
                    raise InputError('`include` must be a list of paths, such as ["common.toml"].')
                text = read_text(path := self._path.parent / os.path.expanduser(name))
                if path.resolve() in map(Path.resolve, chain):
                    raise InputError(f"These files include each other: {path} and {self._path}.")
                limits.NESTING.enforce(len(chain), "The chain of included files")
            if (key := path.resolve()) not in done:
                done[key] = _Reader(path, text, chain).definitions(done)
            with self._at("include"):
                for defined, expression in done[key].items():
                    if found.setdefault(defined, expression) is not expression:
                        raise InputError(
                            f"{defined} is defined at {found[defined].origin} "
                            f"and at {expression.origin}."
                        )
        return found

    def definitions(self, done: dict[Path, dict[str, Expression]]) -> dict[str, Expression]:
        """The file's own and those that it includes, each after those that it uses."""
        self._keys(self._document, _THEORY_KEYS)
        expressions, table = self._included(done), self._document.get("define", {})
        defined = {name: expression.parameters for name, expression in expressions.items()}
        keys: dict[str, str] = {}
        for key in table:
            with self._at("define", key):
                name, parameters = read_heading(key)
                if name in defined:
                    earlier = (
                        f"as {keys[name]!r}" if name in keys else f"at {expressions[name].origin}"
                    )
                    raise InputError(f"{name} is already defined, {earlier}.")
                keys[name], defined[name] = key, parameters
        for name, key in keys.items():
            with self._at("define", key) as place:
                text, advice = definition_text(table[key]), advice_on(key, table[key])
                expressions[name] = self._expression(text, defined, place, defined[name], advice)
        try:
            needs = {name: expression.needs for name, expression in expressions.items()}
            return {name: expressions[name] for name in TopologicalSorter(needs).static_order()}
        except CycleError as error:
            cycle = error.args[1][::-1]
            message = f"A definition may not use itself, as in this cycle: {' → '.join(cycle)}."
            raise InputError(message, str(self._path), expressions[cycle[0]].place.line) from None

    def _claim(
        self, table: dict[str, Any], number: int, defined: syntax.Signatures, defaults: Options
    ) -> Claim:
        options = self._keys(table, _CLAIM_KEYS, "claim", number).over(defaults)
        with self._at("claim", number) as start:
            if not table.get("id", "").strip():
                raise InputError("This claim has no `id`.")
            if ("check" in table) == ("unchecked" in table):
                raise InputError(f"Claim {table['id']!r} needs either `check` or `unchecked`.")
            if not table.get("unchecked", "given").strip():
                raise InputError("`unchecked` must give the reason why no machine can check this.")
        with self._at("claim", number, "expect"):
            if (expect := table.get("expect", "holds")) not in EXPECTATIONS:
                choices = ", ".join(map(repr, EXPECTATIONS))
                raise InputError(f"`expect` must be one of {choices}, not {expect!r}.")
        for key in ("uses", "assumes"):
            with self._at("claim", number, key):
                if not all(isinstance(entry, str) for entry in table.get(key, [])):
                    raise InputError(f"`{key}` must be a list of strings.")
        with self._at("claim", number, "check") as place:
            check = self._expression(table["check"], defined, place) if "check" in table else None
        return Claim(
            table["id"],
            start.line,
            check,
            unchecked=table.get("unchecked", "").strip(),
            says=table.get("says", "").strip(),
            source=table.get("source", "").strip(),
            expect=expect,
            options=options,
            uses=tuple(table.get("uses", ())),
            assumes=tuple(table.get("assumes", ())),
            finding=table.get("finding", "").strip(),
            repairs=table.get("repairs"),
        )

    def _check_ids(self, claims: list[Claim]) -> None:
        numbers: dict[str, int] = {}
        for number, claim in enumerate(claims):
            with self._at("claim", number, "id"):
                if numbers.setdefault(claim.id, number) != number:
                    earlier = claims[numbers[claim.id]].line
                    raise InputError(f"The id {claim.id!r} is already used on line {earlier}.")
        for number, claim in enumerate(claims):
            for key, name in [*(("uses", used) for used in claim.uses), ("repairs", claim.repairs)]:
                if name is not None and name not in numbers:
                    with self._at("claim", number, key):
                        raise InputError(
                            f"No claim has the id {name!r}.{suggestion(name, numbers)}"
                        )
            if claim.repairs == claim.id:
                with self._at("claim", number, "repairs"):
                    raise InputError("A claim cannot repair itself: name the one that it mends.")
        if cycle := cycle_in({claim.id: claim.uses for claim in claims}):
            with self._at("claim", numbers[cycle[0]], "uses"):
                raise InputError(f"These claims use each other in a cycle: {' → '.join(cycle)}.")
