"""Reads the areas and fits a line. You need not change this."""

import csv
from collections import namedtuple
from statistics import linear_regression

# value: results.summary.one().test_areas
TEST_AREAS = 0
# value: results.script_runs.one(sample="many").size
MANY = 0

# Both are percentages of the area's households.
Area = namedtuple("Area", ["one_person", "no_car"])


def read_areas():
    areas = []
    with open("areas.csv", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            clue = float(row["one_person"])
            areas.append(Area(clue, float(row["no_car"])))
    return areas


def fit_line(areas):
    """The line of best fit. It has a slope and an intercept."""
    clues = [area.one_person for area in areas]
    answers = [area.no_car for area in areas]
    return linear_regression(clues, answers)


# The rows are already shuffled. The first are kept for the test.
all_areas = read_areas()
test = all_areas[:TEST_AREAS]
others = all_areas[TEST_AREAS:]
