import base64
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter
from rest_framework.viewsets import GenericViewSet

from accounts.api.errors import ErrorSerializer
from accounts.refusal import Refusal
from games.skirmish import deck_text
from games.skirmish.starters import STARTERS
from lobby.api.requests import body, caller, replies
from lobby.decks import files, library
from lobby.decks.models import Deck


class DeckTextSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(
        required=False, allow_blank=True, trim_whitespace=False, help_text="In either form."
    )


class DeckChangeSerializer(DeckTextSerializer):
    name = serializers.CharField(required=False, allow_blank=True)


class DeckSourceSerializer(DeckTextSerializer):
    file = serializers.CharField(required=False, help_text="In place of `text`: a file, in Base64.")


class DeckContentsSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    text = serializers.CharField(help_text="One card to a line. Give it as a seat's `loadout`.")
    one_line = serializers.CharField(help_text="The older form.")
    cards = serializers.DictField(child=serializers.IntegerField(), help_text="Copies by name.")
    legal = serializers.BooleanField()
    errors = serializers.ListField(  # type: ignore[assignment]
        child=serializers.CharField(), help_text="Why it is not legal."
    )


class DeckSerializer(DeckContentsSerializer):
    id = serializers.IntegerField()
    updated_at = serializers.DateTimeField()

    def to_representation(self, deck: Deck) -> dict[str, Any]:
        return {"id": deck.pk, "updated_at": deck.updated_at, **_contents(deck.name, deck.text)}


class StarterSerializer(DeckContentsSerializer):
    slug = serializers.CharField()
    summary = serializers.CharField()


STARTER_LIST = inline_serializer(
    "StarterList",
    {"results": StarterSerializer(many=True), "next": serializers.URLField(allow_null=True)},
)


class Decks(GenericViewSet[Deck]):
    queryset = Deck.objects.none()
    serializer_class = DeckSerializer
    lookup_value_regex = "[0-9]{1,18}"

    @extend_schema(responses=replies(DeckSerializer(many=True)))
    def list(self, request: Request) -> Response:
        """Your decks, newest first."""
        page = self.paginate_queryset(library.decks_of(caller(request).pk))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(request=DeckChangeSerializer, responses=replies(DeckSerializer, 201))
    def create(self, request: Request) -> Response:
        """Save a deck, legal or not. 409 `too_many_decks` at the limit."""
        return self._reply(
            library.create(caller(request), **body(request, DeckChangeSerializer)), 201
        )

    @extend_schema(responses=replies(DeckSerializer))
    def retrieve(self, request: Request, pk: str) -> Response:
        """One of your decks."""
        return self._reply(_own(request, pk))

    @extend_schema(request=DeckChangeSerializer, responses=replies(DeckSerializer))
    def partial_update(self, request: Request, pk: str) -> Response:
        """Rename a deck or replace its cards. No session changes."""
        return self._reply(library.change(_own(request, pk), **body(request, DeckChangeSerializer)))

    @extend_schema(responses=replies(None, 204))
    def destroy(self, request: Request, pk: str) -> Response:
        """Delete a deck. No session changes."""
        _own(request, pk).delete()
        return Response(status=204)

    @extend_schema(request=None, responses=replies(DeckSerializer, 201))
    @action(detail=True, methods=["post"])
    def copy(self, request: Request, pk: str) -> Response:
        """Save a copy."""
        return self._reply(library.copy(_own(request, pk)), 201)

    @extend_schema(
        parameters=[OpenApiParameter("form", enum=[*files.WRITERS], default="txt")],
        responses={(200, "text/plain"): str, "4XX": ErrorSerializer},
    )
    @action(detail=True)
    def export(self, request: Request, pk: str) -> HttpResponse:
        """The deck as a file."""
        deck = _own(request, pk)
        return files.download(deck.name, deck.text, request.query_params.get("form", "txt"))

    @extend_schema(request=DeckSourceSerializer, responses=replies(DeckContentsSerializer))
    @action(detail=False, methods=["post"], permission_classes=[AllowAny])
    def check(self, request: Request) -> Response:
        """Read a text or a file without saving it. `name` is its title line, if it has one."""
        asked = body(request, DeckSourceSerializer)
        if len(asked) != 1:
            raise Refusal.invalid("text", _("Give either a text or a file."))
        text = asked["text"] if "text" in asked else files.decode(_bytes(asked["file"]))
        return Response(_contents(library.read(text).title, text))

    @extend_schema(responses=replies(STARTER_LIST))
    @action(detail=False, permission_classes=[AllowAny])
    def starters(self, request: Request) -> Response:
        """The decks that everyone has."""
        results = [
            {"slug": one.slug, "summary": _(one.summary), **_contents(_(one.title), one.text)}
            for one in STARTERS
        ]
        return Response({"results": results, "next": None})

    def _reply(self, deck: Deck, status: int = 200) -> Response:
        return Response(self.get_serializer(deck).data, status)


def _own(request: Request, pk: str) -> Deck:
    return get_object_or_404(library.decks_of(caller(request).pk), pk=pk)


def _bytes(encoded: str) -> bytes:
    try:
        return base64.b64decode("".join(encoded.split()), validate=True)
    except ValueError:
        raise Refusal.invalid("file", _("The file is not in Base64.")) from None


def _contents(name: str, text: str) -> dict[str, Any]:
    cards, errors = deck_text.read(text).cards, library.errors(text)
    return {
        "name": name,
        "text": deck_text.as_lines(cards),
        "one_line": deck_text.as_one_line(cards),
        "cards": cards,
        "legal": not errors,
        "errors": errors,
    }


router = SimpleRouter()
router.register("decks", Decks, basename="api-deck")
urlpatterns = router.urls
