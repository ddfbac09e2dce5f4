"""The national survey: a few headline results for every district, committed so that pages need no counts."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from analysis.base.cache import digest
from analysis.jobs.catalogue import all_projects
from analysis.base.paths import readable_data
from analysis.census.places import Place
from analysis.results.folder import About, Result, read_results, write_results
from analysis.base.storage import settled

SURVEY = Path("data/survey")
ENGLAND_AND_WALES = Place("K04000001", "England and Wales")


def survey_row(result: Result) -> dict[str, object]:
    about = result.about
    found = result.project.survey_row(result.tables) if result.files else {"areas": about.too_few_areas}
    return (
        {"code": about.place.code, "name": about.place.name, "was_run": bool(result.files)} | found | result.conclusions
    )


def surveyed(entries: Iterable[tuple[About, dict[str, object]]]) -> Result:
    """One project's survey, from each place's provenance and row."""
    abouts, rows = zip(*sorted(entries, key=lambda entry: entry[0].place.code), strict=True)
    # One source stands for each table and level: downloads would otherwise list an address for every district.
    sources = {(source.title, source.level, source.route): source for about in abouts for source in about.sources}
    about = abouts[0].model_copy(
        update={
            "place": ENGLAND_AND_WALES,
            "sources": list(sources.values()),
            "counts_digest": digest([about.counts_digest for about in abouts])[:16],
            "too_few_areas": None,
        }
    )
    return Result.of(about, {"places": pd.DataFrame(rows).convert_dtypes()})


def read_survey() -> dict[str, Result]:
    settled(SURVEY)
    return read_results(readable_data(SURVEY.name))


def write_survey(parts: Mapping[str, Result]) -> None:
    write_results(SURVEY, read_survey() | dict(parts), with_headlines=False)


def stored_districts() -> dict[str, str]:
    survey = read_survey()
    tables = [survey[slug].tables["places"] for slug in all_projects() if slug in survey]
    return dict(zip(tables[0]["code"], tables[0]["name"], strict=True)) if tables else {}
