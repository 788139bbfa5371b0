"""The threads for long work that needs no database, and how they keep out of the desk's way.

Python runs one thread at a time, and the desk lets go of the interpreter at every query. Left alone, a job would keep
it for 5 ms each time, and a turn would take many times as long.
"""

import asyncio
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
THREADS = 4  # they share one core, but a short job need not wait for a long one
SWITCH_INTERVAL = 0.0001  # seconds that a thread keeps the interpreter from another, while any job runs
LEAST_RUN, LONGEST_PAUSE = 0.005, 0.04  # seconds; so a job goes on, slowly, even behind a backlog of mail


class JobThreads:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(THREADS, "job")
        self._running = 0
        self._usual_interval = sys.getswitchinterval()
        self._desk_idle = threading.Event()
        self._desk_idle.set()
        self._this_job = threading.local()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    async def run(self, work: Callable[[], T]) -> T:
        def job() -> T:
            self._this_job.resumed = time.monotonic()
            return work()

        self._running += 1
        sys.setswitchinterval(SWITCH_INTERVAL)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, job)
        finally:
            self._running -= 1
            if not self._running:
                sys.setswitchinterval(self._usual_interval)

    @contextmanager
    def desk_busy(self) -> Iterator[None]:
        self._desk_idle.clear()
        try:
            yield
        finally:
            self._desk_idle.set()

    def pause(self) -> None:
        """Long work calls this between its steps. On a job's thread, it waits a little if the desk is busy."""
        resumed = getattr(self._this_job, "resumed", None)
        if resumed is not None and not self._desk_idle.is_set() and time.monotonic() > resumed + LEAST_RUN:
            self._desk_idle.wait(LONGEST_PAUSE)
            self._this_job.resumed = time.monotonic()
