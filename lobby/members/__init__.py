"""The club's members: the list of them, who is online, and invitations."""
