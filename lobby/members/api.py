from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from lobby.api.paging import PagingInOwnOrder
from lobby.api.requests import body, caller, query, replies
from lobby.api.serializers import PlayerSerializer
from lobby.members import directory, table_invitations


class MemberSerializer(PlayerSerializer):
    online = serializers.SerializerMethodField(help_text="False for a member who hides it.")

    def get_online(self, member: User) -> bool:
        return member.pk in self.context["online"]


class MemberFilterSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(default="", allow_blank=True, help_text="Any part, in any case.")
    online = serializers.BooleanField(default=False)


class VisibilitySerializer(serializers.Serializer[Any]):
    hides_online = serializers.BooleanField()


class InviteeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()


class Members(generics.GenericAPIView[User]):
    queryset = User.objects.none()
    serializer_class = MemberSerializer
    pagination_class = PagingInOwnOrder

    @extend_schema(
        operation_id="players_list",
        parameters=[MemberFilterSerializer],
        responses=replies(MemberSerializer(many=True)),
    )
    def get(self, request: Request) -> Response:
        """The members, in order of name. Guests are not listed."""
        asked = query(request, MemberFilterSerializer)
        found = directory.members(asked["name"], only_online=asked["online"])
        page = self.paginate_queryset(found) or []
        context = {"online": directory.online_among(page)}
        return self.get_paginated_response(MemberSerializer(page, many=True, context=context).data)


class Visibility(APIView):
    @extend_schema(
        tags=["accounts"], request=VisibilitySerializer, responses=replies(VisibilitySerializer)
    )
    def post(self, request: Request) -> Response:
        """Choose whether the list of members shows when you are online."""
        asked = body(request, VisibilitySerializer)
        directory.hide_online(caller(request), asked["hides_online"])
        return Response(asked)


class InviteToTable(APIView):
    @extend_schema(request=InviteeSerializer, responses=replies(PlayerSerializer))
    def post(self, request: Request, id: str) -> Response:
        """As the creator of an open session, invite a member. They are notified once."""
        member = table_invitations.invite(id, caller(request), **body(request, InviteeSerializer))
        return Response(PlayerSerializer(member).data)


urlpatterns = [
    path("players/", Members.as_view()),
    path("me/visibility/", Visibility.as_view()),
    path("sessions/<str:id>/invite/", InviteToTable.as_view()),
]
