from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from games import engine
from games.engine import IllegalMove, Match, NumberInput, Prompt, Selection, TextInput
from games.engine.legality import CheckFailed, legal_move
from tests.games.engine.form_games import Bid, Clues, Discard, Market, Move


class Watched(Clues):
    def __init__(self):
        self.asked = []

    def move_error(self, state, seat, move):
        self.asked.append(move)
        return super().move_error(state, seat, move)


def clues(game=None):
    return Match.start(game or Clues(), 3, key=b"key")


def discarding():
    bid = {"action": "bid", "amount": 2}
    return Match.start(Market()).play(0, bid).play(1, bid)


def refusal(match, seat, move):
    with pytest.raises(IllegalMove) as caught:
        match.play(seat, move)
    return str(caught.value)


def test_a_frame_has_a_form_only_if_the_prompt_does():
    assert clues().frame(1)["prompt"] == {
        "id": "0.1",
        "kind": "hint",
        "moves": [{"pass": True}],
        "form": {"hint": {"type": "text", "min_length": 2, "max_length": 20}},
    }
    assert discarding().frame(0)["prompt"]["form"] == {
        "action": {"type": "fixed", "value": "discard"},
        "cards": {"type": "selection", "choices": [1, 1, 2, 4], "min": 1, "max": 3},
    }
    number = Match.start(Market()).frame(0)["prompt"]["form"]["amount"]
    assert number == {"type": "number", "min": 0, "max": 100}
    assert "form" not in Match.start("connect_four").frame(0)["prompt"]


def test_the_rules_judge_trimmed_text_and_are_not_asked_about_a_listed_move():
    match = clues(game := Watched())
    word = match.view(1).word
    assert refusal(match, 1, {"hint": f"{word}s"}) == f"“{word}s” gives the word away."
    after = match.play(1, {"hint": "\u3000 pie\n"})
    assert after.prompt_id(2) == match.prompt_id(2)
    assert after.play(2, {"pass": True}).view(0).hints == ["", "pie", ""]
    assert game.asked == [Move(hint=f"{word}s"), Move(hint="pie")]


@pytest.mark.parametrize("text", ["🙂" * 20, "苹果", "👩\u200d🚀", "می\u200cرود", "<b>%s</b>"])
def test_text_in_any_script_is_kept_as_typed(text):
    assert clues().play(1, {"hint": text}).view(1).hints[1] == text


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        *(({"hint": empty}, "Type something") for empty in ("", " \u200b\ufeff", None, 7, ["ab"])),
        ({}, "Type something"),
        ({"guess": "pie"}, "not allowed"),
        ({"hint": " a "}, "too short"),
        ({"hint": "a" * 21}, "too long"),
        *(({"hint": f"a{odd}b"}, "control") for odd in "\0\n\x1b\x85\u2028\u202e\u2066\ud800"),
        ({"hint": "pie", "guess": "pie"}, "not allowed"),
        ({"hint": "pie", "pass": True}, "not allowed"),
        ({"hint": "pie", "\ud800": 1}, "not allowed"),
        *((other, "not allowed") for other in ("pie", ["pie"], None)),
    ],
    ids=ascii,
)
def test_the_rules_never_see_text_that_does_not_fit_the_form(move, reason):
    assert reason in refusal(clues(game := Watched()), 1, move)
    assert not game.asked


def test_a_number_is_whole_and_in_range():
    match = Match.start(Market())
    for amount in (-2, 102, 10**30, 4.0, "4", False, None):
        assert "from 0 to 100" in refusal(match, 0, {"action": "bid", "amount": amount})
    assert refusal(match, 0, {"action": "bid", "amount": 3}) == "Bid an even number."
    assert "not allowed" in refusal(match, 0, {"action": "discard", "cards": [1]})
    assert match.play(0, {"action": "bid", "amount": 100}).moves == [Bid(100)]


def test_a_selection_keeps_its_order_and_uses_each_choice_as_often_as_it_is_offered():
    match = discarding()
    assert match.play(0, {"action": "discard", "cards": [2, 1, 1]}).moves == [Discard((2, 1, 1))]
    for cards, reason in [
        *((wrong, "from 1 to 3") for wrong in ([], [1, 1, 2, 4], "12", 1)),
        *((wrong, "what is offered") for wrong in ([2, 2], [1, 1, 1], [3], [True], [1.0], [[1]])),
        ([2, 4], "more than five"),
    ]:
        assert reason in refusal(match, 0, {"action": "discard", "cards": cards})
    assert "not allowed" in refusal(match, 0, {"action": "discard", "cards": [1], "face_up": True})


def test_a_stored_move_plays_again_whether_it_omits_or_spells_out_its_defaults():
    for match, sent, stored in [
        (Match.start(Market()), {"amount": 0}, {"action": "bid"}),
        (discarding(), {"cards": [1]}, {"action": "discard", "cards": (1,), "face_up": False}),
    ]:
        after = match.play(0, {"action": stored["action"], **sent})
        assert to_builtins(after.moves[0]) == stored
        assert match.play(0, stored).saved == after.saved


def test_a_time_out_may_be_unlisted_and_is_checked_like_any_move():
    class Thoughtful(Clues):
        def timeout_move(self, decision, rng):
            return Move(hint="um" if decision.seat == 1 else decision.view.word)

    assert clues().time_out(1).moves == [Move(passes=True)]
    assert clues(Thoughtful()).time_out(1).moves == [Move(hint="um")]
    with pytest.raises(IllegalMove, match="gives the word away"):
        clues(Thoughtful()).time_out(2)


@pytest.mark.parametrize(
    "make",
    [
        lambda: TextInput(501),
        lambda: TextInput(2, 3),
        lambda: NumberInput(0, 2**53),
        lambda: NumberInput(0, 1.5),
        lambda: Selection([1], 2, 3),
        lambda: Selection([1] * 1001, 1, 1),
        lambda: Selection([1] * 200, 1, 101),
        lambda: Selection({1, 2}, 1, 1),
        lambda: Prompt("ask", [], 0, form={}),
        lambda: Prompt("ask", [], 0, form={"hint": str}),
        lambda: Prompt("ask", [], 0, form=dict.fromkeys("abcdefghi", TextInput())),
    ],
)
def test_a_form_cannot_allow_more_than_the_platform_does(make):
    with pytest.raises((ValueError, TypeError), match=r"must|is a dict"):
        make()


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@settings(max_examples=60, deadline=None)
@given(VALUES)
def test_any_value_is_refused_or_played_in_a_way_that_repeats(value):
    for match, seat, move in [
        (clues(), 1, {"hint": value}),
        (discarding(), 0, {"action": "discard", "cards": value}),
        (discarding(), 0, {"action": value, "cards": [1]}),
    ]:
        try:
            after = match.play(seat, move)
        except IllegalMove:
            continue
        assert match.play(seat, to_builtins(after.moves[0])).saved == after.saved


def test_a_moves_own_code_sees_only_what_the_form_has_bounded():
    seen = []

    class Word(engine.Move, frozen=True):
        word: str = "-"
        note: str = ""

        def __post_init__(self):
            seen.append(self.word + self.note)
            assert self.word != "odd"

    prompt = Prompt("say", [Word()], 0, form={"word": TextInput(5)})
    rules = SimpleNamespace(move_type=Word, move_error=lambda *_: None)
    for move in ({"word": "x" * 5000}, {"word": " "}, {"word": "a", "note": "x" * 5000}):
        with pytest.raises(IllegalMove):
            legal_move(rules, None, 0, prompt, move)
    with pytest.raises(CheckFailed):
        legal_move(rules, None, 0, prompt, {"word": "odd"})
    assert seen == ["-", "a", "odd"]
