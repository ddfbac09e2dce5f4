"""The edition that `refresh` has left waiting: accepting it, or throwing it away."""

import shutil
from datetime import date
from pathlib import Path

import pandas as pd
from pydantic import BaseModel

from analysis.results import gate
from analysis.results.editions import CANDIDATE, FIGURE_COLUMNS, Accepted, Edition, History, ProjectEdition
from analysis.base.errors import ClassroomError
from analysis.base.paths import cache_folder, readable_data
from analysis.jobs.analyse import MAIN_RESULTS
from analysis.results.folder import Result, read_results, write_results
from analysis.census.store import Holding, current_holding, edition_holding
from analysis.base.storage import locked, replacing, settled
from analysis.results.survey import write_survey

# Forests and k-means differ a little between versions of scikit-learn. Whole numbers must match exactly.
TOLERANCE = 0.05


class Candidate(BaseModel):
    projects: dict[str, ProjectEdition]
    holdings: dict[str, Holding]


def accept_candidate() -> list[str]:
    """Every step can be repeated, and the candidate goes last, so a stopped `accept` is finished by another."""
    with locked(CANDIDATE):
        if not (CANDIDATE / "candidate.json").is_file():
            raise ClassroomError("There is no candidate to accept. Run `refresh` first.")
        candidate = Candidate.model_validate_json((CANDIDATE / "candidate.json").read_bytes())
        results, before = read_results(CANDIDATE / "results"), Accepted.read()
        after = _with_edition(before, candidate, results)
        gate.require(miss for result in results.values() for miss in gate.misses_in(result, after))
        current = readable_data(settled(MAIN_RESULTS).name)
        _archive(current, len(after.history.editions) - 1)
        for slug, holding in candidate.holdings.items():
            edition = candidate.projects[slug]
            holding.write(edition_holding(slug, edition.counts_digest))
            holding.write(current_holding(slug, edition.release))
        write_results(MAIN_RESULTS, read_results(current) | results)
        if survey := read_results(CANDIDATE / "survey"):
            write_survey(survey)
        after.write()
        discard_candidate()
    return list(results)


def discard_candidate() -> None:
    with locked(CANDIDATE):
        if CANDIDATE.exists():
            with replacing(CANDIDATE):
                pass  # emptied in one step, so that a kill cannot leave half a candidate
            CANDIDATE.rmdir()


def _with_edition(before: Accepted, candidate: Candidate, results: dict[str, Result]) -> Accepted:
    editions = before.history.editions
    if not editions or editions[-1].projects != candidate.projects:
        editions = [*editions, Edition(accepted=date.today(), projects=candidate.projects)]
    earlier = before.figures.set_index(["project", "figure"])["tolerance"].to_dict()
    rows = [
        (slug, results[slug].headline_place, figure, value, min(TOLERANCE, earlier.get((slug, figure), _usual(value))))
        for slug, edition in candidate.projects.items()
        for figure, value in edition.figures.items()
    ]
    kept = before.figures[~before.figures["project"].isin(list(candidate.projects))]
    return Accepted(History(editions=editions), pd.concat([kept, pd.DataFrame(rows, columns=FIGURE_COLUMNS)]))


def _usual(value: float) -> float:
    return 0 if value.is_integer() else TOLERANCE


def _archive(results: Path, edition: int) -> None:
    archive = cache_folder() / "editions" / str(edition)
    if results.is_dir() and not archive.exists():
        with replacing(archive) as draft:
            shutil.copytree(results, draft, dirs_exist_ok=True)
