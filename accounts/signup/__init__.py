"""Becoming a guest, a member or the first admin."""
