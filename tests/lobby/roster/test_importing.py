"""Who is added, under which name, and who is recognised."""

import pytest

from accounts import sanctions
from accounts.models import User
from lobby.players import deletion, export
from lobby.roster import importing, people, planning
from lobby.roster.models import ImportedMember
from tests.support.jobs import run_due_jobs

HEADER = "Name,Email\n"


def names():
    return list(User.objects.order_by("pk").values_list("name", flat=True))


def plan(text):
    return planning.plan(people.read(text.encode()).people)


def test_a_dry_run_names_everyone_and_writes_nothing(run_import):
    lines = run_import(HEADER + "Ann,ann@x.org\nBob,", "--dry-run")
    assert lines == ["Row 2: Ann <ann@x.org>: would be added.", "Row 3: Bob: would be added."]
    assert names() == []


def test_a_new_member_has_no_password_and_is_not_online(run_import, client):
    [line] = run_import(HEADER + "Ann,ann@x.org")
    ann = User.objects.get_by_natural_key("ANN")
    assert not (ann.has_usable_password() or ann.is_guest or ann.is_email_verified)
    assert ann.last_seen.year < 2001
    assert client.get(line.split()[-1], follow=True).status_code == 200


def test_a_name_that_is_taken_or_not_allowed_gets_a_proposal(run_import):
    User.objects.create_guest("Ann")
    long = "Wolfeschlegelsteinhausenbergerdorff"
    listed = ["Sean O'Brien", "ANN", "ANN 2", "Аnn.", long, f"{long} Jr", "???"]
    lines = run_import(HEADER + "\n".join(f"{n},{i}@x.org" for i, n in enumerate(listed)))
    assert names()[1:] == ["Sean OBrien", "ANN 3", "ANN 2", "Аnn 4", long[:30], f"{long[:28]} 2"]
    assert "Listed as “Sean O'Brien”" in lines[0]
    assert "refused" in lines[-1]


def test_families_namesakes_and_repeats_are_told_apart_every_time(run_import):
    text = """Name,Email,Born
        Ann Smith,home@x.org,
        Bob Smith,home@x.org,
        John Lee,one@x.org,
        John Lee,two@x.org,
        "SMITH, ANN",HOME@x.org,
        Tim O'Hara,,2010
        Tim O'Hara,,2010
        Tim O'Hara,,1970
        ,nameless@x.org,"""
    rest = ["repeated", "repeated", "refused", "refused"]
    for outcome in ("new", "member"):
        outcomes = [entry.outcome for entry in plan(text)]
        assert outcomes == [*[outcome] * 4, rest[0], outcome, *rest[1:]]
        lines = run_import(text)
        assert names() == ["Ann Smith", "Bob Smith", "John Lee", "John Lee 2", "Tim OHara"]
    assert "Row 7 has the same name" in lines[7]


def test_people_are_recognised_after_they_change_name_and_address(run_import):
    text = HEADER + "Ann Smith,ann@x.org\nSean O'Brien,"
    run_import(text)
    for number, user in enumerate(User.objects.all()):
        user.name, user.email = f"Rook {number}", f"rook{number}@y.org"
        user.save()
    assert all("already a member" in line for line in run_import(text))
    assert len(names()) == 2


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        ("Ann Smith,", "Ann Smith,ann@x.org", "does not add one"),
        ("Ann Smith,ann@x.org", "Ann Smith,", "already a member"),
        ("Ann Smith,ann@x.org", "Ann Jones,ann@x.org", "If two people share it"),
        ("Ann Smith,ann@x.org", "Ann Smith,new@x.org", "earlier with another address"),
    ],
)
def test_a_row_that_was_edited_adds_nobody(run_import, before, after, said):
    run_import(HEADER + before)
    stored = list(User.objects.values())
    assert said in run_import(HEADER + after)[0]
    assert list(User.objects.values()) == stored


def test_a_child_can_join_at_a_parents_address(run_import):
    run_import(HEADER + "Ann Smith,home@x.org")
    run_import(HEADER + "Kit Smith,home@x.org\nAnn Smith,home@x.org")
    assert names() == ["Ann Smith", "Kit Smith"]


def test_a_member_is_known_by_address_and_gets_no_link(run_import):
    User.objects.create_user("rook99", email="Home@x.org")
    [line] = run_import(HEADER + "Ann Smith,home@x.org")
    assert "rook99 <home@x.org>: already a member" in line
    assert "http" not in line
    lines = run_import(HEADER + "Ann Smith,home@x.org\nBob Smith,home@x.org")
    assert all("refused. The member rook99 has this address" in line for line in lines)
    run_import(HEADER + "rook99,home@x.org\nBob Smith,home@x.org")
    assert names() == ["rook99", "Bob Smith"]


def test_nobody_banned_or_deactivated_comes_back(run_import):
    text = HEADER + "Ann,ann@x.org\nBob,\nCarl,carl@x.org"
    run_import(text)
    ann, bob, carl = User.objects.order_by("pk")
    User.objects.filter(pk=bob.pk).update(is_active=False)
    for user in (ann, carl):
        sanctions.impose(user, "ban", "Cheating")
    deletion.delete_account(carl)
    run_due_jobs()
    stored = list(User.objects.values())
    assert ["banned or deactivated" in line for line in run_import(text)] == [True] * 3
    assert list(User.objects.values()) == stored


def test_of_two_imports_at_once_only_one_adds_a_person(db):
    first, second = (plan(HEADER + "Bob,\nAnn,ann@x.org") for _ in range(2))
    importing.add_members(first[1:])
    second[1].name = "Annie"
    with pytest.raises(importing.Overtaken):
        importing.add_members(second)
    assert names() == ["Ann"]


def test_what_the_list_said_is_in_ones_data_and_goes_with_the_account(run_import):
    run_import(HEADER + "Sean O'Brien,sean@x.org")
    sean = User.objects.get()
    assert export.SECTIONS["imported_as"](sean)[0]["listed_name"] == "Sean O'Brien"
    deletion.delete_account(sean)
    run_due_jobs()
    assert not ImportedMember.objects.exists()


def test_thousands_of_namesakes_take_no_query_each(run_import, django_assert_max_num_queries):
    with django_assert_max_num_queries(100):
        run_import(HEADER + "".join(f"John Lee,{number}@x.org\n" for number in range(2000)))
    assert User.objects.count() == 2000
