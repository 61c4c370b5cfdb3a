import pytest

from games.engine import Fixed, NumberInput, Prompt, TextInput
from games.engine.conformance import Nonconformance, check_game
from tests.games.engine.form_games import Bid, Clues, Market, Move, Wrote


class WithPassingBots(Clues):
    def bot_move(self, decision, level, rng):
        return Move(passes=True)


def test_sound_games_pass_and_are_played_with_listed_and_made_up_moves():
    played = set()

    class Watched(Clues):
        def apply(self, state, seat, move, context):
            played.add((move.passes, move.guess == state.word))
            return super().apply(state, seat, move, context)

    assert check_game(Watched(), games=30) == 30 * 4
    assert played == {(True, False), (False, False), (False, True)}
    assert check_game(Market(), games=10) == 10 * 5


def test_a_refusal_may_depend_on_a_secret_that_the_move_has_guessed():
    hits = []

    class Forbidden(WithPassingBots):
        def move_error(self, state, seat, move):
            if move.guess and state.word in move.guess.casefold():
                hits.append(move)
                return "That is the forbidden word."
            return super().move_error(state, seat, move)

    assert check_game(Forbidden(), games=20) == 20 * 4
    assert hits


class TellsTheFirstLetter(WithPassingBots):
    def move_error(self, state, seat, move):
        if move.guess and move.guess[0] != state.word[0]:
            return f"It begins with {state.word[0]}."
        return None


class RefusesWhatIsLonger(WithPassingBots):
    def move_error(self, state, seat, move):
        return "Too long." if len(move.guess or "") > len(state.word) else None


class ChangesTheState(Clues):
    def move_error(self, state, seat, move):
        state.out.append(seat)


class ChokesOnOddText(Clues):
    def move_error(self, state, seat, move):
        (move.hint or "").encode("ascii")


class AnswersYesOrNo(Clues):
    def move_error(self, state, seat, move):
        return True


class PlaysOnlyPlainText(Clues):
    def apply(self, state, seat, move, context):
        (move.hint or "").encode("ascii")
        return super().apply(state, seat, move, context)


class AnnouncesHints(Clues):
    def apply(self, state, seat, move, context):
        context.emit(Wrote(seat, move.hint))
        return super().apply(state, seat, move, context)


class HasARudeBot(Clues):
    def bot_move(self, decision, level, rng):
        return Move(hint="two words")


class RefusesAListedMove(Market):
    def move_error(self, state, seat, move):
        return "Too little." if move == Bid(2) else None


def asking(form):
    class Asks(Market):
        def prompts(self, state):
            return {state.turn % 2: Prompt("bid", [Bid(2)], state.turn, form=form)}

    return Asks


@pytest.mark.parametrize(
    ("game", "problem"),
    [
        (TellsTheFirstLetter, "leaks a secret"),
        (RefusesWhatIsLonger, "leaks a secret"),
        (ChangesTheState, "must leave the state as it is"),
        (ChokesOnOddText, "raised UnicodeEncodeError"),
        (AnswersYesOrNo, "a sentence or None"),
        (PlaysOnlyPlainText, "UnicodeEncodeError"),
        (AnnouncesHints, "treats as a secret"),
        (HasARudeBot, "which is not legal"),
        (RefusesAListedMove, "which `move_error` refuses"),
        (asking({"action": Fixed("bid"), "price": NumberInput(0, 9)}), "move's type does not"),
        (asking({"action": Fixed("bid"), "amount": TextInput()}), "move's type does not"),
        (asking({"amount": NumberInput(0, 9)}), "move's type does not"),
    ],
)
def test_a_planted_fault_is_found(game, problem):
    with pytest.raises(Nonconformance, match=problem):
        check_game(game())


def test_the_game_that_is_printed_ends_with_the_move_that_broke_the_check():
    with pytest.raises(Nonconformance) as caught:
        check_game(ChokesOnOddText())
    _seat, move = caught.value.playout.moves[-1]
    assert not move["hint"].isascii()
