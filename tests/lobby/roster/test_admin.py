"""The admin's import, sheet and export."""

import csv
import io
import re
from datetime import timedelta
from html import unescape

import pytest
from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from accounts.models import User
from gameservers.cleanup import service
from lobby.roster import sheet
from lobby.roster.models import ImportedMember, MemberImport
from tests.support.jobs import run_due_jobs

START = "/admin/lobby/memberimport/"
LIST = "Name,Email\nAnn,ann@x.org\nSean O'Brien,\n<i>Eve</i>,eve@\n"


@pytest.fixture(autouse=True)
def secretary(db, client):
    user = User.objects.create_superuser("Ada")
    client.force_login(user)
    return user


def upload(client, text):
    file = SimpleUploadedFile("club.csv", text.encode())
    return client.post(START, {"file": file}, follow=True)


def press(client, page, button, value="", **typed):
    fields = dict(re.findall(r'name="(plan|name-\d+)" value="([^"]*)"', page.text))
    address = page.wsgi_request.get_full_path()
    return client.post(address, {**fields, button: value, **typed}, follow=True)


def added():
    return list(ImportedMember.objects.order_by("pk").values_list("user__name", flat=True))


def links(page):
    return re.findall(r"<code>(.*?)</code>", page.text)


def test_the_preview_adds_nobody_and_a_double_click_imports_once(client, has_mail, mailoutbox):
    preview = upload(client, LIST)
    assert 'value="Sean OBrien"' in preview.text
    assert "&lt;i&gt;Eve" in preview.text
    assert added() == []
    for _ in range(2):
        result = press(client, preview, "import", **{"name-1": " Sean  B "})
        assert "2 members were added" in result.text
        assert "“eve@” is not an email address" in result.text
    run_due_jobs()
    assert added() == ["Ann", "Sean B"]
    assert [message.to for message in mailoutbox] == [["ann@x.org"]]
    assert "ann@x.org" not in str(MemberImport.objects.values())

    slips = client.get(unescape(re.search(r'href="([^"]*unmailed=1)"', result.text)[1]))
    [link] = links(slips)
    assert "Sean B" in client.get(link, follow=True).text
    assert "no-store" in slips["Cache-Control"]


@pytest.mark.parametrize(
    ("typed", "error"),
    [("ADA", "is taken"), ("ann", "is taken"), ("DArcy", "is taken"), ("a.b", "only letters")],
)
def test_a_typed_name_that_cannot_be_had_stops_the_import(client, typed, error):
    page = press(client, upload(client, LIST + "D'Arcy,"), "import", **{"name-1": typed})
    assert error in re.search(r'id="error-1">(.*?)<', page.text)[1]
    assert added() == []
    press(client, page, "import", **{"name-1": "Sean"})
    assert added() == ["Ann", "Sean", "DArcy"]


def test_names_typed_on_several_pages_of_a_long_list_are_kept(client):
    page = upload(client, "Name\n" + "".join(f"O'Neil {n}\n" for n in range(1200)))
    page = press(client, page, "page", "2", **{"name-0": "First"})
    press(client, page, "import", **{"name-100": "Second"})
    assert [added()[n] for n in (0, 100, 1199)] == ["First", "Second", "ONeil 1199"]


def test_a_preview_that_no_longer_holds_is_shown_again(client):
    preview = upload(client, LIST)
    User.objects.create_guest("Ann")
    again = press(client, preview, "import")
    assert 'value="Ann 2"' in again.text
    assert added() == []


def test_a_file_that_cannot_be_read_is_explained_on_the_form(client):
    assert "Save the list as CSV" in upload(client, "%PDF-1.7").text


def test_an_upload_is_purged_after_a_day_and_its_members_stay(client):
    result = press(client, upload(client, LIST), "import")
    MemberImport.objects.update(created_at=timezone.now() - timedelta(hours=25))
    service.run()
    assert "no longer kept" in client.get(result.wsgi_request.path, follow=True).text
    assert len(added()) == 2


def test_the_sheet_comes_in_parts_and_leaves_out_accounts_in_use(client, run_import, monkeypatch):
    monkeypatch.setattr(sheet, "SLIPS_PER_PART", 2)
    run_import("Name\nAnn\nBob\nCy\nDi")
    User.objects.filter(name="Bob").update(last_login=timezone.now())
    first = client.get(f"{START}sheet/")
    User.objects.filter(name="Ann").update(last_login=timezone.now())
    second = client.get(START + "sheet/" + re.search(r'href="(\?after=\d+)"', first.text)[1])
    shown = [re.findall(r"<h2><bdi>(\w+)", page.text) for page in (first, second)]
    assert shown == [["Ann", "Cy"], ["Di"]]
    assert client.get(f"{START}sheet/?after=x").status_code == 400


def test_fresh_links_are_mailed_once_however_often_one_presses(
    client, run_import, settings, mailoutbox
):
    run_import(LIST)
    settings.EMAIL_HOST = "127.0.0.1"
    for expected in (1, 2):
        for _ in range(2):
            client.post(START, {"mail": ""})
            client.post(START, {"mail": ""})
            run_due_jobs()
        assert len(mailoutbox) == expected
        ImportedMember.objects.update(mailed_at=timezone.now() - timedelta(days=15))


def test_moderators_can_neither_import_nor_export(client):
    preview = upload(client, LIST).wsgi_request.path
    assert f"{START}export/" in client.get("/admin/accounts/user/").text
    moderator = User.objects.create_user("Mona")
    moderator.groups.add(Group.objects.get(name="Moderators"))
    client.force_login(moderator)
    assert START not in client.get("/admin/accounts/user/").text
    for path in (START, preview, f"{START}sheet/", f"{START}export/"):
        assert client.get(path).status_code == client.post(path, {"mail": ""}).status_code == 403


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("ru", ";"), ("zh-hans", ",")])
def test_the_export_keeps_formulas_as_text_and_imports_again(
    client, run_import, language, separator
):
    members = {"-1": "=1+1@x.org", "007": "", "Иван": "+i@x.org", "王伟": "'=w@x.org"}
    members |= {"Sum": "", "Member": "", "_": "", "-": ""}
    for name, email in members.items():
        User.objects.create_user(name, email=email)
    User.objects.create_guest("Passing")
    content = client.get(f"{START}export/", headers={"Accept-Language": language}).content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator)
    cells = {row[0]: row[1] for row in rows}
    assert (cells["'-1"], cells["'007"], cells["Иван"]) == ("'=1+1@x.org", "", "'+i@x.org")
    lines = run_import(content.decode())
    assert ["already a member" in line for line in lines] == [True] * (len(members) + 1)
