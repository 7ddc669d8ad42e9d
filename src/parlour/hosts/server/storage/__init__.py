"""The stores that play declares, on SQLite or PostgreSQL."""
