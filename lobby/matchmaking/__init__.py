"""Finding an opponent before there is a session: by rating, or by name."""
