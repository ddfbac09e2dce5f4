"""Files that people saved, recognised by content whatever they are called, among whatever else is in the folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from analysis.base.console import say, track
from analysis.base.errors import ClassroomError, listed
from analysis.census.releases import Release, all_releases
from analysis.census.saved import sheets
from analysis.census.saved.contents import Contents, recognise, recognise_sheet
from analysis.census.saved.layouts import table_codes
from analysis.census.saved.limits import UnreadableError, read_file
from analysis.census.store import StoredFile

# A larger file is not read whole, even for its checksum, unless its first rows are those of one that we use.
LARGE = 16_000_000
# A smaller file is checked at once, whether or not a project asks for it.
SMALL = 500_000
TABLE_SUFFIXES = {".csv", ".tsv", ".zip", ".xlsx", ".xls", ".ods"}


@dataclass(frozen=True)
class SavedFile:
    record: StoredFile
    content: bytes
    contents: Contents


def read_saved(paths: Sequence[Path]) -> list[SavedFile]:
    """Read files and folders, naming what is passed over. One that is meant for us and unreadable is an error."""
    releases = list(all_releases().values()) if paths else []
    files, others = [], []
    for path in track([file for given in paths for file in files_under(given)], "Reading saved files"):
        try:
            saved = _recognised(path, releases)
        except (UnreadableError, PermissionError) as error:
            if path in paths or _is_meant_for_us(path, releases):
                raise ClassroomError(str(error)) from error
            say(f"Passed over: {error}")
            continue
        if saved:
            files.append(saved)
        elif path.suffix.lower() not in TABLE_SUFFIXES:
            others.append(path.name)
        elif _is_meant_for_us(path, releases):
            raise ClassroomError(
                f"{path.name} is named or titled as a file that we use, but it cannot be identified as one. "
                "Download it again without editing it, or remove it."
            )
        else:
            say(f"Passed over {path.name}: it cannot be identified as a table that we use.")
    if others:
        say(f"Passed over {listed(others)}: not a table that we use.")
    if paths and not files:
        raise ClassroomError(
            f"Nothing in {', '.join(map(str, paths))} is a census table, lookup or workbook that we use."
        )
    return files


def opened(record: StoredFile, content: bytes) -> SavedFile:
    return SavedFile(record, content, Contents(record, content, list(all_releases().values())))


def _recognised(path: Path, releases: Sequence[Release]) -> SavedFile | None:
    with path.open("rb") as file:
        if not sheets.could_hold_sheets(file.read(1024)):
            return None
        if path.stat().st_size > LARGE and not recognise(path.name, file, releases):
            return None
    content = read_file(path)
    record = StoredFile.of(content, path.name, date.today())
    saved = SavedFile(record, content, Contents(record, content, releases))
    if any(record.sha256 == named.sha256 for release in releases for named in release.files.values()):
        return saved
    if len(content) < SMALL:
        for table in saved.contents.tables:
            table.counts()
    return saved if saved.contents.tables or saved.contents.frames else None


def _is_meant_for_us(path: Path, releases: Sequence[Release]) -> bool:
    """Whether a file that could not be read has the name of one of ours, or begins like one."""
    ours = {table.code for release in releases for table in release.tables.values()}
    addresses = [address for release in releases for file in release.files.values() for address in file.addresses]
    if table_codes(path.name) & ours or any(address.endswith(f"/{path.name}") for address in addresses):
        return True
    try:
        with path.open("rb") as file:
            start = file.read(sheets.HEAD_BYTES)
    except PermissionError:
        return False
    sheet = sheets.opening_sheet(path.name, start)
    title = next((row[0] for row in sheet.head if any(row)), "")
    return bool(table_codes(title.partition(" ")[0]) & ours or recognise_sheet(sheet, releases))


def files_under(path: Path) -> list[Path]:
    if not path.exists():
        raise ClassroomError(f"There is no file or folder at {path}.")
    if not path.is_dir():
        return [path]
    # "~$" marks the lock file of a workbook that is open in Excel.
    return [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file() and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    ]
