"""Values as words for a page: numbers, lists, and text that must stay text."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

import pandas as pd
from jinja2 import Undefined
from markupsafe import Markup

_MARKDOWN_PUNCTUATION = re.compile(r'([\\`*_{}\[\]<>#+!|$&@^~"=]|^[-:]|(?<=^\d)[.)](?=\s))')


def present(value: Any) -> Any:
    """A missing value fails the render; it never prints as "nan" or as nothing."""
    if isinstance(value, Undefined):
        str(value)  # raises, naming what is undefined
    if value is None or (pd.api.types.is_scalar(value) and pd.isna(value)):
        raise ValueError("a value is missing from the result tables")
    return value


def plain(value: Any) -> str:
    value = present(value)
    if isinstance(value, date):
        return f"{value.day} {value:%B %Y}"
    if isinstance(value, float) and not value.is_integer():
        raise ValueError(f"say how to round {value}, with | n(places)")
    return number(value) if isinstance(value, int | float) else str(value)


def markdown(value: Any) -> Markup:
    """Names come from users' files, so whatever a page prints is escaped unless our own code made it."""
    if isinstance(value, Markup):
        return value
    text = " ".join(plain(value).replace("'", "’").splitlines())
    return Markup(_MARKDOWN_PUNCTUATION.sub(r"\\\1", text))


def number(value: Any, places: int = 0) -> str:
    """Halves round up, as pupils are taught."""
    exact = Decimal(f"{present(value):.9f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return f"{exact or abs(exact):,f}".replace("-", "−")


def short_number(value: Any, places: int = 2) -> str:
    """As a pupil would write it: 22, not 22.00."""
    return number(value, places).rstrip("0").rstrip(".")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def sentence_list(items: Iterable[Any], last: str = "and") -> str:
    *rest, final = [plain(item) for item in items] or ["none"]
    separator = "; " if any("," in item for item in [*rest, final]) else ", "
    return f"{separator.join(rest)} {last} {final}" if rest else final


def ordinal(rank: int) -> str:
    return f"{rank}{'th' if rank % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(rank % 10, 'th')}"


def with_article(name: str) -> str:
    """As it goes after "in": "the North West" and "the Isles of Scilly", but "London" and "North Somerset"."""
    takes_the = r"(North|South) (East|West)|(East|West) Midlands|East of England|(Isles?|City|Vale|East Riding) of .*"
    return f"the {name}" if re.fullmatch(takes_the, name) else name
