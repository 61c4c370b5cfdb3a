"""Running as a game server for someone else's lobby: announcing, admitting, reporting results."""
