"""A learner's own table, read from CSV, TSV or xlsx as people really save them."""

from parlour.core.sheets.files import MAX_BYTES
from parlour.core.sheets.notes import Note
from parlour.network.table.choices import Choices
from parlour.network.table.examples import Table
from parlour.network.table.reader import Understanding, read_table, understand

__all__ = ["MAX_BYTES", "Choices", "Note", "Table", "Understanding", "read_table", "understand"]
