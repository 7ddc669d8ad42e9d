"""One statement for many rows, in SQL that both databases read.

`executemany` comes back to Python after each row, and there waits for the event loop to let go of
the interpreter. One statement does not, so the database writes while the loop judges more moves.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from sqlalchemy import Column, Connection, Dialect

# Keeps a statement's parameters far below SQLite's limit of 32,766.
ROWS_AT_ONCE = 500


class Bulk:
    def __init__(self, dialect: Dialect, sql: str, columns: Sequence[Column[Any]]) -> None:
        """In `sql`, `{new}` stands for the rows: a table named `new`, with these columns."""
        named = ", ".join(f"column{n} AS {column.name}" for n, column in enumerate(columns, 1))
        before, self._after = sql.split("{new}")
        self._before = f"{before}(SELECT {named} FROM (VALUES "
        is_sqlite = dialect.name == "sqlite"
        marks = ["?" if is_sqlite else f"%s::{each.type.compile(dialect)}" for each in columns]
        self._row = f"({', '.join(marks)})"

    def write(self, db: Connection, rows: Sequence[Sequence[object]]) -> int:
        """JSON is given as text. Returns how many rows of the table were changed."""
        changed = 0
        for start in range(0, len(rows), ROWS_AT_ONCE):
            part = rows[start : start + ROWS_AT_ONCE]
            values = ", ".join([self._row] * len(part))
            sql = f"{self._before}{values}) AS given) AS new{self._after}"
            changed += db.exec_driver_sql(sql, tuple(chain.from_iterable(part))).rowcount
        return changed
