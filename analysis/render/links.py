"""The link check: every address inside the site must lead to a file, and every #fragment to an element."""

from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class _Links(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.identifiers: set[str] = set()
        self.addresses: list[tuple[str, str]] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and name == "id":
                self.identifiers.add(value)
            elif value and name in ("href", "src", "srcset"):
                self.addresses.append((tag, value))


def broken_links(site: Path) -> Iterator[str]:
    site = site.resolve()
    pages = {path: _Links(path.read_text(encoding="utf-8")) for path in sorted(site.rglob("*.html"))}
    for path, page in pages.items():
        for tag, address in page.addresses:
            if fault := _fault(site, path, tag, address, pages):
                yield f"{path.relative_to(site).as_posix()}: {address} {fault}"


def _fault(site: Path, page: Path, tag: str, address: str, pages: dict[Path, _Links]) -> str | None:
    parts = urlsplit(address)
    if parts.scheme or parts.netloc:
        return None if tag == "a" or parts.scheme == "data" else "loads from another host"
    target = (page.parent / unquote(parts.path)).resolve() if parts.path else page
    if site not in target.parents or not target.is_file():
        return "leads to no file in the site"
    if parts.fragment and target in pages and unquote(parts.fragment) not in pages[target].identifiers:
        return "leads to no such part of the page"
    return None
