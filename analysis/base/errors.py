"""Failures that the command line reports in a line or two, with no traceback."""

from collections.abc import Iterable


class ClassroomError(Exception):
    """Something that the user can put right. The message names the cause."""


class NotAtHandError(ClassroomError):
    """Data is not saved, not stored and cannot be downloaded. Only this lets `build` render stored results instead."""


def listed(items: Iterable[object], most: int = 5) -> str:
    """The first few items, for a message."""
    names = [str(item) for item in items]
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
