"""Notifications: stored once with their cause, shown on the site, and pushed or mailed by jobs."""
