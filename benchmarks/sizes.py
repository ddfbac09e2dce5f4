"""Inputs of the usual size and of ten times that, made from the real files."""

import shutil
import zipfile
from itertools import permutations

import pandas as pd

from benchmarks.browsing import town_search
from benchmarks.copies import Copy

TIMES = (1, 10)
VARIABLES = 20


def sizes(now: Copy, _: Copy) -> None:
    _indicators(now)
    _refresh(now)
    now.run("build", *now.counts, "--project=halifax")
    for times in TIMES:
        town_search(now.folder / "_site", times)


def _indicators(copy: Copy) -> None:
    """Ratios of districts' age bands, as somebody's own indicators. There are only so many councils."""
    with zipfile.ZipFile(copy.saved[0] / "census2021-ts007a.zip") as archive:
        ages = pd.read_csv(archive.open("census2021-ts007a-ltla.csv"), index_col="geography code").iloc[:, 3:]
    ratios = pd.DataFrame({f"{band} per {other}": ages[band] / ages[other] for band, other in permutations(ages, 2)})
    copy.run("neighbours", "Wigan", "--tier=upper", *copy.counts)  # This run stores the lookups.
    for times in TIMES:
        ratios.sample(VARIABLES * times, axis="columns", random_state=0).to_csv(copy.folder / "own.csv")
        for extra in ([], ["--briefing"]):
            options = ["--indicators=own.csv", "--variable=per", *extra]
            cost = copy.run("neighbours", "Wigan", "--offline", *options, with_memory=True)
            print(f"neighbours {' '.join(options)}, {VARIABLES * times} variables: {cost}", flush=True)


def _refresh(copy: Copy) -> None:
    """A folder of downloads in which each file has been saved again and again."""
    copy.run("refresh", *copy.counts)
    for times in TIMES:
        for number in range(times):
            shutil.copytree(copy.saved[0], copy.folder / "downloads" / str(number), dirs_exist_ok=True)
        cost = copy.run("refresh", "--offline", "--from=downloads", with_memory=True)
        print(f"refresh, with {times} of each file: {cost}", flush=True)
