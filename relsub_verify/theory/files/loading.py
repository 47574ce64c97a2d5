"""Reads a theory file and checks all that can be checked without deciding anything."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter
from keyword import iskeyword
from pathlib import Path
from typing import Any
from unicodedata import normalize

from relsub_verify.errors import InputError, NotAnExpression, suggestion
from relsub_verify.textfiles import read_text
from relsub_verify.theory.expressions import syntax
from relsub_verify.theory.files.key_lines import Place, nearest_place, places_of
from relsub_verify.theory.options import Options
from relsub_verify.theory.results.expectations import EXPECTATIONS

_OPTION_KEYS: dict[str, type] = dict.fromkeys(
    ("bound", "engine", "timeout", "memory", "seed"), object
)
_THEORY_KEYS = {"title": str, "about": str, "define": dict, "claim": list} | _OPTION_KEYS
_CLAIM_KEYS = {
    **dict.fromkeys(("id", "says", "source", "check", "unchecked", "expect"), str),
    **dict.fromkeys(("finding", "repairs"), str),
    "uses": list,
    "assumes": list,
    **_OPTION_KEYS,
}
_KINDS: dict[type, str] = {str: "a string in quotes", dict: "a table", list: "a list"}


@dataclass(frozen=True)
class Expression:
    text: str
    place: Place
    needs: tuple[str, ...]  # the defined names that it uses directly
    fault: str | None = None  # why it cannot be read, which stops only the claims that need it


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


def read_expression(text: str, defined: Mapping[str, object], place: Place) -> Expression:
    text = normalize("NFC", text).strip()
    return Expression(text, place, tuple(syntax.defined_names_in(syntax.parse(text), defined)))


def load_theory(path: Path) -> Theory:
    text = read_text(path)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _toml_error(str(error), text, path) from None
    except (RecursionError, ValueError):
        raise InputError("A value is past the limit on nesting or digits.", str(path)) from None
    return _Reader(path, text).theory(document)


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
    def __init__(self, path: Path, text: str) -> None:
        self._path = path
        self._places = places_of(text)

    @contextmanager
    def _at(self, *key: str | int) -> Iterator[Place]:
        place = nearest_place(self._places, *key)
        try:
            yield place
        except InputError as error:
            raise type(error)(error.message, str(self._path), place.line) from None

    def _expression(
        self, text: str, defined: Mapping[str, object], place: Place, advice: str = ""
    ) -> Expression:
        try:
            return read_expression(text, defined, place)
        except InputError as error:
            message = error.message + advice * isinstance(error, NotAnExpression)
            return Expression(text, place, (), f"{self._path}:{place.line}: {message}")

    def theory(self, document: dict[str, Any]) -> Theory:
        with self._at("claim"):
            tables = document.get("claim", [])
            if not isinstance(tables, list) or not all(isinstance(t, dict) for t in tables):
                raise InputError("Begin each claim with [[claim]], in double brackets.")
        options = self._keys(document, _THEORY_KEYS)
        definitions = self._definitions(document.get("define", {}))
        claims = [self._claim(t, n, definitions, options) for n, t in enumerate(tables)]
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

    def _definitions(self, table: dict[str, Any]) -> dict[str, Expression]:
        # Python's parser reads names in this normal form.
        names = {normalize("NFKC", key): key for key in table}
        expressions: dict[str, Expression] = {}
        for name, key in names.items():
            with self._at("define", key) as place:
                if not name.isidentifier() or iskeyword(name):
                    raise InputError(f"{key!r} cannot be a name: use letters, digits and _.")
                text, advice = _definition_text(table[key]), _advice_on(key, table[key])
                expressions[name] = self._expression(text, names, place, advice)
        try:
            needs = {name: expression.needs for name, expression in expressions.items()}
            return {name: expressions[name] for name in TopologicalSorter(needs).static_order()}
        except CycleError as error:
            cycle = error.args[1][::-1]
            message = f"These definitions use each other in a cycle: {' → '.join(cycle)}."
            raise InputError(message, str(self._path), expressions[cycle[0]].place.line) from None

    def _claim(
        self, table: dict[str, Any], number: int, defined: Mapping[str, object], defaults: Options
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
        if any(claim.uses for claim in claims):
            from relsub_verify.theory.results.standing import cycle_in

            if cycle := cycle_in({claim.id: claim.uses for claim in claims}):
                with self._at("claim", numbers[cycle[0]], "uses"):
                    raise InputError(
                        f"These claims use each other in a cycle: {' → '.join(cycle)}."
                    )


def _advice_on(key: str, value: Any) -> str:
    """For a grammar or regex that was written where an expression belongs."""
    if not isinstance(value, str) or re.match(r"\s*\w{3,}\(", value):
        return ""
    return f' For a language write {key} = {{ grammar = "..." }} or {{ regex = "..." }}.'


def _definition_text(value: Any) -> str:
    """A string is an expression; `{ f = x, key = y }` means `f(x, key=y)`."""
    if isinstance(value, str):
        return value
    if not isinstance(value, dict):
        return _literal(value)
    functions = [key for key in value if key in syntax.FUNCTIONS] or list(value)
    if not functions or not all(key.isidentifier() for key in value):
        raise InputError('A definition is an expression in quotes, or such as { regex = "a*" }.')
    keywords = [f"{key}={_literal(value[key])}" for key in value if key != functions[0]]
    first = value[functions[0]]
    arguments = first if functions[0] == "words" and isinstance(first, list) else [first]
    return f"{functions[0]}({', '.join([*map(_literal, arguments), *keywords])})"


def _literal(value: Any) -> str:
    from json import dumps

    if isinstance(value, str):
        return dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if not isinstance(value, int | float):
        raise InputError(f"A definition cannot hold a value of the kind {type(value).__name__}.")
    return repr(value)
