"""Reads many cells at the price of one.

Python's sqlite3 lets go of the interpreter for every cell that it fetches, and a busy event loop is
slow to give it back. So SQLite packs all the rows into one JSON text.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import JSON, Boolean, ColumnElement, Connection, Double, Select, case, func


class Packed:
    def __init__(self, query: Select[*tuple[Any, ...]]) -> None:
        self._plain = query
        row = func.json_array(*map(_as_json, query.selected_columns))
        self._packed = query.with_only_columns(func.json_group_array(row))

    def rows(self, db: Connection, values: Mapping[str, object]) -> Sequence[Sequence[Any]]:
        """In no particular order."""
        if db.dialect.name != "sqlite":
            return db.execute(self._plain, values).all()
        rows: list[list[Any]] = json.loads(db.execute(self._packed, values).scalar_one())
        return rows


def _as_json(column: ColumnElement[Any]) -> ColumnElement[Any]:
    if isinstance(column.type, JSON):
        return func.json(column)
    if isinstance(column.type, Boolean):
        return func.json(case({1: "true", 0: "false"}, value=column))
    if isinstance(column.type, Double):
        # SQLite's JSON rounds to 15 digits, and `quote` does not.
        return func.json(func.nullif(func.quote(column), "NULL"))
    return column
