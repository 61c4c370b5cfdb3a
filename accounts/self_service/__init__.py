"""What people do to their own accounts."""
