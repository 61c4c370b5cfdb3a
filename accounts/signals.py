from django.dispatch import Signal

# Sent with `user`, inside the transaction that stores the new name, so that copies of the name
# change together with it.
user_renamed = Signal()

# Sent with `user`, inside the transaction that replaces or removes a password that they had.
password_replaced = Signal()

# Sent with `user`, inside the transaction that stores the ban, so that their games are settled
# together with it.
user_banned = Signal()

# Sent with `user`, inside the transaction that deactivates them, so that their games are settled.
user_deactivated = Signal()

# Sent with `user` and `moderator` when a password link is issued in the admin, for the log.
reset_link_issued = Signal()

# Sent with `user` when staff delete an account. The lobby does it, since it has their games.
deletion_asked = Signal()

# Sent with `user` when they have entered an email address. The lobby mails a link to verify it.
email_entered = Signal()

# Sent with `credential_ids`, inside the transaction that ends these logins or tokens.
credentials_revoked = Signal()
