from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from lobby.api.paging import NewestFirst
from lobby.api.requests import body, caller, replies
from lobby.api.serializers import PlayerSerializer
from lobby.blocks import blocking
from lobby.blocks.models import Block

MAX_ID = 2**63 - 1


class NewBlockSerializer(serializers.Serializer[Any]):
    user = serializers.IntegerField(min_value=1, max_value=MAX_ID)


class BlockFilterSerializer(serializers.Serializer[Any]):
    user = serializers.IntegerField(
        min_value=1, max_value=MAX_ID, required=False, help_text="Only the block on this user."
    )


class BlockSerializer(serializers.Serializer[Block]):
    user = PlayerSerializer(source="blocked")
    created_at = serializers.DateTimeField()


class Blocks(GenericAPIView[Block]):
    queryset = Block.objects.none()
    serializer_class = BlockSerializer
    pagination_class = NewestFirst
    permission_classes = (IsAuthenticated,)

    @extend_schema(
        parameters=[BlockFilterSerializer], responses=replies(BlockSerializer(many=True))
    )
    def get(self, request: Request) -> Response:
        """Those whom you have blocked, newest first."""
        asked = BlockFilterSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        found = blocking.made_by(caller(request))
        if user_id := asked.validated_data.get("user"):
            found = found.filter(blocked=user_id)
        page = self.paginate_queryset(found)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=NewBlockSerializer, responses=replies(BlockSerializer, 201))
    def post(self, request: Request) -> Response:
        """Block a player: hide their chat, and keep out of each other's new sessions."""
        made = blocking.block(caller(request), body(request, NewBlockSerializer)["user"])
        return Response(BlockSerializer(made).data, 201)


class Unblock(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(responses=replies(None, 204))
    def delete(self, request: Request, user: int) -> Response:
        """Unblock a player, if they are blocked."""
        blocking.unblock(caller(request), user)
        return Response(status=204)


urlpatterns = [path("blocks/", Blocks.as_view()), path("blocks/<int:user>/", Unblock.as_view())]
