"""Pages for creating, joining and playing at a table."""
