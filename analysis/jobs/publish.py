"""Putting the site online, only after recomputing it from the very counts that were accepted."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from analysis.base.errors import ClassroomError
from analysis.base.storage import beside, locked
from analysis.jobs.assemble import Plan, assemble
from analysis.jobs.catalogue import all_projects
from analysis.jobs.sourcing import Sourcing
from analysis.publishing import github
from analysis.publishing.destinations import LEAST_BYTES_FOR_A_DISTRICT, Branch, CheckedSite, Destination, Host, Zip
from analysis.publishing.record import Origin, Record
from analysis.results import gate
from analysis.results.candidate import refuse_waiting_candidate
from analysis.site.folder import read_manifest


def destination(
    out: Path, to: str | None, remote: str | None, zip_file: Path | None
) -> AbstractContextManager[Destination]:
    """The one that the options name, if anything may be published now."""
    refuse_waiting_candidate()
    if to is not None and (remote or zip_file):
        raise ClassroomError("--to cannot be given with --remote or --zip. Publish to each in turn.")
    if to is not None:
        folder, site = Path(to).resolve(), out.resolve()
        if folder.is_relative_to(site) or site.is_relative_to(folder):
            raise ClassroomError(f"--to must name a folder that is apart from {out}, where the site is made.")
        return nullcontext(Host(to))
    return nullcontext(Zip(zip_file)) if zip_file else Branch.on(remote or "origin")


def publish(sourcing: Sourcing, plan: Plan, to: Destination, for_github: str | None, *, roll_back: bool) -> str:
    """Districts that are published or built stay, and are remade. Returns what to tell the user."""
    origin = Origin.here(sourcing.edition)
    repository = None if for_github is None else github.Repository.named(for_github)
    if not roll_back and (newer := origin.lacks(to.record.origin)):
        raise ClassroomError(
            f"{to.name} holds {newer}. Pull or upgrade, and run again. To replace it all the same, add --roll-back."
        )
    with locked(plan.out):
        held = {*to.record.districts, *read_manifest(plan.out).districts} & sourcing.district_names.keys()
        districts = list(dict.fromkeys([*plan.districts, *map(sourcing.district, sorted(held))]))
        if not repository:
            to.refuse_size(LEAST_BYTES_FOR_A_DISTRICT * len(sourcing.district_names if plan.everywhere else districts))
        results = {project: sourcing.result(project) for project in all_projects().values()}
        gate.require(gate.misses_in(results, sourcing.edition, accepted_only=True))
        assemble(sourcing, results, replace(plan, districts=districts, publishing=True))
        made = read_manifest(plan.out)
        record = Record(origin=origin, districts=sorted(made.districts), files=dict(sorted(made.checksums.items())))
        if not repository:
            return to.publish(CheckedSite(plan.out, record))
        names, folder = {code: sourcing.district_names[code] for code in record.districts}, beside(plan.out, "github")
        done = to.publish(github.split(CheckedSite(plan.out, record), repository, names, folder))
        return (
            f'{done} It links to the zips in {folder / "release"}, which belong in the release "{github.RELEASE_TAG}".'
        )
