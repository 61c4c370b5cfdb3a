from datetime import timedelta

from django.utils import timezone

from accounts import sanctions
from accounts.models import User


def test_the_list_of_who_may_play_and_the_check_of_one_user_agree(db):
    past, future = (timezone.now() + timedelta(hours=hours) for hours in (-1, 1))
    cases = [
        (True, []),
        (True, [{"kind": "mute"}, {"kind": "warning"}]),
        (True, [{"until": past}]),
        (True, [{"lifted_at": past}]),
        (False, [{}]),
        (False, [{"until": future}]),
        (False, [{"until": future}, {"lifted_at": past}, {"until": past}]),
    ]
    expected = {User.objects.create_user("Inactive", is_active=False).pk: False, 10**9: False}
    for number, (welcome, given) in enumerate(cases):
        user = User.objects.create_guest(f"Guest {number}")
        expected[user.pk] = welcome
        for fields in given:
            user.sanctions.create(**{"kind": "ban", **fields})
    listed = set(sanctions.users_who_may_play().values_list("pk", flat=True))
    assert {pk: pk in listed for pk in expected} == expected
    assert {pk: sanctions.may_play(pk) for pk in expected} == expected
