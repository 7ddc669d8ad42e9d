"""A learner's own table of numbers, read from CSV, TSV or xlsx as people really save them."""

from parlour.network.table.files import MAX_BYTES
from parlour.network.table.reader import Table, read_table

__all__ = ["MAX_BYTES", "Table", "read_table"]
