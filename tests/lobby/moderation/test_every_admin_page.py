"""Follows every link of the admin, and presses every button."""

import copy
import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib import admin
from django.db import transaction
from django.urls import reverse

from accounts import sanctions
from accounts.models import User
from gameservers.jobs.models import Job
from gameservers.registry import signing_keys
from lobby.chat import messages
from lobby.moderation import reports
from tests.support import stored
from tests.support.listed import list_server
from tests.support.rated import played, resign, under_way
from tests.support.tournaments import Event

LINK = re.compile(r'<a [^>]*?href="([^"#]+)')
FORM = re.compile(r"<form([^>]*)>(.*?)</form>", re.S)
TAG = re.compile(r"<(input|button|option)([^>]*)>")
ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')


@pytest.fixture
def busy_site(client, moderator, anna, boris):
    played(anna, moderator)
    resign(under_way(anna, moderator), 0)
    stored.waiting(), stored.begun()
    list_server("Attic", "http://attic.test:8091")
    signing_keys.current()
    Event(2).start()
    Job.objects.create(kind="send_mail", error="No route", run_at=None)
    sanctions.impose(anna, "mute", "Shouting")
    reports.file(anna, message=messages.say(None, boris, "Go away"), reason="abuse")
    client.post(f"/admin/lobby/report/player/{boris.pk}/", {"deed": "warning", "reason": "Rude"})
    chosen = {"action": "end_selected", "_selected_action": stored.begun(), "post": "yes"}
    client.post("/admin/gameservers/gamesession/", chosen)


def attributes(text):
    return {name: unescape(value) for name, value in ATTRIBUTE.findall(text)}


def submissions(url, page):
    """For each button of each form, and each action of a list: where it posts, and what."""
    for opening, body in FORM.findall(page):
        form = attributes(opening)
        if form.get("method") != "post" or "logout" in form.get("action", ""):
            continue
        fields, buttons = {}, []
        for tag, text in TAG.findall(body):
            own = attributes(text)
            name, value, kind = own.get("name"), own.get("value", ""), own.get("type")
            if tag == "button" or kind == "submit":
                buttons.append({name: value} if name else {})
            elif tag == "option" and value and "changelist-form" in opening:
                buttons.append({"action": value, "index": 0})
            elif name and (kind != "checkbox" or "checked" in own or name == "_selected_action"):
                fields[name] = value or ("on" if kind == "checkbox" else "")
        if "reason" in fields:
            fields["reason"] = "Because"
        for button in buttons:
            yield urljoin(url, form.get("action", "")), fields | button


def press_all(client, url, page, depth=2):
    """Each press is undone afterwards. One that asks a question has its answers pressed too."""
    pressed = 0
    for target, fields in submissions(url, page):
        cookies = copy.deepcopy(client.cookies)
        with transaction.atomic():
            reply = client.post(target, fields, follow=True)
            assert reply.status_code == 200, (target, fields)
            if depth > 1 and not reply.redirect_chain and "delete-confirmation" in reply.text:
                pressed += press_all(client, target, reply.text, depth - 1)
            transaction.set_rollback(True)
        # Changing a password gives the login a new key, which the rollback has deleted.
        client.cookies = cookies
        pressed += 1
    return pressed


@pytest.mark.parametrize("is_superuser", [False, True])
def test_every_link_and_button_of_the_admin_works(busy_site, client, is_superuser):
    if is_superuser:
        client.force_login(User.objects.create_superuser("Ada", password="seven green tables"))
    waiting, shapes, visited, pressed = ["/admin/"], set(), set(), 0
    while waiting:
        url = waiting.pop()
        reply = client.get(url, follow=True)
        assert reply.status_code == 200, url
        is_first_of_its_path = (path := urlsplit(url).path) not in visited
        visited.add(path)
        if is_first_of_its_path:
            pressed += press_all(client, url, reply.text)
        for link in (urljoin(url, unescape(href)) for href in LINK.findall(reply.text)):
            # Each filter and order is tried once, and not in every combination.
            shape = re.sub(r"([?&][\w]+=)[^&]*", r"\1", link)
            if link.startswith("/admin/") and "&" not in link and shape not in shapes:
                shapes.add(shape)
                waiting.append(link)

    assert pressed > 30
    assert any(re.fullmatch(r".*/gamesession/\w+/history/", url) for url in visited)
    if is_superuser:
        lists = {
            reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
            for model in admin.site._registry
        }
        assert lists <= visited
