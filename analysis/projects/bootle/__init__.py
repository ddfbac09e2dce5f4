"""Bootle: when does more data stop helping?"""

from collections.abc import Iterator
from functools import partial

from analysis.cache import remembered
from analysis.places import Place
from analysis.project import Project, Tables
from analysis.projects.bootle import charts, experiment, lessons, repeats
from analysis.projects.small_areas import gather_areas
from analysis.projects.tables import row_of

COUNTS = {
    "households": ("cars", ["total"]),
    "no_car": ("cars", ["no_car"]),
    "density": ("density", ["density"]),
    "sized_households": ("household_size", ["total"]),
    "one_person": ("household_size", ["one_person"]),
    "homes": ("accommodation", ["total"]),
    "detached": ("accommodation", ["detached"]),
    "flats": ("accommodation", ["flats"]),
}


def analyse(frames: Tables, place: Place) -> Tables:
    return experiment.run(frames["areas"], remembered(repeats.errors, *experiment.clues_and_target(frames["areas"])))


def figures(tables: Tables) -> dict[str, float]:
    summary, curve = row_of(tables["summary"]), tables["curve"]
    largest = summary["largest_size"]
    found = {name: summary[name] for name in ("areas", "households", "no_car_households")}
    found["baseline_mae"] = row_of(curve, model="baseline", size=largest)["test_mae"]
    for row in curve[curve["model"].isin(["linear", "forest"])].to_dict("records"):
        for error in ("test_mae", "train_mae"):
            found[f"{row['model']}_{error}_{row['size']}"] = row[error]
    return found | {f"linear_test_sd_{largest}": row_of(curve, model="linear", size=largest)["test_sd"]}


def faults(tables: Tables) -> Iterator[str]:
    summary, runs = row_of(tables["summary"]), tables["repeats"]
    if not 0 <= summary["no_car_households"] <= summary["households"]:
        yield "more households have no car than exist"
    if summary["test_areas"] + summary["largest_size"] > summary["areas"]:
        yield "the test and training areas overlap"
    if not (runs[["train_mae", "test_mae"]] >= 0).all(axis=None):
        yield "an error is missing or negative"
    if ((experiment.learning_curve(runs)["test_mae"] - tables["curve"]["test_mae"]).abs() > 1e-4).any():
        yield "the curve is not the mean of the repeats"


def page_data(frames: Tables | None, tables: Tables) -> object:
    if frames is None:
        return None
    points = lessons.one_clue(frames["areas"])
    shuffles = [repeats.shuffled(len(points), repeat) for repeat in range(repeats.REPEATS)]
    return {
        "points": points.round(6).to_numpy().tolist(),
        "draws": [{"test": test.tolist(), "pool": pool.tolist()} for test, pool in shuffles],
        "sizes": repeats.sizes_that_fit(len(points)),
    }


def survey_row(tables: Tables) -> dict[str, object]:
    summary = row_of(tables["summary"])
    errors = {
        f"{model}_mae": row_of(tables["curve"], model=model, size=summary["largest_size"])["test_mae"]
        for model in ("baseline", "linear", "forest")
    }
    return {name: summary[name] for name in ("areas", "largest_size", "line_plateau")} | errors


PROJECT = Project(
    slug="bootle",
    home=Place("E08000014", "Sefton"),
    gather=partial(gather_areas, recipe=COUNTS),
    analyse=analyse,
    figures=figures,
    faults=faults,
    teach=lessons.teach,
    learner_data=lessons.learner_data,
    charts=charts,
    page_data=page_data,
    survey_row=survey_row,
    needs_small_areas=True,
)
