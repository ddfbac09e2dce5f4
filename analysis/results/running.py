"""Running one project for one place."""

from dataclasses import replace

from analysis.base.cache import cached, code_digest, is_cached
from analysis.base.console import say
from analysis.base.csv_files import from_csv
from analysis.base.storage import sha256
from analysis.census.places import Place
from analysis.census.releases import Release
from analysis.kit.project import Inputs, Project, Tables, UnsuitableError
from analysis.kit.result import About, Result, as_files

_table_digests: dict[str, str] = {}


def run(project: Project, place: Place, release: Release, inputs: Inputs) -> Result:
    frames = inputs.frames

    def national() -> Tables:
        return project.national.national(frames) if project.national else {}

    def own_files() -> tuple[dict[str, bytes], str]:
        try:
            common, own = national(), project.experiment.analyse(frames, place)
            files = as_files(own | project.lessons.teach(frames, common | own, place))
        except UnsuitableError as error:
            return {}, str(error)
        # Claims are checked on the tables as they are stored and printed, which is how the gate will see them.
        if unmet := project.unmet_claims(common | {name: from_csv(content) for name, content in files.items()}):
            say(f"{project.slug} does not suit {place.name}. This claim fails for {unmet[0]}.")
            return {}, "Here the figures do not show the pattern that these lessons teach."
        return files, ""

    (files, unsuitable), counts = cached(_own_key(project, place, inputs), lambda: (own_files(), counts_digest(inputs)))
    common = cached(_national_key(project, inputs), lambda: as_files(national())) if files and project.national else {}
    about = About(
        project=project.slug,
        place=place,
        release=release.id,
        release_name=" and ".join(dict.fromkeys([release.name, *(each.release for each in inputs.sources)])),
        caution=release.caution,
        holds=release.holds,
        sources=inputs.sources,
        counts_digest=counts,
        unsuitable=unsuitable,
    )
    return replace(Result.of_files(about, files | common, frames), national=frozenset(common))


def has_been_run(project: Project, place: Place, inputs: Inputs) -> bool:
    return is_cached(_own_key(project, place, inputs))


def _national_key(project: Project, inputs: Inputs) -> object:
    return [code_digest(f"{project.package}.experiment"), code_digest(__name__), inputs.digests]


def _own_key(project: Project, place: Place, inputs: Inputs) -> object:
    return [_national_key(project, inputs), code_digest(f"{project.package}.lessons"), place]


def counts_digest(inputs: Inputs) -> str:
    """Editions record this, so its definition is part of their format."""
    pairs = []
    for name, frame in sorted(inputs.frames.items()):
        if (quick := inputs.digests[name]) not in _table_digests:  # National tables recur in every district.
            _table_digests[quick] = sha256(frame.to_csv(lineterminator="\n").encode())
        pairs.append(sha256(f"{sha256(repr(name).encode())} {_table_digests[quick]}".encode()))
    return sha256(sha256(" ".join(pairs).encode()).encode())[:16]
