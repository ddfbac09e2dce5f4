from math import sqrt

from helpers import PLACES, show_nearest, spread, value

# value: results.script_home.one().name
HOME = ""
CLUES = ["density", "manufacturing", "construction", "renting"]

distances = {}
for place in PLACES:
    squares = 0
    for clue in CLUES:
        gap = value(place, clue) - value(HOME, clue)
        # starter: step = 1  # Task 2
        step = spread(clue)
        squares = squares + (gap / step) ** 2
    # starter: is_another_place = True  # Task 1
    is_another_place = place != HOME
    if is_another_place:
        distances[place] = sqrt(squares)
show_nearest(distances, 5)
