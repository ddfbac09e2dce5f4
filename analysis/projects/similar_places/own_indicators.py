"""The whole method on an analyst's own variables."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2
import pandas as pd

from analysis.base.csv_files import to_csv
from analysis.base.errors import ClassroomError, listed
from analysis.base.storage import replacing
from analysis.census.geography import WIDER_PREFIXES, Geography
from analysis.kit.tables import row_of
from analysis.kit.wording import counted
from analysis.projects.similar_places import briefing, clustering, method, screening
from analysis.projects.similar_places.harmonise import Harmoniser, plan_for
from analysis.projects.similar_places.indicator_file import read_indicators
from analysis.render.words import reports_folder

FEWEST_AREAS = 10
REPORT = "report.html"


@dataclass(frozen=True)
class OwnResults:
    tables: dict[str, pd.DataFrame]
    names: pd.Series
    variables: int
    gaps: pd.Series  # how many of each area's values took the median
    advice: list[str]


def run(path: Path, geography: Geography, areas: pd.DataFrame, counts: Sequence[str], weight: str | None) -> OwnResults:
    """`areas` supplies a name for each code that the file does not name."""
    given = read_indicators(path)
    codes = given.values.index
    if unknown := list(codes[~codes.isin(geography.known_codes) & ~codes.str.startswith(WIDER_PREFIXES)]):
        raise ClassroomError(f"{path.name} has codes that are not UK local authorities or counties: {listed(unknown)}.")
    harmoniser = Harmoniser(geography, plan_for(list(given.values.columns), counts, weight))
    values = harmoniser.run(given.values)
    suppressed = given.suppressed.rename(index=geography.aliases).reindex_like(values).eq(True) & values.isna()
    _refuse_unusable(values, suppressed, path.name)
    names = given.names.rename(index=geography.aliases).combine_first(areas.set_index("code")["name"])
    notes = _left_out(harmoniser.log, names)
    names = names.reindex(values.index).fillna(values.index.to_series())
    tables = method.run(values, suppressed, geography.counties)
    tables["clusters"].insert(1, "name", tables["clusters"]["code"].map(names))
    tables["changes"] = pd.concat([harmoniser.log, _gaps(values, suppressed)], ignore_index=True)
    named = pd.concat([names.rename("area name"), values], axis="columns")
    tables["harmonised"] = named.rename_axis("area code").reset_index(allow_duplicates=True)
    return OwnResults(tables, names, values.shape[1], values.isna().sum(axis="columns"), notes + _advice(tables))


def write(own: OwnResults, folder: Path) -> None:
    tables = own.tables | {"neighbours": briefing.listing(own.tables["neighbours"], own.names, {})}
    files = {f"{name}.csv": to_csv(table) for name, table in tables.items()}
    template = (reports_folder() / "similar-places" / "own-report.html").read_text(encoding="utf-8")
    rows = {name: table.to_dict("records") for name, table in tables.items()}
    files[REPORT] = jinja2.Template(template, autoescape=True).render(rows, advice=own.advice).encode()
    present = {path.name for path in folder.iterdir()} if folder.exists() else set()
    if present and present != set(files):
        raise ClassroomError(f"{folder} holds files that are not from an earlier run. Choose another with --out.")
    with replacing(folder) as draft:
        for name, content in files.items():
            (draft / name).write_bytes(content)


def _refuse_unusable(values: pd.DataFrame, suppressed: pd.DataFrame, origin: str) -> None:
    if values.shape[1] < 2:
        raise ClassroomError(f"{origin} needs at least two variables to compare, besides populations and weights.")
    if constant := [f'"{name}"' for name in values if values[name].nunique() < 2]:
        raise ClassroomError(f"In {origin}, {listed(constant)} is constant or empty, so it cannot tell areas apart.")
    complete = clustering.clusterable(values, suppressed)
    if len(complete.drop_duplicates()) < FEWEST_AREAS:
        raise ClassroomError(
            f"{origin} has {counted(len(complete.drop_duplicates()), 'different district')} with every variable; "
            f"clustering needs {FEWEST_AREAS}."
        )
    if constant := [f'"{name}"' for name in complete if complete[name].nunique() < 2]:
        raise ClassroomError(f"In {origin}, {listed(constant)} is constant once extremes are clipped. Remove it.")


def _gaps(values: pd.DataFrame, suppressed: pd.DataFrame) -> pd.DataFrame:
    rows, columns = values.isna().to_numpy().nonzero()
    actions = {
        True: "suppressed: given the median",
        False: "gap: given the median for neighbours; the area is not clustered",
    }
    medians = values.median().to_numpy()
    return pd.DataFrame(
        [
            (values.index[row], values.columns[column], medians[column], actions[bool(suppressed.iat[row, column])])
            for row, column in zip(rows.tolist(), columns.tolist(), strict=True)
        ],
        columns=["code", "variable", "value", "action"],
    )


def _left_out(log: pd.DataFrame, names: pd.Series) -> list[str]:
    return [
        f"{listed(names.get(code, code) for code in rows['code'])} {'is' if len(rows) == 1 else 'are each'} {action}."
        for action, rows in log[log["action"].str.startswith("left out")].groupby("action")
    ]


def _advice(tables: dict[str, pd.DataFrame]) -> list[str]:
    scores, changes = row_of(tables["scores"]), tables["changes"]
    high, low = tables["correlations"].query("is_high"), tables["variation"].query("is_low")
    advice = [
        f"{scores['clustered']} areas form {scores['k']} clusters, with a silhouette of {scores['silhouette']:.2f}."
    ]
    advice += [
        f'"{pair["variable"]}" and "{pair["other"]}" are correlated at {pair["correlation"]:.2f}: consider keeping one.'
        for pair in high.to_dict("records")
    ]
    advice += [f'"{name}" varies little, so standardising will magnify any noise in it.' for name in low["variable"]]
    needed = counted(tables["components"]["is_needed"].sum(), "principal component")
    advice.append(f"{screening.VARIANCE_KEPT}% of the variance takes {needed}.")
    advice += [f'"{row["variable"]}" is {row["action"]}.' for row in changes[changes["code"] == ""].to_dict("records")]
    actions = changes["action"][changes["code"] != ""]
    made = actions.str.extract(r"^(left out|left as a gap|\w+)", expand=False).value_counts()
    return [
        *advice,
        "Values changed: " + (", ".join(f"{count} {verb}" for verb, count in made.items()) or "none") + ".",
    ]
