"""Which older areas make up each area of 2023, and which districts make up each county."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

DISTRICT_PREFIXES = ("E06", "E07", "E08", "E09", "W06", "S12", "N09")
COUNTY_PREFIX = "E10"
# Metropolitan counties, regions, inner and outer London, combined authorities, countries and groups of countries.
WIDER_PREFIXES = ("E11", "E12", "E13", "E47", "E92", "W92", "S92", "N92", "K0")


@dataclass(frozen=True)
class Geography:
    parts: dict[str, list[str]]  # an area made by a merger or a change of code -> the areas that it replaced
    aliases: dict[str, str]  # a code issued after the reference year -> that year's code
    counties: dict[str, str]  # district -> county, where there is one
    districts: list[str]
    abolished_counties: list[str]

    @classmethod
    def of(cls, counties: pd.DataFrame, changes: pd.DataFrame, year: int = 2023) -> Self:
        moves = district_moves(changes)
        later = moves["year"].astype(int) > year
        successors = dict(zip(moves["old_code"][~later], moves["new_code"][~later], strict=True))

        def latest(code: str) -> str:
            return latest(successors[code]) if code in successors else code

        abolished = changes["old_code"][changes["kind"] == "termination"].tolist()
        return cls(
            parts={new: [old for old in successors if successors[old] == new] for new in successors.values()},
            aliases=dict(zip(moves["new_code"][later], moves["old_code"][later], strict=True)),
            counties={
                latest(code): county
                for code, county in zip(counties["code"], counties["county"], strict=True)
                if county and county not in abolished
            },
            districts=sorted({latest(code) for code in counties["code"]}),
            abolished_counties=abolished,
        )

    @property
    def known_codes(self) -> set[str]:
        older = {old for olds in self.parts.values() for old in olds}
        return {*self.districts, *self.counties.values(), *self.aliases, *self.abolished_counties, *older}


def district_moves(changes: pd.DataFrame) -> pd.DataFrame:
    """The file of changes also has districts joining combined authorities, which abolishes nothing."""
    return changes[changes["new_code"].str.startswith(DISTRICT_PREFIXES)]


def is_county(codes: pd.Index) -> pd.Series:
    return pd.Series(codes.str.startswith(COUNTY_PREFIX), codes)
