"""Wall-clock time and peak memory of a block of code, with every process that it starts."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil


@dataclass
class Cost:
    seconds: float = 0
    peak_bytes: int = 0


@contextmanager
def measured() -> Iterator[Cost]:
    cost, finished = Cost(), threading.Event()

    def watch() -> None:
        while not finished.wait(0.5):
            cost.peak_bytes = max(cost.peak_bytes, _resident_bytes())

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - start
        finished.set()


def _resident_bytes() -> int:
    """Of the processes that we started. Memory that they share counts for each, so this errs on the high side."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total
