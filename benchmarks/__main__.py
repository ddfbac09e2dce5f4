"""The benchmark command. It times the last commit, in a scratch folder."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import pandas as pd
import requests
import typer
from joblib import cpu_count

from analysis.base.paths import cache_folder
from analysis.site.assets import python_in_the_page
from benchmarks.browsing import on_a_slow_line
from benchmarks.copies import RELEASED, Copy
from benchmarks.measuring import measured
from benchmarks.plain_quarto import seconds_for_lessons
from benchmarks.sizes import sizes

WIGAN = "E08000010"
# No code was profiled on this district.
UNTUNED = "Mid Devon"


class Part(StrEnum):
    BOOTLE = "bootle"
    SIMILAR_PLACES = "similar-places"
    BUILD = "build"
    QUARTO = "quarto"
    PLACES = "places"
    SIZES = "sizes"
    ALL_PLACES = "all-places"


def main(
    saved: Annotated[list[Path], typer.Option("--from", help="A folder of national files.", resolve_path=True)],
    part: Annotated[list[Part] | None, typer.Option(help="Repeatable. By default, all but all-places.")] = None,
) -> None:
    measure = dict(zip(Part, (bootle, similar_places, build, plain_quarto, places, sizes, all_places), strict=True))
    python_in_the_page()  # Installing Quarto and Pyodide happens once, and is not timed.
    print(f"{cpu_count()} cores, Python {sys.version.split()[0]}")
    for chosen in part or [each for each in Part if each != Part.ALL_PLACES]:
        with tempfile.TemporaryDirectory() as scratch:
            measure[chosen](
                Copy.of("HEAD", Path(scratch, "now"), saved), Copy.of(RELEASED, Path(scratch, "then"), saved[:2])
            )


def bootle(now: Copy, then: Copy) -> None:
    plain_csv = now.folder / "plain.csv"
    with measured() as plain:
        subprocess.run(
            [sys.executable, Path(__file__).with_name("plain_bootle.py"), now.saved[0], plain_csv], check=True
        )
    seconds = _beside("analyse --project bootle, cold", now, then, "analyse", "--project=bootle", "--results=mine")
    keys = ["repeat", "size", "model"]
    ours, theirs = (pd.read_csv(path, index_col=keys) for path in (now.folder / "mine/bootle/repeats.csv", plain_csv))
    difference = (ours.loc[theirs.index, theirs.columns] - theirs).abs().to_numpy().max()
    ratio = plain.seconds / seconds
    print(f"  a plain script: {plain.seconds:.1f} s, {ratio:.1f} times ours; errors within {difference:.0e}")


def similar_places(now: Copy, then: Copy) -> None:
    _beside("analyse --project similar-places, cold", now, then, "analyse", "--project=similar-places")
    _beside("neighbours Wigan", now, then, "neighbours", "Wigan", with_counts=False)
    _beside("--help", now, then, "--help", with_counts=False)


def build(now: Copy, then: Copy) -> None:
    _beside("build, cold", now, then, "build")
    _beside("build, nothing changed", now, then, "build")
    print(f"An edit to one lesson, shown in the preview: {_edit_in_preview(now):.1f} s")
    _beside("refresh, nothing changed", now, then, "refresh")
    _beside("publish --zip", now, then, "publish", "--zip=site.zip")
    for place in ("Maldon", "Wigan", "Birmingham"):
        _beside(f"build --with-place {place}", now, then, "build", f"--with-place={place}")
    on_a_slow_line(now.folder / "_site", WIGAN)
    now.run("publish", "--to=host", *now.counts)
    now.reword("Another sentence.")
    _report_changes("publish --to, after rewording one lesson", now, "host", "publish", "--to=host", *now.counts)


def plain_quarto(now: Copy, _: Copy) -> None:
    now.run("build", *now.counts)
    now.run("analyse", f"--place={UNTUNED}", *now.counts)
    ours = now.run("build", f"--with-place={UNTUNED}", *now.counts).seconds
    plain = seconds_for_lessons(now.saved, UNTUNED, now.folder / "plain")
    print(f"{UNTUNED}'s lessons, results in hand: {ours:.1f} s")
    print(f"  plain Quarto: {plain:.0f} s, {plain / ours:.1f} times ours")


def places(now: Copy, _: Copy) -> None:
    """Ten times the districts should take no more than ten times as long."""
    _put_results_in_hand(now)
    codes = pd.read_csv(now.folder / "data/survey/halifax/places.csv")["code"].tolist()
    now.run("build", *now.counts)
    for chosen in (codes[5::160], codes[1::16]):
        named = [f"--with-place={code}" for code in chosen]
        print(f"build, adding {len(chosen)} districts: {now.run('build', *now.counts, *named, with_memory=True)}")
        print(f"  publish --zip: {now.run('publish', '--zip=site.zip', *now.counts, *named, with_memory=True)}")


def all_places(now: Copy, _: Copy) -> None:
    _put_results_in_hand(now)
    cost, files = now.run("build", *now.counts, "--all-places", with_memory=True), _files(now.folder / "_site")
    print(f"Every district: {cost}, {_megabytes(files)} in {len(files):,} files", flush=True)
    _report_changes("  with nothing changed", now, "_site", "build", "--all-places", *now.counts)
    now.reword("A new sentence.")
    _report_changes("  after rewording one lesson", now, "_site", "build", "--all-places", *now.counts)
    cost = now.run("publish", "--all-places", "--to=host", "--for-github=owner/site", *now.counts)
    print(f"  publish --for-github: {cost.seconds:.0f} s, and {_megabytes(_files(now.folder / 'host'))} for Pages")


def _files(folder: Path) -> dict[Path, os.stat_result]:
    return {path: path.stat() for path in folder.rglob("*") if path.is_file()}


def _megabytes(files: dict[Path, os.stat_result]) -> str:
    return f"{sum(each.st_size for each in files.values()) / 1e6:,.0f} MB"


def _report_changes(label: str, copy: Copy, folder: str, *arguments: str) -> None:
    before = {path: each.st_ctime_ns for path, each in _files(copy.folder / folder).items()}
    cost = copy.run(*arguments)
    changed = [path for path, each in _files(copy.folder / folder).items() if each.st_ctime_ns != before.get(path)]
    print(f"{label}: {cost.seconds:.1f} s, with {len(changed):,} of {len(before):,} files written", flush=True)


def _beside(label: str, now: Copy, then: Copy, *arguments: str, with_counts: bool = True) -> float:
    ours, released = (copy.run(*arguments, *(copy.counts if with_counts else [])).seconds for copy in (now, then))
    print(f"{label}: {ours:.1f} s, against {released:.1f} s at {RELEASED} ({ours / released:.2f})", flush=True)
    return ours


def _edit_in_preview(copy: Copy) -> float:
    command = copy.command("preview", "--port=0", *copy.counts)
    options = {"cwd": copy.folder, "env": copy.environment, "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen(command, text=True, **options) as server:  # type: ignore[call-overload]
        try:
            page = f"{server.stderr.readline().split()[1]}reports/halifax/ages-8-to-11.html"
            next(line for line in server.stderr if "Listening" in line)
            requests.get(page)
            with measured() as cost:
                copy.reword("A new sentence.")
                while "A new sentence." not in requests.get(page).text:
                    time.sleep(0.1)
        finally:
            os.killpg(server.pid, signal.SIGKILL)
    return cost.seconds


def _put_results_in_hand(copy: Copy) -> None:
    """Untimed, and borrowing any from your own cache."""
    if (cache_folder() / "results").is_dir():
        shutil.copytree(cache_folder() / "results", copy.folder / "data/cache/results")
    copy.run("analyse", *copy.counts, "--all-places")


if __name__ == "__main__":
    typer.run(main)
