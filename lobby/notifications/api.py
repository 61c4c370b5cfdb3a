from typing import Any

from django.conf import settings
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import credentials
from lobby.api.paging import PagingInOwnOrder
from lobby.api.requests import body, caller, query, replies
from lobby.notifications import inbox, listing, preferences, push_key, subscriptions, wording
from lobby.notifications.models import Channel, Kind, Notification, Preferences, TournamentNews
from lobby.site.times import is_known_zone

MAX_ID = 2**53
MAX_ENDPOINT_LENGTH = 8000


class NotificationSerializer(serializers.Serializer[Notification]):
    id = serializers.IntegerField(help_text="Later notifications have higher ones.")
    kind = serializers.CharField(help_text=f"One of {', '.join(Kind.values)}. More may be added.")
    created_at = serializers.DateTimeField()
    url = serializers.CharField(help_text="The page that it is about.")
    text = serializers.CharField()
    session = serializers.CharField(allow_null=True)
    challenge = serializers.IntegerField(allow_null=True)
    tournament = serializers.IntegerField(
        allow_null=True,
        help_text="The tournament that it is about, or that its session is part of.",
    )
    news = serializers.CharField(
        allow_null=True,
        help_text=f"For the kind `tournament`, one of {', '.join(TournamentNews.values)}.",
    )
    read = serializers.BooleanField(help_text="Also true once it has been overtaken, as by a move.")

    def to_representation(self, notification: Notification) -> dict[str, Any]:
        return wording.as_json(notification)


class AfterSerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(default=0, min_value=0, max_value=MAX_ID, help_text="An id.")


class ReadSerializer(serializers.Serializer[Any]):
    up_to = serializers.IntegerField(
        default=MAX_ID, min_value=0, max_value=MAX_ID, help_text="The last id to mark."
    )


def _kinds_field() -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField(Kind.values), required=False)


class NotificationSettingsSerializer(serializers.Serializer[Preferences]):
    """`site`, `push` and `mail` each list the kinds that reach you in that way."""

    site = _kinds_field()
    push = _kinds_field()
    mail = _kinds_field()
    quiet_from = serializers.TimeField(required=False, allow_null=True)
    quiet_until = serializers.TimeField(required=False, allow_null=True)
    time_zone = serializers.CharField(required=False, help_text="Such as `Europe/Lisbon`.")
    language = serializers.ChoiceField([code for code, _ in settings.LANGUAGES], required=False)

    def validate_time_zone(self, name: str) -> str:
        if not is_known_zone(name):
            raise serializers.ValidationError(_("There is no such time zone."))
        return name

    def to_representation(self, stored: Preferences) -> dict[str, Any]:
        kinds = {channel: stored.kinds_for(channel) for channel in Channel.values}
        return kinds | super().to_representation(stored)


class PushKeySerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="The VAPID public key, in URL-safe Base64.")


class SubscriptionKeysSerializer(serializers.Serializer[Any]):
    p256dh = serializers.CharField(max_length=100)
    auth = serializers.CharField(max_length=100)


class SubscriptionSerializer(serializers.Serializer[Any]):
    endpoint = serializers.CharField(max_length=MAX_ENDPOINT_LENGTH)
    keys = SubscriptionKeysSerializer()


class Notifications(GenericAPIView[Notification]):
    queryset = Notification.objects.none()
    serializer_class = NotificationSerializer
    pagination_class = PagingInOwnOrder

    @extend_schema(
        parameters=[AfterSerializer], responses=replies(NotificationSerializer(many=True))
    )
    def get(self, request: Request) -> Response:
        """Your notifications, oldest first. Reading them here marks none as read."""
        own = listing.notifications_of(caller(request).pk)
        page = self.paginate_queryset(own.filter(pk__gt=query(request, AfterSerializer)["after"]))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class Read(APIView):
    @extend_schema(request=ReadSerializer, responses=replies(None, 204))
    def post(self, request: Request) -> Response:
        """Mark your notifications as read. Those not yet pushed or mailed will not be."""
        inbox.mark_read([caller(request).pk], pk__lte=body(request, ReadSerializer)["up_to"])
        return Response(status=204)


class Settings(APIView):
    @extend_schema(responses=replies(NotificationSettingsSerializer))
    def get(self, request: Request) -> Response:
        """What reaches you in which way, and your quiet hours."""
        return Response(NotificationSettingsSerializer(Preferences.of(caller(request).pk)).data)

    @extend_schema(
        request=NotificationSettingsSerializer, responses=replies(NotificationSettingsSerializer)
    )
    def patch(self, request: Request) -> Response:
        """Change the settings that you name."""
        asked = body(request, NotificationSettingsSerializer)
        changed = preferences.change(caller(request).pk, **asked)
        return Response(NotificationSettingsSerializer(changed).data)


class PushKey(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=replies(PushKeySerializer))
    def get(self, request: Request) -> Response:
        """The key to subscribe with."""
        return Response({"key": push_key.public_key()})


class Subscriptions(APIView):
    @extend_schema(request=SubscriptionSerializer, responses=replies(OpenApiTypes.OBJECT, 201))
    def post(self, request: Request) -> Response:
        """Register a browser's `PushSubscription`, until this login or token ends."""
        user, asked = caller(request), body(request, SubscriptionSerializer)
        subscriptions.subscribe(user, credentials.of_request(request, user), **asked)
        return Response({}, 201)

    @extend_schema(responses=replies(None, 204))
    def delete(self, request: Request) -> Response:
        """Drop the subscriptions that were registered with this login or token."""
        subscriptions.unsubscribe([credentials.of_request(request, caller(request))])
        return Response(status=204)


urlpatterns = [
    path("notifications/", Notifications.as_view()),
    path("notifications/read/", Read.as_view()),
    path("notifications/settings/", Settings.as_view()),
    path("push/key/", PushKey.as_view()),
    path("push/subscriptions/", Subscriptions.as_view()),
]
