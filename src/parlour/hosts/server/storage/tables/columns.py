"""What the tables have in common."""

from typing import Any

from sqlalchemy import (
    Column,
    ForeignKey,
    MetaData,
    Text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)


def required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def part_of(name: str, owner: str, **options: Any) -> Column[str]:
    """A reference whose row is deleted with its owner."""
    return Column(name, Text, ForeignKey(owner, ondelete="CASCADE"), nullable=False, **options)
