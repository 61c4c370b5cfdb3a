"""Chat in the lobby, at tables and in tournaments."""
