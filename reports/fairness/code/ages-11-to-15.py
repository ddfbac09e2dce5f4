from helpers import fit_line, here, here_test, there, there_test


def report(name, line, areas):
    errors = 0
    gaps = 0
    for area in areas:
        guess = line.slope * area.one_person + line.intercept
        errors = errors + abs(guess - area.no_car)
        # starter: gaps = gaps + 0  # Task 1
        gaps = gaps + (guess - area.no_car)
    print(name, "error:", round(errors / len(areas), 1))
    print(name, "lean:", round(gaps / len(areas), 1))


# starter: swaps = [0]  # Task 3
swaps = [0, 30, 60]
for swap in swaps:
    print("Training areas from there:", swap)
    line = fit_line(here[: 60 - swap] + there[:swap])
    report("Here", line, here_test)
    # starter: print("There: not tested yet")  # Task 2
    report("There", line, there_test)
