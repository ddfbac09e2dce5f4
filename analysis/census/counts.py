"""The counts at hand for one project: from this run's saved files, else from the store, else downloaded."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

import pandas as pd

from analysis.base.console import say, track
from analysis.base.errors import ClassroomError, NotAtHandError, listed
from analysis.base.storage import sha256
from analysis.base.web import Web
from analysis.census import nomis
from analysis.census.checks import Counted
from analysis.census.places import plain_name
from analysis.census.provenance import Source
from analysis.census.releases import DISTRICTS, OUTPUT_AREAS, WALES, ReferenceFile, Release, Table
from analysis.census.saved.files import SavedFile, opened
from analysis.census.saved.shelf import Shelf
from analysis.census.store import Holding, StoredFile


@dataclass
class Supply:
    """What one run may draw on, shared by its projects so that nothing is read or downloaded twice."""

    saved: list[SavedFile] = field(default_factory=list)
    web: Web | None = None  # None when offline
    downloaded: dict[str, tuple[StoredFile, bytes]] = field(default_factory=dict)
    _shelves: dict[object, Shelf] = field(default_factory=dict)

    def shelf(self, files: list[SavedFile], release: Release, older: list[SavedFile]) -> Shelf:
        key = (release.id, *(tuple(file.record for file in group) for group in (files, older)))
        return self._shelves.setdefault(key, Shelf(files, release, older))


class Counts:
    def __init__(self, release: Release, supply: Supply, holding: Holding) -> None:
        self.release = release
        self._supply = supply
        self._holding = holding.model_copy(deep=True)
        self._unwritten: dict[StoredFile, bytes] = {}
        self._passed_over: set[StoredFile] = set()

    def district_counts(self, key: str, wales: bool = False) -> Counted:
        """England's districts, and Wales's if asked, with `name` and `region` before the counts."""
        self._pass_over_other_years(key)
        for shelf in self._shelves:
            if shelf.has(key, DISTRICTS):
                return shelf.district_counts(key, wales)
        frames, sources = [], []
        regions = [region for region in self.release.regions if wales or region.key != WALES]
        for region in track(regions, "Getting districts"):
            counts, names, source = self._from_nomis(key, DISTRICTS, [str(region.parent)])
            frames.append(pd.DataFrame({"name": names.map(plain_name), "region": region.key}).join(counts))
            sources.append(source)
        return Counted(pd.concat(frames).sort_index(), sources)

    def area_counts(self, keys: Sequence[str], district: str) -> dict[str, Counted]:
        """Several tables for one district's output areas, all with the same rows."""
        tables = {key: self._one_area_table(key, district) for key in keys}
        areas = {code for counts in tables.values() for code in counts.frame.index}
        for key, counts in tables.items():
            if absent := sorted(areas - set(counts.frame.index)):
                raise ClassroomError(
                    f"{self._table(key).name} has no row for {listed(absent)}, though other tables do."
                )
        return tables

    def reference(self, name: str) -> tuple[dict[str, pd.DataFrame], Source]:
        """One of the release's `files`, as the frames that it holds."""
        file, kind = self.release.files[name], "sheet 4" if name == "workbook" else name
        about = {"table": "", "level": "", "release": self.release.name, "title": file.title}
        about |= {"publisher": file.publisher, "licence": file.licence}
        for shelf in self._shelves:
            found = [saved for saved in shelf.files if kind in saved.contents.frames]
            if any(not saved.contents.frames[kind].equals(found[0].contents.frames[kind]) for saved in found):
                raise ClassroomError(f"{' and '.join(each.record.address for each in found)} disagree. Give only one.")
            if found:
                return found[0].contents.frames, found[0].record.as_source("saved file", **about)
        record, content = self._download(file.sha256, file.title, lambda web: _fetch_reference(file, web))
        return opened(record, content).contents.frames, record.as_source("download", **about)

    @property
    def has_new_downloads(self) -> bool:
        return bool(self._unwritten)

    def keep(self) -> Holding:
        """Store the files that were read or downloaded, and say which they are. Until now nothing has been written."""
        for record, content in (self._unwritten | {file.record: file.content for file in self._given}).items():
            record.write(content)
        self._unwritten.clear()
        given = [file.record for file in self._given]
        older = [layer for layer in self._holding.saved if not set(layer) <= set(given)]
        return Holding(saved=([given] if given else []) + older, downloads=self._holding.downloads)

    @cached_property
    def _given(self) -> list[SavedFile]:
        """This run's files. One that is already stored keeps the date on which it first came."""
        stored = {(record.sha256, record.address): record for layer in self._holding.saved for record in layer}
        return [
            SavedFile(stored.get((file.record.sha256, file.record.address), file.record), file.content, file.contents)
            for file in self._supply.saved
        ]

    @cached_property
    def _shelves(self) -> list[Shelf]:
        given = {file.record for file in self._given}
        stored = [layer for layer in self._holding.saved if not set(layer) <= given]
        layers = [self._given, *([opened(record, record.read()) for record in layer] for layer in stored)]
        return [
            self._supply.shelf(files, self.release, [file for layer in layers[number + 1 :] for file in layer])
            for number, files in enumerate(layers)
        ]

    def _pass_over_other_years(self, key: str) -> None:
        """Projects can be on different releases, so a file that is wrong for this one may be meant for another."""
        for file in self._supply.saved:
            years = {table.year for table in file.contents.tables if table.key == key} - {None, self.release.year}
            if years and file.record not in self._passed_over:
                self._passed_over.add(file.record)
                say(f"Passed over {file.record.address} for {self.release.name}: it is for {listed(years)}.")

    def _one_area_table(self, key: str, district: str) -> Counted:
        self._pass_over_other_years(key)
        lacking = f"The saved {self._table(key).name} has none of the output areas of {district}."
        given_lacks_it = self._shelves[0].has(key, OUTPUT_AREAS)
        for number, shelf in enumerate(self._shelves):
            counts = shelf.area_counts(key, district)
            if counts is not None:
                if number and given_lacks_it:
                    say(f"{lacking} Using the stored counts.")
                return counts
        try:
            frame, _, source = self._from_nomis(key, OUTPUT_AREAS, self.release.merged.get(district, [district]))
        except NotAtHandError as error:
            if given_lacks_it:
                raise ClassroomError(f"{lacking} The file may be cut off.") from error
            raise
        return Counted(frame, [source])

    def _from_nomis(self, key: str, level: str, parents: list[str]) -> tuple[pd.DataFrame, pd.Series, Source]:
        table = self._table(key)
        what = f"{table.name} ({self.release.name}) for {level}"
        if not table.dataset:
            raise NotAtHandError(f"{what} is not on Nomis: give it with --from.")
        request = nomis.Request.within(self.release, table, level, parents)
        record, content = self._download(request.key, what, lambda web: (request.address, nomis.download(request, web)))
        about = {"table": table.code, "title": table.title, "release": self.release.name, "level": level}
        return *nomis.read_reply(request, content), record.as_source("download", **about)

    def _download(self, key: str, what: str, fetch: Callable[[Web], tuple[str, bytes]]) -> tuple[StoredFile, bytes]:
        if key in self._holding.downloads:
            record = self._holding.downloads[key]
            return record, self._unwritten.get(record) or record.read()
        if key not in self._supply.downloaded:
            if self._supply.web is None:
                raise NotAtHandError(f"{what} is not among the saved or stored files, and downloads are off.")
            address, content = fetch(self._supply.web)
            self._supply.downloaded[key] = StoredFile.of(content, address, date.today()), content
        record, content = self._supply.downloaded[key]
        self._holding.downloads[key] = record
        self._unwritten[record] = content
        return record, content

    def _table(self, key: str) -> Table:
        if key not in self.release.tables:
            raise ClassroomError(f'The release file {self.release.id}.yml has no table "{key}".')
        return self.release.tables[key]


def _fetch_reference(file: ReferenceFile, web: Web) -> tuple[str, bytes]:
    """Try each address in turn. The checksum guards them all."""
    mirror = os.environ.get("CENSUS_CLASSROOM_MIRROR")
    addresses = [f"{mirror.rstrip('/')}/{file.addresses[0].rpartition('/')[2]}"] if mirror else file.addresses
    failures: list[ClassroomError] = []
    for address in addresses:
        try:
            content = web.get(address)
        except ClassroomError as error:
            failures.append(error)
            continue
        if sha256(content) == file.sha256:
            return address, content
        failures.append(ClassroomError(f"{address} is not the file that the release names: its checksum differs."))
    raise next((failure for failure in failures if not isinstance(failure, NotAtHandError)), failures[0])
