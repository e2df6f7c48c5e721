"""This module runs chunks of work in this process, in local processes or on a Dask cluster."""

import logging
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager, nullcontext, suppress
from importlib import import_module
from typing import TypeVar

from ..errors import BaccaratError, ignore_false_warnings, missing_extra, quoted
from ..progress import progress_display, silent

MAX_JOBS = 256
MAX_JOBS_ON_WINDOWS = 61
CHUNKS_IN_FLIGHT = 512
CONNECT_SECONDS = 3
WORKER_SECONDS = 15
STOPPED = "the workers stopped before the job was done; run it again"

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")


def run_in_order(
    work: Callable[[Chunk], Result], chunks: Iterable[Chunk], executor: Executor | None
) -> Iterator[Result]:
    """Yield `work(chunk)` for each chunk in order, using the `executor` if there is one."""
    if executor is None:
        yield from map(work, chunks)
        return
    # `Executor.map` would hold every chunk in memory at once.
    pending: deque[Future[Result]] = deque()
    try:
        for chunk in chunks:
            pending.append(executor.submit(work, chunk))
            if len(pending) == CHUNKS_IN_FLIGHT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except (BrokenExecutor, CancelledError):
        raise BaccaratError(STOPPED) from None
    finally:
        for future in pending:
            future.cancel()


@contextmanager
def executor_for(jobs: int, scheduler: str | None) -> Iterator[Executor | None]:
    """Yield an executor for the Dask `scheduler` or for `jobs` processes, or None for one job."""
    if not 1 <= jobs <= MAX_JOBS:
        raise BaccaratError(f"`jobs` is {jobs}; give a number from 1 to {MAX_JOBS}")
    if scheduler is not None:
        with _cluster(scheduler) as executor:
            yield executor
    elif jobs > 1:
        from concurrent.futures import ProcessPoolExecutor

        most = MAX_JOBS_ON_WINDOWS if sys.platform == "win32" else MAX_JOBS
        pool = ProcessPoolExecutor(min(jobs, most), initializer=_follow_the_parent)
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)
    else:
        yield None


def _follow_the_parent() -> None:
    """Set up a worker process to ignore Ctrl-C, show no progress, and exit if its parent dies."""
    from multiprocessing import parent_process

    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    ignore_false_warnings()
    progress_display.set(lambda: nullcontext(silent))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process of the group.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and callable(signal.getsignal(getattr(signal, name))):
            signal.signal(getattr(signal, name), signal.SIG_DFL)  # The handler came with the fork.
    threading.Thread(target=wait, daemon=True).start()


def _is_installed() -> None:
    """Do nothing. Running this on a Dask worker tests whether the package is installed there."""


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise missing_extra("`scheduler`", '"dask[distributed]"') from None
    # Dask logs a traceback for each call that is cut short, by Ctrl-C or by a lost connection.
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError):
        raise BaccaratError(
            f"no Dask scheduler answers at {quoted(address)}; start one with 'dask scheduler', "
            "and give its address, like tcp://127.0.0.1:8786"
        ) from None
    done = threading.Event()

    def cancel_if_no_workers() -> None:  # Dask would wait for ever.
        with suppress(Exception):
            while not done.wait(1):
                client.wait_for_workers(1, timeout=WORKER_SECONDS)
        if not done.is_set():
            client.close()

    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise BaccaratError(
                f"the scheduler at {quoted(address)} has no workers; start one with 'dask worker'"
            ) from None
        for who, run in {
            "the Dask scheduler": client.run_on_scheduler,
            "a Dask worker": client.run,
        }.items():
            try:
                run(_is_installed)
            except Exception:  # Dask raises a plain Exception for what it cannot unpickle.
                raise BaccaratError(f"{who} lacks baccarat-exact; install it there") from None
        threading.Thread(target=cancel_if_no_workers, daemon=True).start()
        try:
            yield client.get_executor(pure=False)
        except distributed.KilledWorker:
            raise BaccaratError(STOPPED) from None
        finally:
            done.set()
