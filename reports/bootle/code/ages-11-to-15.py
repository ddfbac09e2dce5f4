import csv
from statistics import linear_regression, mean

# value: results.summary.one().test_areas
TEST_AREAS = 0
# value: results.script_runs[1].size
MANY = 0
with open("areas.csv", encoding="utf-8") as file:
    areas = list(csv.DictReader(file))
test = areas[:TEST_AREAS]
others = areas[TEST_AREAS:]


def column(rows, name):
    return [float(row[name]) for row in rows]


def mean_error(line, rows):
    errors = []
    for row in rows:
        clue = float(row["one_person"])
        guess = line.intercept + line.slope * clue
        miss = guess - float(row["no_car"])
        # starter: errors.append(miss)  # Task 1
        errors.append(abs(miss))
    return round(mean(errors), 1)


# starter: sizes = [20]  # Task 3
sizes = [20, MANY]
for size in sizes:
    training = others[:size]
    clues = column(training, "one_person")
    line = linear_regression(clues, column(training, "no_car"))
    print("Areas:", size)
    print("Training error:", mean_error(line, training))
    # starter: print("Test error:", "not done yet")  # Task 2
    print("Test error:", mean_error(line, test))
