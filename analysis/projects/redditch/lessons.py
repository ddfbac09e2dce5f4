"""The cards and worked examples of the decision-tree lessons. Answers come from the rounded numbers that pupils see."""

import pandas as pd

from analysis.census.places import Place
from analysis.kit import decks
from analysis.kit.evidence import lead
from analysis.kit.project import MIDDLE, OLDEST, YOUNGEST, Claims, Tables, UnsuitableError
from analysis.kit.tables import one_row, rounded, row_of
from analysis.kit.wording import with_article
from analysis.projects.redditch import experiment, rule
from analysis.projects.redditch.trees import BASELINE

# Five repeats keep the notebook quick, and still show the spread.
NOTEBOOK_REPEATS = 5
THRESHOLD_STEP = 10
# Task -> its areas' letters, and how many of them have the rarer answer.
PRACTICE = {"by_hand": ("ABCDEFGH", 3), "homework": ("PQRSTUV", 3), "unit_test": ("JKLMN", 2)}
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
    counts = frames["areas"].sort_index()
    labels = experiment.labels_of(counts, tables)
    is_test, commoner = rule.held_back(labels), bool(labels.mean() > 0.5)
    rules = rule.candidates(counts[~is_test], labels[~is_test])
    learnt = rule.best(rules)
    threshold, count = learnt["threshold"], rule.car_counts(counts)[learnt["clue"]]
    share = 100 * count / counts["households"]
    areas = counts[["households"]].assign(
        count=count,
        cars=rounded(share),
        older=rounded(experiment.clues_of(counts)["aged_65_plus"]),
        is_yes=labels,
        says_yes=share > threshold,
    )
    everywhere, test = _scored(areas, commoner), areas[is_test]
    if row_of(everywhere)["correct"] <= row_of(everywhere)["baseline_correct"]:
        raise UnsuitableError(
            f"In {with_article(place.name)}, a one-question rule about cars does no better than always giving "
            "the commoner answer."
        )
    # Off the threshold, so that rounding changes no guess.
    clear = areas[areas["cars"] != threshold]
    clear_test = clear[is_test[clear.index]]
    gains = (test["says_yes"] == test["is_yes"]).astype(int) - (test["is_yes"] == commoner)
    runs = [
        rule.scored(share[~is_test] > cut, labels[~is_test], commoner).assign(threshold=cut)
        for cut in _thresholds_to_try(rules, learnt)
    ]
    return {
        "rule": everywhere.assign(clue=learnt["clue"], threshold=threshold),
        "animals": ANIMALS,
        **_card_game(clear, clear_test, areas, threshold, commoner),
        **_practice(clear, clear_test, commoner),
        "script_runs": pd.concat(runs),
        "script_test": _scored(test, commoner).assign(threshold=threshold, verdict=lead(gains).verdict),
        **_tree_tasks(tables),
    }


def claims(tables: Tables) -> Claims:
    cars, ages = tables["card_questions"].to_dict("records")
    cards, card_test, everywhere = tables["cards"], row_of(tables["card_test"]), row_of(tables["rule"])
    first, lower, higher = tables["script_runs"].to_dict("records")
    test, by_hand = row_of(tables["script_test"]), row_of(tables["practice_scores"], task="by_hand")
    stump, notebook = tables["one_question"], tables["notebook_trees"].set_index("depth")
    picked, trees = notebook.loc[str(row_of(tables["notebook_choice"])["depth"])], tables["trees"].set_index("depth")
    overfit = trees["train_accuracy"] - trees["test_accuracy"]
    beats_baseline = everywhere["correct"] > everywhere["baseline_correct"]
    return {
        YOUNGEST: {
            "each question makes two piles": all(0 < each["said_yes"] < each["areas"] for each in (cars, ages)),
            "no card is on a threshold": cars["threshold"] not in set(cards["cars"])
            and ages["threshold"] not in set(cards["older"][cards["deck"] == "learn"]),
            "the cars question wins on the learning cards": cars["correct"] > ages["correct"],
            "the cars question wins in the whole district": everywhere["correct"] > ages["district_correct"],
            "the tree beats the robot on the test cards": card_test["correct"] > card_test["baseline_correct"],
            "the tree beats the robot in the whole district": beats_baseline,
            "the tree makes a mistake on the learning cards": cars["mistakes"] > 0,
            "the support sheet has both guesses": cards["says_yes"][cards["on_support_sheet"]].nunique() == 2,
        },
        MIDDLE: {
            "the areas used by hand get both guesses": 0 < by_hand["said_yes"] < by_hand["areas"],
            "the rule beats the baseline in the whole district": beats_baseline,
            "task 1 changes the output": first["found"] > 0,
            "no other threshold tried gets more right": first["correct"] >= max(lower["correct"], higher["correct"]),
            "a lower threshold raises more false alarms": lower["false_alarms"] > first["false_alarms"],
            "a higher threshold finds fewer": higher["found"] < first["found"],
        },
        OLDEST: {
            "the one-question tree gives both answers": stump["says_yes"][stump["is_leaf"]].nunique() == 2,
            "the tree that students choose scores more than the baseline": picked["test_accuracy"]
            > notebook.loc[BASELINE, "test_accuracy"],
            "the unlimited tree overfits most": overfit["unlimited"] >= overfit.max() > 0,
            "the question sheet's rule finds a yes area": test["found"] > 0,
        },
    }


def learner_data(frames: Tables, tables: Tables) -> dict[str, Tables]:
    areas = frames["areas"].sort_index()
    labels = experiment.labels_of(areas, tables)
    script = {
        "use": rule.held_back(labels).map({False: "training", True: "test"}),
        "households": areas["households"],
        "count": rule.car_counts(areas)[row_of(tables["rule"])["clue"]],
        "answer": labels.map({True: "yes", False: "no"}),
    }
    by_use = pd.DataFrame(script).sort_values("use", ascending=False, kind="stable")
    return {MIDDLE: {"areas": by_use}, OLDEST: {"areas": areas.reset_index()}}


def _scored(areas: pd.DataFrame, commoner: bool) -> pd.DataFrame:
    return rule.scored(areas["says_yes"], areas["is_yes"], commoner)


def _pick(pool: pd.DataFrame, count: int, rarer: int, commoner: bool) -> pd.DataFrame:
    """`rarer` areas with the rarer answer and the rest with the commoner.

    The rule gets one of each wrong, or more of the rarer if it does so in the pool. Two stay right, where they can.
    """
    chosen = pool.iloc[:0]
    for answer in (not commoner, commoner):
        wanted = count - len(chosen) if answer == commoner else rarer
        cards = pool[pool["is_yes"] == answer]
        right, wrong = cards[cards["says_yes"] == answer], cards[cards["says_yes"] != answer]
        usual = 0 if answer == commoner else min(wanted * len(wrong) // max(len(cards), 1), wanted - 2)
        mistakes = decks.spread(wrong, "cars", max(1, usual, wanted - len(right)))
        chosen = pd.concat([chosen, mistakes, decks.spread(right, "cars", wanted - len(mistakes))])
    return decks.mixed(chosen)


def _card_game(
    pool: pd.DataFrame, test_pool: pd.DataFrame, areas: pd.DataFrame, threshold: int, commoner: bool
) -> Tables:
    test = _pick(test_pool, decks.TEST_CARDS, 3, commoner)
    learning, rival = _learning_cards(pool.drop(test.index), areas, commoner)
    deck = decks.lettered(learning, test).drop(columns=["households", "count"])
    lowest_yes = learning["cars"][learning["is_yes"]].min()
    tested = deck[deck["deck"] == "test"]
    is_right = tested["says_yes"] == tested["is_yes"]
    # With a mistake, so that the support sheet does not show a perfect tree.
    support = pd.concat([tested[is_right].groupby("is_yes").head(2), tested[~is_right].head(1)])
    questions = [
        rule.scored(learning[clue] > cut, learning["is_yes"], commoner).assign(
            clue=clue, threshold=cut, district_correct=((areas[clue] > cut) == areas["is_yes"]).sum()
        )
        for clue, cut in (("cars", threshold), ("older", rival))
    ]
    stretch = rule.scored(learning["cars"] >= lowest_yes, learning["is_yes"], commoner)
    return {
        "cards": deck.assign(
            rival_says_yes=deck["older"] > rival,
            cautious_says_yes=deck["cars"] >= lowest_yes,
            on_support_sheet=deck.index.isin(support.index),
        ),
        "card_questions": pd.concat(questions),
        "card_test": _scored(test, commoner),
        "card_stretch": stretch.assign(threshold=lowest_yes),
    }


def _learning_cards(pool: pd.DataFrame, areas: pd.DataFrame, commoner: bool) -> tuple[pd.DataFrame, int]:
    """And the age question's threshold: on no card, and as near the middle area as lets the cars question win."""

    def cars_win(among: pd.DataFrame, cut: int) -> bool:
        return (among["says_yes"] == among["is_yes"]).sum() > ((among["older"] > cut) == among["is_yes"]).sum()

    middle = pool["older"].median()
    for cut in sorted(rule.THRESHOLDS.tolist(), key=lambda cut: abs(cut - middle)):
        cards = _pick(pool[pool["older"] != cut], decks.LEARNING_CARDS, 6, commoner)
        if cars_win(cards, cut) and cars_win(areas, cut):
            break
    return cards, cut


def _practice(pool: pd.DataFrame, test_pool: pd.DataFrame, commoner: bool) -> Tables:
    """Pupils work out an accuracy from the areas used by hand, so the rule must not have learnt from those."""
    areas, scores = [], []
    for task, (letters, rarer) in PRACTICE.items():
        picked = _pick(test_pool if task == "by_hand" else pool, len(letters), rarer, commoner)
        areas.append(picked.drop(columns="older").assign(task=task, card=list(letters)))
        scores.append(_scored(picked, commoner).assign(task=task))
    return {"practice_areas": pd.concat(areas), "practice_scores": pd.concat(scores)}


def _thresholds_to_try(rules: pd.DataFrame, learnt: pd.Series) -> list[int]:
    """The rule's own, then one about a step lower and one about a step higher that change the most kinds of count."""
    same_clue, thresholds = rules[rules["clue"] == learnt["clue"]], [learnt["threshold"]]
    for step in (-THRESHOLD_STEP, THRESHOLD_STEP):
        side = same_clue[(same_clue["threshold"] - learnt["threshold"]) * step > 0]
        ranked = side.assign(
            unchanged=sum(side[count] == learnt[count] for count in ("found", "false_alarms")),
            distance=(side["threshold"] - learnt["threshold"] - step).abs(),
        )
        thresholds.append(ranked.sort_values(["unchanged", "distance"])["threshold"].iloc[0])
    return thresholds


def _tree_tasks(tables: Tables) -> Tables:
    repeats, stump = tables["repeats"], tables["one_question"]
    notebook = experiment.compare(repeats[repeats["repeat"] < NOTEBOOK_REPEATS]).assign(repeats=NOTEBOOK_REPEATS)
    correct, areas = stump[stump["is_leaf"]][["correct", "areas"]].sum()
    return {
        "one_question_score": one_row(correct=correct, accuracy=100 * correct / areas),
        "notebook_trees": notebook,
        "notebook_choice": _choice_as_printed(notebook),
        "homework_choice": _choice_as_printed(tables["trees"]),
    }


def _choice_as_printed(trees: pd.DataFrame) -> pd.DataFrame:
    """The choice of tree, made again from the figures as Python prints them."""
    scores = trees.set_index("depth").drop(BASELINE)[["test_accuracy", "test_sd"]]
    printed = scores.map(lambda value: float(f"{value:.1f}"))
    best = printed.sort_values("test_accuracy", ascending=False, kind="stable").iloc[0]
    bar = round(best["test_accuracy"] - best["test_sd"], 1)
    return one_row(**best, bar=bar, depth=printed.index[printed["test_accuracy"] >= bar][0])
