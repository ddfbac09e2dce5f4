"""When does more data stop helping? Learning curves for a straight line and a random forest."""

import numpy as np
import pandas as pd

from analysis.projects.bootle.repeats import held_out
from analysis.projects.tables import conclusions, one_row

# A gain smaller than this many points would not show in a figure printed to one decimal place.
NEGLIGIBLE_GAIN = 0.1
# A model wins only if it has the smaller error in this share of the repeats.
CLEAR_MAJORITY = 0.8


def clues_and_target(areas: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    areas = areas.sort_index()
    clues = pd.DataFrame(
        {
            "log_density": np.log1p(areas["density"]),
            "one_person": areas["one_person"] / areas["sized_households"],
            "detached": areas["detached"] / areas["homes"],
            "flats": areas["flats"] / areas["homes"],
        }
    )
    return clues, 100 * areas["no_car"] / areas["households"]


def learning_curve(repeats: pd.DataFrame) -> pd.DataFrame:
    return (
        repeats.groupby(["model", "size"], sort=False)
        .agg(
            train_mae=("train_mae", "mean"),
            train_sd=("train_mae", "std"),
            test_mae=("test_mae", "mean"),
            test_sd=("test_mae", "std"),
            test_lowest=("test_mae", "min"),
            test_highest=("test_mae", "max"),
        )
        .reset_index()
    )


def plateau(errors: pd.Series) -> int:
    """The first size after which all the further areas bring only a negligible gain."""
    return int(errors.index[errors - errors[::-1].cummin()[::-1] < NEGLIGIBLE_GAIN][0])


def run(areas: pd.DataFrame, repeats: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Summarise `repeats.errors` for these areas."""
    curve = learning_curve(repeats)
    test, train = (curve.pivot(index="size", columns="model", values=error) for error in ("test_mae", "train_mae"))
    smallest, largest = test.index.min(), test.index.max()
    final = repeats[repeats["size"] == largest].pivot(index="repeat", columns="model", values="test_mae")
    forest_ahead = final["forest"] < final["linear"]
    gap = test - train
    summary = one_row(
        areas=len(areas),
        households=areas["households"].sum(),
        no_car_households=areas["no_car"].sum(),
        test_areas=held_out(len(areas)),
        repeats=len(final),
        smallest_size=smallest,
        largest_size=largest,
        line_plateau=plateau(test["linear"]),
        forest_plateau=plateau(test["forest"]),
        forest_ahead=forest_ahead.sum(),
        negligible_gain=NEGLIGIBLE_GAIN,
    )
    verdicts = conclusions(
        line_levelled_off=plateau(test["linear"]) < largest,
        forest_still_improving=plateau(test["forest"]) == largest,
        forest_wins=forest_ahead.mean() >= CLEAR_MAJORITY,
        line_wins=(~forest_ahead).mean() >= CLEAR_MAJORITY,
        both_beat_baseline=max(test["linear"][largest], test["forest"][largest]) < test["baseline"][largest],
        line_overfits_few_areas=test["linear"][smallest] > 1.5 * train["linear"][smallest],
        forest_gap_is_wider=gap["forest"][largest] > gap["linear"][largest],
        raw_density_is_better=test["linear_raw_density"][largest] < test["linear"][largest],
    )
    return {"summary": summary, "curve": curve, "repeats": repeats, "conclusions": verdicts}
