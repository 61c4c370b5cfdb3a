"""Compares a site that holds many sleeping slow games with an empty one."""
