"""Creating a session, its waiting room, and starting it."""
