"""How much a game server may send in one request."""

MAX_BODY_BYTES = 512 * 1024
MAX_RESULT_BYTES = 16 * 1024 * 1024

# A heartbeat may name 20,000 sessions, and describe its games.
MAX_BODY_VALUES = 50_000
# In one part of a record. Eight easy bots make about 300,000 values of draws on the way to the
# highest target at dice.
MAX_VALUES_IN_STEPS_OR_DRAWS = 1_000_000
MAX_VALUES_IN_OTHER_FIELDS = 1000
