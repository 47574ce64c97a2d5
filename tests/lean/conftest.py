import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

INSTALLED = Path(__file__).resolve().parents[2] / ".lean" / "bin" / "lean"
STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}


class Checked(NamedTuple):
    status: int
    accepted: set  # the theorems that rest on Lean's standard axioms alone
    refused: set
    other_output: str


@pytest.fixture(scope="session")
def lean():
    """Runs the Lean that $LEAN names, or else the one that `make lean` installs."""
    if "LEAN" not in os.environ and not INSTALLED.exists():
        pytest.skip("Lean is absent: run `make lean`")

    def check(path):
        command = [os.environ.get("LEAN", INSTALLED), "--threads=1", path]
        result = subprocess.run(command, capture_output=True, encoding="utf-8")
        line = re.compile(
            r"^'(.*)' (?:does not depend on any axioms|depends on axioms: \[([^]]*)\])\n", re.M
        )
        axioms = {
            name: set(re.findall(r"[^,\s]+", used)) for name, used in line.findall(result.stdout)
        }
        accepted = {name for name, used in axioms.items() if used <= STANDARD_AXIOMS}
        rest = line.sub("", result.stdout) + result.stderr
        return Checked(result.returncode, accepted, axioms.keys() - accepted, rest)

    return check
