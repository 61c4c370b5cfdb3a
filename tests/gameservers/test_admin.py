import pytest

from accounts.models import User
from lobby import seating


@pytest.mark.django_db
def test_a_session_is_in_the_admin_without_its_seed(client):
    session = seating.create_session(User.objects.create_guest("Anna"), game="dice", bots=["easy"])
    client.force_login(User.objects.create_superuser("Keeper", password="long enough"))

    for path in ("", "?q=Anna", f"{session.id}/change/"):
        page = client.get(f"/admin/gameservers/gamesession/{path}").text
        assert "Anna" in page
        assert session.id in page
        assert bytes(session.server_seed).hex() not in page
