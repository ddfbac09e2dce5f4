import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier

from analysis.census.places import Place
from analysis.kit.project import UnsuitableError
from analysis.kit.tables import row_of
from analysis.projects.redditch import experiment, trees
from analysis.projects.redditch.experiment import Question
from tests.support.made_up import small_areas

PLACE = Place("E07000001", "Testshire")


def test_a_tree_solved_by_hand():
    model = trees.grown(np.array([[10], [20], [30], [50], [60]]), np.array([0, 0, 0, 1, 1], bool), "1")
    nodes = trees.nodes(model, ["cars"])
    assert row_of(nodes, level=0)["threshold"] == 40
    assert nodes.set_index("branch").loc[["no", "yes"], ["yes_areas", "correct"]].to_numpy().tolist() == [
        [0, 3],
        [2, 2],
    ]


@pytest.mark.parametrize("depth", trees.DEPTHS)
def test_cross_validation_without_its_checks_equals_scikit_learns(depth):
    areas = small_areas(123)
    clues, labels = experiment.clues_of(areas), Question("detached", 50).labels(areas)
    folds = trees.cross_validate(clues.to_numpy(), labels.to_numpy(), [depth], repeats=2)
    ours = row_of(experiment.by_repeat(folds, labels), repeat=1, depth=depth)
    tree = DecisionTreeClassifier(max_depth=trees.DEPTHS[depth], random_state=0)
    theirs = cross_val_predict(tree, clues, labels, cv=StratifiedKFold(5, shuffle=True, random_state=1))
    assert ours["test_accuracy"] == pytest.approx(100 * (theirs == labels).mean())
    assert (ours["found"], ours["false_alarms"]) == ((theirs & labels).sum(), (theirs & ~labels).sum())


def test_the_baseline_says_yes_where_yes_is_commoner():
    labels = pd.Series([True] * 45 + [False] * 15)
    folds = trees.cross_validate(np.zeros((60, 1)), labels.to_numpy(), [], repeats=1)
    baseline = row_of(experiment.by_repeat(folds, labels))
    assert (baseline["test_accuracy"], baseline["recall"]) == (75, 100)


@pytest.mark.parametrize(("shallow", "chosen", "tied"), [([89, 89], "1", ["1", "2"]), ([88, 88], "2", ["2"])])
def test_the_smallest_tree_within_one_deviation_of_the_best_is_chosen(shallow, chosen, tied):
    accuracies = {"baseline": [95, 95], "1": shallow, "2": [89, 91], "3": [80, 80]}
    rows = [(depth, *each) for depth, values in accuracies.items() for each in enumerate(values)]
    table = experiment.compare(
        pd.DataFrame(rows, columns=["depth", "repeat", "test_accuracy"]).assign(found=1, false_alarms=1)
    )
    assert row_of(table, is_chosen=True)["depth"] == chosen
    assert table["depth"][table["is_tied"]].tolist() == tied


def test_no_clue_comes_from_the_table_that_holds_the_answer():
    areas = small_areas(20)
    assert experiment.clues_of(areas.drop(columns=["homes", "detached", "flats"])).equals(experiment.clues_of(areas))


def test_a_lead_that_reshuffling_would_call_certain_is_too_close():
    gains = np.tile([-2, 0, 1, 2, 3], 20)  # areas, in folds of 50
    correct = {"baseline": 30 + 0 * gains, **dict.fromkeys(trees.DEPTHS, 40 + 0 * gains), "2": 40 + gains}
    folds = pd.concat(pd.DataFrame({"depth": depth, "correct": values}) for depth, values in correct.items())
    leads = experiment.leads(folds, areas=250)
    found = row_of(leads, depth="2", rival="1")
    corrected = gains.mean() / np.sqrt(gains.var(ddof=1) * (1 / 100 + 1 / 4))
    assert stats.ttest_1samp(gains, 0).pvalue < 0.001
    assert (found["lead"], found["p"]) == pytest.approx((1.6, 2 * stats.t.sf(corrected, 99)))
    assert (found["verdict"], row_of(leads, depth="2", rival="baseline")["verdict"]) == ("too close", "ahead")


def test_exactly_the_share_asked_for_is_a_yes():
    areas = pd.DataFrame({"homes": [130, 130], "flats": [12, 13]})
    assert Question("flats", 10).labels(areas).tolist() == [False, True]


@pytest.mark.parametrize(("most_detached", "percent"), [(1, 50), (0.45, 25)])
def test_a_question_is_passed_over_when_one_answer_is_rare(most_detached, percent):
    assert experiment.question_for(small_areas(300, most_detached=most_detached), PLACE) == ("detached", percent)


def unguessable(areas):
    """Every fourth area is all detached, whatever its clues."""
    return areas.assign(detached=areas["homes"] * (np.arange(len(areas)) % 4 == 0))


def test_a_question_is_passed_over_when_no_rule_beats_the_baseline():
    areas = unguessable(small_areas(300)).assign(flats=lambda areas: 2 * areas["no_car"])
    assert experiment.question_for(areas, PLACE) == ("flats", 50)


def test_a_place_with_no_rule_to_find_says_so():
    with pytest.raises(UnsuitableError, match="In Testshire, no one question"):
        experiment.analyse({"areas": unguessable(small_areas(300)).assign(flats=0)}, PLACE)
