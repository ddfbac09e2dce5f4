"""Steps 1 and 2: bring an analyst's figures to today's areas, and condense related columns into one variable."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from analysis.base.errors import ClassroomError
from analysis.census.geography import WIDER_PREFIXES, Geography

DEPENDENCY_RATIO = "Dependency ratio"
HEALTHY_LIFE = "Healthy life expectancy"
_PEOPLE = r"(population |residents |people )?(aged )?"
_ROLES = {
    "population": r"(total )?population",
    "children": _PEOPLE + r"(under 16|0 (to )?15)",
    "working_age": _PEOPLE + r"16 (to )?64",
    "older": _PEOPLE + r"(over 64|65( and over| or over| plus)?)",
    "males": r"males?( population)?|population males?",
    "females": r"females?( population)?|population females?",
    "male_health": r"(?=.*\bmales?\b).*healthy life expectancy.*",
    "female_health": r"(?=.*\bfemales?\b).*healthy life expectancy.*",
}
_HEADCOUNTS = ("population", "children", "working_age", "older", "males", "females")


@dataclass
class Plan:
    """How each column combines across areas, and what becomes of it."""

    counts: list[str]  # summed
    weights: dict[str, str | None]  # a rate -> the count that weights its mean
    ratios: dict[str, tuple[str, str]]  # a rate -> its numerator and denominator
    roles: dict[str, str]
    helpers: list[str] = field(default_factory=list)  # used in the working, and not compared


def plan_for(columns: Sequence[str], counts: Sequence[str] = (), weight: str | None = None) -> Plan:
    """Read each column's part from its name; docs/similar-places.md lists the names."""
    words = {" ".join(re.findall(r"[^\W_]+", column.casefold())): column for column in columns}
    by_name = {column.casefold(): column for column in columns}
    for asked in [*counts, *filter(None, [weight])]:
        if asked.casefold() not in by_name:
            raise ClassroomError(f'There is no column "{asked}". The columns are: {", ".join(columns)}.')
    roles = {role: words[name] for role, pattern in _ROLES.items() for name in words if re.fullmatch(pattern, name)}
    if weight:
        roles["population"] = by_name[weight.casefold()]
    ratios = {
        re.sub(r"[\W_]*numerator\W*$", "", column, flags=re.I): (column, words[denominator])
        for name, column in words.items()
        if name.endswith(" numerator") and (denominator := name.replace(" numerator", " denominator")) in words
    }
    own_weights = {column: words[f"{name} weight"] for name, column in words.items() if f"{name} weight" in words}
    helpers = [roles[role] for role in _HEADCOUNTS if role in roles]
    helpers += [*own_weights.values(), *(column for pair in ratios.values() for column in pair)]
    summed = [*helpers, *(by_name[name.casefold()] for name in counts)]
    summed += [column for name, column in words.items() if name.endswith(" count")]

    def weight_for(column: str) -> str | None:
        role = {roles.get("male_health"): "males", roles.get("female_health"): "females"}.get(column, "")
        role = "working_age" if "employment" in column.casefold() else role
        return own_weights.get(column) or roles.get(role) or roles.get("population")

    rates = {column: weight_for(column) for column in columns if column not in summed}
    return Plan(list(dict.fromkeys(summed)), rates, ratios, roles, helpers)


class Harmoniser:
    """Holds the log of every value that was converted or filled."""

    def __init__(self, geography: Geography, plan: Plan) -> None:
        self._geography = geography
        self._plan = plan
        self._log: list[tuple[str, str, float, str]] = []

    @property
    def log(self) -> pd.DataFrame:
        return pd.DataFrame(self._log, columns=["code", "variable", "value", "action"])

    def run(self, values: pd.DataFrame) -> pd.DataFrame:
        values = self.filled_from_counties(self.condensed(self.with_counties(self.on_current_areas(values))))
        # Filled with medians, such an area would pass for the most average place of all.
        empty = values.index[values.isna().all(axis="columns")]
        self._log += [(code, "", np.nan, "left out: it has no value for any variable") for code in empty]
        return values.drop(empty)

    def on_current_areas(self, values: pd.DataFrame) -> pd.DataFrame:
        geography = self._geography
        for later in values.index.intersection(list(geography.aliases)):
            if geography.aliases[later] in values.index:
                raise ClassroomError(f"{later} and {geography.aliases[later]} are the same area, given twice.")
            self._note(geography.aliases[later], values.loc[later], f"recoded from {later}")
        values = values.rename(index=geography.aliases)
        rows = {code: row for code in geography.districts if (row := self._current_row(code, values)) is not None}
        for county in values.index.intersection(geography.abolished_counties):
            self._log.append((county, "", np.nan, "left out: this county has been abolished"))
        for wider in values.index[values.index.str.startswith(WIDER_PREFIXES)]:
            self._log.append((wider, "", np.nan, "left out: it is a country or region"))
        counties = values[values.index.isin(list(geography.counties.values()))]
        return pd.concat([pd.DataFrame(rows, index=values.columns).T, counties]).astype(float).sort_index()

    def with_counties(self, values: pd.DataFrame) -> pd.DataFrame:
        values = values.copy()
        for county in sorted(set(self._geography.counties.values())):
            districts = [code for code, parent in self._geography.counties.items() if parent == county]
            built = self._combined(values.reindex(districts))
            given = values.reindex([county]).iloc[0]
            added = built[given.isna()].dropna()
            complete = built.notna().all() or (set(districts) <= set(values.index) and not self._unweighted)
            if len(added) and (county in values.index or complete):
                self._note(county, added, "built from its districts")
                values.loc[county] = given.fillna(built)
        return values.sort_index()

    def condensed(self, values: pd.DataFrame) -> pd.DataFrame:
        plan = self._plan
        role = {name: values[column] for name, column in plan.roles.items()}
        made = {name: values[top] / values[bottom] for name, (top, bottom) in plan.ratios.items()}
        used = list(plan.helpers)
        if {"children", "working_age", "older"} <= set(role):
            made[DEPENDENCY_RATIO] = (role["children"] + role["older"]) / role["working_age"]
        if {"male_health", "female_health"} <= set(role):
            if not {"males", "females"} <= set(role):
                raise ClassroomError('To combine the two healthy life expectancies, add "Males" and "Females" columns.')
            years = role["male_health"] * role["males"] + role["female_health"] * role["females"]
            made[HEALTHY_LIFE] = years / (role["males"] + role["females"])
            used += [plan.roles["male_health"], plan.roles["female_health"]]
        self._log += [("", name, np.nan, "calculated from other columns, for every area") for name in made]
        self._log += [("", name, np.nan, "used in the working only, and not compared") for name in dict.fromkeys(used)]
        return values.drop(columns=used).assign(**made).replace([np.inf, -np.inf], np.nan)

    def filled_from_counties(self, values: pd.DataFrame) -> pd.DataFrame:
        """A county's rate can stand in for a district's. Its count cannot."""
        values, rates = values.copy(), values.columns.difference(self._plan.counts)
        for district, county in self._geography.counties.items():
            if district in values.index and county in values.index:
                gaps = [rate for rate in rates if pd.isna(values.at[district, rate])]
                borrowed = values[gaps].T[county].dropna()
                self._note(district, borrowed, f"filled from its county, {county}")
                values.loc[district, list(borrowed.index)] = borrowed
        return values

    def _current_row(self, code: str, values: pd.DataFrame) -> pd.Series | None:
        """The area's own figures, with any gaps made up from the areas that it replaced."""
        own = values.reindex([code]).iloc[0]
        parts = {old: self._current_row(old, values) for old in self._geography.parts.get(code, [])}
        given = {old: row for old, row in parts.items() if row is not None}
        if not given:
            return own if code in values.index else None
        table = pd.DataFrame(given).T.reindex(list(parts))
        if len(twice := own.index[own.notna() & table.notna().any()]):
            raise ClassroomError(
                f'"{twice[0]}" is given twice: for {code} and for {", ".join(given)}, which it replaced.'
            )
        if len(parts) > 1 and (rates := [rate for rate in self._unweighted if table[rate].notna().any()]):
            raise ClassroomError(
                f'To merge {", ".join(parts)} into {code}, "{rates[0]}" needs a weight. '
                'Add a "Population" column, or use --weight COLUMN, or --count COLUMN if it can be summed.'
            )
        built = table.iloc[0] if len(parts) == 1 else self._combined(table)
        built = built[own.isna()]
        self._note(code, built.dropna(), f"converted from {', '.join(parts)}")
        for column in built.index[built.isna()]:
            needed = table[[column, self._plan.weights.get(column) or column]]
            lacking = ", ".join(table.index[needed.isna().any(axis="columns")]) or "its weight"
            self._log.append((code, column, np.nan, f"left as a gap: no figure for {lacking}"))
        return own.fillna(built)

    @property
    def _unweighted(self) -> list[str]:
        return [rate for rate, weight in self._plan.weights.items() if weight is None]

    def _combined(self, parts: pd.DataFrame) -> pd.Series:
        """Sums and weighted means. One missing part makes the whole missing: it never counts as zero."""
        combined = parts[self._plan.counts].sum(skipna=False).to_dict()
        for rate, weight in self._plan.weights.items():
            if weight and combined[weight] > 0:
                combined[rate] = (parts[rate] * parts[weight]).sum(skipna=False) / combined[weight]
        return pd.Series(combined, dtype=float).reindex(parts.columns)

    def _note(self, code: str, values: Any, action: str) -> None:
        self._log += [(code, str(variable), value, action) for variable, value in dict(values).items()]
