"""One run's view of the world: the accepted edition, and the counts that each project can reach."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

import pandas as pd

from analysis.jobs.catalogue import all_projects
from analysis.results.editions import Accepted
from analysis.base.errors import ClassroomError, NotAtHandError
from analysis.census.places import Place, find_place
from analysis.kit.project import Project
from analysis.census.geography import district_moves
from analysis.census.provenance import Source
from analysis.census.counts import Counts, Supply
from analysis.census.releases import Release
from analysis.census.saved.files import read_saved
from analysis.census.store import Holding, current_holding, edition_holding
from analysis.base.web import Web
from analysis.study import Study, run_study
from analysis.results.survey import stored_districts

# Their releases hold the list of districts and the UK-wide reference files, which other parts of the site borrow.
DISTRICTS_PROJECT, REFERENCE_PROJECT = "halifax", "similar-places"


class Workspace:
    def __init__(self, supply: Supply, accepted: Accepted, releases: Mapping[str, Release] | None = None) -> None:
        """`releases` start afresh: their projects ignore the store, as `refresh` needs."""
        self.supply = supply
        self.accepted = accepted
        self._is_candidate = releases is not None
        self._libraries = {slug: Counts(release, supply, Holding()) for slug, release in (releases or {}).items()}

    @classmethod
    def open(cls, saved: Sequence[Path] = (), offline: bool = False) -> Self:
        workspace = cls(Supply(read_saved(saved), None if offline else Web()), Accepted.read())
        workspace._refuse_other_releases()
        return workspace

    def library(self, slug: str) -> Counts:
        if slug not in self._libraries:
            release = self.accepted.release(slug)
            self._libraries[slug] = Counts(release, self.supply, Holding.read(current_holding(slug, release.id)))
        return self._libraries[slug]

    def study(self, project: Project, place: Place | None = None) -> Study:
        library, place = self.library(project.slug), place or project.home
        return run_study(project, place, library.release, project.gather(library, place))

    def keep(self, studies: Sequence[Study]) -> None:
        """Store the counts behind studies that have passed the gate, for later runs without --from or a network."""
        for study in studies:
            if study.frames is not None:
                about = study.result.about
                holding = self.library(about.project).keep()
                if about.place == study.result.project.home:
                    holding.write(edition_holding(about.project, about.counts_digest))
                holding.write(current_holding(about.project, about.release))

    def keep_downloads(self, slug: str) -> None:
        """Store replies as they come, so that a long run downloads nothing twice. A candidate's wait for `accept`."""
        library = self.library(slug)
        if library.has_new_downloads and not self._is_candidate:
            library.keep().write(current_holding(slug, library.release.id))
            self.supply.downloaded.clear()

    def districts(self) -> dict[str, str]:
        """The names of the districts of England and Wales, from the counts."""
        return dict(self.library(DISTRICTS_PROJECT).district_counts("age", wales=True).frame["name"])

    def place(self, typed: str, names: Mapping[str, str] | None = None) -> Place:
        names = names or stored_districts() or self.districts()
        try:
            return find_place(typed, names)
        except ClassroomError:
            return find_place(typed, names, self._code_changes())

    def reference(self, name: str) -> tuple[pd.DataFrame, Source] | None:
        """A reference file that the site can do without."""
        try:
            frames, source = self.library(REFERENCE_PROJECT).reference(name)
        except NotAtHandError:
            return None
        return frames[name], source

    def _code_changes(self) -> pd.DataFrame:
        """The census release knows the changes around its own date; ONS's file adds older ones, and names."""
        release = self.accepted.release(DISTRICTS_PROJECT)
        moves = [(old, old, new) for new, olds in release.merged.items() for old in olds]
        moves += [(old, old, new) for new, old in release.later_codes.items()]
        changes = self.reference("changes")
        known = pd.DataFrame(moves, columns=["old_code", "old_name", "new_code"])
        return pd.concat([known, district_moves(changes[0])]) if changes else known

    def _refuse_other_releases(self) -> None:
        """Counts from another year must not be passed over quietly, nor undated ones guessed at."""
        releases = [self.accepted.release(slug) for slug in all_projects()]
        for table in (table for file in self.supply.saved for table in file.contents.tables):
            years = {release.year for release in releases if table.key in release.tables}
            if table.year is None and len(years) > 1:
                raise ClassroomError(
                    f"{table.origin} has no date, and this site uses more than one year. Add a date column."
                )
            if table.year is not None and table.year not in years:
                raise ClassroomError(
                    f"{table.origin} holds counts for {table.year}, which is not the accepted release. "
                    "Use `refresh` to take in another release."
                )
