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
    return {
        "cards": deck,
        "card_questions": _questions(deck, threshold),
        "hand_areas": by_hand.assign(card=list("ABCDEFGH")).reset_index(drop=True),
        "script_runs": pd.concat(
            _counted(clues[CARS] > cut, labels).assign(threshold=cut)
            for cut in (threshold, max(threshold - THRESHOLD_STEP, threshold // 2), threshold + THRESHOLD_STEP)
        ),
        "one_question": _one_question(clues, labels),
        "notebook_trees": experiment.compare(first_repeats).assign(repeats=NOTEBOOK_REPEATS),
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


def _one_question(clues: pd.DataFrame, labels: pd.Series) -> pd.DataFrame:
    """The one-question tree grown on every area, scored on those same areas."""
    model = experiment.grown(clues.to_numpy(), labels.to_numpy(), 1)
    nodes = experiment.nodes(model, list(clues.columns))
    root, yes_shares = row_of(nodes, level=0), (nodes["yes_areas"] / nodes["areas"]).set_axis(nodes["branch"])
    counted = _counted(pd.Series(model.predict(clues.to_numpy()), labels.index), labels)
    return counted.assign(
        clue=root["clue"], threshold=root["threshold"], yes_above=yes_shares["yes"] > yes_shares["no"]
    )
