"""An installed copy, away from the checkout, writes the site in an empty folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.machine import ROOT
from tests.support.pages import words_of
from tests.support.running import broken_links_in

pytestmark = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def installed(source, target):
    """Dependencies are borrowed from this environment, so that nothing is downloaded."""
    call(
        sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "-t", target, source
    )
    files = [path for path in Path(target, "analysis").rglob("*.*") if path.suffix != ".pyc"]
    return {path.relative_to(target): path.read_bytes() for path in files}


def test_a_wheel_and_a_git_url_install_the_same_working_copy(tmp_path):
    for name in call("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            Path("source", name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, Path("source", name))
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "--all"], [*identity, "commit", "--message", "Everything"]):
        call("git", *step, cwd="source")
    call(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", "source")
    from_git = installed(f"git+{(tmp_path / 'source').as_uri()}", "from_git")
    assert installed(next(Path("dist").glob("*.whl")), "from_wheel") == from_git
    shutil.rmtree("source")

    Path("empty").mkdir()
    options = {"cwd": "empty", "env": os.environ | {"PYTHONPATH": str(tmp_path / "from_wheel")}}
    assert "from_wheel" in call(
        sys.executable, "-c", "from analysis.base import paths; print(paths.site_root())", **options
    )
    call(tmp_path / "from_wheel" / "bin" / "census-classroom", "build", "--project", "bootle", **options)
    site = Path("empty/_site")
    assert len(list(site.glob("reports/bootle/*/*-pupil.pdf"))) == 3
    assert broken_links_in(site) == []
    assert "not at hand when this site was built" in words_of(site / "reports" / "bootle" / "index.html")
    assert "Python cannot run here" in words_of(site / "reports" / "bootle" / "ages-11-to-15.html")
