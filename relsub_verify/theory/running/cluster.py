"""Runs jobs on a dask.distributed cluster. Each worker thread supervises a child of its own."""

from __future__ import annotations

import logging
import threading
import time
from concurrent.futures import CancelledError, Future, wait
from contextlib import nullcontext, suppress

from relsub_verify.errors import InputError
from relsub_verify.theory.running.jobs import Job
from relsub_verify.theory.running.supervision import Answer, Supervisor, stopped
from relsub_verify.version import VERSION

_CONNECT_SECONDS = 10
_WORKER_WAIT_SECONDS = 60
_RETURN_SECONDS = 15  # for a lost worker to be restarted, once none is left
_POLL_SECONDS = 0.5
_thread = threading.local()


class Cluster:
    """The same interface as Supervisor. The scheduler reruns the jobs of a worker that is lost."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
            from distributed.comm import get_address_host_port
        except ImportError:
            raise InputError("--scheduler needs dask: install relsub-verify[cluster].") from None
        # A lost connection is reported in the verdicts, not as dask's tracebacks.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            get_address_host_port(address)  # a Client that fails on this prints a traceback
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            self._client.wait_for_workers(1, timeout=_WORKER_WAIT_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(f"No dask scheduler with a worker at {address}: {error}") from None
        self.workers = sum(self._client.nthreads().values())
        self._jobs: dict[Future[Answer], Job] = {}
        self._loss = "The connection to the cluster was lost."
        self._closed = threading.Event()
        threading.Thread(target=self._watch_workers, daemon=True).start()

    def _watch_workers(self) -> None:
        """With no worker left, the scheduler would keep the jobs waiting for ever."""
        last_seen = time.monotonic()
        while not self._closed.wait(_POLL_SECONDS):
            # Whatever ends the connection also ends the jobs, and `answer` reports it.
            with suppress(Exception):
                if self._client.nthreads():
                    last_seen = time.monotonic()
                elif time.monotonic() - last_seen > _RETURN_SECONDS:
                    self._loss = "The cluster lost every worker; continue with --resume."
                    self._client.cancel(list(self._jobs))

    def submit(self, job: Job) -> Future[Answer]:
        future: Future[Answer] = self._client.submit(_supervised, _Sealed(job), VERSION, pure=False)
        self._jobs[future] = job
        return future

    def answer(self, future: Future[Answer]) -> Answer:
        from distributed import KilledWorker

        job = self._jobs.pop(future)
        try:
            return future.result()
        except KilledWorker:
            return stopped(job, "Every cluster worker that tried it died.")
        except (CancelledError, OSError):
            return stopped(job, self._loss)

    def cancel(self, future: Future[Answer]) -> None:
        future.cancel()

    def waiting(self) -> nullcontext[None]:
        return nullcontext()

    def close(self) -> None:
        self._closed.set()
        self._client.close()


class _Sealed:
    """Keeps dask from taking a job apart in search of futures."""

    def __init__(self, job: Job) -> None:
        self.job = job


def _supervised(sealed: _Sealed, version: str) -> Answer:
    if version != VERSION:
        raise InputError(f"A worker has relsub_verify {VERSION}, and this machine has {version}.")
    if not hasattr(_thread, "supervisor"):
        _thread.supervisor = Supervisor(1, start_method="spawn")
    supervisor: Supervisor = _thread.supervisor
    future = supervisor.submit(sealed.job)
    while wait([future], timeout=_POLL_SECONDS).not_done:
        if not _is_still_wanted():
            supervisor.cancel(future)
    return supervisor.answer(future)


def _is_still_wanted() -> bool:
    """Dask cannot stop a task that has begun; it only marks it."""
    from distributed import get_worker

    worker = get_worker()
    return bool(worker.state.tasks[worker.get_current_task()].state != "cancelled")
