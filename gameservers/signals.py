from django.dispatch import Signal

# Sent with `session`, a GameSession, inside the transaction that ends it.
session_ended = Signal()

# Sent with `terms`, a `sessions.state.Terms`, inside the transaction that takes the last seat.
session_started = Signal()

# Sent with `news`, a `sessions.news.News`, inside each transaction that changes a running slow
# session in a way that its players should hear of.
slow_session_changed = Signal()

# Sent with `session`, inside the transaction that stores what its external server says was typed.
typed_text_reported = Signal()

# Sent when clean-up is running or being previewed. Each receiver returns a list of
# `cleanup.purges.Purge`, and deletes nothing itself.
cleanup_running = Signal()

# Sent with `slug` before it is given to another game. Each receiver returns whether anything that
# it stores uses the slug.
slug_use_checked = Signal()
