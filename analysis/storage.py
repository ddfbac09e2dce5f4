"""Writing that a kill, a full disk or a second run cannot leave half done."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from analysis.console import say


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def write_whole(path: Path, content: bytes) -> None:
    """Readers see the old file or the new one, never part of either."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Take turns at `path` with other runs. One process may take the same lock again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(_beside(path, "lock"), is_singleton=True)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        say(f"Waiting for another run to finish with {path}.")
        lock.acquire()
    try:
        _undo_interrupted_swap(path)
        yield
    finally:
        lock.release()


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yield an empty draft that takes the place of `folder` only if the block finishes."""
    folder = folder.resolve()
    draft, previous = _beside(folder, "draft"), _beside(folder, "previous")
    with locked(folder):
        for leftover in (draft, previous):
            shutil.rmtree(leftover, ignore_errors=True)
        draft.mkdir()
        try:
            yield draft
            if folder.exists():
                folder.rename(previous)
            draft.rename(folder)
        finally:
            _undo_interrupted_swap(folder)
            for leftover in (draft, previous):
                shutil.rmtree(leftover, ignore_errors=True)


def _undo_interrupted_swap(folder: Path) -> None:
    previous = _beside(folder, "previous")
    if previous.is_dir() and not folder.exists():
        previous.rename(folder)


def _beside(path: Path, role: str) -> Path:
    path = path.resolve()
    return path.with_name(f".{path.name}.{role}")


def settled(folder: Path) -> Path:
    """`folder`, after putting it back if a kill caught it between the two renames of a swap."""
    if not folder.exists() and _beside(folder, "previous").is_dir():
        with locked(folder):
            pass
    return folder
