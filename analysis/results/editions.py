"""What a maintainer has accepted: each project's release, counts and headline figures, edition by edition."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal, Self

import pandas as pd
from pydantic import BaseModel, ValidationError

from analysis.base.errors import ClassroomError
from analysis.base.paths import readable_data
from analysis.census.releases import Release, all_releases, find_release
from analysis.base.storage import replacing, settled

ACCEPTED = Path("data/accepted")
CANDIDATE = Path("data/candidate")
FIGURES, EDITIONS = "figures.csv", "editions.json"
FIGURE_COLUMNS = ["project", "place", "figure", "value", "tolerance"]


class ProjectEdition(BaseModel):
    release: str
    release_name: str
    counts_digest: str
    figures: dict[str, float]
    conclusions: dict[str, bool]
    marks: dict[str, str]  # tier -> the edition mark on its packs
    superseded: dict[str, str] = {}  # tier -> the mark of the packs that these replace


class Edition(BaseModel):
    accepted: date
    projects: dict[str, ProjectEdition]  # those that changed


class History(BaseModel):
    format: Literal[1] = 1
    editions: list[Edition] = []  # oldest first


@dataclass(frozen=True)
class Accepted:
    history: History
    figures: pd.DataFrame

    @classmethod
    def read(cls) -> Self:
        settled(ACCEPTED)
        folder = readable_data(ACCEPTED.name)
        try:
            history = History.model_validate_json((folder / EDITIONS).read_bytes())
            figures = pd.read_csv(folder / FIGURES, usecols=FIGURE_COLUMNS)
            return cls(history, figures.astype({"value": float, "tolerance": float}))
        except (ValidationError, ValueError) as error:
            raise ClassroomError(f"{folder} is damaged, or from a later version. Restore it from git.") from error

    def write(self) -> None:
        with replacing(ACCEPTED) as draft:
            (draft / EDITIONS).write_bytes(self.history.model_dump_json(indent=1).encode() + b"\n")
            self.figures.to_csv(draft / FIGURES, index=False, lineterminator="\n", float_format="%.10g")

    def current(self, slug: str) -> ProjectEdition | None:
        return next((each.projects[slug] for each in reversed(self.history.editions) if slug in each.projects), None)

    def release(self, slug: str) -> Release:
        """A project that has never been accepted starts on the newest release that covers it."""
        if edition := self.current(slug):
            return find_release(edition.release)
        covering = [release for release in all_releases().values() if slug in release.projects]
        if not covering:
            raise ClassroomError(f'No file in data/releases lists "{slug}" under projects.')
        return max(covering, key=lambda release: release.year)


def refuse_waiting_candidate() -> None:
    if CANDIDATE.exists():
        raise ClassroomError(
            f"A candidate edition has not been accepted. Read {CANDIDATE / 'report.md'}, "
            "then run `accept`, or `refresh --discard`."
        )
