from typing import Any

from django.urls import path

from gameservers.live.consumer import PlayConsumer

PLAY_PATH = "ws/play/"

play: Any = PlayConsumer.as_asgi()
urlpatterns: list[Any] = [path(PLAY_PATH, play)]
