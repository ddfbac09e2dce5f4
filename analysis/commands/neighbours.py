"""The analyst's command: similar places, on ONS's indicators or their own."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import pandas as pd
from typer import Argument, Option

from analysis.base.console import say
from analysis.base.csv_files import to_csv
from analysis.base.errors import ClassroomError, NotAtHandError
from analysis.census.gazetteer import Gazetteer
from analysis.census.geography import Geography
from analysis.commands.options import Offline, Saved
from analysis.jobs.catalogue import all_projects
from analysis.jobs.sourcing import Sourcing
from analysis.projects.similar_places import briefing, own_indicators
from analysis.projects.similar_places.neighbours import LISTED
from analysis.results.folder import main_result


class Model(StrEnum):
    GLOBAL = "global"
    ECONOMIC = "economic"
    DEMOGRAPHIC = "demographic"


def neighbours(
    place: Annotated[str | None, Argument(help="A UK local authority's name or code.")] = None,
    model: Annotated[Model, Option(case_sensitive=False, help="Which of ONS's sets of indicators.")] = Model.GLOBAL,
    top: Annotated[int, Option(min=1, max=LISTED, help="How many neighbours to list.")] = LISTED,
    csv: Annotated[bool, Option("--csv", help="Print CSV instead of a list.")] = False,
    indicators: Annotated[Path | None, Option(help="Your own variables: CSV or xlsx, wide or long.")] = None,
    weight: Annotated[str | None, Option(help="Your column that weights rates when areas merge.")] = None,
    count: Annotated[list[str] | None, Option(help="A column of yours that is summed when areas merge.")] = None,
    out: Annotated[Path, Option(help="The folder for the results of --indicators.")] = Path("neighbours"),
    saved: Saved = None,
    offline: Offline = False,
) -> None:
    """List the places most like one place, with reasons."""
    if place is None and indicators is None:
        raise ClassroomError("Name a place, as in `neighbours Newport`, or give --indicators FILE.")
    workspace, project = Sourcing.open(saved or [], offline), all_projects()["similar-places"]
    # Every list is among the accepted results, so nothing need be downloaded.
    tables = main_result(project.slug).tables
    if indicators is None:
        tables = workspace.result(project).tables if saved else tables
        lists, variables = tables["neighbours"][tables["neighbours"]["model"] == model], tables["variables"]
        names = tables["areas"].set_index("code")["name"]
        labels = dict(variables.set_index("variable")["label"])
        gaps = tables["areas"].set_index("code")[["missing", "suppressed"]].sum(axis="columns")
        compared = int(tables["scores"].set_index("model")["variables"][model.value])
    else:
        own = own_indicators.run(indicators, _geography(workspace), tables["areas"], count or [], weight)
        own_indicators.write(own, out)
        say("\n".join([*own.advice, f"Wrote clusters, neighbours, screening advice and every change to {out}"]))
        lists, names, labels, compared, gaps = own.tables["neighbours"], own.names, {}, own.variables, own.gaps
    if place is not None:
        found = Gazetteer.of(dict(names), workspace.counts).find(place)
        if gaps[found.code]:
            say(f"{found.name} lacks {gaps[found.code]} of its values. Any that are used here take the median.")
        listing = briefing.listing(lists[lists["code"] == found.code].head(top), names, labels)
        print(to_csv(listing).decode() if csv else briefing.as_text(listing, found, compared), end="")


def _geography(workspace: Sourcing) -> Geography:
    library = workspace.counts("similar-places-2025")
    try:
        frames: dict[str, pd.DataFrame] = {name: library.reference(name)[0][name] for name in ("counties", "changes")}
    except NotAtHandError as error:
        raise ClassroomError(
            f"--indicators needs ltla14-lookup.csv and changes.csv; give them with --from. {error}"
        ) from error
    workspace.keep()
    return Geography.of(frames["counties"], frames["changes"])
