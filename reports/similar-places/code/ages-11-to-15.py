import csv
import math
from statistics import pstdev

# value: place.name
PLACE = ""
CLUES = ["density", "manufacturing", "construction", "renting"]
with open("places.csv", encoding="utf-8") as file:
    places = {row["name"]: row for row in csv.DictReader(file)}
home = places[PLACE]

step = {}
for clue in CLUES:
    values = [float(row[clue]) for row in places.values()]
    # starter: step[clue] = 1  # Task 1
    step[clue] = pstdev(values)


def distance(other):
    squares = 0
    for clue in CLUES:
        gap = float(other[clue]) - float(home[clue])
        squares = squares + (gap / step[clue]) ** 2
    return math.sqrt(squares)


nearest = []
for name, row in places.items():
    # starter: is_another_place = True  # Task 2
    is_another_place = name != PLACE
    if is_another_place:
        nearest.append((distance(row), name))
for apart, name in sorted(nearest)[:5]:
    print(name, round(apart, 1))
