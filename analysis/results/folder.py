"""Result tables, and the folder that holds them. docs/formats.md describes its layout."""

import shutil
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

import pandas as pd
from pydantic import BaseModel, ValidationError

from analysis.jobs.catalogue import all_projects
from analysis.base.csv_files import from_csv, to_csv
from analysis.base.errors import ClassroomError
from analysis.census.places import Place
from analysis.render.words import data_dictionary
from analysis.kit.project import Project, Tables
from analysis.census.provenance import Source
from analysis.base.storage import locked, replacing, sha256

ABOUT = "about.json"
HEADLINES = "headlines.csv"
DICTIONARY = "dictionary.csv"
HEADLINE_COLUMNS = ["project", "place", "figure", "value"]


class About(BaseModel):
    """Where one project's tables came from."""

    format: Literal[1] = 1
    project: str
    place: Place
    release: str
    release_name: str
    caution: str
    sources: list[Source]
    counts_digest: str
    too_few_areas: int | None = None  # set when the place is too small for the experiment, which then has no tables
    checksums: dict[str, str] = {}

    @property
    def obtained(self) -> date:
        return max(source.obtained for source in self.sources)


@dataclass(frozen=True)
class Result:
    """Tables are read back from their CSV text, so a page is the same whether they are fresh or stored."""

    about: About
    files: dict[str, bytes]

    @classmethod
    def of(cls, about: About, tables: Tables) -> Self:
        files = {name: to_csv(table) for name, table in sorted(tables.items())}
        checksums = {name: sha256(content) for name, content in files.items()}
        return cls(about.model_copy(update={"checksums": checksums}), files)

    @property
    def project(self) -> Project:
        return all_projects()[self.about.project]

    @cached_property
    def tables(self) -> Tables:
        return {name: from_csv(content) for name, content in self.files.items()}

    @property
    def headline_place(self) -> str:
        return self.project.reference_place or self.about.place.code

    @cached_property
    def figures(self) -> dict[str, float]:
        figures = self.project.figures(self.tables) if self.files else {}
        return {name: float(value) for name, value in figures.items() if pd.notna(value)}

    @property
    def conclusions(self) -> dict[str, bool]:
        return dict(self.tables["conclusions"].to_numpy().tolist()) if "conclusions" in self.files else {}

    @property
    def altered(self) -> list[str]:
        return [name for name, checksum in self.about.checksums.items() if sha256(self.files[name]) != checksum]


def read_result(folder: Path, slug: str) -> Result:
    try:
        about = About.model_validate_json((folder / slug / ABOUT).read_bytes())
        return Result(about, {name: (folder / slug / f"{name}.csv").read_bytes() for name in about.checksums})
    except FileNotFoundError as error:
        raise ClassroomError(f"{error.filename} is missing. Run `analyse` to write the results.") from error
    except ValidationError as error:
        raise ClassroomError(f"{folder / slug / ABOUT} is damaged, or from a later version.") from error


def read_results(folder: Path) -> dict[str, Result]:
    return {slug: read_result(folder, slug) for slug in all_projects() if (folder / slug / ABOUT).is_file()}


def headlines(results: Iterable[Result]) -> pd.DataFrame:
    rows = [
        (result.about.project, result.headline_place, figure, f"{value:.6f}".rstrip("0").rstrip("."))
        for result in results
        for figure, value in result.figures.items()
    ]
    return pd.DataFrame(rows, columns=HEADLINE_COLUMNS)


def write_results(folder: Path, fresh: Mapping[str, Result], *, with_headlines: bool = True) -> dict[str, Result]:
    """Replace these projects' tables and leave all else in the folder. Returns the results as they are now stored."""
    with locked(folder):
        stored = _readable(folder, replaced=fresh)
        merged = stored | {slug: _dated_as_before(result, stored.get(slug)) for slug, result in fresh.items()}
        merged = {slug: merged[slug] for slug in all_projects() if slug in merged}
        files = {f"{slug}/{name}": content for slug in fresh for name, content in _files_of(merged[slug]).items()}
        if with_headlines:
            files[HEADLINES] = headlines(merged.values()).to_csv(index=False, lineterminator="\n").encode()
        files[DICTIONARY] = to_csv(pd.concat(data_dictionary(slug, each.tables) for slug, each in merged.items()))
        if all((folder / name).is_file() and (folder / name).read_bytes() == files[name] for name in files):
            return merged
        _refuse_someone_elses_folder(folder)
        with replacing(folder) as draft:
            if folder.exists():
                shutil.copytree(folder, draft, dirs_exist_ok=True)
            for slug in set(fresh) & set(stored):
                for name in stored[slug].files:
                    (draft / slug / f"{name}.csv").unlink()
            for name, content in files.items():
                (draft / name).parent.mkdir(exist_ok=True)
                (draft / name).write_bytes(content)
    return merged


def _readable(folder: Path, replaced: Mapping[str, Result]) -> dict[str, Result]:
    """Damage matters only in results that are staying."""
    stored = {}
    for slug in all_projects():
        try:
            if (folder / slug / ABOUT).is_file():
                stored[slug] = read_result(folder, slug)
        except ClassroomError:
            if slug not in replaced:
                raise
    return stored


def _refuse_someone_elses_folder(folder: Path) -> None:
    if folder.is_file() or (folder.is_dir() and any(folder.iterdir()) and not any(folder.glob(f"*/{ABOUT}"))):
        raise ClassroomError(f"{folder} holds files that are not our results. Choose an empty or new folder.")


def _files_of(result: Result) -> dict[str, bytes]:
    about = result.about.model_dump_json(indent=1).encode() + b"\n"
    return {f"{name}.csv": content for name, content in result.files.items()} | {ABOUT: about}


def _dated_as_before(result: Result, before: Result | None) -> Result:
    """Reading the same files again on another day is not a change."""
    undated = {"sources": {"__all__": {"obtained"}}}
    if before and before.about.model_dump(exclude=undated) == result.about.model_dump(exclude=undated):
        return Result(before.about, result.files)
    return result
