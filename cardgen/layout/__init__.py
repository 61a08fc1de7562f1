"""Elements, laid out as frames."""
