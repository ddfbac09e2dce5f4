"""What the lessons print, and what pupils' own programs can write."""

import runpy
from pathlib import Path

import pandas as pd
import pytest

from analysis.base.csv_files import to_csv
from analysis.kit.project import UnsuitableError
from analysis.projects.place_names import by_hand, pieces
from analysis.projects.place_names.model import Model, examples
from analysis.projects.place_names.screening import fingerprints, is_allowed, rude_words
from tests.support.claims import changed, unmet
from tests.support.machine import ROOT
from tests.support.running import committed, committed_survey

SLUG = "place-names"
FIRST = ["baddington", "carrington", "dallington", "fellingham", "garringham", "harlingby"]
SECOND = ["kemberley", "lamberley", "malderley", "nolderford", "palterford", "ramberwick"]


def test_the_game_has_two_lists_with_three_two_and_one_of_an_ending():
    first, second = pieces.game(FIRST + SECOND)
    assert ([cut.name for cut in first], [cut.name for cut in second]) == (FIRST, SECOND)
    assert ({cut.middle for cut in first}, {cut.middle for cut in second}) == ({"ing"}, {"er"})


def test_the_game_passes_over_a_harmless_name_whose_start_could_be_joined_rudely():
    # Without its middle, this name's start and "ton" would spell a listed word.
    risky = "latiington"
    assert is_allowed(risky)
    assert risky not in [cut.name for each in pieces.game([risky, *FIRST, *SECOND]) for cut in each]


def test_too_few_names_make_no_game():
    with pytest.raises(UnsuitableError):
        pieces.game(FIRST)


def test_nothing_that_the_printed_pieces_can_spell_is_rude():
    table = committed(SLUG).table("pieces")
    for uses in (["a", "b"], ["homework", "unit_test"]):
        cuts = [pieces.Cut(*row) for row in table[table["use"].isin(uses)][list(pieces.Cut._fields)].to_numpy()]
        joins = pieces.every_join(cuts)
        assert {cuts[0].start + cuts[-1].middle + cuts[-1].ending, cuts[0].name} <= joins
        assert all(map(is_allowed, joins))


def test_the_results_hold_only_a_few_dozen_names_and_none_is_rude():
    names = {name for table in committed(SLUG).tables.values() if "name" in table for name in table["name"]}
    assert 0 < len(names) < 70
    assert all(map(is_allowed, names))


def test_no_two_tasks_share_a_run():
    runs = committed(SLUG).table("hand_runs").drop_duplicates("use")["run"]
    assert runs.is_unique and len(runs) > 1


def test_no_two_tasks_have_a_favourite_with_the_same_chance():
    counts = {"ab": (3, 2, 1), "cd": (6, 4, 2), "ef": (7, 2, 1), "gh": (5, 2, 1), "ij": (4, 2, 1), "kl": (3, 1, 1)}
    counts |= {"mn": (4, 1, 1), "op": (14, 4, 2)}
    names = [run + end for run, times in counts.items() for end in "x" * times[0] + "y" * times[1] + "z" * times[2]]
    favourites = by_hand.runs(Model(names, 2), [4, 2, 1, 1]).query("is_guess")["percent"]
    assert favourites.is_unique and len(favourites) == len(by_hand.RUN_USES)
    assert 50 not in favourites.tolist()


@pytest.mark.parametrize("memory", range(4))
def test_the_pupils_helpers_write_what_the_key_says_and_draw_a_rude_name_again(memory):
    names = ["arlen", "karsen", "barton", "burley"]
    Path("blocked.csv").write_bytes(to_csv(pd.DataFrame({"fingerprint": fingerprints()})))
    helpers, tally = runpy.run_path(ROOT / "reports" / SLUG / "code" / "helpers.py"), {}
    for run, symbol in examples(names, memory):
        helpers["add_mark"](tally, run, symbol)
    assert helpers["invent"](tally, 1) == Model(names, memory).written(100)
    assert not any(map(helpers["is_allowed"], rude_words()))


def test_every_district_has_its_own_lessons():
    assert committed_survey(SLUG)["was_run"].all()


@pytest.mark.parametrize(
    ("table", "columns", "claim"),
    [
        ("pieces", {"count": 2}, "each list has a likeliest ending"),
        ("conclusions", {"holds": False}, "a model from far away fits these names less well"),
        ("conclusions", {"holds": False}, "the longest memory does clearly worse on held-out names"),
        ("conclusions", {"holds": False}, "the longest memory mostly copies"),
        ("script_runs", {"copies": 60}, "the program copies more with a longer memory"),
        ("script_runs", {"copies": 60}, "it seldom copies with a memory of 1, and mostly does with 5"),
        ("script_runs", {"copies": 60}, "most of its names are new with a memory of 3"),
        ("samples", {"memory": 3}, "the longest memory gives three copies to print"),
        ("scores", {"train_accuracy": 50}, "the longest memory fits the training names best"),
        ("scores", {"test_accuracy": [9, 20, 30, 25, 20, 5]}, "no memory at all does worst"),
        ("temperatures", {"different": 90}, "a low temperature repeats itself"),
    ],
)
def test_each_claim_holds_and_can_fail(table, columns, claim):
    assert unmet(SLUG, committed(SLUG).tables) == []
    assert claim in unmet(SLUG, changed(SLUG, table, columns))
