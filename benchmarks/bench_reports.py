"""Reports and `relsub explore`"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import SHARED_DATA, Row, measure

GALLERY = Path(__file__).resolve().parents[1] / "theories" / "gallery.toml"


def relsub(*arguments):
    command = [sys.executable, "-m", "relsub_verify", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True).stdout


def rendering(count):
    """The gallery's results, repeated under new ids."""
    import msgspec

    from relsub_verify.reporting.documents import documents
    from relsub_verify.theory.results.record import Results

    results = msgspec.json.decode(relsub("check", GALLERY, "--json"), type=Results)
    claims = results.claims
    results.claims = [
        msgspec.structs.replace(claims[n % len(claims)], id=f"claim-{n}") for n in range(count)
    ]
    return lambda: len(documents(results))


def process(*arguments):
    return lambda: len(relsub(*arguments))


def many_claims(check, chained):
    """A thousand claims checked with all their reports, each using the one before if `chained`."""
    folder = tempfile.TemporaryDirectory()
    claims = [
        f"[[claim]]\nid = 'c{n}'\ncheck = '{check.format(n=n)}'\n"
        + f"uses = ['c{n - 1}']\n" * (chained and n > 0)
        for n in range(1000)
    ]
    theory = Path(folder.name, "chain.toml")
    theory.write_text("".join(claims), encoding="utf-8")
    return lambda: len(relsub("check", theory, "--jobs", 1, "--report", Path(folder.name, "out")))


def rows():
    for verdict, check in [
        ("proved", "{n} >= 0"),
        ("bounded", "all(k + {n} >= k for k in upto(1))"),
    ]:
        ours, alone = (measure(many_claims, check, chained, repeats=3) for chained in (True, False))
        job, met = f"1,000 {verdict} claims chained by `uses`", ours.seconds <= 1.5 * alone.seconds
        yield Row(job, "1.5 times the claims alone", ours, met, "the claims alone", alone)
    for count, seconds in [(1_000, 1), (10_000, 10)]:
        ours = measure(rendering, count)
        yield Row(f"All reports of {count:,} claims", f"{seconds} s", ours, ours.seconds <= seconds)
    ours = measure(process, "check", GALLERY, "--jobs", 1)
    yield Row("Check the gallery", "10 s on one core", ours, ours.seconds <= 10)
    for name in [
        "epfl/PascalGrammar1.gram",
        "mlregtest/64.64.Reg.0.0.9.att",
        "commandtalk/commandtalk.cfg",
    ]:
        if (SHARED_DATA / name).exists():
            ours = measure(process, "explore", SHARED_DATA / name)
            goal = 4 if "commandtalk" in name else 30
            yield Row(f"Explore {Path(name).name}", f"{goal} s", ours, ours.seconds <= goal)
