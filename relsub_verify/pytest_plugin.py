"""Collects each claim of a theory file as one pytest item.

This module loads in every pytest run, so it imports the rest only when it meets a TOML file.
"""

from __future__ import annotations

from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".toml":
        return None
    from relsub_verify.theory.files.discovery import is_theory

    if not is_theory(file_path, in_doubt=parent.session.isinitpath(file_path)):
        return None
    from relsub_verify.pytest_items import TheoryFile

    return TheoryFile.from_parent(parent, path=file_path)
