import io
import re

import pytest
from django.contrib.messages import get_messages
from django.core import mail
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from accounts.models import User
from frontend import colours
from lobby.site import markdown, uploads
from lobby.site.models import Identity, MailServer, Picture
from lobby.tables import seating
from tests.support.clients import http
from tests.support.club import picture
from tests.support.jobs import run_due_jobs
from tests.support.servers.processes import free_port
from tests.support.servers.server import ROOT, Server, run_parlour

PAGE = "/admin/lobby/identity/1/change/"
NAME = 'Шах & "Мат" <club>'
ESCAPED = "Шах &amp; &quot;Мат&quot; &lt;club&gt;"
USUAL = {"name": NAME, "accent": "#9a2f2a", "games": ["connect_four", "dice", "skirmish"]}


@pytest.fixture
def save(db, client, django_capture_on_commit_callbacks):
    """Sends the admin's form, with the usual values for the fields that are not given."""
    client.force_login(User.objects.create_superuser("Ada", email="ada@example.org"))

    def send(**fields):
        with django_capture_on_commit_callbacks(execute=True):
            return client.post(PAGE, USUAL | fields)

    return send


def test_the_name_and_texts_show_in_pages_previews_the_app_and_the_api(save, client):
    save(welcome="**Thursdays** at 7", house_rules="# Be kind", contact="sec@example.org")
    front = client.get("/").text
    assert f"· {ESCAPED}</title>" in front
    assert '<meta property="og:description" content="Thursdays at 7">' in front
    assert "<strong>Thursdays</strong>" in front
    assert 'href="mailto:sec@example.org"' in front
    assert "<h2>Be kind</h2>" in client.get("/house-rules/").text
    assert "<h2>Be kind</h2>" not in front
    for path in ("/admin/", "/offline/", "/nowhere/"):
        assert ESCAPED in client.get(path).text
    assert client.get("/manifest.webmanifest").json()["name"] == NAME
    assert client.get("/api/v1/site/").json()["house_rules"] == "# Be kind"


def test_mail_comes_from_the_club_and_carries_its_contact(save, client):
    save(contact="Call 555 0100")
    MailServer.objects.create(host="localhost", sender="club@köln.example")
    client.post("/account/reset/", {"name_or_email": "Ada"})
    run_due_jobs()
    [sent] = mail.outbox
    assert sent.subject == f"A new password for {NAME}"
    assert sent.body.endswith(f"-- \n{NAME}\nhttp://127.0.0.1:8090\nCall 555 0100\n")
    assert sent.message()["From"].endswith(" <club@xn--kln-sna.example>")


@pytest.mark.parametrize("field", ["name", "contact"])
def test_a_line_break_cannot_reach_a_mail_header(save, field):
    assert "on one line" in save(**{field: "Club\r\nBcc: x@example.org"}).text


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        '<img src=x onerror="alert(1)">',
        "[press](javascript:alert(1))",
        "[press](data:text/html,x)",
        "![spy](https://example.org/pixel.png)",
        '[a](https://example.org "x\\" onclick=\\"alert(1)")',
    ],
)
def test_markdown_brings_no_script_picture_or_attribute(text):
    tags = re.findall("<[^>]*>", markdown.as_html(text))
    allowed = r'</?p>|</a>|<a( href="https://[^"]*")? rel="noopener noreferrer">'
    assert [tag for tag in tags if not re.fullmatch(allowed, tag)] == []


def test_a_logo_is_drawn_afresh_upright_and_without_metadata(save, client):
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "A private name"
    save(logo=picture((300, 100), "JPEG", "photo.jpg", exif=exif))
    icons = client.get("/manifest.webmanifest").json()["icons"]
    for icon in icons:
        reply = client.get(icon["src"])
        image = Image.open(io.BytesIO(reply.content))
        assert (image.format, "{}x{}".format(*image.size)) == ("PNG", icon["sizes"])
        assert b"private name" not in reply.content
    upright = Image.open(io.BytesIO(client.get("/site/logo/current/192.png", follow=True).content))
    assert upright.getbbox() == (64, 0, 128, 192)
    assert icons[0]["src"] in client.get("/").text

    save()
    assert Picture.objects.count() == 3
    save(remove_logo="on")
    assert client.get(icons[0]["src"])["Location"].endswith("/frontend/img/app/192.png")


def named(content, name):
    file = io.BytesIO(content)
    file.name = name
    return file


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: named(b"<svg onload='alert(1)'/>", "logo.png"), "not a PNG"),
        (lambda: picture(kind="TIFF"), "not a PNG"),
        (lambda: picture((6000, 4200)), "limit is 25 megapixels"),
        (lambda: named(bytes(uploads.MAX_UPLOAD_BYTES + 1), "logo.png"), "limit is 5 MB"),
    ],
)
def test_a_bad_picture_is_refused_and_the_rest_of_the_form_is_kept(save, make, message):
    page = save(logo=make(), welcome="Long in the writing").text
    assert (message in page, "Long in the writing" in page) == (True, True)
    assert not Identity.objects.exists()


def test_a_picture_that_was_cut_short_leaves_the_logo_as_it_was(save):
    reply = save(logo=named(picture().read()[:-200], "logo.png"))
    assert "damaged" in str(list(get_messages(reply.wsgi_request))[-1])
    assert (Identity.current().name, Picture.objects.count()) == (NAME, 0)


def theme_colours(selector):
    css = (ROOT / "frontend/static/frontend/css/theme.css").read_text()
    block = css.partition(f"{selector} {{")[2].partition("}")[0]
    return dict(re.findall(r"--([\w-]+): (#\w{6});", block))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.binary(min_size=3, max_size=3).map(lambda rgb: f"#{rgb.hex()}"))
@example("#ffffff")
@example("#ffff00")
@example("#777777")
def test_any_accent_keeps_text_readable_in_both_themes(accent):
    light, masthead, dark = re.findall(r"#\w{6}", colours.stylesheet(accent))
    themes = {":root": light, ':root[data-theme="dark"]': dark}
    for selector, shade in themes.items():
        tokens = theme_colours(selector)
        for beside in ("bg", "surface", "surface-2", "on-accent"):
            assert colours.contrast(shade, tokens[beside]) >= 4.5
    for text in ("on-felt", "brass"):
        assert colours.contrast(masthead, theme_colours(":root")[text]) >= 4.5


def test_contrast_is_that_of_wcag():
    assert colours.contrast("#000000", "#ffffff") == pytest.approx(21)
    assert colours.contrast("#777777", "#ffffff") == pytest.approx(4.48, abs=0.01)


def test_an_accent_is_a_stylesheet_that_a_site_without_one_does_not_load(save, client):
    save()
    assert "/site/accent/" not in client.get("/").text
    save(accent="#1D4ED8")
    assert "/site/accent/1d4ed8.css" in client.get("/").text
    assert "--accent" in client.get("/site/accent/1d4ed8.css").text
    assert "Write a colour" in save(accent="red;}").text
    save(accent="#1d4ed8", usual_colours="on")
    assert Identity.current().accent == ""


def test_the_admin_chooses_the_games_and_their_order(save, client):
    waiting = seating.create_session(User.objects.create_guest("Boris"), game="connect_four")
    assert "at least one game" in save(games=[]).text
    save(games=["skirmish", "dice"])

    assert re.findall(r'id="game-(\w+)"', client.get("/").text) == ["skirmish", "dice"]
    listed = client.get("/api/v1/games/").json()["results"]
    assert [game["slug"] for game in listed] == ["skirmish", "dice"]
    assert client.get("/play/connect_four/").status_code == 404
    assert "Connect Four" not in client.get("/challenge/").text + client.get("/leaderboard/").text
    refused = client.post("/api/v1/sessions/", {"game": "connect_four"}, "application/json")
    assert "does not offer that game" in refused.json()["message"]
    joined = client.post(f"/api/v1/sessions/{waiting.id}/join/", {}, "application/json")
    assert joined.json()["status"] == "playing"


def test_the_checklist_ticks_off_what_is_done_and_sends_a_test_mail(save, client, settings, smtp):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    assert "0 of 3 done" in client.get("/admin/").text
    save()
    client.post("/admin/accounts/access/1/change/", {"private": "on"})
    client.post("/admin/accounts/invitation/add/", {"uses": 1, "days": 1})
    assert "3 of 3 done" in client.get("/admin/").text

    page, test = "/admin/lobby/mailserver/1/change/", "/admin/lobby/mailserver/test/"
    server = {"host": "127.0.0.1", "security": "none", "sender": "club@example.org"}
    remote = {**server, "host": "smtp.example.org", "port": 25, "username": "a", "password": "b"}
    assert "unencrypted" in client.post(page, remote).text
    assert client.post(page, {**server, "port": free_port(), "password": "hunter2"}).url == test
    assert "did not take the message" in client.post(test, {"address": "a@example.org"}).text
    client.post(page, {**server, "port": smtp.port})
    assert MailServer.current().password == "hunter2"
    assert "hunter2" not in client.get(page).text

    done = client.post(test, {"address": "a@example.org"}, follow=True).text
    assert done.count('class="done"') == 4
    [arrived] = smtp.to("a@example.org")
    assert arrived["From"].addresses[0].display_name == NAME


SET_UP = """
    from accounts.access import Access
    from lobby.site import logo
    from lobby.site.models import Identity
    Identity.objects.create(name="The Club", accent="#1d4ed8")
    logo.store({"192": b"one", "512": b"two", "maskable": b"three"})
    Access.objects.create(private=True)
"""


@pytest.mark.sqlite
def test_a_backup_holds_the_look_and_the_locked_door(tmp_path):
    Server(tmp_path / "old").shell(SET_UP)
    assert run_parlour(tmp_path / "old", "backup", tmp_path / "site.zip").returncode == 0
    assert run_parlour(tmp_path / "new", "restore", tmp_path / "site.zip").returncode == 0
    restored = Server(tmp_path / "new").start()
    try:
        door = http.get(restored.url, follow_redirects=True)
        assert (door.url.path, "The Club" in door.text) == ("/account/login/", True)
        logo = http.get(f"{restored.url}/site/logo/current/512.png", follow_redirects=True)
        assert logo.content == b"two"
    finally:
        restored.kill()
