"""Following a room over a WebSocket."""
