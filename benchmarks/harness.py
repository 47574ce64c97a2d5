"""Timing for the benchmarks, on the same terms for the product and its peers.

Each measurement has a process of its own, in which numeric libraries get one thread and the cycle
collector is off. The job runs once to warm up and then again, and its best time counts.
"""

import gc
import multiprocessing
import os
import resource
import time
from dataclasses import dataclass
from pathlib import Path

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
LONG_SECONDS = 5  # a job that takes longer runs once, since warmth hardly matters to it


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    result: object = None
    finished: bool = True  # if not, `seconds` is the time limit and so a lower bound


@dataclass(frozen=True)
class Row:
    job: str
    goal: str
    ours: Timing
    met: bool
    peer: str = ""
    theirs: Timing | None = None


def measure(prepare, *arguments, limit=60.0, repeats=1):
    """Time `prepare(*arguments)()`. Only the returned callable is timed, and each run limited."""
    os.environ.update(ONE_THREAD)  # read when the child loads its libraries
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_run, args=(sender, prepare, arguments, 1 + repeats))
    child.start()
    sender.close()
    timings = []
    try:
        while receiver.recv() == "prepared":
            if not receiver.poll(limit):
                return Timing(limit, 0.0, finished=False)
            timings.append(receiver.recv())
        return min(timings, key=lambda timing: timing.seconds)
    finally:
        child.kill()
        child.join()


def _run(sender, prepare, arguments, runs):
    gc.disable()
    for _ in range(runs):
        # Prepared afresh, so that no run profits from what an earlier one left on its inputs.
        job = prepare(*arguments)
        gc.collect()
        sender.send("prepared")
        start = time.perf_counter()
        result = job()
        seconds = time.perf_counter() - start
        whose = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
        peak = max(resource.getrusage(who).ru_maxrss for who in whose)
        sender.send(Timing(seconds, peak / 1024, result))
        del job, result
        if seconds > LONG_SECONDS:
            break
    sender.send("done")
