"""Messages and progress bars. They go to standard error, which leaves standard output for results."""

import multiprocessing
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeVar

Item = TypeVar("Item")


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


# For what would otherwise be said of every district.
say_once = cache(say)


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items under a progress bar, when there is a terminal to draw it on."""
    if multiprocessing.parent_process() or not sys.stderr.isatty():
        return iter(items)
    from rich import console, progress  # slow to import

    # Without a thread to refresh it, so that workers can safely be forked meanwhile.
    screen = console.Console(stderr=True)
    return iter(progress.track(items, description, total, auto_refresh=False, console=screen, transient=True))
