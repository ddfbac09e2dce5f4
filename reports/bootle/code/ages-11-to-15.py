from helpers import MANY, fit_line, others, test


def mean_error(line, areas):
    total = 0
    for area in areas:
        guess = line.slope * area.one_person + line.intercept
        gap = guess - area.no_car
        # starter: total = total + gap  # Task 1
        total = total + abs(gap)
    return round(total / len(areas), 1)


# starter: sizes = [20]  # Task 3
sizes = [20, MANY]
for size in sizes:
    training = others[:size]
    line = fit_line(training)
    print("Areas:", size)
    print("Training error:", mean_error(line, training))
    # starter: print("Test error:", "not done yet")  # Task 2
    print("Test error:", mean_error(line, test))
