"""The benchmark command. Everything is written to a scratch folder."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from joblib import cpu_count, parallel_config
from joblib.externals.loky import get_reusable_executor

from analysis.jobs.districts import run_places
from analysis.jobs.catalogue import all_projects
from analysis.base.paths import cache_folder
from analysis.projects.bootle import experiment, repeats
from analysis.render.pyodide import pyodide_folder
from analysis.jobs.sourcing import Workspace
from benchmarks import plain_bootle
from benchmarks.measuring import measured


class Part(StrEnum):
    BOOTLE = "bootle"
    SIMILAR_PLACES = "similar-places"
    BUILD = "build"
    PLACES = "places"
    ALL_PLACES = "all-places"


def main(
    saved: Annotated[Path, typer.Option("--from", help="A folder with the national files.", resolve_path=True)],
    part: Annotated[list[Part] | None, typer.Option(help="Repeatable. By default, all but all-places.")] = None,
) -> None:
    measure = {
        Part.BOOTLE: bootle,
        Part.SIMILAR_PLACES: similar_places,
        Part.BUILD: build,
        Part.PLACES: places,
        Part.ALL_PLACES: all_places,
    }
    pyodide_folder()  # installing Quarto and Pyodide happens once, and is not timed
    results_in_hand = cache_folder() / "results"
    print(f"{cpu_count()} cores, Python {sys.version.split()[0]}")
    for chosen in part or [each for each in Part if each != Part.ALL_PLACES]:
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch), parallel_config(n_jobs=-1):
            os.environ["CENSUS_CLASSROOM_CACHE"] = str(Path(scratch, "cache"))
            if chosen in (Part.PLACES, Part.ALL_PLACES) and results_in_hand.is_dir():
                shutil.copytree(results_in_hand, cache_folder() / "results")
            measure[chosen](saved)
            get_reusable_executor().shutdown()  # its workers know the scratch folder


def bootle(saved: Path) -> None:
    project = all_projects()["bootle"]
    areas = project.gather(Workspace.open([saved], offline=True).library("bootle"), project.home).frames["areas"]
    clues, target = experiment.clues_and_target(areas)
    with measured() as plain:
        theirs = plain_bootle.errors(clues.to_numpy(), target.to_numpy()).set_index(["repeat", "size", "model"])
    with measured() as tuned:
        ours = repeats.errors(clues, target).set_index(["repeat", "size", "model"])
    difference = (ours.loc[theirs.index] - theirs).abs().to_numpy().max()
    print(
        f"Bootle: plain {plain.seconds:.1f} s, ours {tuned.seconds:.1f} s, {plain.seconds / tuned.seconds:.1f} times "
        f"as fast. Largest difference in any error: {difference:.0e} points."
    )


def similar_places(saved: Path) -> None:
    with measured() as cold:
        _command("analyse", saved, "--project", "similar-places")
    print(f"Similar places: {cold.seconds:.1f} s for the three models, cold.")


def build(saved: Path) -> None:
    with measured() as cold:
        _command("build", saved)
    with measured() as again:
        _command("build", saved)
    print(
        f"Build: cold {cold.seconds:.1f} s, nothing changed {again.seconds:.1f} s, "
        f"{again.seconds / cold.seconds:.0%} of cold."
    )


def places(saved: Path) -> None:
    workspace, projects = Workspace.open([saved], offline=True), list(all_projects().values())
    districts = list(workspace.districts().items())
    for count in (10, 100):
        names = dict(districts[number * len(districts) // count] for number in range(count))
        run_places(workspace, projects, names, with_packs=False).raise_failures()  # puts the results in hand
        shutil.rmtree(cache_folder() / "places")
        with measured() as cost:
            run_places(workspace, projects, names, with_packs=True).raise_failures()
        print(f"Packs for {count} places: {cost.seconds:.0f} s, {cost.seconds / count:.1f} s each.")


def all_places(saved: Path) -> None:
    _command("analyse", saved, "--all-places")  # puts the results in hand
    with measured() as cost:
        _command("build", saved, "--all-places")
    size = sum(path.stat().st_size for path in Path("_site").rglob("*") if path.is_file())
    print(
        f"All places: {cost.seconds / 60:.1f} minutes, {cost.peak_bytes / 1e9:.2f} GB of memory, "
        f"{size / 1e6:.0f} MB of site, {len(list(Path('_site/places').iterdir()))} places."
    )


def _command(name: str, saved: Path, *options: str) -> None:
    subprocess.run([sys.executable, "-m", "analysis", name, "--offline", "--from", saved, *options], check=True)


if __name__ == "__main__":
    typer.run(main)
