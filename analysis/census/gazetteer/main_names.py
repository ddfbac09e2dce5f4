"""The better-known names: our own table of towns, and ONS's counties and abolished districts."""

import io
from collections.abc import Iterator, Mapping
from pathlib import Path

import pandas as pd

from analysis.base.yaml_files import Strict, read_yaml, validated
from analysis.census.gazetteer.search import NATIONS, Entry, Kind, key
from analysis.census.geography import DISTRICT_PREFIXES
from analysis.census.releases import Release

TABLE = Path(__file__).with_name("towns.yml")


class Table(Strict):
    towns: dict[str, list[str]]
    other_names: dict[str, list[str]]
    counties: dict[str, list[str]]
    scotland_and_northern_ireland: dict[str, list[str]]


def own_table(districts: Mapping[str, str]) -> Iterator[Entry]:
    table = validated(Table, read_yaml(TABLE), TABLE.name)
    codes = {key(name): code for code, name in districts.items()}
    listed: list[tuple[str, str, Kind]] = [
        *((name, district, "town") for district, names in table.towns.items() for name in names),
        *((name, district, "alias") for district, names in table.other_names.items() for name in names),
        *((county, district, "county") for county, members in table.counties.items() for district in members),
    ]
    yield from (Entry(name, codes[key(area)], kind) for name, area, kind in listed if key(area) in codes)
    for code, names in table.scotland_and_northern_ireland.items():
        yield from (Entry(name, code, "town") for name in names)
        yield Entry(code, code, "code")
        yield Entry(NATIONS[code[0]], code, "county")


class Successions:
    """Which of today's districts each older or later code belongs to."""

    def __init__(self, districts: Mapping[str, str], census: Release, changes: bytes | None) -> None:
        """The census release knows the changes around its own date. ONS's file adds older ones, and names."""
        moves = [(old, "", new) for new, olds in census.merged.items() for old in olds]
        moves += [(old, "", new) for new, old in census.later_codes.items()]
        if changes:
            rows = read_list(changes)[["oldcd", "oldnm", "newcd"]].itertuples(index=False, name=None)
            moves += [row for row in rows if row[2].startswith(DISTRICT_PREFIXES)]
        self._names = {old: name for old, name, _ in moves if old not in districts}
        self.codes = {code: code for code in districts}
        # A district can be merged twice, so the latest moves are followed back first.
        while waiting := {old: self.codes[new] for old, _, new in moves if new in self.codes and old not in self.codes}:
            self.codes |= waiting
        self.codes |= {new: old for old, _, new in moves if old in districts and new not in self.codes}

    def entries(self) -> Iterator[Entry]:
        for other, code in self.codes.items():
            if other != code:
                yield Entry(other, code, "former" if other in self._names else "code")
                if name := self._names.get(other):
                    yield Entry(name, code, "former")


def counties(content: bytes, codes: Mapping[str, str]) -> Iterator[Entry]:
    """Counties, metropolitan counties and regions. Each leads to a choice of its districts."""
    table = read_list(content)
    table["wales"] = table["ctrynm"].where(table["ctrynm"] == "Wales", "")
    table["london"] = table["rgnnm"].map({"London": "Greater London"}).fillna("")
    for column in ("ctynm", "mctynm", "rgnnm", "wales", "london"):
        for name, code in zip(table[column], table["ltlacd"], strict=True):
            if name and code in codes:
                yield Entry(name, codes[code], "county")


def read_list(content: bytes, encoding: str = "utf-8-sig") -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(content), encoding=encoding, dtype=str, keep_default_na=False)
