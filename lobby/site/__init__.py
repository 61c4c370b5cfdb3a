"""What applies to the whole site: its name and look, its banner, and its mail server."""
