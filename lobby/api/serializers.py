"""Serializers that several features share."""

from typing import Any

from rest_framework import serializers


class PlayerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    is_bot = serializers.BooleanField()
