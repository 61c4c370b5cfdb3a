"""Where games run: their sessions, seats and steps."""
