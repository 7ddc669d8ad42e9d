"""A class that lasts the school year. It is a value (`roster`), with pure functions over it."""
