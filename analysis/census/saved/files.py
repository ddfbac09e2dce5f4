"""Files that people saved, recognised by content whatever they are called."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import pandas as pd

from analysis.base.cache import remembered
from analysis.base.console import say, track
from analysis.base.errors import ClassroomError
from analysis.census.releases import Release, all_releases
from analysis.census.saved import grids, lookups
from analysis.census.saved.layouts import SavedTable, census_table
from analysis.census.store import StoredFile


@dataclass
class Recognised:
    """What one file holds that we can use. `frames` are lookups by kind, and the workbook's sheets as "sheet 4"."""

    tables: list[SavedTable] = field(default_factory=list)
    frames: dict[str, pd.DataFrame] = field(default_factory=dict)
    unreadable: str = ""


@dataclass(frozen=True)
class SavedFile:
    record: StoredFile
    content: bytes
    contents: Recognised


def read_saved(paths: Sequence[Path]) -> list[SavedFile]:
    """Read files and folders, naming each file that is passed over."""
    files = []
    for path in track([file for given in paths for file in _files_under(given)], "Reading saved files"):
        content = grids.read_file(path)
        saved = opened(StoredFile.of(content, path.name, date.today()), content)
        if saved.contents.tables or saved.contents.frames:
            files.append(saved)
        else:
            say(
                saved.contents.unreadable or f"Passed over {path.name}: it cannot be identified as a table that we use."
            )
    if paths and not files:
        raise ClassroomError(
            f"Nothing in {', '.join(map(str, paths))} is a census table, lookup or workbook that we use."
        )
    return files


def opened(record: StoredFile, content: bytes) -> SavedFile:
    releases = list(all_releases().values())
    return SavedFile(record, content, remembered(recognise, record.address, content, releases))


def recognise(name: str, content: bytes, releases: Sequence[Release]) -> Recognised:
    if not grids.is_archive(content):
        return _from_text(name, content, releases)
    with grids.opened_archive(name, content) as archive:
        if grids.is_workbook(archive):
            return _from_workbook(name, content, releases)
        members = [
            _from_text(f"{member} in {name}", archive.read(member), releases) for member in sorted(archive.namelist())
        ]
    return Recognised(
        [table for member in members for table in member.tables],
        {kind: frame for member in members for kind, frame in member.frames.items()},
    )


def _from_text(name: str, content: bytes, releases: Sequence[Release]) -> Recognised:
    hexes = lookups.hex_layout(content)
    if hexes is not None:
        return Recognised(frames={"hexes": hexes})
    try:
        return _from_grid(name, grids.text_grid(name, content), releases)
    except grids.NotATableError as error:
        return Recognised(unreadable=f"Passed over: {error}")


def _from_workbook(name: str, content: bytes, releases: Sequence[Release]) -> Recognised:
    sheets = grids.workbook_grids(name, content)
    if set(lookups.WORKBOOK_SHEETS) <= set(sheets):
        return Recognised(frames={f"sheet {title}": sheets[title] for title in lookups.WORKBOOK_SHEETS})
    found = [_from_grid(name, grid, releases) for grid in sheets.values()]
    return Recognised(
        [table for sheet in found for table in sheet.tables],
        {kind: frame for sheet in found for kind, frame in sheet.frames.items()},
    )


def _from_grid(name: str, grid: pd.DataFrame, releases: Sequence[Release]) -> Recognised:
    if grid.empty:
        return Recognised()
    table = census_table(grid, name, releases)
    return Recognised(tables=[table]) if table else Recognised(frames=lookups.lookups(grid))


def _files_under(path: Path) -> list[Path]:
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
