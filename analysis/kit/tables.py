"""Small helpers that every project's result tables share."""

from typing import Any

import numpy as np
import pandas as pd


def conclusions(**verdicts: object) -> pd.DataFrame:
    """The statements that pages may make. Each is worded both ways in the project's pages."""
    return pd.DataFrame({"conclusion": list(verdicts), "holds": [bool(holds) for holds in verdicts.values()]})


def one_row(**values: object) -> pd.DataFrame:
    return pd.DataFrame([values])


def row_of(table: pd.DataFrame, **match: object) -> dict[Any, Any]:
    """The only row that matches."""
    for column, value in match.items():
        table = table[table[column] == value]
    (row,) = records(table)
    return row


def records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    """As `to_dict("records")`, in a tenth of the time."""
    columns = table.columns.tolist()
    return [dict(zip(columns, row, strict=True)) for row in table.to_numpy(object).tolist()]


def rounded(values: Any, places: int = 0) -> Any:
    """Round halves up, as pupils are taught. Python and NumPy round them to even."""
    result = np.floor(np.round(values * 10**places, 8) + 0.5)
    return result / 10**places if places else result.astype(int)
