import subprocess
import sys
from pathlib import Path

from analysis.base.parallel import each

PARENT = """
import os, time
from analysis.base import parallel

def wait(_):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(600)

if __name__ == "__main__":
    parallel.cpu_count = lambda: 2
    parallel.each(wait, range(2), "Waiting")
"""


def test_answers_keep_the_order_of_the_jobs(monkeypatch):
    monkeypatch.setattr("analysis.base.parallel.cpu_count", lambda: 2)
    assert each(abs, (-number for number in range(50)), "Counting", total=50) == list(range(50))


def test_workers_end_when_their_parent_is_killed():
    Path("parent.py").write_text(PARENT)
    with subprocess.Popen([sys.executable, "parent.py"], stdout=subprocess.PIPE) as parent:
        assert len({parent.stdout.readline() for _ in range(2)}) == 2
        parent.kill()
        # The pipe closes only when the last worker has gone.
        assert parent.communicate(timeout=120)[0] == b""
