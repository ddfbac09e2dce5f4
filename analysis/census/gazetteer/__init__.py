"""Finding a district from the name of a town, a village, a county or a council. docs/methods.md gives the rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import pandas as pd

from analysis.base.cache import remembered
from analysis.base.console import say
from analysis.base.errors import ClassroomError, NotAtHandError
from analysis.census.counts import Counts
from analysis.census.gazetteer import landmarks, local_names, main_names, search, spelling
from analysis.census.gazetteer.outlines import Outline, read_outlines
from analysis.census.gazetteer.search import Answer, Entry, Index
from analysis.census.gazetteer.spelling import key
from analysis.census.gazetteer.zones import zone_names
from analysis.census.places import Place, plain_name, with_article
from analysis.census.provenance import Source
from analysis.census.releases import ReferenceFile, all_releases, find_release

# These releases describe the files. The localities' output areas are those of this census.
NAMES, AREAS, CENSUS = "place-names", "similar-places-2025", "census-2021"

Files = dict[str, tuple[bytes, Source]]


@dataclass(frozen=True)
class Published:
    """The index as assets/name-search.js reads it."""

    main: dict[str, Any]
    local: dict[str, list[Entry]]  # The entries are grouped by their initials.


@dataclass(frozen=True)
class Sketch:
    """A district's best-known towns, and its map if the boundaries are at hand. The index lacks some towns' points."""

    towns: list[str] = field(default_factory=list)
    marked: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=["name", *landmarks.POINT]))
    outline: Outline = field(default_factory=list)
    neighbours: Outline = field(default_factory=list)
    nation: Outline = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)


@dataclass(frozen=True)
class Gazetteer:
    """Nothing is read or downloaded until it is needed. A list that cannot be had is done without."""

    districts: dict[str, str]
    counts: Callable[[str], Counts]

    @classmethod
    def of(cls, districts: Mapping[str, str], counts: Callable[[str], Counts]) -> Self:
        """`districts` maps codes to names, and `counts` gives a release's files from its id."""
        return cls({code: plain_name(name) for code, name in districts.items()}, counts)

    def find(self, typed: str) -> Place:
        for code, name in self.districts.items():
            if key(typed) in (key(code), key(name)) and key(typed):
                return Place(code, name)
        answer = self.search(typed)
        if answer.outcome != "found":
            raise ClassroomError(f"{answer.message} {self._advice(answer)}".strip())
        others = [choice.sentence for choice in answer.choices[1:]]
        say(" ".join([answer.message, "Other places have the name too.", *others]) if others else answer.message)
        return Place(answer.choices[0].code, self.districts[answer.choices[0].code])

    def search(self, typed: str) -> Answer:
        index = Index(self.main, lambda initial: self.local.get(initial, []), lambda: self.reach)
        return search.search(typed, self.districts, index)

    @cached_property
    def main(self) -> list[Entry]:
        file = self._area_files.get("counties")
        counties = main_names.counties(file[0], self._successions.codes) if file else []
        return list(dict.fromkeys([*main_names.with_own_table(self.districts, counties), *self._successions.entries()]))

    @cached_property
    def local(self) -> dict[str, list[Entry]]:
        files = {name: content for name, (content, _) in self._name_files.items()}
        zones = [name for file, (content, _) in self._zone_files for name in zone_names(content, file)]
        return remembered(local_names.by_initial, files, zones, self.districts, self._successions.codes, self._lookup)

    @property
    def reach(self) -> str:
        if not self._name_files:
            return "This search knows council areas and larger towns, but not villages or suburbs."
        most = "" if self._lookup is not None else "most "
        others = ", and many elsewhere" if self._zone_files else ""
        return f"This search knows council areas, towns, and {most}villages and suburbs in England and Wales{others}."

    @property
    def sources(self) -> list[Source]:
        files = [*self._name_files.values(), *(found for _, found in self._zone_files), *self._area_files.values()]
        return [source for _, source in files]

    def published(self) -> Published:
        main = {
            "districts": self.districts,
            "spoken": {name: with_article(name) for name in self.districts.values() if with_article(name) != name},
            "main": self.main,
            "initials": list(self.local),
            "reach": self.reach,
            "sentences": search.SENTENCES,
            "messages": search.MESSAGES,
            "nations": search.NATIONS,
            "limits": search.LIMITS,
            "countries": search.COUNTRIES,
            "patterns": spelling.PATTERNS,
            "same_words": spelling.SAME_WORDS,
            "abbreviations": spelling.ABBREVIATIONS,
        }
        return Published(main, self.local)

    def sketch(self, place: Place) -> Sketch:
        own = [entry.name for entry in self.main if (entry.code, entry.kind, entry.short) == (place.code, "town", "")]
        sketch = Sketch(landmarks.best_known(place.name, own))
        codes, files = self._successions.codes, self._boundaries | self._name_files
        if "boundaries" not in files:
            return sketch
        outlines, used = read_outlines(files["boundaries"][0]), ["boundaries"]
        if not (outline := outlines.of(place.code, codes)):
            return sketch
        if {"localities", "parishes"} <= files.keys() and find_release(CENSUS).includes(place):
            wards, used = landmarks.ward_names(files["parishes"][0], place.code, codes), [*used, "localities"]
            marked = landmarks.located(place.name, sketch.towns, wards, outline, files["localities"][0])
            sketch = replace(sketch, marked=marked)
        around, nation = outlines.around(outline), outlines.nation_of(place.code)
        return replace(
            sketch, outline=outline, neighbours=around, nation=nation, sources=[files[name][1] for name in used]
        )

    def _advice(self, answer: Answer) -> str:
        areas = [(choice.name, self.districts[choice.code]) for choice in answer.choices if choice.code]
        outside = [choice.sentence for choice in answer.choices if not choice.code]
        if not areas:
            return " ".join(outside)
        if answer.outcome == "several":
            return " ".join([f"Give one of these: {'; '.join(area for _, area in areas)}.", *outside])
        names = " or ".join(name if name == area else f"{name} ({area})" for name, area in areas)
        return " ".join([f"Did you mean {names}?", *outside])

    @cached_property
    def _successions(self) -> main_names.Successions:
        changes = self._area_files["changes"][0] if "changes" in self._area_files else None
        return main_names.Successions(self.districts, find_release(CENSUS), changes)

    @cached_property
    def _area_files(self) -> Files:
        return self._at_hand(AREAS, ["changes", "counties"])

    @cached_property
    def _boundaries(self) -> Files:
        return self._at_hand(AREAS, ["boundaries"])

    @cached_property
    def _name_files(self) -> Files:
        return self._at_hand(NAMES, list(find_release(NAMES).files))

    @cached_property
    def _zone_files(self) -> list[tuple[ReferenceFile, tuple[bytes, Source]]]:
        """These stand for the localities of the nations that have no list of them."""
        releases = (each for each in all_releases().values() if each.districts.keys() & self.districts.keys())
        return [
            (release.files[name], found)
            for release in releases
            for name, found in self._at_hand(release.id, [*release.files.keys() & {"localities"}]).items()
        ]

    @cached_property
    def _lookup(self) -> pd.Series | None:
        try:
            return self.counts(CENSUS).output_area_lookup()["district"] if "localities" in self._name_files else None
        except NotAtHandError:
            return None

    def _at_hand(self, release: str, names: list[str]) -> Files:
        files = {}
        for name in names:
            try:
                files[name] = self.counts(release).file(name)
            except NotAtHandError:
                continue
            except ClassroomError as error:
                say(f"{error} The search for places will do without that list.")
        return files
