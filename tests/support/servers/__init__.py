"""Starts Parlour, and the services around it, as real processes."""
