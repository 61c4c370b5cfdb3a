from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.forms import GuestForm
from accounts.models import User
from accounts.signals import user_renamed
from accounts.signup import registration

pytestmark = pytest.mark.django_db

PASSWORD = "seven green tables"


def request_of(rf, user):
    request = rf.post("/")
    request.user = user
    return request


@pytest.fixture
def renames():
    heard = []

    def listen(user, **_):
        heard.append(user.name)

    user_renamed.connect(listen)
    yield heard
    user_renamed.disconnect(listen)


def test_a_club_of_100_on_one_address_arrives_as_guests_and_then_registers(rf):
    for number in range(100):
        guest = registration.create_guest(rf.post("/"), f"Member {number}")
        registration.register(request_of(rf, guest), guest.name, PASSWORD)
    assert User.objects.filter(is_guest=False).count() == 100


@pytest.mark.parametrize(("name", "heard"), [("Anna", []), ("ANNA", ["ANNA"]), ("Аня", ["Аня"])])
def test_a_guest_becomes_a_member_in_place(rf, renames, name, heard):
    guest = User.objects.create_guest("Anna")
    registration.register(request_of(rf, guest), name, PASSWORD)
    member = User.objects.get_by_natural_key(name)
    assert (member.pk, member.name, member.is_guest) == (guest.pk, name, False)
    assert member.check_password(PASSWORD)
    assert renames == heard


def test_a_refused_guest_hears_every_fault_and_stays_as_they_were(rf):
    User.objects.create_user("Boris")
    guest = User.objects.create_guest("Anna")
    with pytest.raises(ValidationError) as caught:
        registration.register(request_of(rf, guest), "boris", "password", "nowhere")
    assert set(caught.value.message_dict) == {"name", "password", "email"}
    assert (guest.name, guest.is_guest) == ("Anna", True)


def test_a_second_registration_of_one_guest_does_not_replace_the_password(rf):
    first = User.objects.create_guest("Anna")
    second = User.objects.get()
    registration.register(request_of(rf, first), "Anna", PASSWORD)
    with pytest.raises(ValidationError):
        registration.register(request_of(rf, second), "Anna", "another long password")
    assert User.objects.get().check_password(PASSWORD)


def test_the_guest_form_logs_in_or_says_why_not(client, monkeypatch):
    monkeypatch.setattr(registration, "MAX_SIGNUPS_PER_ADDRESS", 1)
    request = client.get("/account/login/").wsgi_request
    assert GuestForm(request, {"name": "Anna"}).sign_up() == request.user

    for name, field, code in [("anna", "name", "taken"), ("Boris", "__all__", "rate_limited")]:
        form = GuestForm(request, {"name": name})
        assert form.sign_up() is None
        assert form.has_error(field, code)


def test_a_visit_moves_last_seen_at_most_every_few_minutes(client):
    client.force_login(User.objects.create_guest("Anna"))
    User.objects.update(last_seen=timezone.now() - timedelta(days=1))
    client.get("/account/")
    seen = User.objects.get().last_seen
    assert timezone.now() - seen < timedelta(minutes=1)
    client.get("/account/")
    assert User.objects.get().last_seen == seen
