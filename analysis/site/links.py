"""Checks on the site's pages: each link must lead somewhere, nothing may load from another host, and no markup show."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from posixpath import dirname, join, normpath
from urllib.parse import unquote, urlsplit

from analysis.base.errors import ClassroomError
from analysis.lessons.tree import Element, from_html, raw_markup

_OUTSIDE_STYLE = re.compile(rb"""(?:@import\s*|url\()["']?((?:https?:)?//[^"')]*)""")


class _Links:
    def __init__(self, html: bytes) -> None:
        page = from_html(html.decode())
        self.identifiers = set(page.xpath("//@id", smart_strings=False))
        addresses = page.xpath("//@href[not(../@rel = 'canonical')] | //@src | //@srcset")
        self.addresses = [(each.getparent().tag, str(each)) for each in addresses if each]


def refuse_raw_markup(page: Element, filled: str, name: str) -> None:
    if found := raw_markup(page, filled):
        raise ClassroomError(f"{name} would show “{found[1]}” as it is. Check that markup, and the lines round it.")


def linked_files(page: str, html: bytes) -> list[str]:
    """The paths in the site to which a page links."""
    paths = {file_at(page, address) for _, address in _Links(html).addresses}
    return sorted(path for path in paths if path and not path.startswith(("..", "/")))


def file_at(page: str, address: str) -> str:
    """The path in the site to which an address on `page` leads. Empty if it is on another host, or in the same page."""
    parts = urlsplit(address)
    if parts.scheme or parts.netloc or not parts.path:
        return ""
    return normpath(join(dirname(page), unquote(parts.path), "index.html" if parts.path.endswith("/") else ""))


def broken_links(files: Mapping[str, Path], pages: Iterable[str] | None = None) -> Iterator[str]:
    """`files` says where each of the site's files is now. By default every page is checked."""

    @lru_cache(256)
    def links(name: str) -> _Links:
        return _Links(files[name].read_bytes())

    def fault(page: str, tag: str, address: str) -> str | None:
        parts = urlsplit(address)
        if parts.scheme or parts.netloc:
            return None if tag == "a" or parts.scheme == "data" else "loads from another host"
        target = file_at(page, address) or page
        if target not in files:
            return "leads to no file in the site"
        if parts.fragment and target.endswith(".html") and unquote(parts.fragment) not in links(target).identifiers:
            return "leads to no such part of the page"
        return None

    for page in files if pages is None else pages:
        if page.endswith(".css"):
            outside = _OUTSIDE_STYLE.findall(files[page].read_bytes())
            yield from (f"{page}: {address.decode()} loads from another host" for address in outside)
        for tag, address in links(page).addresses if page.endswith(".html") else []:
            if found := fault(page, tag, address):
                yield f"{page}: {address} {found}"
