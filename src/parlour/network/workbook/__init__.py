"""The lesson as an xlsx workbook of live formulas."""

from parlour.network.workbook.book import most_steps, write_workbook

__all__ = ["most_steps", "write_workbook"]
