from django.conf import settings
from django.urls import path

from lobby.classic.socket import ClassicSocket

urlpatterns = [
    path(settings.PARLOUR_CLASSIC_SOCKET_PATH.removeprefix("/"), ClassicSocket.as_asgi())
]
