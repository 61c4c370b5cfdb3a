"""A moderator of a real server."""

from tests.support.clients import unique_name

PASSWORD = "a quiet word in the corner"


def make_moderator(server):
    """Returns the name of a new member of the Moderators group."""
    name = unique_name("Mod")
    server.shell(f"""
        from django.contrib.auth.models import Group
        from accounts.models import User
        user = User.objects.create_user({name!r}, {PASSWORD!r})
        user.groups.add(Group.objects.get(name="Moderators"))
    """)
    return name
