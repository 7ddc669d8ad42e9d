"""The lesson as an xlsx workbook of live formulas."""

from parlour.network.workbook.book import write_workbook

__all__ = ["write_workbook"]
