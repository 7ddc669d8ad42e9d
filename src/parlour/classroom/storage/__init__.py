"""Rooms in SQL. Their tables are declared with the server's, beside the migrations."""
