"""Read a table that a course system exported, or that a spreadsheet saved."""

import csv
from io import StringIO
from math import isfinite
from pathlib import Path

from gotutor.errors import InputError
from gotutor.io.files import reading


def read_sheet(path: Path) -> list[list[str]]:
    """Give the rows that hold anything, all of one length."""
    with reading(path) as text:
        separator = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    rows = [row for row in csv.reader(StringIO(text), delimiter=separator) if "".join(row).strip()]
    if not rows:
        raise InputError(f"{path.name} holds no rows.")
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def as_number(text: str) -> float | None:
    """Read a number as it is typed in any country.

    >>> as_number(" 2,5"), as_number("2.5"), as_number("good")
    (2.5, 2.5, None)
    """
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number if isfinite(number) else None


def shown(mark: float | None) -> float | str:
    """Give a mark as a table holds it: 3 and not 3.0, and nothing for no mark."""
    if mark is None:
        return ""
    return int(mark) if round(mark, 2) == int(mark) else round(mark, 2)
