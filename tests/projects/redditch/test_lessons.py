import re
from itertools import combinations

import numpy as np
import pytest

from analysis.census.places import Place
from analysis.kit.project import MIDDLE, OLDEST, YOUNGEST, UnsuitableError
from analysis.kit.result import Result
from analysis.kit.tables import row_of
from analysis.lessons.learner_code import derived
from analysis.lessons.lesson import lessons_of
from analysis.projects.redditch import experiment, lessons, rule
from analysis.templates.rows import TablesAsRows
from analysis.templates.words import reports_folder
from tests.support.made_up import small_areas
from tests.support.running import PROJECTS, committed
from tests.support.specimen import home_packs

PROJECT, PLACE = PROJECTS["redditch"], Place("E07000001", "Testshire")
# Each claim, and a change to one table that must break it.
BREAKAGES = {
    (YOUNGEST, "each question makes two piles"): ("card_questions", {"said_yes": [0, 8]}),
    (YOUNGEST, "no card is on a threshold"): ("cards", {"older": lambda cards: cards.index + 8}),
    (YOUNGEST, "the cars question wins on the learning cards"): ("card_questions", {"correct": 12}),
    (YOUNGEST, "the cars question wins in the whole district"): ("card_questions", {"district_correct": 9999}),
    (YOUNGEST, "the tree beats the robot on the test cards"): ("card_test", {"baseline_correct": 8}),
    (YOUNGEST, "the tree beats the robot in the whole district"): ("rule", {"baseline_correct": 9999}),
    (YOUNGEST, "the tree makes a mistake on the learning cards"): ("card_questions", {"mistakes": 0}),
    (YOUNGEST, "the support sheet has both guesses"): ("cards", {"says_yes": False}),
    (YOUNGEST, "the homework and the test get both guesses"): ("practice_scores", {"said_yes": 0}),
    (MIDDLE, "the areas used by hand and for homework get both predictions"): ("practice_scores", {"said_yes": 10}),
    (MIDDLE, "the rule beats the baseline in the whole district"): ("rule", {"correct": 0}),
    (MIDDLE, "task 1 changes the output"): ("script_runs", {"found": 0}),
    (MIDDLE, "no other threshold tried gets more right"): ("script_runs", {"correct": [90, 80, 91]}),
    (MIDDLE, "a lower threshold raises more false alarms"): ("script_runs", {"false_alarms": 3}),
    (MIDDLE, "a higher threshold finds fewer"): ("script_runs", {"found": 20}),
    (OLDEST, "the one-question tree gives both answers"): ("one_question", {"says_yes": False}),
    (OLDEST, "each of its leaves has a commoner label"): ("one_question", {"areas": 20, "yes_areas": 10}),
    (OLDEST, "the tree that students choose scores more than the baseline"): ("notebook_trees", {"test_accuracy": 80}),
    (OLDEST, "the unlimited tree overfits most"): ("trees", {"train_accuracy": [77, 100, 90, 90, 90, 90]}),
    (OLDEST, "the question sheet's rule finds a yes area"): ("script_test", {"found": 0}),
}


def taught(areas):
    tables = experiment.analyse({"areas": areas}, PLACE)
    return tables | lessons.teach({"areas": areas}, tables, PLACE)


def unmet(tables):
    return [(tier, claim) for tier, held in lessons.claims(tables).items() for claim in held if not held[claim]]


def test_every_claim_holds_at_home_and_has_a_breakage():
    tables = committed("redditch").tables
    assert unmet(tables) == []
    assert [(tier, claim) for tier, held in lessons.claims(tables).items() for claim in held] == list(BREAKAGES)


@pytest.mark.parametrize("claim", BREAKAGES, ids=lambda claim: claim[1])
def test_each_claim_can_fail(claim):
    tables, (name, change) = committed("redditch").tables, BREAKAGES[claim]
    assert claim in unmet(tables | {name: tables[name].assign(**change)})


@pytest.mark.parametrize("seed", range(3))
def test_a_town_of_flats_gets_true_lessons_that_never_ask_about_detached_homes(seed):
    areas = small_areas(150 + 100 * seed, seed).assign(
        flats=lambda areas: areas["homes"] - areas["detached"], detached=0
    )
    tables = taught(areas)
    assert unmet(tables) == []
    assert row_of(tables["rule"])["clue"] in ("no_car", "under_two_cars")
    for lesson in lessons_of(PROJECT, Result.of(committed("redditch").about, tables)):
        assert "flats" in lesson.page.body
        assert "detached" not in lesson.page.body.partition("::: {.sheet")[2].replace(
            "one detached house, two semi-detached", ""
        )


def test_the_rule_learns_nothing_from_the_test_areas():
    areas = small_areas(200)
    tables = taught(areas)
    is_test = rule.held_back(experiment.labels_of(areas, tables))
    altered = areas.assign(**{clue: areas[clue] + 3 * is_test for clue in ("two_or_more_cars", "no_car")})
    again = lessons.teach({"areas": altered}, tables, PLACE)
    assert again["script_runs"].equals(tables["script_runs"])
    assert not again["script_test"].equals(tables["script_test"])


def test_a_place_where_only_ages_help_borrows_its_lessons():
    areas = small_areas(200)
    with pytest.raises(UnsuitableError, match="rule about cars does no better"):
        taught(areas.assign(aged_65_plus=areas["detached"], two_or_more_cars=0, no_car=0))


def test_the_card_game_played_from_the_pupils_pack_gives_the_teachers_key():
    pupil, teacher = home_packs("redditch")
    key = teacher.text.partition("Key: Worksheet")[2]
    cards = [(card[0], *map(int, re.findall(r"\d+", card)[:2]), card.endswith("YES")) for card in pupil.cards()]
    learning, tests = cards[:16], cards[16:]
    assert len(tests) == 8

    questions = [r"Do more than (\d+) out of 100 homes", r"Are more than (\d+) out of 100 people"]
    thresholds = [int(re.search(question, pupil.text)[1]) for question in questions]

    def guesses(cards, clue):
        return ["YES" if card[clue] > thresholds[clue - 1] else "NO" for card in cards]

    scores = []
    for clue, name, threshold in zip((1, 2), ("Car", "Age"), thresholds, strict=True):
        for half in (learning[:8], learning[8:]):
            assert f"{name} question’s guess {' '.join(guesses(half, clue))} " in key
        scores.append(sum((card[clue] > threshold) == card[-1] for card in learning))
    assert f"Car question: {scores[0]} Age question: {scores[1]} " in key
    tested = guesses(tests, scores.index(max(scores)) + 1)
    assert f"guess {' '.join(tested)} " in key
    answers = [re.search(rf"\b{card[0]} (YES|NO)[,.]", teacher.pages[0])[1] for card in tests]
    assert f"My tree got {sum(guess == answer for guess, answer in zip(tested, answers, strict=True))} right" in key


@pytest.mark.parametrize("seed", range(3))
def test_no_new_example_looks_like_an_old_one(seed):
    tables = taught(small_areas(200, seed))
    sets = dict(list(tables["cards"].groupby("deck")) + list(tables["practice_areas"].groupby("task")))
    shown = {name: set(zip(areas["cars"], areas["is_yes"], strict=True)) for name, areas in sets.items()}
    pairs = [*combinations(["learn", "test", "card_homework", "card_unit_test"], 2), ("by_hand", "homework")]
    assert [(one, other) for one, other in pairs if shown[one] & shown[other]] == []
    assert row_of(tables["unit_test"])["threshold"] not in set(tables["script_runs"]["threshold"])


@pytest.mark.parametrize(("notebook_best", "differs"), [("3", False), ("4", True)])
def test_the_key_says_that_more_repeats_pick_another_tree_only_when_they_do(notebook_best, differs):
    result = committed("redditch")
    tables, repeats = dict(result.tables), result.tables["repeats"]
    best = np.where(repeats["repeat"] < lessons.NOTEBOOK_REPEATS, notebook_best, "3")
    tables["repeats"] = repeats.assign(test_accuracy=np.where(repeats["depth"] == best, 95.0, 80.0))
    tables["trees"] = tables["trees"].assign(is_chosen=tables["trees"]["depth"] == "3")
    (lesson,) = lessons_of(PROJECT, Result.of(result.about, tables | lessons.tree_tasks(tables)), [OLDEST])
    assert ("the rule picks the tree of depth 3 instead" in lesson.page.body) == differs


@pytest.mark.parametrize("seed", range(2))
def test_the_keys_costs_for_the_open_task_are_those_that_the_solution_finds(seed):
    areas = small_areas(200, seed)
    result = Result.of(committed("redditch").about, taught(areas))
    areas.sort_index().to_csv("areas.csv", index_label="code")
    values = {"results": TablesAsRows(result.table), "downloads": {"accommodation_areas": ""}}
    exec(derived(reports_folder() / "redditch" / "code" / f"{OLDEST}.py", values, starter=False), notebook := {})
    found, (lesson,) = notebook["worked_example"](), lessons_of(PROJECT, result, [OLDEST])
    baselines = f"every area costs {found['visit every area']} and visiting none costs {found['visit none']},"
    chosen = f"depth {found['chosen'].max_depth}{' weighted by cost' if found['chosen'].class_weight else ''}"
    assert baselines in lesson.page.body and f"{chosen}, which costs {found['its cost']} there" in lesson.page.body


def test_the_lowest_point_of_the_search_is_at_the_threshold_that_the_tree_keeps():
    tables = committed("redditch").tables
    search, kept = tables["split_search"], row_of(tables["one_question"], level=0)["threshold"]
    assert row_of(search, threshold=kept)["impurity"] == search["impurity"].min()


def test_the_charts_bars_add_up_to_the_boxes_written_on_them():
    tables = committed("redditch").tables
    for run in tables["script_runs"].itertuples():
        beyond = tables["rule_spread"][tables["rule_spread"]["percent"] > run.threshold]
        assert (beyond["yes_areas"].sum(), beyond["no_areas"].sum()) == (run.found, run.false_alarms)
