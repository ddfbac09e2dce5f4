"""The checks that stand between results and a published page."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from analysis.results.editions import Accepted
from analysis.base.errors import ClassroomError
from analysis.results.folder import HEADLINE_COLUMNS, HEADLINES, Result

# Absorbs binary rounding, so that a figure exactly on the edge of its tolerance passes.
EPSILON = 1e-9


class GateError(ClassroomError):
    def __init__(self, misses: list[str]) -> None:
        advice = "If the counts have really changed, run `refresh`, then `accept`."
        super().__init__("\n".join([f"The results fail {len(misses)} of their checks. {advice}", *misses]))


def require(misses: Iterable[str]) -> None:
    if found := list(misses):
        raise GateError(found)


def misses_in(result: Result, accepted: Accepted) -> Iterator[str]:
    """Accepted figures where the place has them, and for every place the project's invariants."""
    slug, edition = result.about.project, accepted.current(result.about.project)
    for name in result.altered:
        yield f"{slug}: {name}.csv has been changed since it was calculated"
    if edition and edition.release != result.about.release:
        yield f"{slug}: these results are from {result.about.release_name}, but {edition.release_name} is accepted"
    try:
        yield from (f"{slug}: {fault}" for fault in (result.project.faults(result.tables) if result.files else ()))
        yield from _figure_misses(result, result.figures, accepted)
    except (KeyError, ValueError, TypeError) as error:
        yield f"{slug}: a table lacks a row or column that it should have ({error})"


def misses_in_headlines(folder: Path, results: Iterable[Result]) -> Iterator[str]:
    """headlines.csv must say what the tables say."""
    try:
        written = pd.read_csv(folder / HEADLINES, usecols=HEADLINE_COLUMNS, dtype={"value": float})
    except (FileNotFoundError, ValueError):
        yield f"{folder / HEADLINES} is missing or unreadable"
        return
    for result in results:
        slug = result.about.project
        if result.altered:
            continue
        rows = written[(written["project"] == slug) & (written["place"] == result.headline_place)]
        for figure in dict.fromkeys([*result.figures, *rows["figure"]]):
            stated, calculated = rows["value"][rows["figure"] == figure].tolist(), result.figures.get(figure)
            if calculated is None or len(stated) != 1 or not abs(stated[0] - calculated) <= 1e-6:
                said = " and ".join(f"{value:g}" for value in stated) or "nothing"
                yield f"{slug} {figure}: {HEADLINES} says {said}, but the tables give {calculated}"


def accepted_rows(result: Result, accepted: Accepted) -> pd.DataFrame:
    figures = accepted.figures
    return figures[(figures["project"] == result.about.project) & (figures["place"] == result.headline_place)]


def _figure_misses(result: Result, figures: dict[str, float], accepted: Accepted) -> Iterator[str]:
    for row in accepted_rows(result, accepted).to_dict("records"):
        found = figures.get(row["figure"])
        if found is None or not abs(found - row["value"]) <= row["tolerance"] + EPSILON:
            expected = f"{row['value']:g} ± {row['tolerance']:g}"
            said = "nothing" if found is None else f"{found:g}"
            yield f"{row['project']} {row['figure']}: expected {expected}, found {said}"
