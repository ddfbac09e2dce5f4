"""Run independent jobs on every core. Each job carries its own seed, so the number of workers changes no figure."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.process import BaseProcess
from typing import TypeVar

from joblib import cpu_count

from analysis.base.console import track

Job = TypeVar("Job")
Answer = TypeVar("Answer")


def workers() -> int:
    """One for each core, up to LOKY_MAX_CPU_COUNT. A worker starts none of its own."""
    return 1 if multiprocessing.parent_process() else cpu_count()


def each(function: Callable[[Job], Answer], jobs: Sequence[Job], description: str) -> list[Answer]:
    """Answers in the order of the jobs."""
    count = min(workers(), len(jobs))
    if count <= 1:
        return [function(job) for job in track(jobs, description)]
    pool = ProcessPoolExecutor(count, initializer=_start_worker)
    try:
        return list(track(pool.map(function, jobs), description, len(jobs)))
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl+C
    threading.Thread(target=_end_with, args=[multiprocessing.parent_process()], daemon=True).start()


def _end_with(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)
