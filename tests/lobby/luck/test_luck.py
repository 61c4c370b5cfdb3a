from functools import partial

import pytest
from django.template import Context, Template
from msgspec import Raw, json, structs

from accounts.models import User
from games.dice.busts import bust_chance
from gameservers.models import GameServer, GameSession, Record
from gameservers.sessions import records, store, transitions
from gameservers.sessions.steps import Shown
from lobby.luck import counting
from lobby.luck.totals import Totals, totals_of
from lobby.players import export
from tests.support import stored
from tests.support.clients import eventually


def chart(user):
    return Template("{% load luck %}{% luck_chart user %}").render(Context({"user": user}))


def test_the_chance_of_a_bust_follows_from_the_number_of_dice():
    ways = [4, 16, 60, 204, 600, 1440, 2520, 2520, 0, 0]
    expected = [busts / 6**dice for dice, busts in enumerate(ways, 1)]
    assert [bust_chance(dice) for dice in range(1, 11)] == pytest.approx(expected)


@pytest.mark.django_db(transaction=True)
def test_an_ended_game_is_counted_once_charted_and_exported(django_assert_num_queries):
    session_id = stored.begun(options={"target": 100_000})
    for _ in range(30):
        stored.move(session_id)
    store.apply(session_id, partial(transitions.forfeit, seat=0, reason="resigned"))
    record = records.load(session_id)
    users = [User.objects.get(pk=seat.user) for seat in record.seats]
    eventually(lambda: totals_of(users[0]).rolls)
    counting.count(session_id)

    both = [totals_of(user) for user in users]
    faces = [face for draw in record.draws for face in draw.result]
    assert [sum(pair) for pair in zip(*(each.faces for each in both), strict=True)] == [
        faces.count(face) for face in range(1, 7)
    ]
    for seat, totals in enumerate(both):
        events = [bytes(event) for step in record.replay for event in step.public.events]
        assert totals.busts == sum(b'"bust","seat":%d' % seat in event for event in events)
    assert sum(each.expected_busts for each in both) == pytest.approx(
        sum(bust_chance(len(draw.result)) for draw in record.draws)
    )
    with django_assert_num_queries(1):
        assert f"<td>{both[0].faces[5]}</td>" in chart(users[0])
    assert [row["rolls"] for row in export.SECTIONS["luck"](users[0])] == [both[0].rolls]
    assert "<svg" not in chart(stored.guest())


@pytest.mark.django_db
def test_the_rolls_of_a_stand_in_are_not_the_players():
    session_id = stored.begun()
    store.apply(session_id, partial(transitions.end, reason="cancelled"))
    record = records.load(session_id)
    # Who moved, whether as a stand-in, and then who rolled which face.
    steps = [(0, True, 0, 2), (0, True, 1, 1), (1, False, 0, 3), (0, False, 0, 4)]
    rolls = [(0, 1), *(step[2:] for step in steps)]
    events = [json.encode({"kind": "roll", "seat": seat, "faces": [face]}) for seat, face in rolls]
    Record.objects.all().delete()
    records.save(
        structs.replace(
            record,
            steps=[records.RecordedStep(seat, {}, "move", stand_in=bot) for seat, bot, *_ in steps],
            replay=[records.ReplayStep(Shown(Raw(b"{}"), [Raw(event)])) for event in events],
        )
    )
    counting.count(session_id)
    faces = [totals_of(User.objects.get(pk=seat.user)).faces for seat in record.seats]
    assert faces == [(1, 0, 0, 1, 0, 0), (1, 0, 0, 0, 0, 0)]


def test_only_dice_on_the_built_in_or_a_trusted_server_count():
    assert counting.counts_for_luck(GameSession(game="dice"))
    assert counting.counts_for_luck(GameSession(game="dice", server=GameServer(trusted=True)))
    assert not counting.counts_for_luck(GameSession(game="dice", server=GameServer()))
    assert not counting.counts_for_luck(GameSession(game="skirmish"))


@pytest.mark.parametrize(("off", "gap"), [(5, "ordinary"), (25, "unusual"), (40, "rare")])
def test_a_gap_is_judged_by_its_size(off, gap):
    totals = Totals((100 + off, 100 - off, 100, 100, 100, 100), 900, 200 + off, 200, 100)
    assert totals.face_gap == totals.bust_gap == gap


def test_a_few_rolls_get_no_verdict():
    totals = Totals((6, 0, 0, 0, 0, 0), 1, 0, 0.03, 0.03)
    assert totals.face_gap == totals.bust_gap == "too_few"
