"""Plays under load while the site is broken on purpose, then checks that nothing was lost."""
