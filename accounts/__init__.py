"""Users, guests and API tokens."""
