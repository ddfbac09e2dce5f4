"""Halifax: can ages alone tell which region a district is in?"""

from collections.abc import Iterator

from analysis.errors import ClassroomError
from analysis.places import Place
from analysis.project import Inputs, Project, Tables
from analysis.projects.halifax import charts, experiment, lessons
from analysis.projects.tables import row_of
from analysis.sources.library import Library


def gather(library: Library, place: Place) -> Inputs:
    counts = library.district_counts("age", wales=place.in_wales)
    if place.code not in counts.frame.index:
        raise ClassroomError(f"The age table has no row for {place.code} ({place.name}).")
    names = {region.key: region.name for region in library.release.regions}
    districts = counts.frame.assign(region_key=counts.frame["region"], region=counts.frame["region"].map(names))
    return Inputs({"districts": districts}, counts.sources)


def analyse(frames: Tables, place: Place) -> Tables:
    return experiment.run(frames["districts"], place.code)


def figures(tables: Tables) -> dict[str, float]:
    own = row_of(tables["distances"], is_own=True)
    found = {"districts": len(tables["predictions"])}
    found |= {f"{row['method']}_correct": row["correct"] for row in tables["methods"].to_dict("records")}
    found["own_region_rank"] = own["rank"]
    for row in tables["regions"].merge(tables["distances"], on="region").to_dict("records"):
        found[f"loo_correct_{row['region_key']}"] = row["correct"]
        found[f"distance_{row['region_key']}"] = row["distance"]
    return {**found, "own_region_largest_shift": row_of(tables["stability"], region=own["region"])["largest_shift"]}


def faults(tables: Tables) -> Iterator[str]:
    confusion, predictions = tables["confusion"], tables["predictions"]
    if confusion["districts"].sum() != len(predictions):
        yield "the confusion matrix does not count every district once"
    diagonal = confusion["districts"][confusion["region"] == confusion["predicted"]].sum()
    if not diagonal == row_of(tables["methods"], method="loo")["correct"] == predictions["correct"].sum():
        yield "the confusion matrix, the predictions and the leave-one-out score disagree"
    if not tables["distances"]["distance"].is_monotonic_increasing:
        yield "the distances are not in the order of their ranks"


def page_data(frames: Tables | None, tables: Tables) -> object:
    if frames is None:
        return None
    districts = frames["districts"].sort_values("name")
    bands = districts.filter(regex="^age_")
    return {
        "bands": list(bands.columns),
        "scale": experiment.DISTANCE_SCALE,
        "districts": [
            {"code": code, "name": districts["name"][code], "region": districts["region"][code], "counts": counts}
            for code, counts in zip(bands.index, bands.to_numpy().tolist(), strict=True)
        ],
    }


def survey_row(tables: Tables) -> dict[str, object]:
    own, loo = row_of(tables["distances"], is_own=True), row_of(tables["methods"], method="loo")
    return {
        "region": own["region"],
        "predicted": row_of(tables["distances"], rank=1)["region"],
        "own_region_rank": own["rank"],
        "loo_correct": loo["correct"],
        "districts": loo["districts"],
    }


PROJECT = Project(
    slug="halifax",
    home=Place("E08000033", "Calderdale"),
    gather=gather,
    analyse=analyse,
    figures=figures,
    faults=faults,
    teach=lessons.teach,
    learner_data=lessons.learner_data,
    charts=charts,
    page_data=page_data,
    survey_row=survey_row,
)
