import json
import mmap
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing

import psutil
import pytest

from relsub_verify.theory.options import Options
from relsub_verify.theory.running.workers import Workers
from tests.running import COMMAND, record_of, run, run_process, write_theory

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="relies on fork and on rlimits")

EQUAL = 'E = { grammar = "S -> a S b | b S a | S S | λ" }'
ENDLESS = {"check": "substitutable(E, trivial())", "bound": 90, "engine": "enumerate"}


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("waited a minute in vain")


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def sabotage(monkeypatch, action):
    """Make `finite` reach length 7 and then misbehave, in the forked worker."""
    from relsub_verify import settings
    from relsub_verify.theory.expressions import evaluator

    invoke = evaluator.invoke

    def misbehaving(name, *arguments):
        if name == "finite":
            settings.completed_bound(7)
            action()
        return invoke(name, *arguments)

    monkeypatch.setattr(evaluator, "invoke", misbehaving)


def map_until_refused():
    """Runs out as some libraries do, with an error that is not a MemoryError."""
    # Room that the allocator keeps after freeing it, as it does in a long-lived parent.
    held = [bytearray(60_000) for _ in range(2000)][-1:]
    for _ in range(100):
        held.append(mmap.mmap(-1, 16 << 20, mmap.MAP_PRIVATE))


@pytest.mark.parametrize(
    ("action", "limit", "advice"),
    [
        (lambda: time.sleep(600), {"timeout": 2}, "raise `timeout`"),
        (lambda: bytearray(900 << 20), {"memory": 300}, "raise `memory`"),
        (map_until_refused, {"memory": 300}, "raise `memory`"),
        (lambda: os.kill(os.getpid(), signal.SIGKILL), {}, "died"),
    ],
)
def test_a_claim_that_runs_out_is_unknown_and_the_rest_finish(
    tmp_path, monkeypatch, action, limit, advice
):
    sabotage(monkeypatch, action)
    path = write_theory(tmp_path, {"check": "finite(words())", **limit}, "1 == 1")
    stopped, other = record_of(path, "--jobs", 1)["claims"]
    assert advice in stopped["reason"]
    assert (stopped["verdict"], stopped["bound"], other["verdict"]) == ("unknown", 7, "proved")


def test_a_worker_that_ran_out_of_memory_is_not_used_again(tmp_path):
    learning = '"aacbb" in learn(words("c", "acb"), trivial())'
    path = write_theory(tmp_path, *({"check": learning, "memory": mb} for mb in (2, 45, 4096)))
    *starved, fed = json.loads(run_process("check", path, "--json", "-j", 1).stdout)["claims"]
    assert ([claim["error"] for claim in starved], fed["verdict"]) == ([None, None], "proved")


LOCK = threading.Lock()


def is_locked():
    return LOCK.locked()


def test_a_new_worker_inherits_no_lock_that_is_held():
    options = Options(timeout=0.01)
    with closing(Workers(1)) as workers:
        lost = workers.start(options, time.sleep, 600)
        with LOCK:
            wait_until(lost.done)
            time.sleep(0.2)  # the pool would now replace the worker
        asked = workers.start(Options(), is_locked)
        with workers.waiting():
            assert asked.result() is False


def test_a_needless_share_gives_way_and_harms_no_other_claim(tmp_path):
    endless = 'all(not finite(L) and substitutable(E, trivial()) for L in automata(1, "a"))'
    quick = 'all(states(L) > 1 for L in automata(1, "a"))'
    path = write_theory(tmp_path, ENDLESS | {"check": endless}, *[quick] * 60, define=EQUAL)
    assert {claim["verdict"] for claim in record_of(path, "--jobs", 2)["claims"]} == {"refuted"}


def test_a_closed_pipe_changes_neither_report_nor_status(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "check", write_theory(tmp_path, "1 == 1"), "--report", tmp_path]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr, (tmp_path / "report.md").exists()) == (0, b"", True)


def test_an_engine_out_of_time_says_what_it_completed(tmp_path):
    (claim,) = record_of(write_theory(tmp_path, ENDLESS | {"timeout": 1}, define=EQUAL))["claims"]
    assert claim["verdict"] == "unknown"
    assert 2 <= claim["bound"] < 90


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_ended_run_leaves_no_process_and_resumes(tmp_path, monkeypatch, ending):
    path, out = write_theory(tmp_path, "finite(words())", ENDLESS, define=EQUAL), tmp_path / "out"
    out.mkdir()
    (out / "report.md").write_text("earlier")
    command = [*COMMAND, "check", path, "--report", out]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"proved" in process.stdout.readline()
        workers = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(ending)
        status = process.wait(timeout=60)
        wait_until(lambda: all(map(is_gone, workers)))
        assert b"Traceback" not in process.stderr.read()
    if ending != signal.SIGKILL:
        kept = json.loads((out / "results.json").read_text("utf-8"))
        assert (status, [claim["verdict"] for claim in kept["claims"]]) == (
            130,
            ["proved", "unknown"],
        )
    else:
        assert (out / "report.md").read_text() == "earlier"
    sabotage(monkeypatch, lambda: os._exit(1))
    write_theory(tmp_path, "finite(words())", "2 == 2")
    assert run("check", path, "--report", out, "--resume").exit_code == 0
    assert len(list(out.iterdir())) == 4


@pytest.mark.parametrize("change", ["none", "file", "claim", "bound", "version", "record"])
def test_resume_reuses_only_what_is_unchanged(tmp_path, monkeypatch, change):
    (tmp_path / "g.cfg").write_text("S -> 'a'\n")
    path = write_theory(tmp_path, 'finite(file("g.cfg"))')
    assert run("check", path, "--report", tmp_path / "out").exit_code == 0
    sabotage(monkeypatch, lambda: os._exit(1))
    if change == "file":
        (tmp_path / "g.cfg").write_text("S -> 'b'\n")
    elif change in ("claim", "bound"):
        check = 'finite(file("g.cfg"))' + " or 1 == 2" * (change == "claim")
        write_theory(tmp_path, check, head="bound = 5" * (change == "bound"))
    elif change == "record":
        record = tmp_path / "out" / "results.json"
        record.write_bytes(record.read_bytes().replace(b'"proved"', b'"bounded"'))
    elif change == "version":
        monkeypatch.setattr(
            "relsub_verify.theory.running.planning.versions", lambda: {"relsub_verify": "9"}
        )
    resumed = run("check", path, "--report", tmp_path / "out", "--resume")
    assert resumed.exit_code == (0 if change == "none" else 3)


def test_a_full_disk_leaves_the_previous_report_whole(tmp_path):
    import resource

    out = tmp_path / "out"
    run("check", write_theory(tmp_path, "1 == 1"), "--report", out)
    before = {file.name: file.read_bytes() for file in out.iterdir()}
    room = len(before["results.json"]) + 200  # the record fits, and the page does not
    result = subprocess.run(
        [*COMMAND, "check", write_theory(tmp_path, "2 == 2"), "--report", out],
        capture_output=True,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert (result.returncode, b"Cannot write" in result.stderr) == (2, True)
    assert {file.name: file.read_bytes() for file in out.glob("[!.]*")} == before


def test_a_cluster_that_loses_a_worker_gives_a_serial_run_s_results(tmp_path):
    distributed = pytest.importorskip("distributed")
    for number in range(1, 5):
        (tmp_path / f"{number}.cnf").write_text(f"p cnf {number} 1\n{number} 0\n")
    path = write_theory(
        tmp_path,
        'all(substitutable(L, syntactic(L)) for L in automata(3, "ab"))',
        'all(satisfiable(f) for f in files("*.cnf"))',
        {"check": 'all(states(L) < 3 for L in automata(3, "ab"))', "expect": "refuted"},
        "substitutable(E, trivial())",
        define=EQUAL,
    )
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        pids = client.run(os.getpid)
        # A relative path, which leads nowhere from the workers' folder.
        command = [*COMMAND, "check", path.name, "--json", "--scheduler", cluster.scheduler_address]
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
            wait_until(lambda: all(client.processing().values()))
            os.kill(next(iter(pids.values())), signal.SIGKILL)
            output, _ = process.communicate(timeout=120)
    assert process.returncode == 0
    assert json.loads(output) == record_of(path, "--jobs", 1)


def test_a_cluster_that_loses_every_worker_leaves_its_claims_unknown(tmp_path):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        path = write_theory(tmp_path, ENDLESS, define=EQUAL)
        command = [*COMMAND, "check", path, "--scheduler", cluster.scheduler_address]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            wait_until(lambda: all(client.processing().values()))
            cluster.scale(0)
            output, _ = process.communicate(timeout=100)
    assert (process.returncode, b"lost every worker" in output) == (3, True)


@pytest.mark.parametrize("options", [[], ["--bound", 5]])
def test_an_interrupted_rerun_keeps_the_decided_results(tmp_path, monkeypatch, options):
    path = write_theory(tmp_path, "1 == 1", "finite(words())")
    before = record_of(path, "--report", tmp_path / "out")["claims"]
    tester = os.getpid()
    sabotage(monkeypatch, lambda: (os.kill(tester, signal.SIGINT), time.sleep(600)))
    after = record_of(path, "--report", tmp_path / "out", "--jobs", 1, *options)
    assert (after["interrupted"], after["claims"][1]) == (True, before[1])


def test_a_run_leaves_another_s_journal_alone(tmp_path, monkeypatch):
    path, out = write_theory(tmp_path, "finite(words())", ENDLESS, define=EQUAL), tmp_path / "out"
    command = [*COMMAND, "check", path, "--report", out]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        other = run("check", write_theory(tmp_path, "2 == 2", name="u.toml"), "--report", out)
        process.kill()
    sabotage(monkeypatch, lambda: os._exit(1))
    resumed = run("check", write_theory(tmp_path, "finite(words())"), "--report", out, "--resume")
    assert (other.exit_code, resumed.exit_code) == (0, 0)


def test_a_script_needs_no_main_guard_where_processes_are_spawned(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys, relsub_verify as rv\n"
        "ask = rv.ask\n"
        "sys.platform = 'darwin'\n"
        "print(ask('1 == 1').verdict, rv.states(rv.regex('a'), timeout=100))\n"
    )
    assert subprocess.check_output([sys.executable, script], timeout=100) == b"proved 3\n"
