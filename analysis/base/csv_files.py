"""The one way in which we write and read our own CSV files."""

import io

import pandas as pd

DECIMAL_PLACES = 6
# A spreadsheet would run a cell that starts with one of these as a formula.
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_csv(table: pd.DataFrame) -> bytes:
    table = table.reset_index(drop=True).round(DECIMAL_PLACES).rename(columns=_as_text)
    for column in table.select_dtypes(["object", "string"]):
        if any(_as_text(cell) is not cell for cell in table[column].unique()):
            table[column] = table[column].map(_as_text)
    return table.to_csv(index=False, lineterminator="\n").encode()


def from_csv(content: bytes) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(content), keep_default_na=False, na_values=[""])


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
