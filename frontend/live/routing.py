from django.urls import path

from frontend.live.socket import LobbySocket

urlpatterns = [path("ws/lobby/", LobbySocket.as_asgi())]
