"""The everyday job. A build that would change nothing is known by the content of its files, before pandas loads."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.base.console import say
from analysis.base.paths import cache_folder, quarto_files, shipped_root, site_root
from analysis.base.sources import at_start, checksum_of, files_in
from analysis.base.storage import beside, locked, sha256, write_whole
from analysis.tools.quarto import quarto

if TYPE_CHECKING:
    from analysis.jobs.assemble import Assembled, Assembly

STORED = ("accepted", "places", "releases", "results", "survey")
# A Downloads folder can hold films. If it holds more than this, reading it all would be slower than a build.
MOST_BYTES_TO_COMPARE = 1_000_000_000


@dataclass(frozen=True)
class Options:
    saved: list[Path]
    offline: bool
    projects: list[str]
    place: str | None
    results: Path | None
    out: Path
    all_places: bool
    with_places: list[str]


def build(options: Options) -> None:
    # The sources are read before the build, so that an edit made during it is noticed by the next.
    record, sources = beside(options.out, "built"), _sources(options)
    recorded = record.read_text(encoding="ascii") if record.is_file() else ""
    if sources and recorded.startswith(sources) and recorded == sources + _products(options):
        say(f"Nothing has changed. Open {options.out / 'index.html'}")
        return
    record.unlink(missing_ok=True)
    with _assembly(options) as assembly:
        site = assembly.finish()
    _report(site, options.out)
    if site.is_complete and at_start().are_unchanged() and sources == _sources(options):
        write_whole(record, (sources + _products(options)).encode())


def before_quarto(options: Options) -> None:
    """The first half of a build that Quarto has started: the gate, and then the filled documents."""
    from analysis.site.quarto_pages import hand_over

    with _assembly(options) as assembly:
        hand_over(assembly.draft, assembly.documents, _quarto_project())


def after_quarto(options: Options) -> None:
    """The second half. Quarto empties its own folder before the gate can run, so that only ever has a copy."""
    from analysis.site.folder import read_manifest
    from analysis.site.quarto_pages import Rendered

    folder = Path(os.environ["QUARTO_PROJECT_OUTPUT_DIR"]).resolve()
    written = ((_quarto_project() / line).resolve() for line in os.environ["QUARTO_PROJECT_OUTPUT_FILES"].splitlines())
    pages = frozenset(path.relative_to(folder).as_posix() for path in written)
    with _assembly(options) as assembly:
        site = assembly.finish(Rendered(_quarto_project(), folder, pages))
    checksums = read_manifest(options.out).checksums
    # Quarto reads its own pages again after this.
    for path in set(files_in(folder)) - {folder / name for name in [*checksums, *pages]}:
        path.unlink()
    for name, checksum in checksums.items():
        if not ((copy := folder / name).is_file() and checksum_of(copy) == checksum):
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(options.out / name, copy)
    _report(site, options.out)


def _quarto_project() -> Path:
    return Path(os.environ["QUARTO_PROJECT_DIR"])


@contextmanager
def _assembly(options: Options) -> Iterator["Assembly"]:
    from analysis.jobs.analyse import checked_results, opened
    from analysis.jobs.assemble import Assembly, Plan
    from analysis.jobs.catalogue import chosen_projects
    from analysis.site.folder import read_manifest, refuse_someone_elses_folder

    refuse_someone_elses_folder(options.out)
    with locked(options.out):
        # A site keeps the projects that it holds.
        held = [each.slug for each in chosen_projects([]) if each.slug in read_manifest(options.out).projects]
        slugs = [*options.projects, *held] if options.projects else []
        with opened(options.saved, options.offline, slugs, options.place, options.results, options.all_places) as run:
            districts = list(map(run.sourcing.place, options.with_places))
            yield Assembly(
                run.sourcing, checked_results(run), Plan(options.out, run.place, districts, options.all_places)
            )


def _report(site: "Assembled", out: Path) -> None:
    say(f"{'Wrote the site' if site.has_changed else 'Nothing has changed'}. Open {out / 'index.html'}")
    site.failures.require_none()


def _sources(options: Options) -> str:
    """Empty if there is too much to compare."""
    if sum(file.stat().st_size for file in files_in(*options.saved)) > MOST_BYTES_TO_COMPARE:
        return ""
    files = [*options.saved, *quarto_files(), site_root() / "reports"]
    settings = [repr(options), str(Path.cwd()), os.environ.get("QUARTO_PROFILE", ""), quarto().versions]
    return sha256(json.dumps([at_start().digest, settings, _content(files)]).encode())


def _products(options: Options) -> str:
    data = dict.fromkeys((root / "data" / name).resolve() for root in (Path(), shipped_root()) for name in STORED)
    hidden = sorted(options.out.glob(".*"))
    return _content([*data, cache_folder() / "counts", options.out, *hidden, *filter(None, [options.results])])


def _content(paths: Iterable[Path]) -> str:
    files = [file for file in files_in(*paths) if os.access(file, os.R_OK)]
    with ThreadPool() as pool:  # The whole country is many gigabytes.
        return sha256(json.dumps([list(map(str, files)), pool.map(checksum_of, files)]).encode())
