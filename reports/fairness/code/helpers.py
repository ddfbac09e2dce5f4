"""Reads the areas and fits a line. You need not change this."""

import csv
from collections import namedtuple
from statistics import linear_regression

# Both are percentages of the area's households.
Area = namedtuple("Area", ["one_person", "no_car"])


def read_areas(place, use):
    areas = []
    with open("areas.csv", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if row["place"] == place and row["use"] == use:
                clue = float(row["one_person"])
                areas.append(Area(clue, float(row["no_car"])))
    return areas


def fit_line(areas):
    """The line of best fit. It has a slope and an intercept."""
    clues = [area.one_person for area in areas]
    answers = [area.no_car for area in areas]
    return linear_regression(clues, answers)


# The rows are already shuffled. No test area is ever learnt from.
here = read_areas("here", "learn")
there = read_areas("there", "learn")
here_test = read_areas("here", "test")
there_test = read_areas("there", "test")
