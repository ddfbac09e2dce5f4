"""The index behind the site's search. Of a lesson it holds what pupils are handed, and so no answer."""

from collections.abc import Iterator, Mapping, Sequence
from html.parser import HTMLParser
from typing import TypedDict

from analysis.kit.project import TIERS
from analysis.render.unit_files import Unit
from analysis.render.words import ProjectWords, glossary

NOT_FOR_PUPILS = {"answer", "teacher", "say"}
NOT_PROSE = {"card", "td", "source", "number", "marks", "optional-sheet"}
NEVER_CLOSED = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
INLINE = {"a", "code", "em", "span", "strong", "sub", "sup"}


class Entry(TypedDict):
    kind: str
    title: str
    about: str
    text: str
    path: str  # from the site's root


def glossary_anchors() -> dict[str, str]:
    return {word: f"word-{'-'.join(word.lower().split())}" for word in glossary()}


def search_index(
    units: Sequence[Unit], projects: Mapping[str, ProjectWords], pages: Mapping[str, bytes]
) -> list[Entry]:
    """`pages` holds each lesson's page, by its path."""
    return [*_lessons(units, pages), *_experiments(projects), *_words()]


def _lessons(units: Sequence[Unit], pages: Mapping[str, bytes]) -> Iterator[Entry]:
    for unit in units:
        for step in unit.steps:
            words, page = step.listing.lesson, LessonPage(pages[step.page].decode())
            taught = [words.objective, *words.outcomes, *(link.topic for link in step.listing.curriculum)]
            yield Entry(
                kind=f"{TIERS[unit.tier]} · {step.topic}",
                title=page.title,
                about=words.idea,
                text=" ".join([step.topic, page.sheets, "; ".join(taught)]),
                path=step.page,
            )


def _experiments(projects: Mapping[str, ProjectWords]) -> Iterator[Entry]:
    for slug, words in projects.items():
        title, path = f"{words.title}: {words.question}", f"reports/{slug}/index.html"
        yield Entry(kind="Experiment", title=title, about=words.summary, text=words.idea, path=path)


def _words() -> Iterator[Entry]:
    anchors = glossary_anchors()
    for word, meaning in glossary().items():
        path = f"reports/glossary.html#{anchors[word]}"
        yield Entry(kind="Glossary", title=word[0].upper() + word[1:], about=meaning, text="", path=path)


class LessonPage(HTMLParser):
    """The title, and the words of the sheets without their answers."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._open: list[set[str]] = []  # the tag and classes of each element that is open
        self._title: list[str] = []
        self._sheets: list[str] = []
        self.feed(html)
        self.title, self.sheets = (" ".join("".join(pieces).split()) for pieces in (self._title, self._sheets))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in NEVER_CLOSED:
            self._open.append({tag, *(dict(attrs).get("class") or "").split()})

    def handle_endtag(self, tag: str) -> None:
        if tag not in NEVER_CLOSED:
            self._open.pop()
        if tag not in INLINE:
            self._sheets.append(" ")

    def handle_data(self, data: str) -> None:
        within = set().union(*self._open)
        if "h1" in within:
            self._title.append(data)
        elif "sheet" in within and not within & (NOT_FOR_PUPILS | NOT_PROSE):
            self._sheets.append(data)
