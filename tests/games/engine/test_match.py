import hashlib
import hmac
import subprocess
import sys

import msgspec
import pytest

from games.engine import BadSetup, Chance, IllegalMove, Match, SavedMatch, commitment, derive_key
from tests.games.engine.high_card import HighCard

KEY = bytes(32)


def by_the_manual(key, k, n):
    return int(hmac.new(key, str(k).encode(), hashlib.sha256).hexdigest(), 16) % n


def test_the_key_and_commitment_follow_the_published_formulas():
    seed = bytes(range(32))
    assert commitment(seed) == hashlib.sha256(seed).hexdigest()
    assert derive_key(seed, ["ab", "", "0"]) == hmac.new(seed, b"ab,,0", hashlib.sha256).digest()


def test_rolls_shuffles_and_picks_follow_the_published_formulas():
    chance = Chance(KEY)
    assert chance.roll(3) == [by_the_manual(KEY, k, 6) + 1 for k in range(3)]
    order = list("abcde")
    for k, i in enumerate((4, 3, 2, 1), 3):
        j = by_the_manual(KEY, k, i + 1)
        order[i], order[j] = order[j], order[i]
    assert chance.shuffle("abcde") == order
    assert chance.pick("xyz") == "xyz"[by_the_manual(KEY, 7, 3)]
    assert [(d.kind, d.k) for d in chance.log] == [("roll", 0), ("shuffle", 3), ("pick", 7)]


def test_playing_leaves_the_earlier_match_as_it_was():
    match = Match.start(HighCard(), key=KEY)
    before = match.frame(0)
    assert match.play(0, {"stake": 1}).frame(0)["prompt"] is None
    assert match.frame(0) == before


@pytest.mark.parametrize(
    "move", [{"stake": True}, {"stake": 1.0}, {"stake": "1"}, {"stake": 1, "x": 0}, {}, None, [1]]
)
def test_a_move_that_only_resembles_a_legal_one_is_refused(move):
    with pytest.raises(IllegalMove):
        Match.start(HighCard(), key=KEY).play(0, move)


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_is_not_there_is_shown_no_hand(seat):
    with pytest.raises(ValueError, match="no seat"):
        Match.start("skirmish").frame(seat)


def test_a_prompt_outlasts_another_seats_move():
    match = Match.start(HighCard(), key=KEY)
    assert match.play(0, {"stake": 1}).prompt_id(1) == match.prompt_id(1)


def test_a_restored_match_goes_on_with_the_same_draws():
    match = Match.start(HighCard(), key=KEY).play(0, {"stake": 1})
    saved = msgspec.json.decode(msgspec.json.encode(match.saved), type=SavedMatch)
    restored = Match.restore(HighCard(), 2, {}, KEY, saved)
    assert restored.play(1, {"stake": 2}).frame(1) == match.play(1, {"stake": 2}).frame(1)


def test_a_state_stored_by_older_rules_is_upgraded():
    class Doubled(HighCard):
        version = 2

        def upgrade(self, state, version):
            return {**state, "rounds_left": state["rounds_left"] * 2}

    restored = Match.restore(Doubled(), 2, {}, KEY, Match.start(HighCard(), key=KEY).saved)
    assert (restored.state.rounds_left, restored.saved.version) == (6, 2)


@pytest.mark.parametrize(
    "setup", [{"seats": 9}, {"options": {"target": 1}}, {"options": {"x": 1}}, {"loadouts": [None]}]
)
def test_a_bad_setup_is_refused(setup):
    with pytest.raises(BadSetup):
        Match.start("dice", **setup)


def test_a_match_needs_no_django():
    code = (
        "import sys; from games.engine import Match, all_games\n"
        "for slug in all_games(): Match.start(slug).frame(None)\n"
        "assert 'django' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
