"""A small neural network, trained step by step in Python and in a spreadsheet."""

from parlour.network.lesson import Lesson
from parlour.network.presets import first_lesson, from_table
from parlour.network.table import Choices, read_table

__all__ = ["Choices", "Lesson", "first_lesson", "from_table", "read_table"]
