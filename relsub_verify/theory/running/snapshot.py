"""The files that a claim reads, taken once, so that its worker needs no shared disk."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256

from relsub_verify.errors import InputError
from relsub_verify.formats.grammars.imports import imported_files
from relsub_verify.textfiles import Folder, PathLike, reading_from
from relsub_verify.theory.expressions import syntax
from relsub_verify.theory.vocabulary import PATH_TAKERS


@dataclass
class Snapshot(Folder):
    contents: dict[str, bytes | InputError] = field(default_factory=dict)
    matches: dict[str, list[str]] = field(default_factory=dict)

    def read_bytes(self, name: PathLike) -> bytes:
        content = self.contents.get(str(name), _computed(name))
        if isinstance(content, bytes):
            return content
        raise content

    def matching(self, pattern: str) -> list[str]:
        if pattern not in self.matches:
            raise _computed(pattern)
        return self.matches[pattern]

    def digests(self) -> dict[str, str]:
        return {
            name: sha256(content).hexdigest() if isinstance(content, bytes) else str(content)
            for name, content in self.contents.items()
        }


def _computed(name: PathLike) -> InputError:
    return InputError(f"The path {name} is computed. Write each path out as one string.")


class Camera:
    """Takes snapshots of one folder, reading each file once however many claims use it."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._contents: dict[str, bytes | InputError] = {}

    def snapshot(self, expressions: Iterable[str]) -> Snapshot:
        roots = [syntax.parse(text) for text in expressions]
        snapshot = Snapshot()
        for name, call in (found for root in roots for found in syntax.calls_in(root)):
            if name not in PATH_TAKERS:
                continue
            # A path that arrives through a name can be any string that the claim spells out.
            is_literal = call.args and isinstance(call.args[0], ast.Constant)
            for path in _strings(call.args[:1] if is_literal else roots):
                if name == "files":
                    snapshot.matches[path] = self._folder.matching(path)
                for found in snapshot.matches[path] if name == "files" else [path]:
                    snapshot.contents[found] = self._read(found)
                    with reading_from(self._folder):
                        snapshot.contents |= {n: self._read(n) for n in imported_files(found)}
        return snapshot

    def _read(self, name: str) -> bytes | InputError:
        if name not in self._contents:
            try:
                self._contents[name] = self._folder.read_bytes(name)
            except InputError as error:
                self._contents[name] = error
        return self._contents[name]


def _strings(roots: Iterable[ast.expr]) -> list[str]:
    nodes = (node for root in roots for node in ast.walk(root))
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
