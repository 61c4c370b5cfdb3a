"""Turns the operator's environment and `.env` file into settings."""
