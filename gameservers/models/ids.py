"""The ids of sessions and of game servers."""

import secrets

SESSION_ID_PATTERN = "[a-z2-9]{16}"


def new_session_id() -> str:
    """80 random bits, without the characters that are misread when a link is typed."""
    return "".join(secrets.choice("abcdefghijkmnpqrstuvwxyz23456789") for _ in range(16))
