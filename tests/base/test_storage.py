"""A kill, a full disk or a second run leaves the last good copy whole."""

import errno
import subprocess
import sys
from pathlib import Path

import pytest

from analysis.base.storage import replacing, settled, write_whole
from tests.support.running import full_disk

FOLDER = Path("results")
WRITER = """
import os, sys, time
from pathlib import Path
from analysis.base.storage import replacing

text, fatal_rename = sys.argv[1], int(sys.argv[2])
renames, rename = [], Path.rename

def dying(*paths):
    renames.append(paths)
    if len(renames) == fatal_rename:
        os._exit(9)  # like a kill, this skips all clean-up
    rename(*paths)

Path.rename = dying
with replacing(Path("results")) as draft:
    for name in "abc":
        (draft / name).write_text(text)
        time.sleep(0.1)
"""


def writer(text, fatal_rename=0):
    return subprocess.Popen([sys.executable, "-c", WRITER, text, str(fatal_rename)])


def contents():
    return [path.read_text() for path in settled(FOLDER).iterdir()]


@pytest.mark.parametrize("fatal_rename", [1, 2])
def test_a_kill_at_either_step_of_the_swap_loses_nothing(fatal_rename):
    assert writer("old").wait() == 0
    assert writer("new", fatal_rename).wait() == 9
    assert contents() == ["old"] * 3
    assert writer("newer").wait() == 0
    assert contents() == ["newer"] * 3


def test_two_runs_at_once_take_turns():
    assert [each.wait() for each in [writer("first"), writer("second")]] == [0, 0]
    assert contents() in (["first"] * 3, ["second"] * 3)


def test_a_failure_part_way_leaves_the_old_folder_and_no_litter():
    write_whole(FOLDER / "a", b"old")
    with pytest.raises(OSError, match="full"), replacing(FOLDER) as draft:
        (draft / "a").write_text("new")
        raise OSError(errno.ENOSPC, "full")
    assert contents() == ["old"]
    assert [path for path in Path().iterdir() if path.is_dir()] == [FOLDER]


def test_a_full_disk_leaves_the_old_file(monkeypatch):
    write_whole(FOLDER / "a", b"old")
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="No space left"):
        write_whole(FOLDER / "a", b"new")
    assert contents() == ["old"]


def test_what_is_written_has_the_usual_permissions():
    Path("usual").write_bytes(b"")
    write_whole(FOLDER / "a", b"ours")
    assert (FOLDER / "a").stat().st_mode == Path("usual").stat().st_mode
