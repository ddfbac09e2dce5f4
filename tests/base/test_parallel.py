import multiprocessing
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from analysis.base.cache import kept
from analysis.base.errors import ClassroomError
from analysis.base.parallel import SideBySide, each, workers

PARENT = """
import os, sys, time
from analysis.base import parallel

def wait(_):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(600)

def wait_twice():
    parallel.cpu_count = lambda: 2
    parallel.each(wait, range(2), "Waiting")

if __name__ == "__main__":
    if sys.argv[1] == "alone":
        wait_twice()
    with parallel.SideBySide() as jobs:
        jobs.start(wait_twice)
        list(jobs.answers("Waiting"))
"""


def test_answers_keep_the_order_of_the_jobs(monkeypatch):
    monkeypatch.setattr("analysis.base.parallel.cpu_count", lambda: 2)
    assert each(abs, (-number for number in range(50)), "Counting", total=50) == list(range(50))


@pytest.mark.parametrize("way", ["alone", "beside"])
def test_workers_end_when_their_parent_is_killed(way):
    Path("parent.py").write_text(PARENT)
    with subprocess.Popen([sys.executable, "parent.py", way], stdout=subprocess.PIPE) as parent:
        assert len({parent.stdout.readline() for _ in range(2)}) == 2
        parent.kill()
        # The pipe closes only when the last worker has gone.
        assert parent.communicate(timeout=120)[0] == b""


def where_first_done(name):
    return kept(name, lambda: (os.getpid(), workers()))


def refuse():
    raise ClassroomError("No counts")


def test_jobs_side_by_side_are_each_done_once_in_a_process_that_may_have_workers():
    with SideBySide() as jobs:
        for name in "ab":
            jobs.start(partial(where_first_done, name))
        processes, counts = zip(*jobs.answers("Working"), strict=True)
    assert len({os.getpid(), *processes}) == 3
    assert set(counts) == {workers()}


def test_an_error_beside_other_jobs_is_raised_once_and_stops_them(capfd):
    with pytest.raises(ClassroomError, match="No counts"), SideBySide() as jobs:
        jobs.start(partial(time.sleep, 600))
        jobs.start(refuse)
        list(jobs.answers("Working"))
    assert multiprocessing.active_children() == []
    assert capfd.readouterr().err == ""
