"""The site's folder: parts, each remade only when its key changes, among which other people's files are left alone.

New parts wait in a draft beside the folder until the whole site has passed its checks. A run that is stopped leaves
the last site whole, and the next one goes on from the draft.
"""

import json
import shutil
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel, ValidationError

from analysis.base.cache import digest
from analysis.base.errors import ClassroomError, listed
from analysis.base.sources import at_start, checksum_of
from analysis.base.storage import beside, sha256, write_whole
from analysis.site.links import broken_links

MANIFEST = ".census-classroom.json"
# No key is ever this, so the next run makes these files again or removes them.
LEFT_OVER = "left over"

Files = dict[str, bytes]  # Each is under its path in the site.
Checksums = dict[str, str]  # Each is under its file's path in the site.
Parts = dict[str, Checksums]  # Each is under its key.


class District(BaseModel):
    name: str = ""


class Manifest(BaseModel):
    """Marks a folder as a site of ours, and says which of its files are."""

    projects: list[str] = []
    districts: dict[str, District] = {}  # The site holds the lessons of these, under places/CODE.
    parts: Parts = {}

    @property
    def checksums(self) -> Checksums:
        return checksums_in(self.parts)


def checksums_in(parts: Parts) -> Checksums:
    return {name: checksum for part in parts.values() for name, checksum in part.items()}


def read_manifest(out: Path) -> Manifest:
    path = (out / MANIFEST).resolve()
    return _manifest(path, path.stat().st_ino, path.stat().st_ctime_ns) if path.is_file() else Manifest()


def refuse_someone_elses_folder(out: Path) -> None:
    if out.is_file() or (out.is_dir() and any(out.iterdir()) and not (out / MANIFEST).is_file()):
        raise ClassroomError(f"{out} holds files that are not our site. Choose an empty or new folder with --out.")
    if out.resolve() in (Path.cwd(), *Path.cwd().parents):
        raise ClassroomError("--out cannot be the current folder. Name one inside it.")


@dataclass(frozen=True)
class Draft:
    """The next state of the site in `out`. Any worker may add to it.

    It names each new file by its checksum, which keeps paths short enough for Windows.
    """

    out: Path
    tools: str  # This gives the versions of the programs that render.

    def part(self, data: object, make: Callable[[], Mapping[str, bytes]]) -> Parts:
        """`data` must cover all that `make` depends on, other than our code and templates."""
        key = self.key(data)
        return self.find(key) or self.add(key, make())

    def as_they_are(self, files: Files) -> Parts:
        """For files that cost nothing to make."""
        return self.part(files, lambda: files)

    def key(self, data: object) -> str:
        return digest([at_start().digest, self.tools, data])[:24]

    def find(self, key: str) -> Parts:
        """Empty unless the site or the draft has the whole of that part."""
        index = self._folder / f"{key}.json"
        part = json.loads(index.read_bytes()) if index.is_file() else read_manifest(self.out).parts.get(key)
        if part is None or not all(_holds(self._path(name, checksum), checksum) for name, checksum in part.items()):
            return {}
        return {key: part}

    def add(self, key: str, files: Mapping[str, bytes]) -> Parts:
        part = {name: sha256(content) for name, content in sorted(files.items())}
        for name, checksum in part.items():
            write_whole(self._new(checksum), files[name], is_checked=True)
        if not at_start().are_unchanged():
            return {f"{LEFT_OVER} {key}": part}
        write_whole(self._folder / f"{key}.json", json.dumps(part).encode())
        return {key: part}

    def read(self, name: str, checksum: str) -> bytes:
        return self._path(name, checksum).read_bytes()

    def install(self, manifest: Manifest, untouched: Checksums) -> bool:
        """Bring the new files in, and take out those of ours that no part has. Returns False if nothing changed.

        The `untouched` files stay as they are, and are not checked.
        """
        out, before, made = self.out, read_manifest(self.out), manifest.checksums
        untouched = {name: checksum for name, checksum in untouched.items() if name not in made}
        changed = {
            name: checksum
            for name, checksum in made.items()
            if self._new(checksum).is_file() and not _holds(out / name, checksum)
        }
        stale = before.checksums.keys() - made.keys() - untouched.keys()
        paths = {name: self._path(name, checksum) for name, checksum in (untouched | made).items()}
        # An unchanged page can be broken only by a file that goes, or by a change to a page that it links into.
        pages = [name for name in made if stale or name in changed or not name.startswith("places/")]
        if broken := list(broken_links(paths, pages)):
            raise ClassroomError(f"The site has broken links: {listed(broken, 3)}.")
        # Until the last step, the list must name every file that a stopped run could leave behind.
        self._write(before, dict.fromkeys(changed, ""))
        in_use = self._move_in(changed) + [name for name in stale if not self._remove(name)]
        self._write(manifest, untouched | {name: "" for name in in_use if name in stale})
        shutil.rmtree(self._folder, ignore_errors=True)
        if in_use:
            raise ClassroomError(
                f"The site is written, but for {listed(in_use)}: close what has it open, and run again."
            )
        return bool(changed or stale)

    @property
    def _folder(self) -> Path:
        return beside(self.out, "draft")

    def _new(self, checksum: str) -> Path:
        return self._folder / f"{checksum[:24]}.new"

    def _path(self, name: str, checksum: str) -> Path:
        return new if (new := self._new(checksum)).is_file() else self.out / name

    def _write(self, manifest: Manifest, left_over: Checksums) -> None:
        rest = manifest.parts.get(LEFT_OVER, {}) | left_over
        parts = {LEFT_OVER: rest} if rest else {}
        parts |= {key: part for key, part in sorted(manifest.parts.items()) if key != LEFT_OVER}
        write_whole(self.out / MANIFEST, manifest.model_copy(update={"parts": parts}).model_dump_json().encode())

    def _move_in(self, files: Checksums) -> list[str]:
        """Returns those that are open in a reader, which Windows will not replace."""
        uses, in_use = Counter(files.values()), []
        for name, checksum in files.items():
            uses[checksum] -= 1
            (target := self.out / name).parent.mkdir(parents=True, exist_ok=True)
            new = self._new(checksum)
            try:
                (shutil.copyfile(new, new.with_suffix(".copy")) if uses[checksum] else new).replace(target)
            except PermissionError:
                in_use.append(name)
        return in_use

    def _remove(self, name: str) -> bool:
        try:
            (self.out / name).unlink(missing_ok=True)
        except PermissionError:
            return False
        for folder in (self.out / each for each in Path(name).parents[:-1]):
            if folder.is_dir() and not any(folder.iterdir()):
                folder.rmdir()
        return True


def _holds(path: Path, checksum: str) -> bool:
    return path.is_file() and checksum_of(path) == checksum


@lru_cache(1)
def _manifest(path: Path, *version: int) -> Manifest:
    try:
        return Manifest.model_validate_json(path.read_bytes())
    except ValidationError:
        return Manifest()  # Everything is then made again.
