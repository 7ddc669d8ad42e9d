"""Parlour: Ice Cream Code, Connect the Fields, and a neural network in a spreadsheet."""
