"""Places, and finding one from what a person typed."""

import difflib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from analysis.base.errors import ClassroomError

LONGEST_NAME = 200


@dataclass(frozen=True)
class Place:
    code: str
    name: str

    @property
    def in_wales(self) -> bool:
        return self.code.startswith("W")


def plain_name(name: str) -> str:
    """The name as a sentence would have it: "Bristol", not "Bristol, City of"."""
    return re.sub(r", (City|County) of$", "", name.strip())


def with_article(name: str) -> str:
    """As it goes after "in": "the North West" and "the Isles of Scilly", but "London" and "North Somerset"."""
    takes_the = r"(North|South) (East|West)|(East|West) Midlands|East of England|(Isles?|City|Vale|East Riding) of .*"
    return f"the {name}" if re.fullmatch(takes_the, name) else name


def find_place(typed: str, names: Mapping[str, str], changes: pd.DataFrame | None = None) -> Place:
    """Find one of `names` (code -> name) by its name or code in any case.

    `changes` has the columns old_code, old_name and new_code. With it, an abolished district leads to its successor,
    and a code issued after the census leads back to the census's.
    """
    if len(typed) > LONGEST_NAME:
        raise ClassroomError(f"A place name or code has at most {LONGEST_NAME} characters.")
    known = _known_as(names, changes)
    wanted = _spelling(typed)
    if wanted in known:
        return Place(known[wanted], plain_name(names[known[wanted]]))
    near = [spelling for spelling in known if wanted and f" {wanted} " in f" {spelling} "]
    near += difflib.get_close_matches(wanted, known, n=4, cutoff=0.75)
    suggestions = list(dict.fromkeys(plain_name(names[known[spelling]]) for spelling in near))[:5]
    advice = f"Did you mean {' or '.join(suggestions)}?" if suggestions else "Give a council area's name or its code."
    raise ClassroomError(f'No district is called "{typed}". {advice}')


def _known_as(names: Mapping[str, str], changes: pd.DataFrame | None) -> dict[str, str]:
    known: dict[str, str] = {}
    if changes is not None:
        successors = dict(zip(changes["old_code"], changes["new_code"], strict=True))
        for old, old_name, new in zip(changes["old_code"], changes["old_name"], changes["new_code"], strict=True):
            if old in names:
                known[_spelling(new)] = old
                continue
            latest = new
            for _ in successors:
                if latest in names or latest not in successors:
                    break
                latest = successors[latest]
            if latest in names:
                known[_spelling(old)] = known[_spelling(old_name)] = latest
    for code, name in names.items():
        known[_spelling(code)] = known[_spelling(name)] = code
    return known


def _spelling(text: str) -> str:
    """Ignore case, accents and punctuation, so that "kings lynn & west norfolk" matches."""
    letters = unicodedata.normalize("NFKD", plain_name(text.title().replace(" Of", " of"))).casefold()
    letters = re.sub(r"['’.\u0300-\u036f]", "", letters.replace("&", " and "))
    return " ".join(re.findall(r"\w+", letters))
