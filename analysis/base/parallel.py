"""Run independent jobs on every core. Each job carries its own seed, so the number of workers changes no figure."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeVar

from joblib import cpu_count

from analysis.base.console import track
from analysis.base.errors import ClassroomError

Job = TypeVar("Job")
Answer = TypeVar("Answer")

# Enough to keep the workers busy behind one slow job, and few enough to hold in memory.
JOBS_AHEAD = 8

_is_worker = False


def workers() -> int:
    """One for each core, up to LOKY_MAX_CPU_COUNT. A worker starts none of its own."""
    return 1 if _is_worker else cpu_count()


def each(function: Callable[[Job], Answer], jobs: Iterable[Job], description: str, total: int = 0) -> list[Answer]:
    """Answers in the order of the jobs. A generator of jobs, with its `total`, is read only as they are needed."""
    total = len(jobs) if isinstance(jobs, Sized) else total
    count = min(workers(), total)
    return list(track(_pooled(function, jobs, count) if count > 1 else map(function, jobs), description, total))


def _pooled(function: Callable[[Job], Answer], jobs: Iterable[Job], count: int) -> Iterator[Answer]:
    pool = ProcessPoolExecutor(count, initializer=_start_worker)
    waiting: deque[Future[Answer]] = deque()
    try:
        for job in jobs:
            waiting.append(pool.submit(function, job))
            if len(waiting) > JOBS_AHEAD * count:
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    except BrokenExecutor as error:
        raise ClassroomError("A worker was stopped, perhaps for lack of memory. Set LOKY_MAX_CPU_COUNT=1.") from error
    finally:
        pool.shutdown(cancel_futures=True)


class SideBySide(ExitStack, Generic[Answer]):
    """For a few different jobs that keep their answers in the cache.

    Each gets a process, which may have workers of its own. When that ends the job is done again here, and so either
    finds its answer or meets its error.
    """

    def __init__(self) -> None:
        super().__init__()
        self._waiting: dict[Any, Callable[[], Answer]] = {}

    def start(self, job: Callable[[], Answer]) -> None:
        process = multiprocessing.Process(target=_quietly, args=[job])
        process.start()
        self.callback(process.join)
        self.callback(process.kill)
        self._waiting[process.sentinel] = job

    def answers(self, description: str) -> Iterator[Answer]:
        """As they are ready."""
        for _ in track(range(len(self._waiting)), description):
            yield self._waiting.pop(wait(self._waiting)[0])()


def _quietly(work: Callable[[], object]) -> None:
    _follow_parent()
    with suppress(Exception):
        work()


def _start_worker() -> None:
    global _is_worker
    _is_worker = True
    _follow_parent()


def _follow_parent() -> None:
    gc.freeze()  # seeking garbage in what a fork has inherited would copy its memory
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C
    threading.Thread(target=_end_with, args=[multiprocessing.parent_process()], daemon=True).start()


def _end_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)
