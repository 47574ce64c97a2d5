"""The forms that a definition takes in a theory file."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass
from json import dumps
from keyword import iskeyword
from pathlib import Path
from typing import Any
from unicodedata import normalize

from relsub_verify.errors import InputError
from relsub_verify.theory.expressions import syntax
from relsub_verify.theory.files.key_lines import Place
from relsub_verify.theory.vocabulary import PATH_TAKERS


@dataclass(frozen=True)
class Expression:
    text: str
    place: Place
    needs: tuple[str, ...]  # the defined names that it uses directly
    fault: str | None = None  # why it cannot be read, which stops only the claims that need it
    path: Path | None = None  # of the file that holds it
    parameters: tuple[str, ...] | None = None

    @property
    def origin(self) -> str:
        return f"{self.path}:{self.place.line}"

    def heading(self, name: str) -> str:
        return name if self.parameters is None else f"{name}({', '.join(self.parameters)})"


def read_heading(key: str) -> tuple[str, tuple[str, ...] | None]:
    """The name, and the parameters of a key such as "Twice(L)"."""
    # Python's parser reads names in this normal form.
    name, bracket, rest = (part.strip() for part in normalize("NFKC", key).partition("("))
    inside = rest.removesuffix(")").strip()
    parameters = tuple(part.strip() for part in inside.split(",")) if inside else ()
    if (bracket and not rest.endswith(")")) or not all(
        word.isidentifier() and not iskeyword(word) for word in (name, *parameters)
    ):
        raise InputError(
            f'{key!r} cannot be a name: use letters, digits and _, as in L_1 or "Twice(L)".'
        )
    if len(set(parameters)) < len(parameters):
        raise InputError(f"{key!r} has two parameters of one name.")
    if bracket and name in syntax.FUNCTIONS:
        raise InputError(f"{name} is a function of the vocabulary. Give yours another name.")
    return name, parameters if bracket else None


def with_paths_from(folder: Path, text: str) -> str:
    """An expression from a file in that folder, for use in the folder that `folder` starts from."""
    lines = [line.encode() for line in f"({text}\n)".split("\n")]
    paths = []
    for name, call in syntax.calls_in(syntax.parse(text)):
        given = [*call.args, *(key.value for key in call.keywords if key.arg in ("path", "glob"))]
        match given:
            case [ast.Constant(value=str()) as path, *_] if name in PATH_TAKERS:
                paths.append(path)
            case _ if name in PATH_TAKERS:
                raise InputError("A file included from another folder must write out each path.")
    source = b"\n".join(lines)
    for path in sorted(paths, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        start, end = (
            sum(len(line) + 1 for line in lines[: (number or 1) - 1]) + (column or 0)
            for number, column in [
                (path.lineno, path.col_offset),
                (path.end_lineno, path.end_col_offset),
            ]
        )
        written = str(path.value)
        moved = written if written.startswith("~") else (folder / written).as_posix()
        source = source[:start] + _literal(moved).encode() + source[end:]
    return source.decode()[1:-2]


def advice_on(key: str, value: Any) -> str:
    """For a grammar or regex that was written where an expression belongs."""
    if not isinstance(value, str) or re.match(r"\s*\w{3,}\(", value):
        return ""
    return f' For a language write {key} = {{ grammar = "..." }} or {{ regex = "..." }}.'


def definition_text(value: Any) -> str:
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
    if isinstance(value, str):
        return dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if not isinstance(value, int | float):
        raise InputError(f"A definition cannot hold a value of the kind {type(value).__name__}.")
    return repr(value)
