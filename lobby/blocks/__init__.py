"""Players who have blocked each other."""
