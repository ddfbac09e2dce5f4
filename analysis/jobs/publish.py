"""Putting the site online, only after recomputing and checking it."""

import os
import subprocess
import tempfile
import zipfile
from collections.abc import Sequence
from pathlib import Path

from analysis.results import gate
from analysis.base.errors import ClassroomError
from analysis.kit.project import Project
from analysis.study import Study
from analysis.jobs.sourcing import Workspace

BRANCH = "gh-pages"


def publishable_studies(workspace: Workspace, projects: Sequence[Project]) -> list[Study]:
    """Recomputed from the very counts that were accepted. There is no fall-back to stored results."""
    studies = [workspace.study(project) for project in projects]
    for about in (study.result.about for study in studies):
        edition = workspace.accepted.current(about.project)
        if edition is None or edition.counts_digest != about.counts_digest:
            raise ClassroomError(
                f"The counts for {about.project} are not the accepted ones. Run `refresh`, then `accept`."
            )
    gate.require(miss for study in studies for miss in gate.misses_in(study.result, workspace.accepted))
    return studies


def write_zip(site: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".writing-") as scratch:
        with zipfile.ZipFile(draft := Path(scratch, target.name), "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(site.rglob("[!.]*")):
                archive.write(path, path.relative_to(site))
        draft.replace(target)


def remote_address(remote: str) -> str:
    """A remote's name in the current repository, or else an address or a folder."""
    named = subprocess.run(["git", "remote", "get-url", "--push", "--", remote], capture_output=True, text=True)
    address = named.stdout.strip() if named.returncode == 0 else remote
    if Path(address).exists():
        return str(Path(address).resolve())
    if ":" not in address:
        raise ClassroomError(f'"{remote}" is not a git remote here, an address or a folder. Give --remote or --zip.')
    return address


def push(site: Path, address: str, message: str) -> bool:
    """Add one commit to the branch, from a scratch repository. Returns False if the site there is the same."""
    with tempfile.TemporaryDirectory() as scratch:
        identity = {
            "NAME": _configured("user.name", "Census Classroom"),
            "EMAIL": _configured("user.email", "none@example.invalid"),
        }
        variables = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in identity.items()}
        environment = variables | dict(os.environ) | {"GIT_DIR": scratch, "GIT_WORK_TREE": str(site.resolve())}

        def git(*arguments: str) -> str:
            done = subprocess.run(["git", *arguments], cwd=site, env=environment, capture_output=True, text=True)
            if done.returncode:
                raise ClassroomError(f"git {arguments[0]} failed: {' '.join(done.stderr.split()[:40])}")
            return done.stdout.strip()

        git("init", "--quiet")
        git("config", "core.autocrlf", "false")
        git("add", "--all", "--force")
        parent = []
        if git("ls-remote", "--heads", "--", address, f"refs/heads/{BRANCH}"):
            git("fetch", "--depth=1", "--", address, f"refs/heads/{BRANCH}")
            parent = ["-p", "FETCH_HEAD"]
            if git("ls-tree", "FETCH_HEAD", "CNAME"):  # GitHub keeps a site's own domain name in this file
                git("reset", "--quiet", "FETCH_HEAD", "--", "CNAME")
        tree = git("write-tree")
        if parent and tree == git("rev-parse", "FETCH_HEAD^{tree}"):
            return False
        git("push", "--", address, f"{git('commit-tree', tree, *parent, '-m', message)}:refs/heads/{BRANCH}")
    return True


def _configured(key: str, default: str) -> str:
    return subprocess.run(["git", "config", key], capture_output=True, text=True).stdout.strip() or default
