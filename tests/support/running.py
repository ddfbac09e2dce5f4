"""Running the command, and seeing what it left behind."""

import contextlib
import errno
import io
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock

from analysis.base.storage import sha256
from analysis.commands import main
from analysis.jobs.analyse import MAIN_RESULTS
from analysis.results.folder import read_result
from tests.support.machine import CENSUS, HAS_REAL_DATA, ROOT


@dataclass
class Run:
    status: int
    printed: str
    messages: str


def run(*arguments):
    printed, messages = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(messages), pytest.raises(SystemExit) as ended:
        main([str(argument) for argument in arguments])
    return Run(ended.value.code, printed.getvalue(), messages.getvalue())


def succeed(*arguments):
    done = run(*arguments)
    assert done.status == 0, done.messages
    return done


def fail(*arguments):
    """The error message of a command that must fail."""
    done = run(*arguments)
    assert done.status == 1, done.messages
    return done.messages.partition("Error: ")[2]


def committed(slug):
    return read_result(ROOT / MAIN_RESULTS, slug)


def full_disk(*_):
    """Stands in for a function that writes."""
    raise OSError(errno.ENOSPC, "No space left on device")


def snapshot(*folders):
    """Every file's checksum. Locks, and the cache of results that can be worked out again, do not count."""
    files = [path for folder in folders for path in Path(folder).rglob("*") if path.is_file()]
    return {path: sha256(path.read_bytes()) for path in files if path.suffix not in (".lock", ".pickle")}


@contextlib.contextmanager
def working_in(folder):
    with contextlib.chdir(folder), pytest.MonkeyPatch.context() as patch:
        patch.setenv("CENSUS_CLASSROOM_CACHE", str(folder / "data" / "cache"))
        yield


def made_once(folder, *arguments):
    """Run a slow command in `folder`, unless another of pytest's workers has done so."""
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "done").exists():
            folder.mkdir(exist_ok=True)
            with working_in(folder):
                succeed(*arguments)
            (folder / "done").touch()
    return folder


@pytest.fixture(scope="session")
def built(common):
    """A folder after `build`: from the real counts if they are here, else from the committed results."""
    return made_once(common / "main", "build", "--offline", *(["--from", CENSUS] if HAS_REAL_DATA else []))


@pytest.fixture(scope="session")
def site(built):
    return built / "_site"
