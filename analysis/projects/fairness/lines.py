"""Ages 11 to 15: a line on one clue, scored here and there. Answers come from the numbers that pupils see."""

import numpy as np
import pandas as pd

from analysis.kit import decks
from analysis.kit.no_car import fit_line, formula, one_clue, simple_line
from analysis.kit.project import Tables
from analysis.kit.tables import one_row, rounded
from analysis.projects.fairness.cards import PLACES
from analysis.projects.fairness.experiment import ONE_WAY, REPEATS, trials_of
from analysis.projects.fairness.trials import Split, Trial

SIZE = 60  # Even the smallest district's pool has this many.
# A task tests the line on this many areas from each place.
TASKS = {"test": 4, "homework": 2, "unit": 2}
FIGURES = ["one_person", "no_car"]
DEALS = 500


def script_trial(districts: tuple[pd.DataFrame, ...], repeat: int) -> Trial:
    return Trial(*(Split.of(rounded(one_clue(areas), 1).to_numpy(), repeat) for areas in districts))


def script_rows(trial: Trial) -> pd.DataFrame:
    return pd.concat(
        pd.DataFrame(rows, columns=FIGURES).assign(place=place, use=use)
        for place, split in zip(PLACES, [trial.home, trial.away], strict=True)
        for use, rows in {"test": split.test, "learn": split.pool}.items()
    )


def script_runs(districts: tuple[pd.DataFrame, ...]) -> pd.DataFrame:
    """What the script prints, for the most typical shuffle."""
    here, there = (rounded(one_clue(areas), 1).to_numpy() for areas in districts)
    trials = [Trial.of(here, there, repeat) for repeat in range(REPEATS)]
    mixes = {"here": (SIZE, 0), "mixed": (SIZE // 2, SIZE // 2), "there": (0, SIZE)}
    mixes["more_here"] = (len(trials[0].home.pool), 0)
    scores = np.array([[list(trial.scores(*areas).values()) for areas in mixes.values()] for trial in trials])
    # Python would print a lean just below zero as -0.0.
    prints_well = ~((scores < 0) & (scores.round(1) == 0)).any(axis=(1, 2))
    leans = np.abs(scores[:, 0, 3]) >= ONE_WAY * scores[:, 0, 2]
    repeat = decks.most_typical(scores.reshape(REPEATS, -1), prints_well & leans)
    runs = pd.DataFrame(mixes.values(), columns=["here_areas", "there_areas"]).assign(line=list(mixes), repeat=repeat)
    runs[["here_mae", "here_lean", "there_mae", "there_lean"]] = scores[repeat]
    home, away = trials[repeat].home.pool, trials[repeat].away.pool
    fitted = [fit_line(np.vstack([home[:ours], away[:theirs]])) for ours, theirs in mixes.values()]
    runs[["slope", "intercept"]] = np.array(fitted)
    printed = runs[["here_mae", "there_mae"]].round(1)
    return runs.assign(
        here_loss=printed["here_mae"] - printed["here_mae"][0],
        there_gain=printed["there_mae"][0] - printed["there_mae"],
        larger_mae=printed.max(axis="columns"),
    )


def with_every_feature(districts: tuple[pd.DataFrame, ...], runs: pd.DataFrame) -> pd.DataFrame:
    """The script's first two lines again, on every feature. It shows how much of mixing's cost came from having one."""
    trials, errors = trials_of(districts), []
    for areas in runs[["here_areas", "there_areas"]].head(2).to_numpy():
        errors.append(pd.DataFrame(trial.scores(*areas) for trial in trials)[["home_mae", "away_mae"]].mean())
    (here, there), (mixed_here, mixed_there) = np.round(errors, 1)
    loss, one_feature_loss = rounded(mixed_here - here, 1), rounded(runs["here_loss"][1], 1)
    return one_row(
        here_mae=here,
        there_mae=there,
        mixed_here_mae=mixed_here,
        mixed_there_mae=mixed_there,
        here_loss=loss,
        costs_less=loss < one_feature_loss,
        saves_most=2 * loss < one_feature_loss,
    )


def hand_tables(trial: Trial) -> Tables:
    """The script's two lines made simple, and typical areas, which neither learnt from, to try them on."""
    splits = dict(zip(PLACES, [trial.home, trial.away], strict=True))
    lines = {place: simple_line(pd.DataFrame(split.pool[:SIZE])) for place, split in splits.items()}
    chosen: list[pd.DataFrame] = []
    for place, split in splits.items():
        areas = rounded(pd.DataFrame(np.vstack([split.test, split.pool[SIZE:]]), columns=FIGURES))
        areas = _guessed(areas, *lines["here"])
        reverse = _guessed(areas, *lines["there"])
        areas = areas.assign(reverse_guess=reverse["guess"], reverse_gap=reverse["gap"])
        has_no_halves = (areas["exact"] % 1 != 0.5) & (reverse["exact"] % 1 != 0.5)
        is_possible = areas["guess"].between(1, 99) & areas["reverse_guess"].between(1, 99)
        areas = areas[has_no_halves & is_possible & (areas["gap"] != 0)].drop_duplicates()
        for use, count in TASKS.items():
            # The test prints each prediction without its feature, and two features can round to one prediction.
            fresh = decks.unseen(areas, pd.concat(chosen), ["guess", "no_car"]) if chosen else areas
            chosen.append(_typical(fresh, count, both_ways=place == "here").assign(place=place, use=use))
    hand = pd.concat(chosen).sort_values(["use", "place"], key=lambda names: names.map([*TASKS, *PLACES].index))
    hand.insert(0, "card", decks.LETTERS[: len(hand)])
    scores = hand.groupby(["use", "place"], as_index=False).agg(
        total_error=("error", "sum"), mean_error=("error", "mean"), total_gap=("gap", "sum"), lean=("gap", "mean")
    )
    table = pd.DataFrame(lines.values(), columns=["slope", "intercept"]).assign(line=PLACES, size=SIZE)
    table["formula"] = [formula(*line) for line in lines.values()]
    return {"hand_lines": table, "hand_areas": hand, "hand_scores": scores}


def _guessed(areas: pd.DataFrame, slope: float, intercept: int) -> pd.DataFrame:
    exact = rounded(slope * areas["one_person"] + intercept, 1)
    gap = rounded(exact) - areas["no_car"]
    return areas.assign(exact=exact, guess=rounded(exact), gap=gap, error=gap.abs())


def _typical(areas: pd.DataFrame, count: int, *, both_ways: bool) -> pd.DataFrame:
    deals = decks.hands(areas["one_person"], count, DEALS)
    clues, gaps = (areas[column].to_numpy()[deals] for column in ("one_person", "gap"))
    balance = np.abs(np.sign(gaps).sum(axis=1))
    scores = np.column_stack([np.abs(gaps).mean(axis=1), gaps.mean(axis=1), gaps.std(axis=1), clues.std(axis=1)])
    suitable = (balance == (0 if both_ways else count)) & (np.ptp(np.abs(gaps), axis=1) > 0)
    if both_ways:
        # Pupils try the other place's line on the first of these.
        first = deals[np.arange(DEALS), clues.argmin(axis=1)]
        suitable &= (areas["reverse_gap"].abs() > 1.5 * areas["error"]).to_numpy()[first]
        suitable &= 2 * np.abs(gaps.sum(axis=1)) <= np.abs(gaps).sum(axis=1)
    return areas.iloc[deals[decks.most_typical(scores, suitable)]].sort_values("one_person")
