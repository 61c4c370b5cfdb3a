"""High Roller, a game for Parlour."""
