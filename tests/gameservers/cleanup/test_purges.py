from datetime import timedelta
from functools import partial

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from accounts.sanctions import Sanction
from gameservers.cleanup import service
from gameservers.models import GameServer, GameSession
from gameservers.sessions import store, transitions
from lobby.chat.models import ChatMessage
from tests.support.stored import begun, guest, served_for


@pytest.mark.django_db
def test_what_is_old_is_purged_and_finished_games_stay_whole(settings):
    long_ago = timezone.now() - timedelta(days=100)
    finished, aborted, recent = begun(), begun(), begun()
    store.apply(finished, partial(transitions.forfeit, seat=0, reason="resigned"))
    for session_id in (aborted, recent):
        store.apply(session_id, partial(transitions.end, reason="abandoned"))
    GameSession.objects.exclude(pk=recent).update(ended_at=long_ago)
    owner, stale, banned = guest(), guest(), guest()
    Sanction.objects.create(user=banned, kind="ban", reason="Spam")
    User.objects.filter(pk__in=[stale.pk, banned.pk]).update(last_seen=long_ago)
    lines = [ChatMessage(author=owner, text="old", created_at=long_ago) for _ in range(150)]
    ChatMessage.objects.bulk_create([*lines, ChatMessage(author=owner, text="new")])
    Session.objects.create(session_key="old", expire_date=long_ago)
    server = partial(GameServer.objects.create, owner=owner, created_at=long_ago)
    server(name="dead", key_digest="1")
    server(name="resting", key_digest="2", left_at=timezone.now())
    GameSession.objects.filter(pk=finished).update(server=server(name="named", key_digest="3"))
    served_for(0)

    periods, settings.PARLOUR_KEEP_DAYS = settings.PARLOUR_KEEP_DAYS, {"chat": 0}
    assert service.preview().purged == {"Expired logins": 1}
    settings.PARLOUR_KEEP_DAYS = periods
    assert service.preview().purged == service.run().purged

    assert set(GameSession.objects.values_list("pk", flat=True)) == {finished, recent}
    assert store.load(finished).outcome
    assert [line.text for line in ChatMessage.objects.all()] == ["new"]
    assert list(User.objects.filter(last_seen=long_ago)) == [banned]
    assert dict(GameServer.objects.values_list("name", "revoked")) == {
        "resting": False,
        "named": True,
    }
    assert not service.run().purged
