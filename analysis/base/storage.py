"""Writing that a kill, a full disk or a second run cannot leave half done."""

import hashlib
import io
import os
import secrets
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from analysis.base.console import say

# Compressing these again would take much time, and save little.
COMPRESSED = (".pdf", ".png", ".docx", ".xlsx", ".zip")


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def files_under(folder: Path, pattern: str = "*") -> dict[str, bytes]:
    """Every file's content, by its path from `folder`."""
    paths = [path for path in sorted(folder.rglob(pattern)) if path.is_file() and "__pycache__" not in path.parts]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With a fixed date, so that the same files make the same zip."""
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_STORED if name.endswith(COMPRESSED) else zipfile.ZIP_DEFLATED)
    return out.getvalue()


@contextmanager
def writing(path: Path, *, is_checked: bool = False) -> Iterator[BinaryIO]:
    """Readers see the old file or the new one, never part of either.

    A file that `is_checked` against a checksum before use is remade after a power cut, so need not wait for the disk.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    # Only its maker could read a file from `tempfile`, even after a move.
    draft = path.with_name(f".{secrets.token_hex(6)}.draft")
    try:
        with draft.open("wb") as file:
            yield file
            if not is_checked:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes, *, is_checked: bool = False) -> None:
    def is_written() -> bool:
        return path.is_file() and path.read_bytes() == content

    try:
        if not is_written():
            with writing(path, is_checked=is_checked) as file:
                file.write(content)
    except PermissionError:
        # Windows will not replace a file that another worker has just written and is reading.
        if not is_written():
            raise


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Take turns at `path` with other runs. One process may take the same lock again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(beside(path, "lock"), is_singleton=True)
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
    draft, previous = beside(folder, "draft"), beside(folder, "previous")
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
    previous = beside(folder, "previous")
    if previous.is_dir() and not folder.exists():
        previous.rename(folder)


def beside(path: Path, role: str) -> Path:
    path = path.resolve()
    return path.with_name(f".{path.name}.{role}")


def settled(folder: Path) -> Path:
    """`folder`, after putting it back if a kill caught it between the two renames of a swap."""
    if not folder.exists() and beside(folder, "previous").is_dir():
        with locked(folder):
            pass
    return folder
