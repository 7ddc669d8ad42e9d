"""One training step as a class's assignment: a workbook for each student, and their marks."""
