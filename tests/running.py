"""Ways to run the product as a user does."""

import json
import subprocess
import sys

from click.testing import CliRunner

from relsub_verify.cli.main import relsub
from relsub_verify.theory.running.jobs import perform
from relsub_verify.theory.running.joining import conclude
from relsub_verify.theory.running.planning import plan
from relsub_verify.theory.running.runner import asked

COMMAND = [sys.executable, "-m", "relsub_verify"]


def run(*arguments):
    return CliRunner().invoke(relsub, [*map(str, arguments)], catch_exceptions=False)


def run_process(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, **options
    )


def theory_text(*claims, define="", head=""):
    """Each claim is its check, or a dict of its keys. Ids default to c0, c1 and so on."""
    lines = [head, "[define]", define]
    for number, claim in enumerate(claims):
        keys = {"id": f"c{number}"} | (claim if isinstance(claim, dict) else {"check": claim})
        lines += [
            "[[claim]]",
            *(f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in keys.items()),
        ]
    return "\n".join(lines) + "\n"


def write_theory(folder, *claims, name="t.toml", **parts):
    path = folder / name
    path.write_text(theory_text(*claims, **parts), encoding="utf-8")
    return path


def record_of(path, *options):
    return json.loads(run("check", path, "--json", *options).stdout)


def replayed(expression):
    """The result of an expression, decided in this process and confirmed by the checker."""
    (task,) = plan([asked(expression)])
    result = conclude(task.job, [perform(task.job, lambda *progress: None)]).result
    assert (result.error, result.basis) == (None, "replayed"), (expression, result.reason)
    return result
