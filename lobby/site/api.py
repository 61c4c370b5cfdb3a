from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import access, sanctions
from accounts.models import User
from lobby.api.requests import caller, replies
from lobby.site import identity, notice


class PersonalNoticeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    kind = serializers.CharField(help_text="Such as `warning` or `mute`.")
    message = serializers.CharField(help_text="What was done, and why.")
    until = serializers.DateTimeField(allow_null=True)


class NoticesSerializer(serializers.Serializer[Any]):
    banner = serializers.CharField(allow_blank=True, help_text="Plain text.")
    no_new_games = serializers.BooleanField()
    personal = PersonalNoticeSerializer(many=True)


class Notices(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=replies(NoticesSerializer))
    def get(self, request: Request) -> Response:
        """The site's banner and switch, and moderators' notices that you have not dismissed."""
        site, user = notice.current(), request.user
        personal = sanctions.unseen(user) if isinstance(user, User) else []
        told = {"banner": site.banner, "no_new_games": site.no_new_games, "personal": personal}
        return Response(NoticesSerializer(told).data)


class NoticeSeen(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(request=None, responses=replies(None, 204))
    def post(self, request: Request, pk: int) -> Response:
        """Dismiss a moderator's notice. A mute lasts all the same."""
        user = caller(request)
        sanctions.mark_seen(user, {each.pk for each in sanctions.unseen(user)} & {pk})
        return Response(status=204)


class SiteSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="identity.name")
    private = serializers.BooleanField()
    welcome = serializers.CharField(
        source="identity.welcome", allow_blank=True, help_text="Markdown."
    )
    house_rules = serializers.CharField(
        source="identity.house_rules", allow_blank=True, help_text="Markdown."
    )
    contact = serializers.CharField(source="identity.contact", allow_blank=True)


class Site(APIView):
    permission_classes = (AllowAny,)

    @extend_schema(responses=replies(SiteSerializer))
    def get(self, request: Request) -> Response:
        """The site's name and texts."""
        site = {"identity": identity.current(), "private": access.is_private()}
        return Response(SiteSerializer(site).data)


urlpatterns = [
    path("site/", Site.as_view()),
    path("notices/", Notices.as_view()),
    path("notices/<int:pk>/seen/", NoticeSeen.as_view()),
]
