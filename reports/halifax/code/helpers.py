"""Helpers for the program. You do not need to change them."""

import csv
from functools import cache
from statistics import fmean

with open("districts.csv", encoding="utf-8") as file:
    DISTRICTS = {row["name"]: row for row in csv.DictReader(file)}
    COLUMNS = next(iter(DISTRICTS.values()))

ALL_BANDS = [name for name in COLUMNS if name.startswith("age_")]
GROUPS = sorted({row["region"] for row in DISTRICTS.values()})


def count(district, band):
    """The number of the district's people in the band."""
    return int(DISTRICTS[district][band])


@cache
def centroid(group, band):
    """The mean of the group's shares, out of 100."""
    return fmean(
        100 / count(district, "total") * count(district, band)
        for district, row in DISTRICTS.items()
        if row["region"] == group
    )


def guess(district, distance):
    """The group with the smallest distance."""
    apart = {group: distance(district, group) for group in GROUPS}
    first, second = sorted(apart, key=apart.get)[:2]
    return "a tie" if apart[first] == apart[second] else first


def show_results(place, distance):
    """Print one place's distances. Then test every district."""
    for group in GROUPS:
        print(f"{group}: {distance(place, group):.2f}")
    print("Guess:", guess(place, distance))
    right = 0
    for district, row in DISTRICTS.items():
        if guess(district, distance) == row["region"]:
            right = right + 1
    print("Right:", right, "out of", len(DISTRICTS))
