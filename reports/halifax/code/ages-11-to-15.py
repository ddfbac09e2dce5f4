from math import sqrt

from helpers import ALL_BANDS, centroid, count, show_results

# value: place.name
PLACE = ""
# starter: BANDS = ["age_20_24", "age_70_74"]  # Task 3
BANDS = ALL_BANDS


def distance(district, group):
    squares = 0
    for band in BANDS:
        people = count(district, band)
        total = count(district, "total")
        # starter: share = people  # Task 2
        share = people / total * 100
        gap = share - centroid(group, band)
        # starter: squares = squares + 0  # Task 1
        squares = squares + gap * gap
    return sqrt(squares)


show_results(PLACE, distance)
