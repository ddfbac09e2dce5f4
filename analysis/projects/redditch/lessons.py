"""The tables behind the decision-tree lessons. Answers come from the rounded numbers that pupils see."""

import numpy as np
import pandas as pd

from analysis.census.places import Place
from analysis.kit.evidence import lead
from analysis.kit.project import MIDDLE, OLDEST, YOUNGEST, Claims, Tables, UnsuitableError
from analysis.kit.tables import one_row, rounded, row_of
from analysis.kit.wording import with_article
from analysis.projects.redditch import examples, experiment, open_task, rule
from analysis.projects.redditch.trees import BASELINE, grown, nodes

# Five repeats keep the notebook quick, and still show the spread.
NOTEBOOK_REPEATS = 5
THRESHOLD_STEP = 10


def teach(frames: Tables, tables: Tables, place: Place) -> Tables:
    counts = frames["areas"].sort_index()
    labels = experiment.labels_of(counts, tables)
    is_test, commoner = rule.held_back(labels), bool(labels.mean() > 0.5)
    rules = rule.candidates(counts[~is_test], labels[~is_test])
    learnt = rule.best(rules)
    threshold, count = learnt["threshold"], rule.car_counts(counts)[learnt["clue"]]
    share, clues = 100 * count / counts["households"], experiment.clues_of(counts)
    areas = counts[["households"]].assign(
        count=count,
        cars=rounded(share),
        older=rounded(clues["aged_65_plus"]),
        is_test=is_test,
        is_yes=labels,
        says_yes=share > threshold,
    )
    everywhere, test = examples.scored(areas, commoner), areas[is_test]
    if row_of(everywhere)["correct"] <= row_of(everywhere)["baseline_correct"]:
        raise UnsuitableError(
            f"In {with_article(place.name)}, a one-question rule about cars does no better than always giving "
            "the commoner answer."
        )
    # Areas on the threshold are left out, so that rounding changes no guess.
    clear = areas[areas["cars"] != threshold]
    gains = (test["says_yes"] == test["is_yes"]).astype(int) - (test["is_yes"] == commoner)
    tried = _thresholds_to_try(rules, learnt)
    runs = [rule.scored(share[~is_test] > cut, labels[~is_test], commoner).assign(threshold=cut) for cut in tried]
    game = examples.card_game(clear, areas, threshold, commoner)
    wasted, missed = open_task.prices(commoner)
    usual_households = 10 * round(counts["households"].median() / 10)
    return {
        "rule": everywhere.assign(clue=learnt["clue"], threshold=threshold, usual_households=usual_households),
        "animals": examples.ANIMALS,
        **game,
        **examples.practice(clear, game["cards"], commoner),
        "unit_test": examples.unit_test(areas, tried, commoner),
        "rule_search": rules[rules["clue"] == learnt["clue"]],
        "rule_spread": _spread(share[~is_test], labels[~is_test]),
        "script_runs": pd.concat(runs).assign(
            cost=lambda run: wasted * run["false_alarms"] + missed * run["not_found"]
        ),
        "costs": one_row(wasted=wasted, missed=missed),
        "script_test": examples.scored(test, commoner).assign(threshold=threshold, verdict=lead(gains).verdict),
        **tree_tasks(tables),
        **_growing(clues, labels, tables["one_question"]),
        **open_task.reference_costs(clues, labels, wasted, missed),
    }


def claims(tables: Tables) -> Claims:
    cars, ages = tables["card_questions"].to_dict("records")
    cards, card_test, everywhere = tables["cards"], row_of(tables["card_test"]), row_of(tables["rule"])
    first, lower, higher = tables["script_runs"].to_dict("records")
    test, leaves = row_of(tables["script_test"]), tables["one_question"].query("is_leaf")
    notebook = tables["notebook_trees"].set_index("depth")
    picked, trees = notebook.loc[str(row_of(tables["notebook_choice"])["depth"])], tables["trees"].set_index("depth")
    overfit = trees["train_accuracy"] - trees["test_accuracy"]
    practice = tables["practice_scores"].set_index("task")
    has_both = (practice["said_yes"] > 0) & (practice["said_yes"] < practice["areas"])
    beats_baseline = everywhere["correct"] > everywhere["baseline_correct"]
    return {
        YOUNGEST: {
            "each question makes two piles": all(0 < each["said_yes"] < each["areas"] for each in (cars, ages)),
            "no card is on a threshold": cars["threshold"] not in set(cards["cars"])
            and ages["threshold"] not in set(cards["older"][cards["deck"] == "learn"]),
            "the cars question wins on the learning cards": cars["correct"] > max(ages["correct"], ages["mistakes"]),
            "the cars question wins in the whole district": everywhere["correct"] > ages["district_correct"],
            "the tree beats the robot on the test cards": card_test["correct"] > card_test["baseline_correct"],
            "the tree beats the robot in the whole district": beats_baseline,
            "the tree makes a mistake on the learning cards": cars["mistakes"] > 0,
            "the support sheet has both guesses": cards["says_yes"][cards["on_support_sheet"]].nunique() == 2,
            "the homework and the test get both guesses": has_both[["card_homework", "card_unit_test"]].all(),
        },
        MIDDLE: {
            "the areas used by hand and for homework get both predictions": has_both[["by_hand", "homework"]].all(),
            "the rule beats the baseline in the whole district": beats_baseline,
            "task 1 changes the output": first["found"] > 0,
            "no other threshold tried gets more right": first["correct"] >= max(lower["correct"], higher["correct"]),
            "a lower threshold raises more false alarms": lower["false_alarms"] > first["false_alarms"],
            "a higher threshold finds fewer": higher["found"] < first["found"],
        },
        OLDEST: {
            "the one-question tree gives both answers": leaves["says_yes"].nunique() == 2,
            "each of its leaves has a commoner label": (2 * leaves["yes_areas"] != leaves["areas"]).all(),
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
        "label": labels.map({True: "yes", False: "no"}),
    }
    by_use = pd.DataFrame(script).sort_values("use", ascending=False, kind="stable")
    return {MIDDLE: {"areas": by_use}, OLDEST: {"areas": areas.reset_index()}}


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


def tree_tasks(tables: Tables) -> Tables:
    repeats, stump = tables["repeats"], tables["one_question"]
    notebook = experiment.compare(repeats[repeats["repeat"] < NOTEBOOK_REPEATS]).assign(repeats=NOTEBOOK_REPEATS)
    chosen = row_of(tables["trees"], is_chosen=True)["depth"]
    correct, areas = stump[stump["is_leaf"]][["correct", "areas"]].sum()
    return {
        "one_question_score": one_row(correct=correct, accuracy=100 * correct / areas),
        "notebook_trees": notebook,
        "notebook_choice": _choice_as_printed(notebook, chosen),
        "homework_choice": _choice_as_printed(tables["trees"], chosen),
    }


def _choice_as_printed(trees: pd.DataFrame, chosen: str) -> pd.DataFrame:
    """The choice of tree, made again from the figures as Python prints them."""
    scores = trees.set_index("depth").drop(BASELINE)[["test_accuracy", "test_sd"]]
    printed = scores.map(lambda value: float(f"{value:.1f}"))
    best = printed.sort_values("test_accuracy", ascending=False, kind="stable").iloc[0]
    bar = round(best["test_accuracy"] - best["test_sd"], 1)
    depth = printed.index[printed["test_accuracy"] >= bar][0]
    is_shared = (printed["test_accuracy"] == best["test_accuracy"]).sum() > 1
    # They are compared here, because a table whose only depth is "3" is read back with the number 3.
    return one_row(**best, bar=bar, depth=depth, is_chosen=depth == chosen, best_is_shared=is_shared)


def _growing(clues: pd.DataFrame, labels: pd.Series, stump: pd.DataFrame) -> Tables:
    """What the slides draw to show a tree growing: the search for its first question, and its next level."""
    root = row_of(stump, level=0)
    values = clues[root["clue"]]
    # The tree's own threshold is among them, so that the chart's lowest point is the one that it keeps.
    cuts = np.union1d(np.unique(np.ceil(values))[:-1], root["threshold"])
    sides = [labels.groupby(values > cut).agg(["mean", "size"]) for cut in cuts]
    impurity = [np.average(2 * side["mean"] * (1 - side["mean"]), weights=side["size"]) for side in sides]
    return {
        "split_search": pd.DataFrame({"threshold": cuts, "impurity": impurity}),
        "split_spread": _spread(values, labels),
        "two_questions": nodes(grown(clues.to_numpy(), labels.to_numpy(), "2"), list(clues.columns)),
    }


def _spread(percentages: pd.Series, labels: pd.Series) -> pd.DataFrame:
    """Rounded up, so that every area stays on its own side of any whole threshold."""
    areas = pd.DataFrame({"percent": np.ceil(percentages).astype(int), "yes_areas": labels, "no_areas": ~labels})
    return areas.groupby("percent", as_index=False).sum()
