"""Every answer in the fairness lessons, and what must hold for each lesson to make its point."""

import pandas as pd

from analysis.census.places import Place
from analysis.kit.no_car import one_clue
from analysis.kit.project import MIDDLE, OLDEST, YOUNGEST, Claims, Tables
from analysis.kit.tables import one_row, rounded, row_of
from analysis.projects.fairness import cards, lines
from analysis.projects.fairness.experiment import DISTRICTS, ONE_WAY, SMALL_GROUP, districts

# A rule leans when at least this many of its guesses out of 100 go the same way.
MOST_GUESSES = 75
MUCH_LARGER = 1.5
# For homework: a group still smaller than the one in the lesson.
TINY_GROUP = 0.01


def teach(frames: Tables, tables: Tables, place: Place) -> Tables:
    both = districts(frames)
    runs = lines.script_runs(both)
    return {
        **cards.card_tables(*(rounded(one_clue(areas, "flats")) for areas in both)),
        **lines.hand_tables(lines.script_trial(both, runs["repeat"][0])),
        "script_runs": runs,
        "choices": _choices(tables["mixes"]),
        "other_size": _other_size(tables["more_data"], row_of(tables["summary"])["size"]),
        "sums": _sums(tables["scores"]),
    }


def claims(tables: Tables) -> Claims:
    return {YOUNGEST: _card_claims(tables), MIDDLE: _line_claims(tables), OLDEST: _mix_claims(tables)}


def learner_data(frames: Tables, tables: Tables) -> dict[str, Tables]:
    both = districts(frames)
    counts = pd.concat(areas.sort_index().assign(district=name) for name, areas in zip(DISTRICTS, both, strict=True))
    return {
        MIDDLE: {"areas": lines.script_rows(lines.script_trial(both, tables["script_runs"]["repeat"][0]))},
        OLDEST: {"areas": counts.reset_index()},
    }


def _choices(mixes: pd.DataFrame) -> pd.DataFrame:
    """Which mix each aim picks, from the figures as they are printed. Ties are all marked."""
    printed = mixes[["away_share", "home_mae", "away_mae", "overall_mae"]].round(1)
    larger = printed[["home_mae", "away_mae"]].max(axis="columns")
    return printed.assign(
        larger_mae=larger,
        is_best_overall=printed["overall_mae"] == printed["overall_mae"].min(),
        is_best_for_worst=larger == larger.min(),
    )


def _other_size(more_data: pd.DataFrame, size: int) -> pd.DataFrame:
    """A second home line for the notebook: the whole pool, or a smaller sample where the pool is little larger."""
    if more_data["size"].max() >= MUCH_LARGER * size:
        return more_data.tail(1)
    return more_data[MUCH_LARGER * more_data["size"] <= size].tail(1)


def _sums(scores: pd.DataFrame) -> pd.DataFrame:
    """What students work out by hand from the home and mixed lines' printed errors."""
    errors = scores.set_index("line")[["home_mae", "away_mae"]].round(1)
    (home, away), (mixed_home, mixed_away) = errors.loc[["home", "mixed"]].to_numpy()
    return one_row(
        overall_mae=rounded((1 - SMALL_GROUP) * home + SMALL_GROUP * away, 2),
        tiny_group_mae=rounded((1 - TINY_GROUP) * home + TINY_GROUP * away, 2),
        unweighted_mae=rounded((home + away) / 2, 2),
        away_gain=away - mixed_away,
        home_loss=mixed_home - home,
    )


def _card_claims(tables: Tables) -> dict[str, object]:
    deck, usual = (tables[name].set_index(["rule", "place"]) for name in ("card_scores", "card_averages"))
    total, error = deck["total_error"], usual["mean_error"]
    way, other_way = ("low", "high") if deck["low"]["here", "there"] else ("high", "low")
    return {
        "the deck's guesses go both ways here": deck["low"]["here", "here"] == deck["high"]["here", "here"],
        "the deck's guesses all go one way there": deck[other_way]["here", "there"] == 0,
        "most guesses go that way on random draws": usual[f"too_{way}"]["here", "there"] >= MOST_GUESSES,
        "the other place's rule leans the other way here": usual[f"too_{other_way}"]["there", "here"] >= MOST_GUESSES,
        "the rule does worse there on the deck": total["here", "there"] > total["here", "here"],
        "the rule does worse there on random draws": error["here", "there"] > error["here", "here"],
        "mixing helps there on the deck": total["mixed", "there"] < total["here", "there"],
        "mixing beats more cards from here on random draws": error["mixed", "there"] < error["more_here", "there"],
        "the deck shows no gain here from mixing": total["mixed", "here"] >= total["here", "here"],
    }


def _line_claims(tables: Tables) -> dict[str, object]:
    here, mixed, there, more = tables["script_runs"].to_dict("records")
    by_hand = tables["hand_scores"].set_index(["place", "use"]).sort_index()
    near, far = by_hand.loc["here"], by_hand.loc["there"]
    reverse = tables["hand_areas"]["reverse_gap"].iloc[0]
    return {
        "by hand, the error is larger there": (far["mean_error"] > near["mean_error"]).all(),
        "by hand, the gaps partly cancel here": (near["lean"].abs() < near["mean_error"]).all(),
        "by hand, the line leans there as it does in the script": (far["lean"] * here["there_lean"] > 0).all(),
        "the line leans there": abs(here["there_lean"]) >= ONE_WAY * here["there_mae"],
        "the other place's line leans the other way here": there["here_lean"] * here["there_lean"] < 0,
        "the first area shows that reverse lean": reverse * there["here_lean"] > 0,
        "more areas from here do not cure the lean": abs(more["there_lean"]) >= ONE_WAY * abs(here["there_lean"]),
        "mixing helps there and costs here": mixed["there_gain"] > 0 and mixed["here_loss"] > 0,
        "mixing makes the larger error smallest": mixed["larger_mae"] < min(here["larger_mae"], there["larger_mae"]),
    }


def _mix_claims(tables: Tables) -> dict[str, object]:
    holds, sums = dict(tables["conclusions"].to_numpy().tolist()), row_of(tables["sums"])
    home_line, away_line = (row_of(tables["scores"], line=line) for line in DISTRICTS)
    other, near_enough = row_of(tables["other_size"]), MUCH_LARGER * away_line["away_mae"]
    return {
        "each line suits its own district": holds["each_line_suits_its_own"],
        "the away line does worse at home than away": away_line["home_mae"] > away_line["away_mae"],
        "the overall score hides the small group": home_line["away_mae"] > sums["overall_mae"] + 1,
        "mixing does better away than more data from home": holds["mixing_beats_more_data"],
        "the printed errors show a gain and a loss": sums["away_gain"] > 0 and sums["home_loss"] > 0,
        "the line hardly leans at home": abs(home_line["home_lean"]) < (1 - ONE_WAY) * home_line["home_mae"],
        "neither home line comes near the away line": min(other["away_mae"], home_line["away_mae"]) > near_enough,
    }
