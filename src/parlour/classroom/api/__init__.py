"""The JSON routes under /api/rooms."""
