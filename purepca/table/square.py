"""A table that names its rows as it names its columns, as a correlation matrix does."""

from __future__ import annotations

import re
from math import isclose

from .reader import Reader


def rows_named_as_columns(reader: Reader) -> list[int] | None:
    """For each column in use, the row of the same name; or None if the two sides differ."""
    sheet = reader.sheet
    if not sheet.labels or not len(reader.names) <= reader.n_rows < len(sheet.columns):
        return None
    position = sheet.labels[0].position
    labels = [bare(cell) for chunk in sheet.spool for cell in chunk.cells(position)]
    names, rows = list(map(bare, reader.names)), {label: i for i, label in enumerate(labels)}
    same = set(names) <= rows.keys() <= set(map(bare, sheet.all_names)) and len(rows) == len(labels)
    return [rows[name] for name in names] if same else None


def bare(name: str) -> str:
    """R writes "arm span" as arm.span in a header, and "100m" as X100m."""
    return re.sub(r"^x(?=\d)|[\W_]", "", name.casefold())


def square_part(reader: Reader) -> list[list[float]]:
    """The columns in use, cut to the rows of the same names if there are such. Gaps are NaN."""
    sheet = reader.sheet
    columns = [[x for chunk in sheet.spool for x in sheet.numbers(c, chunk)] for c in sheet.used]
    rows = rows_named_as_columns(reader)
    return [[column[i] for i in rows] for column in columns] if rows else columns


def looks_like_a_covariance(reader: Reader) -> bool:
    if len(reader.names) < 2 or not rows_named_as_columns(reader):
        return False
    C = square_part(reader)
    pairs = ((C[i][j], C[j][i]) for i in range(len(C)) for j in range(i))
    return all(isclose(a, b, rel_tol=1e-9) or a != a or b != b for a, b in pairs)
