"""The places to which a site is published. Each keeps whatever files it has that are not ours."""

import re
import tempfile
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from analysis.base import git
from analysis.base.errors import ClassroomError, listed
from analysis.base.storage import sha256, write_files, writing
from analysis.publishing.record import RECORD, SIGNS_OF_A_SITE, UNKNOWN, Origin, Record
from analysis.tools import rclone

BRANCH = "gh-pages"
# GitHub Pages holds 1 GB, but gives up a deployment after ten minutes, which a site of 708 MB is reported to take.
MOST_BYTES_ON_A_BRANCH = 500_000_000
# No district's files come to less, so a site that is far too large is refused before it is made.
LEAST_BYTES_FOR_A_DISTRICT = 20_000_000


@dataclass(frozen=True)
class CheckedSite:
    """The files of `folder` that `record` names."""

    folder: Path
    record: Record

    @cached_property
    def sizes(self) -> dict[str, int]:
        return {name: (self.folder / name).stat().st_size for name in self.record.files}


class Destination(ABC):
    def __init__(self, name: str, sizes: Mapping[str, int]) -> None:
        """`sizes` has every file that is there now."""
        self.name, self.sizes = name, sizes
        self.record = Record.among(sizes, self.read)

    def refuse_size(self, size: int) -> None:  # noqa: B027 (Most destinations have no limit.)
        """Raise an error if a site of at least this many bytes cannot be held."""

    def publish(self, site: CheckedSite) -> str:
        """Returns what to tell the user."""
        self.refuse_size(sum(site.sizes.values()))
        if self.has_changed():
            raise ClassroomError(f"Someone else has published to {self.name} meanwhile. Pull, and run again.")
        theirs = sorted((site.sizes.keys() & self.sizes.keys()) - self.record.files.keys())
        if in_the_way := [name for name in theirs if sha256(self.read(name)) != site.record.files[name]]:
            raise ClassroomError(
                f"{self.name} has its own {listed(in_the_way)}, which the site would replace. "
                "Move them away, or publish to another place."
            )
        return self.write(site, stale=sorted((self.record.files.keys() & self.sizes.keys()) - site.sizes.keys()))

    @abstractmethod
    def read(self, name: str) -> bytes: ...

    @abstractmethod
    def has_changed(self) -> bool:
        """Since it was opened. Making a site can take an hour."""

    @abstractmethod
    def write(self, site: CheckedSite, stale: list[str]) -> str: ...


class Host(Destination):
    """A folder, or an rclone remote. Its files change one at a time, so their order matters."""

    def __init__(self, name: str) -> None:
        super().__init__(name, rclone.sizes(name))

    def read(self, name: str) -> bytes:
        return rclone.read(self.name, name)

    def has_changed(self) -> bool:
        return Host(self.name).record != self.record

    def write(self, site: CheckedSite, stale: list[str]) -> str:
        was, now = self.record.files, site.record.files
        changed = {name for name in now if (was.get(name), self.sizes.get(name)) != (now[name], site.sizes[name])}
        ours = {RECORD, *was}
        stale += [name for name in self.sizes if (found := rclone.UNFINISHED.fullmatch(name)) and found[1] in ours]
        if not (changed or stale) and site.record == self.record:
            return f"{self.name} already holds this site."
        # If the run stops, the next one finds in this record all that may be ours, and which of it to send again.
        replaced = changed & self.sizes.keys()
        self._write_record(site.record.model_copy(update={"files": was | now | dict.fromkeys(replaced, UNKNOWN)}))
        pages = {name for name in changed if name.endswith(".html")}
        # Nothing leads a reader to a new page until the pages that they already know have been replaced.
        known = pages & (replaced | {"index.html"})
        for names in (changed - pages, pages - known, known):
            rclone.copy(site.folder, self.name, sorted(names))
        rclone.delete(self.name, stale)
        for folder in {name.partition("/")[0] for name in stale if "/" in name}:
            rclone.remove_empty_folders(self.name, folder)
        self._write_record(site.record)
        return f"Published to {self.name}. Files sent: {len(changed):,}. Removed: {len(stale):,}."

    def _write_record(self, record: Record) -> None:
        with _folder_with(record) as folder:
            rclone.copy(folder, self.name, [RECORD])


class Branch(Destination):
    """The branch that GitHub Pages serves. It has one commit, because every clone fetches all of its history."""

    def __init__(self, branch: git.Branch) -> None:
        self._branch = branch
        super().__init__(BRANCH, branch.sizes())
        # Release 0.2 gave the edition's number only in the message.
        if RECORD not in self.sizes and (found := re.fullmatch(r"Publish edition (\d{1,4})", branch.message())):
            self.record.origin = Origin(editions=[UNKNOWN] * int(found[1]))

    @classmethod
    @contextmanager
    def on(cls, remote: str) -> Iterator[Self]:
        with git.Branch.fetched(git.remote_address(remote), BRANCH) as branch:
            yield cls(branch)

    def read(self, name: str) -> bytes:
        return self._branch.read(name)

    def has_changed(self) -> bool:
        return self._branch.has_moved()

    def refuse_size(self, size: int) -> None:
        if size > MOST_BYTES_ON_A_BRANCH:
            raise ClassroomError(
                f"This site comes to at least {size / 1e6:,.0f} MB, with the districts that are published or built, "
                f"and the limit for {BRANCH} is {MOST_BYTES_ON_A_BRANCH / 1e6:,.0f} MB. Send it to another host with "
                "--to, or push to main: the workflow puts each district's documents in a release. See the runbook."
            )

    def write(self, site: CheckedSite, stale: list[str]) -> str:
        self._branch.remove(stale)
        self._branch.add(site.folder, site.sizes)
        with _folder_with(site.record) as folder:
            self._branch.add(folder, [RECORD])
        if not self._branch.push(f"Publish edition {len(site.record.origin.editions)}"):
            return f"{BRANCH} already holds this site."
        return f"Pushed the site to {BRANCH}. GitHub serves it if that branch is the source under Settings, Pages."


class Zip(Destination):
    def __init__(self, path: Path) -> None:
        self._path, sizes = path, {}
        if path.is_file() and zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                sizes = {member.filename: member.file_size for member in archive.infolist() if not member.is_dir()}
        if path.exists() and not sizes.keys() >= SIGNS_OF_A_SITE:
            raise ClassroomError(f"{path} is not a zip of our site, so it is not written over. Give --zip a new name.")
        super().__init__(str(path), sizes)

    def read(self, name: str) -> bytes:
        with zipfile.ZipFile(self._path) as archive:
            return archive.read(name)

    def has_changed(self) -> bool:
        return Zip(self._path).record != self.record

    def write(self, site: CheckedSite, stale: list[str]) -> str:
        with writing(self._path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name in site.sizes:
                archive.write(site.folder / name, name)
            for name in sorted(self.sizes.keys() - {*site.sizes, *stale, RECORD}):
                archive.writestr(name, self.read(name))
            archive.writestr(RECORD, site.record.as_bytes())
        return f"Wrote {self.name}. Unzip it anywhere and open index.html."


@contextmanager
def _folder_with(record: Record) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), {RECORD: record.as_bytes()})
        yield Path(folder)
