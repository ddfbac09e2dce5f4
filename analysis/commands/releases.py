"""The maintainer's commands: refresh, accept and publish."""

from pathlib import Path
from typing import Annotated

from typer import Option

from analysis.results import gate
from analysis.jobs import publish
from analysis.jobs.districts import Outcome, run_places
from analysis.jobs.build import contents_of
from analysis.results.candidate import accept_candidate, discard_candidate
from analysis.jobs.catalogue import chosen_projects
from analysis.commands.build import SITE
from analysis.commands.options import AllPlaces, Offline, Out, Projects, Saved
from analysis.base.console import say
from analysis.results.editions import CANDIDATE, refuse_waiting_candidate
from analysis.jobs.analyse import survey_misses
from analysis.render.site import render_site
from analysis.jobs.refresh import make_candidate
from analysis.census.counts import Supply
from analysis.census.saved.files import read_saved
from analysis.base.web import Web
from analysis.base.storage import locked
from analysis.results.survey import write_survey
from analysis.jobs.sourcing import Workspace


def refresh(
    saved: Saved = None,
    offline: Offline = False,
    project: Projects = None,
    release: Annotated[str | None, Option(help="A file name in data/releases, without .yml.")] = None,
    discard: Annotated[bool, Option("--discard", help="Throw the waiting candidate away.")] = False,
) -> None:
    """Get the counts again, recompute into a candidate, and report what would change."""
    if discard:
        discard_candidate()
        say("No candidate is waiting now.")
        return
    projects = chosen_projects(project or [])
    # Saved files are never mixed with downloads: a candidate comes from one or the other.
    supply = Supply(read_saved(saved or []), None if offline or saved else Web())
    report = make_candidate(supply, projects, release)
    if report is None:
        say("Nothing has changed." + (" An earlier candidate is still waiting." if CANDIDATE.exists() else ""))
    else:
        print(report)
        say(f"This report is in {CANDIDATE / 'report.md'}")


def accept() -> None:
    """Make the candidate the current edition, and record its headline figures."""
    say(f"Accepted new results for {', '.join(accept_candidate())}. Commit the data folder, then run `publish`.")


def publish(
    saved: Saved = None,
    offline: Offline = False,
    out: Out = SITE,
    remote: Annotated[str, Option(help="A git remote's name, an address or a folder.")] = "origin",
    zip_file: Annotated[Path | None, Option("--zip", help="Write this zip instead of pushing.")] = None,
    all_places: AllPlaces = False,
) -> None:
    """Recompute from the counts, check figures and links, then push to gh-pages or write a zip."""
    refuse_waiting_candidate()
    address = "" if zip_file else publishing.remote_address(remote)
    workspace, projects = Workspace.open(saved or [], offline), chosen_projects([])
    studies = publishing.publishable_studies(workspace, projects)
    outcome = run_places(workspace, projects, workspace.districts(), with_packs=True) if all_places else Outcome()
    outcome.raise_failures()
    if outcome.survey:
        write_survey(outcome.survey)
    gate.require(survey_misses())
    with locked(out):
        render_site(contents_of(workspace, studies, place_packs=outcome.packs, require_python=True), out, afresh=True)
        if zip_file:
            publishing.write_zip(out, zip_file)
            say(f"Wrote {zip_file}. Unzip it anywhere and open index.html.")
        else:
            pushed = publishing.push(out, address, f"Publish edition {len(workspace.accepted.history.editions)}")
            say(
                f"Pushed the site to {publishing.BRANCH}."
                if pushed
                else f"{publishing.BRANCH} already holds this site."
            )
