"""Finds the line of each key in a TOML text, which `tomllib` does not report."""

from __future__ import annotations

import re
from typing import NamedTuple

_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*\''''
_KEY = r"""[\w-]+|"[^"\n]*"|'[^'\n]*'"""
_TOKEN = re.compile(
    rf"^[ \t]*(?P<brackets>\[\[?)[ \t]*(?P<table>{_KEY})"
    rf"(?:[ \t]*\.[ \t]*(?P<inner>{_KEY}))?[ \t]*\]"
    rf"|^[ \t]*(?P<key>{_KEY})[ \t]*[=.]|(?P<string>{_STRING})|#[^\n]*",
    re.MULTILINE | re.DOTALL,
)

KeyPath = tuple[str | int, ...]


class Place(NamedTuple):
    line: int
    text_line: int | None = None  # where its multi-line string begins, if it has one


def places_of(text: str) -> dict[KeyPath, Place]:
    """By path, such as ("define", "L") or ("claim", 2, "check"). The text must be valid TOML."""
    places: dict[KeyPath, Place] = {}
    table: KeyPath = ()
    latest: KeyPath = ()
    repeats: dict[str, int] = {}
    line, counted = 1, 0
    for token in _TOKEN.finditer(text):
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        if token["table"]:
            name = token["table"].strip("\"'")
            table = (name, token["inner"].strip("\"'")) if token["inner"] else (name,)
            places.setdefault((name,), Place(line))
            if token["brackets"] == "[[":
                repeats[name] = repeats.get(name, -1) + 1
                table = (name, repeats[name])
            places.setdefault(table, Place(line))
        elif token["key"]:
            latest = (*table, token["key"].strip("\"'"))
            places.setdefault(latest, Place(line))
        elif token["string"] and "\n" in token["string"] and latest in places:
            first = line + (token["string"][3] == "\n")
            places[latest] = places[latest]._replace(text_line=first)
            places[latest[:2]] = places[latest[:2]]._replace(text_line=first)
    return places


def nearest_place(places: dict[KeyPath, Place], *path: str | int) -> Place:
    """The place of the key, or else of the closest table around it."""
    prefixes = (path[:length] for length in range(len(path), 0, -1))
    return next((places[prefix] for prefix in prefixes if prefix in places), Place(1))
