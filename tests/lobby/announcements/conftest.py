import pytest

from lobby.announcements.models import ChatChannel, Event
from tests.support.servers.chat_service import ChatService


@pytest.fixture
def chat():
    with ChatService() as service:
        yield service


@pytest.fixture
def channel(db, chat):
    return ChatChannel.objects.create(name="Club", address=chat.webhook, events=Event.values)
