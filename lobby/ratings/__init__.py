"""A rating for each member and game: how results move it, and where it is shown."""
