"""One area's neighbours in words."""

from collections.abc import Mapping

import pandas as pd

from analysis.census.places import Place


def listing(lists: pd.DataFrame, names: pd.Series, labels: Mapping[str, str]) -> pd.DataFrame:
    """Rows of a neighbours table, with names, and the reasons as phrases."""
    alike, unlike = [], []
    for row in lists.to_dict("records"):
        reasons = {key: labels.get(value, value) for key, value in row.items() if isinstance(value, str)}
        alike.append("; ".join(reasons[f"alike_{n}"] for n in (1, 2) if f"alike_{n}" in reasons))
        unlike.append(
            "; ".join(
                f"{reasons[f'unlike_{n}']} ({'higher' if row[f'is_higher_{n}'] else 'lower'})"
                for n in (1, 2)
                if f"unlike_{n}" in reasons
            )
        )
    table = lists[["code", "rank", "neighbour", "distance", "is_beyond_threshold", "stays"]].assign(
        alike=alike, unlike=unlike
    )
    table.insert(1, "name", table["code"].map(names))
    table.insert(4, "neighbour_name", table["neighbour"].map(names))
    return table


def as_text(table: pd.DataFrame, place: Place, variables: int) -> str:
    lines = [f"Places most like {place.name} ({place.code}), on {variables} variables", ""]
    for row in table.to_dict("records"):
        beyond = ", beyond the threshold" if row["is_beyond_threshold"] else ""
        lines += [
            f"{row['rank']:>2}. {row['neighbour_name']} ({row['neighbour']}): distance {row['distance']:.2f}{beyond}, "
            f"stays {row['stays']} of {variables}",
            f"    Alike: {row['alike'] or 'nothing stands out'}. Unlike: {row['unlike'] or 'nothing'}.",
        ]
    lines += [
        "",
        '"Stays" counts how often it remains in the list when one variable is dropped. These are our own figures.',
    ]
    # Control characters in a user's file must not reach the terminal.
    return "".join("".join(filter(str.isprintable, line)) + "\n" for line in lines)
