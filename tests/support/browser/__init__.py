"""Drives the site's pages in Chromium."""
