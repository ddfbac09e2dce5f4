import csv
import math

# value: place.name
PLACE = ""
# starter: USE_ALL_BANDS = False  # Task 3
USE_ALL_BANDS = True
with open("districts.csv", encoding="utf-8") as file:
    districts = list(csv.DictReader(file))
bands = ["age_20_24", "age_70_74"]
if USE_ALL_BANDS:
    bands = [name for name in districts[0] if "age_" in name]


def share(district, band):
    # starter: return int(district[band])  # Task 1
    return int(district[band]) / int(district["total"])


def distance(district, centre):
    squares = 0
    for band in bands:
        gap = share(district, band) - centre[band]
        # starter: squares = squares + 0  # Task 2
        squares = squares + gap * gap
    return math.sqrt(squares)


centres = {}
for region in sorted({row["region"] for row in districts}):
    group = [row for row in districts if row["region"] == region]
    centres[region] = {}
    for band in bands:
        shares = [share(row, band) for row in group]
        centres[region][band] = sum(shares) / len(shares)

right = 0
for row in districts:
    guess = min(centres, key=lambda r: distance(row, centres[r]))
    if guess == row["region"]:
        right = right + 1
    if row["name"] == PLACE:
        print("Guess:", guess)
print("Right:", right, "out of", len(districts))
