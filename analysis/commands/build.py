"""The everyday commands: build, analyse, check and preview."""

from pathlib import Path
from typing import Annotated

from typer import Option

from analysis.results import gate
from analysis.jobs import analyse
from analysis.jobs.districts import Outcome, run_places
from analysis.jobs.build import contents_of
from analysis.jobs.catalogue import chosen_projects
from analysis.commands.options import AllPlaces, Offline, Out, PlaceName, Projects, Results, Saved
from analysis.base.console import say
from analysis.jobs.analyse import Scope
from analysis.jobs.preview import serve
from analysis.render.site import refuse_someone_elses_folder, render_site
from analysis.results.survey import write_survey
from analysis.jobs.sourcing import Workspace

SITE = Path("_site")


def build(
    saved: Saved = None,
    offline: Offline = False,
    project: Projects = None,
    place: PlaceName = None,
    results: Results = None,
    out: Out = SITE,
    all_places: AllPlaces = False,
) -> None:
    """Get counts, analyse, check, and render the site with its packs."""
    refuse_someone_elses_folder(out)
    workspace, scope = _opened(saved, offline, project, place, results)
    studies = pipeline.checked_studies(workspace, scope)
    outcome = _every_place(workspace, scope, with_packs=True) if all_places else Outcome()
    gate.require(pipeline.survey_misses())
    rendered = render_site(contents_of(workspace, studies, scope.place, outcome.packs), out)
    say(f"{'Wrote the site' if rendered else 'Nothing has changed'}. Open {out / 'index.html'}")
    outcome.raise_failures()


def analyse(
    saved: Saved = None,
    offline: Offline = False,
    project: Projects = None,
    place: PlaceName = None,
    results: Results = None,
    all_places: AllPlaces = False,
) -> None:
    """Run the experiments and write the result tables."""
    workspace, scope = _opened(saved, offline, project, place, results)
    pipeline.analyse(workspace, scope)
    say(f"The results are in {scope.folder}")
    if all_places:
        _every_place(workspace, scope, with_packs=False).raise_failures()


def check(
    saved: Saved = None,
    offline: Offline = False,
    project: Projects = None,
    place: PlaceName = None,
    results: Results = None,
) -> None:
    """Hold the result tables against the accepted figures, and name each miss."""
    _, scope = _opened(saved, offline, project, place, results)
    say(f"The results pass: {pipeline.check(scope)} accepted figures are met, and every invariant holds.")


def preview(
    saved: Saved = None,
    offline: Offline = False,
    project: Projects = None,
    place: PlaceName = None,
    results: Results = None,
    out: Out = SITE,
    port: Annotated[int, Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
) -> None:
    """Serve the site on this computer, and render it again whenever a page's source changes."""
    workspace, scope = _opened(saved, offline, project, place, results)
    serve(contents_of(workspace, pipeline.checked_studies(workspace, scope), scope.place), out, port)


def _opened(
    saved: list[Path] | None, offline: bool, projects: list[str] | None, place: str | None, results: Path | None
) -> tuple[Workspace, Scope]:
    chosen = chosen_projects(projects or [])
    workspace = Workspace.open(saved or [], offline)
    return workspace, Scope(chosen, None if place is None else workspace.place(place), results)


def _every_place(workspace: Workspace, scope: Scope, with_packs: bool) -> Outcome:
    outcome = run_places(workspace, scope.projects, workspace.districts(), with_packs)
    if not outcome.failures:
        write_survey(outcome.survey)
    return outcome
