"""Helpers for the program. You do not need to change them."""

import csv
from functools import cache
from statistics import pstdev

with open("places.csv", encoding="utf-8") as file:
    ROWS = {row["name"]: row for row in csv.DictReader(file)}

PLACES = sorted(ROWS)


def value(place, clue):
    """The place's number for the clue."""
    return float(ROWS[place][clue])


@cache
def spread(clue):
    """The clue's standard deviation over all the places."""
    return pstdev(value(place, clue) for place in PLACES)


def show_nearest(distances, how_many):
    """Print the places with the smallest distances."""
    for place in sorted(distances, key=distances.get)[:how_many]:
        print(place, round(distances[place], 1))
