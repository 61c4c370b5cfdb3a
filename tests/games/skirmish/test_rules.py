"""Whole matches. SKIRMISH_GAMES=10000 plays that many random ones in place of 200."""

import os
import random

from games.engine import Match, derive_key
from games.engine.conformance import ConformanceSuite
from games.skirmish.cards import CARDS
from tests.support.clients import Guest, Table, Visitor

GAMES = int(os.environ.get("SKIRMISH_GAMES", "200"))
PASS = {"action": "pass"}


def tier(wanted):
    return [name for name, face in CARDS.items() if face.tier == wanted]


def random_deck(rng, leader=None):
    """Always 25 cards."""
    cards = [leader or rng.choice(tier("leader")), *tier("gold"), *rng.sample(tier("silver"), 6)]
    return "\n".join(cards + rng.sample(tier("bronze") * 3, 14))


class TestSkirmish(ConformanceSuite):
    slug = "skirmish"
    games = 2
    setups = ({}, {"loadouts": [random_deck(random.Random(seed)) for seed in (1, 2)]})


def test_random_games_always_have_a_move_and_a_time_out_move_and_account_for_all():
    played = set()
    for seed in range(GAMES):
        rng = random.Random(seed)
        decks = [random_deck(rng), random_deck(rng)]
        match = Match.start("skirmish", key=rng.randbytes(32), loadouts=decks)
        draws, turns = list(match.draws), set()
        while not match.outcome:
            seat = rng.choice(list(match.prompts))
            prompt = match.prompts[seat]
            assert match.game.timeout_move(match.decision(seat), rng) in prompt.moves
            turns.add(prompt.turn)
            match = match.play(seat, rng.choice(prompt.moves))
            draws += match.draws
        used = [d.k + i for d in draws for i in range(23 if d.kind == "shuffle" else 1)]
        assert used == list(range(match.saved.draw_count))
        assert len(turns) <= match.game.max_turns(match.options, 2)
        sides = match.state.table.sides
        cards = [c for s in sides for c in s.hand + s.deck + s.units + s.graveyard + s.banished]
        ids = [card.id for card in cards if card.id]
        assert len(set(ids)) == len(ids)
        assert sum(card.id < 100 for card in cards) == 50
        played |= {card.name for side in sides for card in side.graveyard + side.banished}
    assert played == set(CARDS)


def discreet(frame):
    """A move that shows nothing of the hand: redraw, play the leader, then pass."""
    moves, view = frame["prompt"]["moves"], frame["view"]
    if frame["prompt"]["kind"] != "play":
        return moves[-1] if view["offered"] else moves[0]
    return moves[0] if view["hand"][0]["name"] in tier("leader") else PASS


def discreet_match(key, decks):
    matches = [Match.start("skirmish", key=key, loadouts=decks)]
    while not (match := matches[-1]).outcome:
        seat = min(match.prompts)
        matches.append(match.play(seat, discreet(match.frame(seat))))
    return matches


def test_deals_that_differ_in_one_hand_and_deck_look_the_same_to_everyone_else():
    for seed in range(10):
        rng = random.Random(seed)
        key, other = rng.randbytes(32), random_deck(rng)
        one, two = (discreet_match(key, [random_deck(rng, "Storm King"), other]) for _ in range(2))
        assert one[0].frame(0) != two[0].frame(0)
        for viewer in (1, None):
            assert [m.frame(viewer) for m in one] == [m.frame(viewer) for m in two]


def test_an_id_tells_neither_a_cards_name_nor_its_place_in_the_deck():
    hands = [Match.start("skirmish", key=bytes([n]) * 32).view(0).hand[1:] for n in range(60)]
    assert len({hand[0].id for hand in hands}) > 15
    name = hands[0][0].name
    assert len({card.id for hand in hands for card in hand if card.name == name}) > 10


def test_a_real_server_tells_others_only_what_it_would_for_another_deal(server):
    rng = random.Random(0)
    own, twin, other = (random_deck(rng, "Storm King") for _ in range(3))
    host, guest, visitor = Guest(server), Guest(server), Visitor(server)
    session = host.create("skirmish", loadout=own)
    guest.join(session, loadout=other).raise_for_status()
    sockets = [person.connect(session) for person in (host, guest, visitor)]
    for socket in sockets[:2]:
        socket.send("ready", seed="ab")
    seq = 0
    while not [socket.reach(seq) for socket in sockets][0]["outcome"]:  # noqa: RUF015
        if seq in (0, 8):
            paths = (f"sessions/{session}/", f"sessions/{session}/record/", "sessions/?mine=true")
            said = "".join(person.get(path).text for person in (guest, visitor) for path in paths)
            assert not [name for name in CARDS if name in said and name not in tier("leader")]
        mover = next(socket for socket in sockets if socket.frame["prompt"])
        mover.move(discreet(mover.frame))
        seq += 1
    record = visitor.record(session)
    key = derive_key(bytes.fromhex(record["server_seed"]), record["seeds"])
    expected = discreet_match(key, [twin, other])
    for viewer, socket in ((1, sockets[1]), (None, sockets[2])):
        frames = [message for message in socket.heard if message["type"] == "frame"]
        for frame, match in zip(frames, expected, strict=True):
            assert match.frame(viewer).items() <= frame.items()
    for socket in sockets:
        socket.close()


def test_both_players_redraw_in_the_same_instant(server):
    table = Table(server, "skirmish")
    for seq in (2, 4, 6):
        sent = [socket.move()["move"]["card"] for socket in table.sockets]
        table.reach(seq)
        for socket, card in zip(table.sockets, sent, strict=True):
            assert card not in [held["id"] for held in socket.frame["view"]["hand"]]
    assert table.frame["view"]["phase"] == "play"
    table.close()


def test_a_kill_after_one_redraw_or_in_the_middle_of_a_card_changes_nothing(make_server):
    server = make_server()
    table = Table(server, "skirmish", loadout=random_deck(random.Random(0), "Storm King"))

    def survive_a_kill():
        before = [socket.frame for socket in table.sockets]
        server.kill()
        server.start()
        table.resume()
        for socket, earlier in zip(table.sockets, before, strict=True):
            assert {**socket.frame, "clocks": None} == {**earlier, "clocks": None}

    table.step()
    survive_a_kill()
    redrawn = table.step()["view"]["hand"]
    while not (table.frame["view"]["asking"] and table.frame["prompt"]):
        table.step(discreet(table.mover.frame))
    survive_a_kill()
    table.play_out()
    record = table.players[0].record(table.id)
    key = derive_key(bytes.fromhex(record["server_seed"]), record["seeds"])
    unbroken = Match.start("skirmish", key=key, loadouts=record["loadouts"])
    for _ in range(2):
        unbroken = unbroken.play(0, unbroken.prompts[0].moves[0])
    assert unbroken.frame(0)["view"]["hand"] == redrawn
