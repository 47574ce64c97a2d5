"""Finds theory files, and tells them from other TOML files."""

from __future__ import annotations

import ast
import re
import tomllib
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from relsub_verify.errors import InputError
from relsub_verify.textfiles import Folder, read_text
from relsub_verify.theory.expressions import syntax

_CLAIM_HEADER = re.compile(rb"^\W*\[\[[ \t]*claims?[ \t]*\]", re.MULTILINE | re.IGNORECASE)
_CLAIM_WITH_CHECK = re.compile(rb"\[\[claim\]\].*^[ \t]*check[ \t]*=[ \t]*\W", re.M | re.S)
_TELLING_KEYS = ("check", "unchecked", "says", "expect", "assumes")


def is_theory(path: Path, in_doubt: bool) -> bool:
    """Whether a TOML file is a theory, perhaps a misspelt or broken one.

    `in_doubt` is the answer for a file that could as well belong to another program.
    """
    if path.suffix.lower() != ".toml" or not path.is_file():
        return False
    try:
        data = Folder().read_bytes(path).replace(b"\0", b"")  # the NULs of UTF-16
    except InputError:
        return in_doubt
    if not re.search(rb"claim|check", data, re.IGNORECASE):
        return False
    try:
        document = tomllib.loads(read_text(path))
    except (ValueError, RecursionError):
        return bool((_CLAIM_HEADER if in_doubt else _CLAIM_WITH_CHECK).search(data))
    defined = document["define"] if isinstance(document.get("define"), dict) else {}
    return any(
        _is_claim(name, table, defined) or (in_doubt and _may_be_claim(name, table, value, defined))
        for name, value in document.items()
        for table in _tables(value)
    )


def _tables(value: object) -> list[dict[str, Any]]:
    """Those of [[name]], of [name] and of [name.inner]."""
    found = [value, *value.values()] if isinstance(value, dict) else value
    return [table for table in found if isinstance(table, dict)] if isinstance(found, list) else []


def _is_claim(name: str, table: dict[str, Any], defined: Collection[str]) -> bool:
    texts = {key: value for key, value in table.items() if isinstance(value, str)}
    if name.lower() == "claim" and "id" in texts and texts.keys() & {"check", "unchecked"}:
        return True
    return _is_near(name, ["claim"]) and any(_is_statement(t, defined) for t in texts.values())


def _may_be_claim(
    name: str, table: dict[str, Any], siblings: object, defined: Collection[str]
) -> bool:
    if not isinstance(siblings, list):
        return False
    keys = [key for key, value in table.items() if isinstance(value, str)]
    if _is_near(name, ["claim"]):
        is_ours = name.lower() == "claim" and (bool(defined) or keys == list(table))
        return is_ours or any(_is_near(key, _TELLING_KEYS) for key in keys)
    return "check" in keys and _is_statement(table["check"], defined)


def _is_near(key: str, known: Iterable[str]) -> bool:
    return bool(get_close_matches(key.lower(), known, cutoff=0.8))


def _is_statement(text: str, defined: Collection[str]) -> bool:
    try:
        root = syntax.parse(text)
        syntax.defined_names_in(root, dict.fromkeys(defined))
    except InputError:
        return False
    return any(isinstance(node, ast.Call | ast.Compare) for node in ast.walk(root))


def bundled_folder() -> Path:
    """Inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[2]
    return package / "theories" if (package / "theories").is_dir() else package.parent / "theories"


def theory_paths(paths: Iterable[Path]) -> list[Path]:
    """Each named file, and the theories anywhere below each named folder."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"Cannot read {path}: No such file or directory.")
        below = [
            p
            for p in sorted(path.rglob("*"))
            if _is_visible(p, path) and is_theory(p, in_doubt=True)
        ]
        for theory in below if path.is_dir() else [path]:
            found.setdefault(theory.resolve(), theory)
    return list(found.values())


def _is_visible(path: Path, top: Path) -> bool:
    parts = path.relative_to(top).parts
    return not any(part.startswith(".") or part == "site-packages" for part in parts)
