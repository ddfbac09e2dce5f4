"""Counts kept on disk, exactly as they arrived. Files are named by checksum and never deleted."""

from datetime import date
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from analysis.base.errors import ClassroomError
from analysis.base.paths import cache_folder
from analysis.base.storage import sha256, write_whole
from analysis.census.provenance import Source


class StoredFile(BaseModel):
    model_config = ConfigDict(frozen=True)

    address: str  # the URL, or the saved file's bare name
    obtained: date
    sha256: str

    @classmethod
    def of(cls, content: bytes, address: str, obtained: date) -> Self:
        return cls(address=address, obtained=obtained, sha256=sha256(content))

    @property
    def path(self) -> Path:
        return cache_folder() / "counts" / "files" / self.sha256

    def as_source(self, route: str, **about: str) -> Source:
        return Source.model_validate(self.model_dump() | about | {"route": route})

    def read(self) -> bytes:
        content = self.path.read_bytes() if self.path.is_file() else b""
        if sha256(content) != self.sha256:
            raise ClassroomError(
                f"The stored copy of {self.address} is missing or damaged. Run `refresh` to replace it."
            )
        return content

    def write(self, content: bytes) -> None:
        if not self.path.is_file() or self.path.read_bytes() != content:
            write_whole(self.path, content)


class Holding(BaseModel):
    """Which stored files hold one project's counts."""

    format: Literal[1] = 1
    saved: list[list[StoredFile]] = []  # one list for each use of --from, newest first
    downloads: dict[str, StoredFile] = {}  # by request

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.model_validate_json(path.read_bytes()) if path.is_file() else cls()
        except ValidationError as error:
            raise ClassroomError(f"{path} is damaged, or from a later version. Run `refresh` to replace it.") from error

    def write(self, path: Path) -> None:
        content = self.model_dump_json(indent=1).encode()
        if not path.is_file() or path.read_bytes() != content:
            write_whole(path, content)


def current_holding(project: str, release: str) -> Path:
    return cache_folder() / "counts" / "current" / f"{project}.{release}.json"


def edition_holding(project: str, counts_digest: str) -> Path:
    """The counts behind one edition, kept after newer ones take their place."""
    return cache_folder() / "counts" / "editions" / f"{project}.{counts_digest}.json"
