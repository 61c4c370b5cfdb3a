"""How much a game server may send in one request."""

MAX_BODY_BYTES = 512 * 1024
MAX_RESULT_BYTES = 16 * 1024 * 1024
