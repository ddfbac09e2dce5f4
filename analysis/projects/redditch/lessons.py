"""The cards and worked examples of the Redditch lessons. Answers come from the rounded numbers that pupils see."""

import pandas as pd

from analysis.census.places import Place
from analysis.kit import decks
from analysis.kit.project import YOUNGEST, Claims, Tables
from analysis.kit.tables import one_row, rounded, row_of
from analysis.projects.redditch import experiment

CARS, OLDER = "two_or_more_cars", "aged_65_plus"
# Five repeats keep the notebook quick, and still show the spread.
NOTEBOOK_REPEATS = 5
THRESHOLD_STEP = 10
ANIMALS = pd.DataFrame(
    [
        ("robin", "bird", True, False, True),
        ("seal", "mammal", False, True, False),
        ("goldfish", "fish", False, False, False),
        ("bat", "mammal", False, True, True),
        ("penguin", "bird", True, False, False),
        ("shark", "fish", False, False, False),
        ("cat", "mammal", False, True, False),
        ("duck", "bird", True, False, True),
    ],
    columns=["animal", "group", "feathers", "fur", "flies"],
)


def teach(frames: Tables, tables: Tables, place: Place) -> Tables:
    areas = frames["areas"]
    clues, (labels, _) = experiment.clues_of(areas), experiment.labels_of(areas)
    threshold = _cars_threshold(clues[CARS], labels)
    printed = rounded(clues[[CARS, OLDER]]).assign(is_yes=labels)
    printed = printed.assign(says_yes=printed[CARS] > threshold)[printed[CARS] != threshold]
    learning = _pick(printed, decks.LEARNING_CARDS, rarer=6)
    test = _pick(printed.drop(learning.index), decks.TEST_CARDS, rarer=3)
    deck = decks.lettered(decks.mixed(learning), decks.mixed(test))
    by_hand = decks.mixed(_pick(printed[(printed[CARS] - threshold).abs() > 1], 8, rarer=3))
    by_hand = by_hand.drop(columns=OLDER).join(areas[["households"]]).assign(two_car_households=areas[CARS])
    first_repeats = tables["repeats"][tables["repeats"]["repeat"] < NOTEBOOK_REPEATS]
    questions, commoner = _questions(deck, threshold), labels.mean() > 0.5
    learning, test = deck[deck["deck"] == "learn"], deck[deck["deck"] == "test"]
    lowest_yes = learning[CARS][learning["is_yes"]].min()
    easy = test[test["says_yes"] == test["is_yes"]].groupby("is_yes").head(2)
    notebook = experiment.compare(first_repeats).assign(repeats=NOTEBOOK_REPEATS)
    return {
        "animals": ANIMALS,
        "cards": deck.assign(
            rival_says_yes=deck[OLDER] > questions["threshold"].iloc[1],
            cautious_says_yes=deck[CARS] >= lowest_yes,
            on_support_sheet=deck.index.isin(easy.index),
        ),
        "card_questions": questions,
        "card_test": _scored(test["says_yes"], test["is_yes"], commoner),
        "card_stretch": _counted(learning[CARS] >= lowest_yes, learning["is_yes"]).assign(threshold=lowest_yes),
        "hand_score": _scored(by_hand["says_yes"], by_hand["is_yes"], commoner),
        "hand_areas": by_hand.assign(card=list("ABCDEFGH")).reset_index(drop=True),
        "script_runs": pd.concat(
            _scored(clues[CARS] > cut, labels, commoner).assign(threshold=cut)
            for cut in (threshold, max(threshold - THRESHOLD_STEP, threshold // 2), threshold + THRESHOLD_STEP)
        ),
        "one_question": _one_question(clues, labels),
        "notebook_trees": notebook,
        "notebook_choice": _choice_as_printed(notebook),
    }


def claims(tables: Tables) -> Claims:
    return {YOUNGEST: {"no two cards share a letter": tables["cards"]["card"].is_unique}}


def learner_data(frames: Tables, tables: Tables) -> dict[str, Tables]:
    areas = frames["areas"]
    answers = experiment.labels_of(areas)[0].map({True: "yes", False: "no"})
    return {
        "ages-11-to-15": {"areas": areas[["households", CARS]].assign(answer=answers)},
        "ages-15-and-up": {"areas": areas.reset_index()},
    }


def _cars_threshold(cars: pd.Series, labels: pd.Series) -> int:
    """Where a one-question tree cuts the two-car share, as a whole number."""
    return int(rounded(experiment.grown(cars.to_numpy()[:, None], labels.to_numpy(), 1).tree_.threshold[0]))


def _pick(pool: pd.DataFrame, count: int, rarer: int) -> pd.DataFrame:
    """`rarer` cards with the rarer answer and the rest with the commoner; one of each that the rule gets wrong."""
    rare_answer = pool["is_yes"].mean() <= 0.5
    chosen = pool.iloc[:0]
    for answer in (rare_answer, not rare_answer):
        wanted = rarer if answer == rare_answer else count - len(chosen)
        cards = pool[pool["is_yes"] == answer]
        right, wrong = cards[cards["says_yes"] == answer], cards[cards["says_yes"] != answer]
        mistakes = decks.spread(wrong, CARS, max(1, wanted - len(right)))
        chosen = pd.concat([chosen, mistakes, decks.spread(right, CARS, wanted - len(mistakes))])
    return chosen


def _questions(deck: pd.DataFrame, threshold: int) -> pd.DataFrame:
    """The cars question, and an age question that does less well on the learning cards and no better on the test."""
    cards = deck[deck["deck"] == "learn"]

    def right(clue: str, cut: int) -> pd.Series:
        return ((deck[clue] > cut) == deck["is_yes"]).groupby(deck["deck"]).sum()

    cars = right(CARS, threshold)
    cuts = sorted(set(range(1, 100)) - set(deck[OLDER]), key=lambda cut: abs(cut - cards[OLDER].median()))
    weaker = [cut for cut in cuts if right(OLDER, cut)["learn"] < cars["learn"]]
    rival = next((cut for cut in weaker if right(OLDER, cut)["test"] <= cars["test"]), weaker[0])
    return pd.concat(
        _counted(cards[clue] > cut, cards["is_yes"]).assign(clue=clue, threshold=cut)
        for clue, cut in ((CARS, threshold), (OLDER, rival))
    )


def _counted(says_yes: pd.Series, labels: pd.Series) -> pd.DataFrame:
    return one_row(
        found=(says_yes & labels).sum(),
        missed=(~says_yes & labels).sum(),
        false_alarms=(says_yes & ~labels).sum(),
        rightly_no=(~says_yes & ~labels).sum(),
        correct=(says_yes == labels).sum(),
    )


def _scored(says_yes: pd.Series, labels: pd.Series, commoner: bool) -> pd.DataFrame:
    counted, baseline = _counted(says_yes, labels), labels == commoner
    return counted.assign(
        said_yes=says_yes.sum(),
        no_areas=(~labels).sum(),
        accuracy=100 * counted["correct"] / len(labels),
        recall=100 * counted["found"] / labels.sum(),
        precision=100 * counted["found"] / says_yes.sum(),
        baseline_correct=baseline.sum(),
        baseline_accuracy=100 * baseline.mean(),
        always_no_accuracy=100 * (~labels).mean(),
    )


def _choice_as_printed(notebook: pd.DataFrame) -> pd.DataFrame:
    """The choice of tree, made again from the rounded figures that students see."""
    trees = notebook.set_index("depth").drop(experiment.BASELINE)
    printed = trees[["test_accuracy", "test_sd"]].map(lambda value: float(f"{value:.1f}"))
    best = printed.loc[printed["test_accuracy"].idxmax()]
    bar = round(best["test_accuracy"] - best["test_sd"], 1)
    return one_row(**best, bar=bar, depth=printed.index[printed["test_accuracy"] >= bar][0])


def _one_question(clues: pd.DataFrame, labels: pd.Series) -> pd.DataFrame:
    """The one-question tree grown on every area, scored on those same areas."""
    model = experiment.grown(clues.to_numpy(), labels.to_numpy(), 1)
    nodes = experiment.nodes(model, list(clues.columns))
    root, yes_shares = row_of(nodes, level=0), (nodes["yes_areas"] / nodes["areas"]).set_axis(nodes["branch"])
    counted = _counted(pd.Series(model.predict(clues.to_numpy()), labels.index), labels)
    return counted.assign(
        splits=model.predict(clues.to_numpy()).std() > 0,
        clue=root["clue"],
        threshold=root["threshold"],
        yes_above=yes_shares["yes"] > yes_shares["no"],
    )
