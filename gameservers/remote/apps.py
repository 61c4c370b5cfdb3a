from django.apps import AppConfig


class RemoteConfig(AppConfig):
    name = "gameservers.remote"
