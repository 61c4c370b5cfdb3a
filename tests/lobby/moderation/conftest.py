import pytest
from django.contrib.auth.models import Group

from accounts.models import User


@pytest.fixture
def moderator(db, client):
    user = User.objects.create_user("Mona", "seven green tables")
    user.groups.add(Group.objects.get(name="Moderators"))
    client.force_login(user)
    return user


@pytest.fixture
def anna(db):
    return User.objects.create_user("Anna", "seven green tables")


@pytest.fixture
def boris(db):
    return User.objects.create_guest("Boris")
