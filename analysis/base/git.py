"""Adding one commit to a remote branch, from a scratch repository."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from analysis.base.errors import ClassroomError


def remote_address(remote: str) -> str:
    """A remote's name in the current repository, or else an address or a folder."""
    address = _asked("remote", "get-url", "--push", "--", remote) or remote
    if Path(address).exists():
        return str(Path(address).resolve())
    if ":" not in address:
        raise ClassroomError(f'"{remote}" is not a git remote here, an address or a folder. Give --remote or --zip.')
    return address


@dataclass
class Branch:
    address: str
    name: str
    scratch: str
    exists: bool = False

    @classmethod
    @contextmanager
    def fetched(cls, address: str, name: str) -> Iterator[Self]:
        with tempfile.TemporaryDirectory() as scratch:
            branch = cls(address, name, scratch)
            branch._git("init", "--quiet")
            branch._git("config", "core.autocrlf", "false")
            branch.exists = bool(branch._git("ls-remote", "--heads", "--", address, f"refs/heads/{name}"))
            if branch.exists:
                branch._git("fetch", "--depth=1", "--", address, f"refs/heads/{name}")
            yield branch

    def files(self) -> list[str]:
        return self._git("ls-tree", "-r", "-z", "--name-only", "FETCH_HEAD").split("\0") if self.exists else []

    def push(self, folder: Path, files: Sequence[str], message: str, keeping: Sequence[str] = ()) -> bool:
        """Make the branch hold these files of `folder`, and its own in `keeping`. Returns False if it already does."""
        self._git("update-index", "--add", "-z", "--stdin", folder=folder, given="\0".join(files))
        if kept := set(keeping) & set(self.files()):
            self._git("reset", "--quiet", "FETCH_HEAD", "--", *kept, folder=folder)
        tree = self._git("write-tree")
        if self.exists and tree == self._git("rev-parse", "FETCH_HEAD^{tree}"):
            return False
        commit = self._git("commit-tree", tree, *(["-p", "FETCH_HEAD"] if self.exists else []), "-m", message)
        self._git("push", "--", self.address, f"{commit}:refs/heads/{self.name}")
        return True

    def _git(self, *arguments: str, folder: Path | None = None, given: str = "") -> str:
        identity = {
            "NAME": _asked("config", "user.name") or "Census Classroom",
            "EMAIL": _asked("config", "user.email") or "none@example.invalid",
        }
        variables = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in identity.items()}
        tree = str((folder or Path(self.scratch)).resolve())
        environment = variables | dict(os.environ) | {"GIT_DIR": self.scratch, "GIT_WORK_TREE": tree}
        done = subprocess.run(
            ["git", *arguments], cwd=tree, env=environment, input=given, capture_output=True, encoding="utf-8"
        )
        if done.returncode:
            raise ClassroomError(f"git {arguments[0]} failed: {' '.join(done.stderr.split()[:40])}")
        return done.stdout.strip()


def _asked(*arguments: str) -> str:
    """Of the current repository. Empty if git has no answer."""
    return subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8").stdout.strip()
