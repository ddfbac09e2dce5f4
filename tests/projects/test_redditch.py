import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier

from analysis.kit.tables import row_of
from analysis.projects.redditch import experiment
from tests.support.made_up import small_areas


def test_scores_solved_by_hand():
    said, real = (np.array(answers, bool) for answers in ([1, 1, 1, 0, 0, 0, 0, 0], [1, 1, 0, 1, 1, 0, 0, 0]))
    assert experiment.scores(said, real) == pytest.approx(
        {"test_accuracy": 62.5, "found": 2, "false_alarms": 1, "recall": 50, "precision": 200 / 3}
    )


def test_a_tree_solved_by_hand():
    model = experiment.grown(np.array([[10], [20], [30], [50], [60]]), np.array([0, 0, 0, 1, 1], bool), 1)
    nodes = experiment.nodes(model, ["cars"])
    assert row_of(nodes, level=0)["threshold"] == 40
    assert [row_of(nodes, branch=branch)["yes_areas"] for branch in ("no", "yes")] == [0, 2]


@pytest.mark.parametrize(("shallow", "chosen", "tied"), [([89, 89], "1", ["1", "2"]), ([88, 88], "2", ["2"])])
def test_the_smallest_tree_within_one_deviation_of_the_best_is_chosen(shallow, chosen, tied):
    accuracies = {"baseline": [95, 95], "1": shallow, "2": [89, 91], "3": [80, 80]}
    rows = [(depth, *each) for depth, values in accuracies.items() for each in enumerate(values)]
    table = experiment.compare(
        pd.DataFrame(rows, columns=["depth", "repeat", "test_accuracy"]).assign(found=1, false_alarms=1)
    )
    assert row_of(table, is_chosen=True)["depth"] == chosen
    assert table["depth"][table["is_tied"]].tolist() == tied


def test_cross_validation_equals_scikit_learns_for_any_number_of_workers():
    areas = small_areas(120)
    clues, (labels, _) = experiment.clues_of(areas), experiment.labels_of(areas)
    ours = experiment.cross_validate(clues, labels, repeats=2)
    tree, folds = DecisionTreeClassifier(max_depth=3, random_state=0), StratifiedKFold(5, shuffle=True, random_state=1)
    theirs = cross_val_predict(tree, clues, labels, cv=folds)
    assert row_of(ours, repeat=1, depth="3")["test_accuracy"] == pytest.approx(100 * (theirs == labels).mean())
    with parallel_config(n_jobs=2):
        assert experiment.cross_validate(clues, labels, repeats=2).equals(ours)


def test_no_clue_comes_from_the_table_that_holds_the_answer():
    areas = small_areas(20)
    assert experiment.clues_of(areas.drop(columns=["homes", "detached", "flats"])).equals(experiment.clues_of(areas))


def test_exactly_half_is_mostly_detached():
    labels, question = experiment.labels_of(pd.DataFrame({"homes": 100, "detached": [49, 50] * 10}))
    assert (labels.tolist(), question) == ([False, True] * 10, "mostly_detached")


def test_the_question_changes_where_one_answer_is_too_rare():
    labels, question = experiment.labels_of(pd.DataFrame({"homes": 100, "detached": range(59)}))
    assert (labels.sum(), question) == (29, "above_middle")


def test_the_baseline_says_yes_where_yes_is_commoner():
    areas = small_areas(60)
    runs = experiment.cross_validate(experiment.clues_of(areas), pd.Series([True] * 45 + [False] * 15), repeats=1)
    assert (row_of(runs, depth="baseline")["test_accuracy"], row_of(runs, depth="baseline")["recall"]) == (75, 100)
