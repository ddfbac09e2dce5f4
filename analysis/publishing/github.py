"""Splitting a site that GitHub Pages cannot hold: each district's documents go in one zip, for a release."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path
from typing import Self
from urllib.parse import quote, urlsplit

from lxml import html

from analysis.base.errors import ClassroomError, listed
from analysis.base.parallel import each
from analysis.base.paths import file_name
from analysis.base.storage import sha256, write_files, zipped
from analysis.base.yaml_files import read_yaml
from analysis.census.places import with_article
from analysis.publishing.destinations import CheckedSite
from analysis.site.links import broken_links, file_at
from analysis.site.quarto_pages import site_address
from analysis.templates.words import shared_folder

RELEASE_TAG = "documents"
# This fits the district's page and its table, pupil pages, and the short addresses that lead to them.
_ALWAYS_ONLINE = re.compile(r"places/\w+/((.+/)?index\.html|[^/]+\.csv|.+-pupil\.(html|zip))")
_IN_A_STYLE = re.compile(r"""url\(["']?([^"')]+)""")


@dataclass(frozen=True)
class Repository:
    pages: str
    release: str

    @classmethod
    def named(cls, name: str) -> Self:
        if not (found := re.fullmatch(r"([A-Za-z0-9-]+)/([\w.-]+)", name, re.ASCII)):
            raise ClassroomError(f'--for-github takes a repository as OWNER/NAME, not "{name}".')
        host = f"{found[1]}.github.io".lower()
        usual = f"https://{host}" if found[2].lower() == host else f"https://{host}/{found[2]}"
        return cls(site_address() or usual, f"https://github.com/{name}/releases/download/{RELEASE_TAG}")


def split(site: CheckedSite, repository: Repository, districts: Mapping[str, str], into: Path) -> CheckedSite:
    """Write the site that Pages is to serve in `into`/pages, and the zips in `into`/release."""
    shutil.rmtree(into, ignore_errors=True)
    (into / "release").mkdir(parents=True)
    by_folder: dict[str, list[str]] = {}
    for name in site.record.files:
        by_folder.setdefault("/".join(name.split("/")[:2]), []).append(name)
    held = [_District(code, name, by_folder.pop(f"places/{code}")) for code, name in districts.items()]
    shared = [name for names in by_folder.values() for name in names]
    licences = [name for name in shared if name.startswith("assets/licences/")]
    online = each(partial(_split_district, site.folder, repository, licences, into), held, "Zipping the documents")
    write_files(into / "pages", {name: (site.folder / name).read_bytes() for name in shared})
    files = {name: site.record.files[name] for name in shared}
    files |= {name: checksum for district in online for name, checksum in district.items()}
    _require_whole(into / "pages", files)
    return CheckedSite(into / "pages", site.record.model_copy(update={"files": files}))


@dataclass(frozen=True)
class _District:
    code: str
    name: str
    files: list[str]

    @property
    def page(self) -> str:
        return f"places/{self.code}/index.html"

    def words(self, name: str, **values: object) -> str:
        wording = read_yaml(shared_folder() / "web" / "release.yml")[name]
        return wording.format(district=escape(with_article(self.name)), **values)


class _Page:
    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        self.root = html.document_fromstring((folder / name).read_text(encoding="utf-8"))

    def links(self, path: str = "//a/@href") -> list[tuple[html.HtmlElement, str]]:
        """Each element that leads to a file of the site, with that file's path."""
        return [(each.getparent(), target) for each in self.root.xpath(path) if (target := file_at(self.name, each))]

    def loaded(self) -> set[str]:
        return {target for _, target in self.links("//link/@href | //@src | //@srcset")}

    def as_bytes(self) -> bytes:
        # The <source> element has no end tag, but lxml does not know that.
        return html.tostring(self.root, doctype="<!DOCTYPE html>", encoding="utf-8").replace(b"</source>", b"")


def _split_district(
    folder: Path, repository: Repository, licences: list[str], into: Path, district: _District
) -> dict[str, str]:
    """Returns the checksum of each file that stays online."""
    online = set(filter(_ALWAYS_ONLINE.fullmatch, district.files))
    # No pupil may be sent to the zip, which has the answers.
    for_pupils = [_Page(folder, name) for name in online if name.endswith("-pupil.html")]
    for page in for_pupils:
        # Spreadsheets would be nearly half of what Pages holds, so the teacher hands those out.
        for link in (link for link, target in page.links() if target.endswith(".xlsx")):
            link.text = district.words("spreadsheet")
            link.drop_tag()
        online |= {*page.loaded(), *(target for _, target in page.links())}.intersection(district.files)
    # The zips of units and lessons would only repeat the rest, and treble the download.
    repeats = {name for name in district.files if name.endswith(".zip")} - online
    # Python does not run from a folder, so the zip's links to pupil pages lead to the ones online.
    packed = set(district.files) - repeats - {name for name in online if name.endswith(".html")}
    files = _unzippable(folder, [district.page, *licences, *packed], repeats, repository.pages)
    start = district.words("start_page", page=district.page, online=escape(f"{repository.pages}/{district.page}"))
    zip_name = f"{file_name(district.name, 'lessons')}.zip"
    size = (into / "release" / zip_name).write_bytes(_checked_zip(files | {"start-here.html": start.encode()}))

    page, address = _Page(folder, district.page), f"{repository.release}/{zip_name}"
    for link, target in page.links():
        if target in repeats:
            link.drop_tree()
        elif target in packed and target not in online:
            link.set("href", address)
            link.attrib.pop("download", None)
            link.append(html.fragment_fromstring(district.words("label")))
    note = district.words("download", zip_address=address, megabytes=max(size / 1e6, 1))
    page.root.get_element_by_id("main").addnext(html.fragment_fromstring(note))
    files = {name: (folder / name).read_bytes() for name in sorted(online)}
    files |= {each.name: each.as_bytes() for each in [page, *for_pupils]}
    write_files(into / "pages", files)
    return {name: sha256(content) for name, content in files.items()}


def _checked_zip(files: Mapping[str, bytes]) -> bytes:
    with tempfile.TemporaryDirectory() as unzipped:
        write_files(Path(unzipped), files)
        _require_whole(Path(unzipped), files)
    return zipped(dict(sorted(files.items())))


def _unzippable(folder: Path, names: list[str], repeats: set[str], address: str) -> dict[str, bytes]:
    """These files, with all that their pages load. A link to any other file leads to its copy at `address`."""
    pages = [_Page(folder, name) for name in names if name.endswith(".html")]
    wanted = set(names).union(*(page.loaded() for page in pages))
    for style in [name for name in wanted if name.endswith(".css")]:
        found = _IN_A_STYLE.findall((folder / style).read_text(encoding="utf-8"))
        wanted.update(filter(None, (file_at(style, each) for each in found)))
    for page in pages:
        # A script makes the map's links, and they would lead to districts that are not in the folder.
        for element in page.root.find_class("map-side"):
            element.drop_tree()
        for link, target in page.links():
            if target in repeats:
                link.drop_tree()
            elif target not in wanted:
                link.set("href", urlsplit(link.get("href"))._replace(path=f"{address}/{quote(target)}").geturl())
    return {name: (folder / name).read_bytes() for name in wanted} | {page.name: page.as_bytes() for page in pages}


def _require_whole(folder: Path, files: Iterable[str]) -> None:
    if broken := list(broken_links({name: folder / name for name in files})):
        raise ClassroomError(f"Splitting the site for GitHub would break links: {listed(broken, 3)}.")
