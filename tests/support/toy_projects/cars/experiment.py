from analysis.census.places import Place
from analysis.kit.project import UnsuitableError
from analysis.kit.small_areas import gather_areas
from analysis.kit.tables import conclusions, one_row, row_of

HOME = Place("E08000014", "Sefton")
NEEDS = ("cars",)


def gather(counts, place):
    return gather_areas(counts, place, {"no_car": ("cars", ["no_car"])})


def analyse(frames, place):
    no_car = frames["areas"]["no_car"].sum()
    if no_car == 0:
        raise UnsuitableError("Every household has a car.")
    return {"summary": one_row(no_car=no_car), "conclusions": conclusions(some_lack_a_car=True)}


def figures(tables):
    return row_of(tables["summary"])


def faults(tables):
    if row_of(tables["summary"])["no_car"] > 10_000:
        yield "there are too many households"


def survey_row(tables):
    return row_of(tables["summary"])


def similar_to(tables, code):
    return ["E08000010", "E08000014"]
