"""The templates, scripts and styles that every host shows."""
