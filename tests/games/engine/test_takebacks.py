import pytest

from games.engine import IllegalMove, Match, SafeMoves
from games.engine.conformance import Nonconformance, check_game
from games.engine.history import History
from games.engine.schemas import schemas_of
from games.engine.takebacks import has_takebacks
from games.engine.verification import Broken, Record
from games.engine.verification.record import Step
from games.engine.verification.replaying import check_replay
from tests.games.engine.high_card import HighCard
from tests.support.pile_games import AtOnce, HiddenDeck, Pile, SafeBids

KEY = bytes(32)


def played(game, *actions):
    history = History(Match.start(game, key=KEY))
    for action in actions:
        history.add("move", min(history.match.prompts), [{"action": action}])
    return history


def test_only_a_game_without_secrets_or_with_safe_moves_has_takebacks():
    class Strict(Pile):
        takebacks = SafeMoves()

    games = (Pile(), SafeBids(), HighCard(), HiddenDeck(), Strict())
    assert [has_takebacks(game) for game in games] == [True, True, False, False, False]
    with pytest.raises(TypeError, match="by itself"):
        SafeMoves(["bid"])


def test_a_takeback_is_one_more_step_with_new_prompt_ids():
    history = played(Pile(), "roll", "add", "undo")
    match = history.add("undo", 1, [])
    assert (match.seq, match.state.played, match.prompt_id(1)) == (4, ["roll"], "4.1")
    assert match.frame(None)["events"] == [{"kind": "undo", "seat": 1, "to_seq": 1}]
    assert match.play(1, {"action": "roll"}).draws[0].k == 1


@pytest.mark.parametrize(
    ("game", "actions", "seats"),
    [
        (Pile, ["add", "add"], {0, 1}),
        (Pile, ["add", "roll"], set()),
        (Pile, ["roll", "add"], {1}),
        (Pile, ["shuffle", "add", "add"], set()),
        (HiddenDeck, ["add", "add"], set()),
        (SafeBids, ["add", "add"], {0, 1}),
        (SafeBids, ["add", "add", "add"], set()),
        (AtOnce, ["0"], {0}),
        (AtOnce, ["0", "1"], set()),
    ],
)
def test_no_takeback_crosses_a_roll_a_card_from_a_deck_or_another_secret(game, actions, seats):
    history = played(game(), *actions)
    assert history.seats_that_can_undo == seats
    for seat in {0, 1} - seats:
        with pytest.raises(IllegalMove, match="no move to take back"):
            history.add("undo", seat, [])


def test_verification_refuses_a_takeback_across_a_draw():
    def check(reply):
        steps = [Step(0, {"action": "add"}, "move"), Step(1, {"action": reply}, "move")]
        draws = list(played(Pile(), "add", reply).match.draws)
        steps.append(Step(0, None, "undo"))
        record = Record("", "", ["", ""], "pile", 1, {}, [None, None], steps, draws, None)
        check_replay(Pile(), KEY, record)

    check("add")
    with pytest.raises(Broken, match=r"Step 3 is against the rules.*never crosses a draw"):
        check("roll")


def test_the_conformance_kit_finds_a_safe_move_that_shows_a_secret():
    class Careless(SafeBids):
        takebacks = SafeMoves("bid", "turn_up")

    check_game(SafeBids(), games=1)
    with pytest.raises(Nonconformance, match="calls 'turn_up' safe"):
        check_game(Careless(), games=1)


def test_the_event_schema_has_the_platforms_undo_beside_a_games_own():
    events = schemas_of(Pile)["event_schema"]["$defs"]
    assert events["OwnUndo"]["properties"]["kind"] == events["TakenBack"]["properties"]["kind"]
