"""Running chunks of work here, in local processes or on a Dask cluster."""

import logging
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from importlib import import_module
from typing import TypeVar

from ..errors import BaccaratError, missing_extra, quoted

MAX_JOBS = 256
CHUNKS_IN_FLIGHT = 512
CONNECT_SECONDS = 3
WORKER_SECONDS = 15

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")


def run_in_order(
    work: Callable[[Chunk], Result], chunks: Iterable[Chunk], executor: Executor | None
) -> Iterator[Result]:
    """Like `Executor.map`, which would hold every chunk of a long job in memory at once."""
    if executor is None:
        yield from map(work, chunks)
        return
    pending: deque[Future[Result]] = deque()
    try:
        for chunk in chunks:
            pending.append(executor.submit(work, chunk))
            if len(pending) == CHUNKS_IN_FLIGHT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except (BrokenExecutor, CancelledError):
        raise BaccaratError("the workers stopped before the job was done; run it again") from None
    finally:
        for future in pending:
            future.cancel()


@contextmanager
def executor_for(jobs: int, scheduler: str | None) -> Iterator[Executor | None]:
    if not 1 <= jobs <= MAX_JOBS:
        raise BaccaratError(f"--jobs is {jobs}; give a number from 1 to {MAX_JOBS}")
    if scheduler is not None:
        with _cluster(scheduler) as executor:
            yield executor
    elif jobs > 1:
        from concurrent.futures import ProcessPoolExecutor

        # Ctrl-C reaches every process of the group, and only this one should answer it.
        pool = ProcessPoolExecutor(jobs, None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
        try:
            yield pool
        finally:
            pool.shutdown(cancel_futures=True)
    else:
        yield None


def _is_installed() -> None:
    """A worker can run this only if it can import the package."""


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise missing_extra("--scheduler", "cluster") from None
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
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
            client.run(_is_installed)
        except TimeoutError:
            raise BaccaratError(
                f"the scheduler at {quoted(address)} has no workers; start one with 'dask worker'"
            ) from None
        except ImportError:
            raise BaccaratError("a Dask worker lacks baccarat-exact; install it there") from None
        yield client.get_executor(pure=False)
