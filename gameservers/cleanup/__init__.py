"""Clean-up: ending expired sessions, and purging what has been kept long enough."""
