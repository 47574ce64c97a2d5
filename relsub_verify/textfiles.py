"""Reading users' text files and writing ours."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from relsub_verify import limits
from relsub_verify.errors import InputError

PathLike = str | os.PathLike[str]
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


class Folder:
    """Where a theory's relative paths lead."""

    def __init__(self, path: PathLike = ".") -> None:
        self.path = Path(path)

    def read_bytes(self, name: PathLike) -> bytes:
        _check_name(name)
        try:
            with (self.path / os.path.expanduser(name)).open("rb") as stream:
                # A device or pipe has no size to ask for, so the read itself is capped too.
                limits.FILE_BYTES.enforce(os.fstat(stream.fileno()).st_size, str(name))
                data = stream.read(limits.FILE_BYTES.most + 1)
        except OSError as error:
            raise InputError(f"Cannot read {name}: {error.strerror}.") from None
        limits.FILE_BYTES.enforce(len(data), str(name))
        return data

    def matching(self, pattern: str) -> list[str]:
        from glob import glob

        _check_name(pattern)
        names = glob(pattern, root_dir=self.path, recursive=True)
        return sorted(Path(name).as_posix() for name in names if (self.path / name).is_file())


def _check_name(name: PathLike) -> None:
    with suppress(UnicodeEncodeError):
        if b"\0" not in os.fsencode(name):
            return
    raise InputError(f"{str(name)!r} cannot be a file's name on this system.")


_folder = ContextVar("folder", default=Folder())  # noqa: B039 (never changed in place)


def current_folder() -> Folder:
    return _folder.get()


@contextmanager
def reading_from(folder: Folder) -> Iterator[None]:
    token = _folder.set(folder)
    try:
        yield
    finally:
        _folder.reset(token)


def read_text(path: PathLike) -> str:
    """The file's text in composed form, with plain line ends and no byte-order mark."""
    from charset_normalizer import from_bytes

    readings = from_bytes(current_folder().read_bytes(path), cp_isolation=_ENCODINGS, threshold=100)
    # Not `best()`, which takes UTF-8 that is dense with signs, such as ¬p ∧ q, for Windows-1252.
    best = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if best is None or "\0" in str(best):
        raise InputError(
            "This is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark.", str(path)
        )
    # Joined files have a byte-order mark at each seam, and DOS ended a file with Ctrl-Z.
    text = str(best).replace("\ufeff", "").removesuffix("\x1a")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def refuse_to_overwrite(path: PathLike) -> None:
    """Call this before long work whose result goes to `path`."""
    if os.path.lexists(path):
        raise InputError(f"{path} already exists. Name another file, or replace it with --force.")


def write_files(texts: Mapping[PathLike, str], *, overwrite: bool = False) -> None:
    """Write all files in full before any takes its name, so a failure leaves the old ones whole."""
    drafts: dict[Path, Path] = {}
    try:
        for name, text in texts.items():
            if not overwrite:
                refuse_to_overwrite(name)
            target = Path(name).resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[target] = target.with_name(f".{target.name}.{os.getpid()}.draft")
            with drafts[target].open("w", encoding="utf-8", newline="\n") as stream:
                stream.write(text)
                stream.flush()
                os.fsync(stream.fileno())
        for target, draft in drafts.items():
            draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {name}: {error.strerror}.") from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def write_text(path: PathLike, text: str, *, overwrite: bool = False) -> None:
    write_files({path: text}, overwrite=overwrite)
