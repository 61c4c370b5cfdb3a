"""Middleware that concerns only the pages."""
