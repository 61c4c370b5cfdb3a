"""Tournaments in the REST API."""
