"""The API's routes for invitations to the site."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import invitations
from accounts.addresses.site import site_origin
from accounts.invitations import Invitation
from lobby.api.paging import NewestFirst
from lobby.api.requests import body, caller, replies
from lobby.api.serializers import PlayerSerializer


class NewInvitationSerializer(serializers.Serializer[Any]):
    uses = serializers.IntegerField(default=1, min_value=1, max_value=invitations.MAX_USES)
    days = serializers.IntegerField(
        default=invitations.DEFAULT_DAYS, min_value=1, max_value=invitations.MAX_DAYS
    )
    note = serializers.CharField(
        default="", allow_blank=True, max_length=invitations.MAX_NOTE_LENGTH
    )


class InvitationSerializer(serializers.Serializer[Invitation]):
    id = serializers.IntegerField()
    code = serializers.CharField(help_text="For `POST accounts/`.")
    url = serializers.SerializerMethodField()
    note = serializers.CharField(allow_blank=True)
    state = serializers.CharField(help_text="`open`, `used`, `expired` or `revoked`.")
    max_uses = serializers.IntegerField()
    use_count = serializers.IntegerField()
    expires_at = serializers.DateTimeField()
    used_by = PlayerSerializer(many=True)

    def get_url(self, invitation: Invitation) -> str:
        return site_origin(self.context["request"]) + invitation.path


class Invitations(generics.GenericAPIView[Invitation]):
    queryset = Invitation.objects.none()
    serializer_class = InvitationSerializer
    pagination_class = NewestFirst

    @extend_schema(responses=replies(InvitationSerializer(many=True)))
    def get(self, request: Request) -> Response:
        """The invitations that you have made, newest first."""
        page = self.paginate_queryset(invitations.made_by(caller(request)))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=NewInvitationSerializer, responses=replies(InvitationSerializer, 201))
    def post(self, request: Request) -> Response:
        """Make an invitation. 403 `may_not_invite` unless the admin allows it."""
        made = invitations.create(caller(request), **body(request, NewInvitationSerializer))
        return Response(self.get_serializer(made).data, 201)


class OneInvitation(APIView):
    @extend_schema(responses=replies(None, 204))
    def delete(self, request: Request, id: int) -> Response:
        """Revoke an invitation of yours. Those who have used it stay members."""
        own = invitations.made_by(caller(request))
        invitations.revoke(own.filter(pk=generics.get_object_or_404(own, pk=id).pk))
        return Response(status=204)


urlpatterns = [
    path("invitations/", Invitations.as_view()),
    path("invitations/<int:id>/", OneInvitation.as_view()),
]
