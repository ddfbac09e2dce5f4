"""Messages and progress bars. They go to standard error, which leaves standard output for results."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import rich.progress
from rich.console import Console

Item = TypeVar("Item")

# Markup is off because messages quote users' file names and text.
console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def say(message: str) -> None:
    console.print(message)


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items under a progress bar, when there is a terminal to draw it on."""
    yield from rich.progress.track(
        items, description, total, console=console, transient=True, disable=console.quiet or not console.is_terminal
    )
