"""Three models, their scores, a chart and a model card.

Leave this as it is.
"""

import csv
from pathlib import Path
from statistics import fmean, median, pvariance

# value: place.name
PLACE = ""
# value: results.summary.one().depth
DEPTH = 3
# value: results.summary.one().smallest_leaf
SMALLEST_LEAF = 10
# value: results.summary.one().neighbours
NEIGHBOURS = 10
# Every design that has been tried on the sealed test.
LOG = Path("sealed.log")


# Each model learns from rows of features and their labels. It
# returns a function, which predicts the label of a new row.


def line(rows, labels):
    """The best fit. With two features, each has a slope."""
    centre, mean = list(map(fmean, zip(*rows))), fmean(labels)
    first = [row[0] - centre[0] for row in rows]
    last = [row[-1] - centre[-1] for row in rows]

    def dot(one, other):
        return sum(a * b for a, b in zip(one, other))

    a, b, c = dot(first, first), dot(first, last), dot(last, last)
    p, q = dot(first, labels), dot(last, labels)
    if a * c - b * b > 1e-9 * a * c:
        slopes = [p * c - q * b, q * a - p * b]
        divisor = a * c - b * b
    else:
        # The two say the same thing, so they share one slope.
        slopes, divisor = [p, q], a + c or 1

    def predict(row):
        gaps = [row[0] - centre[0], row[-1] - centre[-1]]
        return mean + dot(slopes, gaps) / divisor

    return predict


def tree(rows, labels, depth=DEPTH):
    """Asks questions, then gives the mean of the areas left."""
    question = depth and best_question(rows, labels)
    if not question:
        mean = fmean(labels)
        return lambda row: mean
    column, threshold = question
    branches = {}
    for answer in (False, True):
        kept = [
            (row, label)
            for row, label in zip(rows, labels)
            if (row[column] > threshold) == answer
        ]
        branches[answer] = tree(*zip(*kept), depth - 1)
    return lambda row: branches[row[column] > threshold](row)


def best_question(rows, labels):
    """The one that leaves the least squared error."""
    best, question, total = -1, None, sum(labels)
    for column, values in enumerate(zip(*rows)):
        pairs, low = sorted(zip(values, labels)), 0
        for below in range(1, len(pairs)):
            value, label = pairs[below - 1]
            following, above = pairs[below][0], len(pairs) - below
            low += label
            score = low**2 / below + (total - low) ** 2 / above
            has_room = min(below, above) >= SMALLEST_LEAF
            if has_room and value < following and score > best:
                best = score
                question = column, (value + following) / 2
    return question


def neighbours(rows, labels):
    """The mean of the most alike areas, and of any that tie."""
    spreads = [pvariance(values) or 1 for values in zip(*rows)]

    def predict(new):
        gaps = [0] * len(rows)
        for at, spread in enumerate(spreads):
            for number, row in enumerate(rows):
                gaps[number] += (row[at] - new[at]) ** 2 / spread
        limit = sorted(gaps)[NEIGHBOURS - 1] + 1e-9
        pairs = zip(gaps, labels)
        return fmean(label for gap, label in pairs if gap <= limit)

    return predict


MODELS = {"line": line, "tree": tree, "neighbours": neighbours}


def read(name):
    with open(f"{name}.csv", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def choice(setting, typed, allowed):
    """Capitals and spaces make no difference."""
    name = "_".join(str(typed).lower().split())
    if name not in allowed:
        names = ", ".join(f'"{each}"' for each in allowed)
        raise ValueError(
            f"{setting} cannot be {typed!r}. Choose from {names}."
        )
    return name


class Model:
    """A design, trained on the training areas."""

    def __init__(self, label, features, kind):
        columns = {row["column"]: row for row in read("columns")}
        offered = [
            name
            for name, row in columns.items()
            if row["can_be_label"] == "True"
        ]
        if not isinstance(features, (list, tuple, set)):
            features = [features]
        self.label = choice("LABEL", label, offered)
        self.kind = choice("MODEL", kind, MODELS)
        chosen = [choice("A feature", x, columns) for x in features]
        self.features = [name for name in columns if name in chosen]
        if self.label in chosen:
            raise ValueError(
                f"{self.label} is the label, so it cannot be a"
                " feature too. Change FEATURES."
            )
        if len(self.features) not in (1, 2):
            raise ValueError("FEATURES needs one or two names.")
        self.meaning = columns[self.label]["meaning"]
        table = columns[self.label]["census_table"]
        self.leaks = [
            name
            for name in self.features
            if columns[name]["census_table"] == table
        ]
        rows, labels = self.examples("training")
        self.learnt_from, self.baseline = len(rows), median(labels)
        self.predict = MODELS[self.kind](rows, labels)

    def __str__(self):
        features = " and ".join(self.features)
        return f"{self.label} from {features} ({self.kind})"

    def examples(self, part):
        areas = read(part)
        rows = [[int(a[x]) for x in self.features] for a in areas]
        return rows, [int(area[self.label]) for area in areas]

    def score(self, part):
        """Draws the predictions, and words their mean error."""
        rows, labels = self.examples(part)
        points = list(zip(labels, map(self.predict, rows)))
        draw(points, f"{len(rows)} {part} areas", self.meaning)
        error = fmean(abs(real - said) for real, said in points)
        baseline = fmean(abs(x - self.baseline) for x in labels)
        return f"{error:.1f} points (baseline {baseline:.1f})"


def practise(model):
    print("Design:", model)
    print("Practice error:", model.score("practice"))


def open_sealed_test(model, good_for, not_for):
    """Prints the model card, unless the design has a leak."""
    if model.leaks:
        print(
            "The test stays sealed, because you have found a leak!"
            f"\n{' and '.join(model.leaks)} and {model.label} come"
            " from the same census topic.\nSo the features give"
            " away part of the answer. Anyone who had them\nwould"
            " have the label too. Choose other features."
        )
        return
    tried = LOG.read_text().splitlines() if LOG.exists() else []
    if str(model) not in tried:
        tried.append(str(model))
        LOG.write_text("\n".join(tried))
    print("MODEL CARD for", PLACE)
    print("Predicts:", model.meaning)
    print("Learnt from:", model.learnt_from, "small census areas")
    print("Test error:", model.score("sealed"))
    print("Designs tried on the sealed test:", len(tried))
    if str(model) != tried[0]:
        print("NOT A FAIR TEST: the seal was already broken.")
        print("The fair test was of", tried[0])
    print("Good for:", good_for)
    print("Not for:", not_for)


def draw(points, areas, meaning):
    """Saves chart.svg. The pupil page shows it."""
    values = [value for point in points for value in point]
    low = 20 * int(min(0, *values) // 20)
    high = 20 * int(max(values) // 20 + 1)

    def x(value):
        return round(70 + 300 * (value - low) / (high - low), 1)

    def y(value):
        return round(430 - x(value), 1)

    def text(across, down, words, more=""):
        place = f'x="{across}" y="{down}" {more}'
        return f"<text {place}>{words}</text>"

    def rule(path, colour):
        return f'<path d="{path}" stroke="{colour}"/>'

    shapes = [
        f"<title>Predicted against real {meaning}, for {areas}."
        " Dots near the diagonal are good predictions.</title>",
        '<rect width="400" height="415" fill="white"/>',
        text(200, 22, meaning, 'font-weight="bold"'),
        text(200, 44, f"{areas}. On the line is exactly right."),
        text(220, 405, "Real"),
        text(-210, 24, "Predicted", 'transform="rotate(-90)"'),
    ]
    for tick in range(
        low, high + 1, 20 * ((high - low) // 160 + 1)
    ):
        grid = f"M{x(tick)} 60V360M70 {y(tick)}H370"
        shapes += [rule(grid, "#B5BDC5"), text(x(tick), 380, tick)]
        shapes.append(text(50, y(tick) + 5, tick))
    shapes.append(rule("M70 360L370 60", "black"))
    for real, said in points:
        dot = f'cx="{x(real)}" cy="{y(said)}" r="4"'
        shapes.append(
            f'<circle {dot} fill="#12436D" opacity=".6"/>'
        )
    Path("chart.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" font-size="16"'
        ' viewBox="0 0 400 415" font-family="Arial, sans-serif"'
        f' text-anchor="middle">{"".join(shapes)}</svg>'
    )
