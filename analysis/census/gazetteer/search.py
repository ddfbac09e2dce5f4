"""From what a person typed to the areas that it may mean.

assets/name-search.js follows the same rules, with the words and patterns given here. One table of cases tests both.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from analysis.census.places import with_article

Kind = Literal["area", "code", "alias", "town", "former", "county", "local", "probable"]

# What is said of each kind of name. Where namesakes differ in kind, the earlier kind is the likelier.
SENTENCES: dict[Kind, str] = {
    "area": "{area} is a council area.",
    "code": "{name} is a code for {area}.",
    "alias": "{name} is another name for {area}.",
    "town": "{name} is in {area}.",
    "former": "{name} is now part of {area}.",
    "county": "{area} is in {name}.",
    "local": "{name} is in {area}.",
    "probable": "{name} is probably in {area}.",
}
MESSAGES = {
    "empty": "Type the name of a town, a village or a council area.",
    "long": "A place name or code has at most {longest} characters.",
    "postcode": "Postcodes are not searched, because every result is for a whole council area. Type your town's name.",
    "namesakes": "More than one place is called {name}.",
    "county": "{name} has several council areas.",
    "near": 'Found no place called "{typed}".',
    "unknown": 'Found no place called "{typed}". {reach} Try the nearest town, or the name of your council.',
    "outside": "{name} is in {nation}, which these figures do not cover.",
    "nation": "These figures do not cover {nation}.",
}
NATIONS = {"S": "Scotland", "N": "Northern Ireland"}
LIMITS = {"longest": 200, "suggestions": 5, "shortest_part": 3, "shortest_typo": 4, "two_typos": 9}
PATTERNS = {
    "postcode": r"^[a-z]{1,2}[0-9][a-z0-9]?( ?[0-9][a-z]{2})?$",
    "article": r"^(y|yr) ",
    "council": r"^(the|cyngor) | (council|corporation)$",
    "title": (
        r"^((london|royal|metropolitan) )?(borough|city|county|district) of |^((bwrdeistref|sirol|sir|dinas) )+"
        r"|( (london|metropolitan|borough|city|county|district|town|parish|unitary|authority|mbc|ua|of))+$"
    ),
}


class Entry(NamedTuple):
    name: str
    code: str
    kind: Kind


class Choice(NamedTuple):
    name: str
    code: str  # empty where the place is outside the areas that are covered
    sentence: str


@dataclass(frozen=True)
class Answer:
    outcome: Literal["found", "several", "near", "outside", "none"]
    message: str
    choices: Sequence[Choice] = ()  # the likeliest first; when one is found, the rest are its namesakes


@dataclass(frozen=True)
class Index:
    main: Sequence[Entry]  # towns, counties, and older and other names
    local: Callable[[str], Sequence[Entry]]  # villages and suburbs, by initial: a browser loads only one letter's
    reach: Callable[[], str]  # a sentence that says what can be searched


def search(typed: str, areas: Mapping[str, str], index: Index) -> Answer:
    """`areas` maps the codes that may be chosen to their names. Only a whole name is ever taken without asking."""
    typed = typed.strip()
    if len(typed) > LIMITS["longest"]:
        return Answer("none", MESSAGES["long"].format(**LIMITS))
    if not typed:
        return Answer("none", MESSAGES["empty"])
    if re.search(PATTERNS["postcode"], spelling(typed)):
        return Answer("none", MESSAGES["postcode"])
    names = _Names(areas, index)
    if entries := names.called(typed) or names.called_within(*typed.partition(",")[::2]):
        return _answer(entries, areas)
    if entries := names.near(typed):
        return Answer("near", MESSAGES["near"].format(typed=typed), _choices(entries, areas))
    return Answer("none", MESSAGES["unknown"].format(typed=typed, reach=index.reach()))


@cache
def spelling(text: str) -> str:
    """Plain words, so that "kings lynn & west norfolk" and "Saint Albans" match."""
    letters = re.sub(r"['‘’`.\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).lower().replace("&", " and "))
    words = " ".join("st" if word == "saint" else word for word in re.findall("[a-z0-9]+", letters))
    return re.sub(PATTERNS["article"], "", words)


def key(text: str) -> str:
    """People disagree about spaces and hyphens."""
    return spelling(text).replace(" ", "")


class _Names:
    def __init__(self, areas: Mapping[str, str], index: Index) -> None:
        self._areas, self._index = areas, index
        own = [Entry(name, code, "area") for code, name in areas.items()]
        self._main = self._usable([*own, *(Entry(code, code, "code") for code in areas), *index.main])

    def called(self, typed: str) -> list[Entry]:
        for form in map(key, _forms(typed)):
            if found := [entry for entry in self._main + self._local(form) if form and key(entry.name) == form]:
                return _once_each(found, lambda entry: entry.code)
        return []

    def called_within(self, name: str, wider: str) -> list[Entry]:
        """As in "Newport, Isle of Wight". A wider area that fits none of them narrows nothing."""
        entries, within = self.called(name), {entry.code for entry in self.called(wider)}
        return [entry for entry in entries if entry.code in within] or entries

    def near(self, typed: str) -> list[Entry]:
        """The better-known names that this is part of, and the names that are fewest slips away."""
        words = _forms(typed)[-1]
        wanted, main = key(words), [entry for entry in self._main if entry.kind != "code"]
        parts = [each for each in main if len(words) >= LIMITS["shortest_part"] and f" {words}" in _spaced(each)]
        slips = {entry: OSA.distance(wanted, key(entry.name)) for entry in main + self._local(wanted)}
        allowed = (len(wanted) >= LIMITS["shortest_typo"]) + (len(wanted) >= LIMITS["two_typos"])
        fewest = min([allowed, *slips.values()])
        entries = _once_each(
            [*(entry for entry, count in slips.items() if count == fewest), *parts],
            lambda entry: (key(entry.name), entry.code),
        )
        offered = list(dict.fromkeys(key(entry.name) for entry in entries))[: LIMITS["suggestions"]]
        return [entry for entry in entries if key(entry.name) in offered]

    def _local(self, wanted: str) -> list[Entry]:
        return self._usable(self._index.local(wanted[0])) if wanted else []

    def _usable(self, entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.code in self._areas or entry.code[0] in NATIONS]


def _forms(typed: str) -> list[str]:
    """As typed, then without "Council", then without "Borough of" and the like. "City of London" needs the first."""
    plain = re.sub(PATTERNS["council"], "", spelling(typed))
    return [spelling(typed), plain, re.sub(PATTERNS["title"], "", plain)]


def _spaced(entry: Entry) -> str:
    return f" {spelling(entry.name)}"


def _once_each(entries: Iterable[Entry], identity: Callable[[Entry], object]) -> list[Entry]:
    """The likeliest first."""
    kept: dict[object, Entry] = {}
    for entry in sorted(entries, key=lambda entry: list(SENTENCES).index(entry.kind)):
        kept.setdefault(identity(entry), entry)
    return list(kept.values())


def _answer(entries: Sequence[Entry], areas: Mapping[str, str]) -> Answer:
    first, choices = entries[0], _choices(entries, areas)
    if not any(choice.code for choice in choices):
        return Answer("outside", " ".join(choice.sentence for choice in choices))
    if first.kind == "area" or len(choices) == 1:
        return Answer("found", choices[0].sentence, choices)
    is_county = first.kind == "county" and first.code in areas
    return Answer("several", MESSAGES["county" if is_county else "namesakes"].format(name=first.name), choices)


def _choices(entries: Iterable[Entry], areas: Mapping[str, str]) -> list[Choice]:
    return list(dict.fromkeys(_choice(entry, areas) for entry in entries))


def _choice(entry: Entry, areas: Mapping[str, str]) -> Choice:
    if entry.code not in areas:
        words = MESSAGES["nation" if entry.kind == "county" else "outside"]
        return Choice(entry.name, "", words.format(name=entry.name, nation=NATIONS[entry.code[0]]))
    sentence = SENTENCES[entry.kind].format(name=entry.name, area=with_article(areas[entry.code]))
    return Choice(entry.name, entry.code, sentence[0].upper() + sentence[1:])
