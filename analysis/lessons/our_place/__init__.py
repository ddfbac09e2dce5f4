"""The starter with which every unit opens: a district's map, its towns, and its people as 100."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from analysis.census.checks import Counted
from analysis.census.gazetteer import Sketch
from analysis.census.places import Place
from analysis.kit.chart import Chart
from analysis.kit.project import Tables
from analysis.kit.result import About, Result
from analysis.lessons.our_place import charts, tables
from analysis.templates.context import Context, Heading
from analysis.templates.filling import Page
from analysis.templates.rows import TablesAsRows

OUR_PLACE = "our-place"
OPTIONAL = ("people", "furthest")


@dataclass(frozen=True, eq=False)
class Portrait:
    """All that is at hand about a district. Its lesson says what is not."""

    place: Place
    ages: Counted | None = field(default=None, repr=False)  # They are those of every district in its nation, at least.
    sketch: Sketch = field(default_factory=Sketch, repr=False)

    @property
    def tables(self) -> Tables:
        ages = None if self.ages is None else self.ages.frame
        return tables.of_people(ages, self.place) | tables.of_towns(self.sketch)

    def context(self, census: About) -> Context:
        """`census` is the provenance of a project's result, in which this lesson's own sources are put."""
        sources = [*(self.ages.sources if self.ages else []), *self.sketch.sources]
        release_name = sources[0].release if self.ages else census.release_name
        own = {"project": OUR_PLACE, "place": self.place, "sources": sources, "release_name": release_name}
        about = census.model_copy(update=own)
        result = Result.of(about, self.tables)

        def add_chart(page: Page, name: str, **options: Any) -> dict[str, object]:
            return page.add_chart(_chart(self, name, **options), name, *options.values())

        return Context(
            OUR_PLACE,
            Heading("Our place"),
            self.place,
            about,
            TablesAsRows(result.table),
            {"has_map": bool(self.sketch.outline), "has_dots": len(self.sketch.marked) > 0}
            | {f"has_{name}": name in result.files for name in OPTIONAL},
            add_chart=add_chart,
        )


@lru_cache(maxsize=16)
def _chart(portrait: Portrait, name: str, **options: Any) -> Chart:
    """The three tiers share their charts, so each is drawn once."""
    place = portrait.place
    if name == "map":
        return charts.district_map(place, place.nation, portrait.sketch, **options)
    return charts.hundred_people(place, place.nation, portrait.tables[name].reset_index(drop=True), **options)
