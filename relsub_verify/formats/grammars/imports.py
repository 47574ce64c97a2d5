"""The other files that an ANTLR or Lark file needs, which lie beside it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath

from relsub_verify.errors import InputError
from relsub_verify.textfiles import read_text

# These find too much rather than too little: a name with no file does no harm.
_MENTIONS = {
    ".g4": r"tokenVocab\s*=\s*'?([\w/]+)|\bimport\s([\w\s,=]+);",
    ".lark": r"%import\s+\.*([\w.]+)\s*\(|%import\s+\.*([\w.]+)\.",
}


def beside(path: str | None, name: str) -> str:
    return (PurePath(path or "").parent / name).as_posix()


def imported_files(path: str) -> list[str]:
    """The files that reading this one may open."""
    found, suffix = [path], PurePath(path).suffix.lower()
    for name in found if suffix in _MENTIONS else ():  # grows as it is read
        with suppress(InputError):
            mentions = " ".join(map("".join, re.findall(_MENTIONS[suffix], read_text(name))))
            for module in re.findall(r"[\w./]+", mentions):
                if (other := beside(name, module.replace(".", "/") + suffix)) not in found:
                    found.append(other)
    return found[1:]


@contextmanager
def reading_import(name: str, is_required: bool, importer: str | None) -> Iterator[str | None]:
    """The text of a file, or None if it is missing and not required. Errors inside name it."""
    text, reason = None, "Only a .g4 or .lark file can import."
    if PurePath(importer or "").suffix.lower() in _MENTIONS:
        try:
            text = read_text(name)
        except InputError as error:
            reason = str(error)
    if text is None and is_required:
        raise InputError(f"This file imports rules from {name}. {reason}")
    try:
        yield text
    except InputError as error:
        raise type(error)(f"In the imported {name}: {error}") from None
