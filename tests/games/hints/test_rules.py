import hashlib
import json

import pytest

from games.engine import IllegalMove, Match, get_game
from games.engine.conformance import ConformanceSuite
from games.hints.words import WORDS

PASS = {"pass": True}


class TestContract(ConformanceSuite):
    slug = "hints"
    games = 6
    setups = ({"options": {"rounds": 2}}, {"seats": 4, "options": {"rounds": 2, "language": "ru"}})


def start(seats=4, **options):
    return Match.start("hints", seats, options, key=bytes(32))


def word_of(match):
    return match.state.words[0]


def view(match, seat=None):
    return match.frame(seat)["view"]


def give(match, *hints):
    """The seats that owe a hint give these, in order. None passes."""
    for seat, hint in zip(sorted(match.prompts), hints, strict=False):
        match = match.play(seat, {"hint": hint} if hint else PASS)
    return match


def guess(match, text):
    return match.play(match.state.guesser, {"guess": text} if text else PASS)


def play_round(match, is_right):
    return guess(give(match, *[None] * 7), word_of(match) if is_right else None)


def kinds(match):
    return {seat: prompt.kind for seat, prompt in match.prompts.items()}


def hints_in(match, seat):
    return [(hint["text"], hint["cancelled"]) for hint in view(match, seat)["hints"]]


def test_the_moves_have_their_shapes_in_prompts():
    match = start()
    hinting = match.frame(1)["prompt"]
    assert (hinting["moves"], list(hinting["form"])) == ([PASS], ["hint"])
    match = give(match, "a", "b", None)
    guessing = match.frame(0)["prompt"]
    assert (guessing["moves"], list(guessing["form"])) == ([PASS], ["guess"])
    assert guess(match, "c").frame(3)["prompt"]["moves"] == [{"accept": False}, {"accept": True}]


@pytest.mark.parametrize(
    "move", [{"guess": "a"}, {"accept": True}, {"pass": False}, {"hint": "a", "pass": True}, {}]
)
def test_a_move_of_another_kind_is_no_hint(move):
    with pytest.raises(IllegalMove):
        start().play(1, move)


@pytest.mark.parametrize("language", WORDS)
def test_a_hint_may_not_hold_the_word(language):
    match = start(language=language)
    word = word_of(match)
    for hint in (word, word.upper(), f"x{word}s", "-".join(word), "\u200b".join(word)):
        with pytest.raises(IllegalMove, match="secret word"):
            match.play(1, {"hint": hint})


@pytest.mark.parametrize(
    ("hint", "reason"), [("two words", "one word"), ("🍌", "letters"), ("\u3164", "letters")]
)
def test_a_hint_is_one_word(hint, reason):
    with pytest.raises(IllegalMove, match=reason):
        start().play(1, {"hint": hint})


def test_a_hint_leaves_the_others_prompts_and_views_as_they_were():
    before = start()
    after = give(before, "one")
    assert after.frame(2) | {"events": []} == before.frame(2) | {"events": []}
    assert view(after, 1)["waiting_for"] == view(after)["waiting_for"] == [2, 3]


def test_hints_that_match_cancel_out_and_are_shown_after_the_round():
    match = give(start(6), "Café", "milk", "ＣＡＦＥ.", None, "cafe")
    hidden = (None, True)
    assert hints_in(match, 0) == hints_in(match, None) == [hidden, ("milk", False), hidden, hidden]
    assert [text for text, _ in hints_in(match, 4)] == ["Café", "milk", "ＣＡＦＥ.", "cafe"]
    match = guess(match, None)
    assert {"kind": "reveal", "hints": ["Café", "ＣＡＦＥ.", "cafe"]} in match.frame(0)["events"]
    assert view(match, 0)["last_round"]["hints"][0]["text"] == "Café"


def test_nobody_is_told_a_secret_before_its_time():
    match = start(5)
    word = word_of(match)

    def told(text):
        viewers = [*range(5), None]
        return [seat for seat in viewers if text in json.dumps(match.frame(seat)).lower()]

    match = give(match, "twin", "Twin", "single")
    assert (told("twin"), told("single"), told(word)) == ([1, 2], [3], [1, 2, 3, 4])
    assert [cancelled for _, cancelled in hints_in(match, 1)] == [False] * 3
    for seat, move in [(4, PASS), (0, {"guess": "wrong"}), (1, {"accept": False})]:
        match = match.play(seat, move)
        assert told("twin") == told(word) == [1, 2, 3, 4]
        assert len(told("single")) == 6


def test_a_guess_matches_as_hints_do():
    match = give(start(), "a", "b", "c")
    match = guess(match, f"{word_of(match).upper()}. ")
    assert (view(match)["guessed"], view(match)["last_round"]["verdict"]) == (1, "guessed")
    assert kinds(match) == dict.fromkeys([0, 2, 3], "hint")


@pytest.mark.parametrize(("votes", "guessed"), [([True], 1), ([False, True], 1), ([False] * 3, 0)])
def test_one_yes_counts_a_guess_that_does_not_match(votes, guessed):
    match = guess(give(start(), "a", "b", "c"), "two words")
    for seat, vote in enumerate(votes, 1):
        assert view(match)["round"] == 1
        match = match.play(seat, {"accept": vote})
    assert (view(match)["round"], view(match)["guessed"]) == (2, guessed)


@pytest.mark.parametrize(("rounds", "goal"), [(1, 1), (3, 3), (4, 3), (10, 7), (11, 8), (30, 21)])
def test_everyone_wins_with_seven_words_in_ten(rounds, goal):
    for right, result in ((goal, "won"), (goal - 1, "lost")):
        match = start(3, rounds=rounds)
        for number in range(rounds):
            assert view(match)["guesser"] == number % 3
            match = play_round(match, number < right)
        assert match.outcome.results == (result,) * 3
        assert len({each["word"] for each in view(match)["all_words"]}) == rounds


def test_a_time_out_passes_or_does_not_accept():
    match = give(start(3), "a").time_out(2)
    assert view(match.time_out(0))["last_round"]["verdict"] == "passed"
    match = guess(match, "b").time_out(1).time_out(2)
    assert view(match)["last_round"]["verdict"] == "missed"


def test_nobody_waits_for_a_hint_giver_who_has_left():
    match = give(start(6), "a", "b", "c", "d").forfeit(1)
    assert view(match, 1)["word"] is None
    match = match.forfeit(5)
    assert (kinds(match), len(hints_in(match, 0))) == ({0: "guess"}, 4)
    match = guess(match, "e").play(2, {"accept": False}).play(3, {"accept": False}).forfeit(4)
    assert (view(match)["last_round"]["verdict"], view(match)["guesser"]) == ("missed", 2)


@pytest.mark.parametrize(("hints", "shown"), [(["a"], 0), (["a", "b", "c"], 3)])
def test_a_round_is_played_again_if_its_guesser_leaves(hints, shown):
    before = give(start(), *hints)
    match = before.forfeit(0)
    assert (view(match)["round"], view(match)["guesser"]) == (1, 1)
    assert view(match, 2)["word"] != word_of(before)
    assert len(view(match)["last_round"]["hints"]) == shown
    assert match.prompts[2].turn > max(prompt.turn for prompt in before.prompts.values())


def test_a_guess_is_still_judged_if_its_guesser_leaves():
    match = guess(give(start(rounds=1), "a", "b", "c"), "d").forfeit(0)
    assert match.play(1, {"accept": True}).outcome.results == ("lost", "won", "won", "won")


def test_there_are_words_enough_for_five_guessers_to_leave():
    match = start(8, rounds=2)
    for seat in range(5):
        match = match.forfeit(seat)
    assert play_round(play_round(match, True), True).outcome.results[5:] == ("won",) * 3


@pytest.mark.parametrize(("right", "result"), [(2, "lost"), (3, "won")])
def test_the_game_ends_as_it_stands_when_two_are_left(right, result):
    match = start(3, rounds=4)
    for _ in range(right):
        match = play_round(match, True)
    outcome = match.forfeit(2).outcome
    assert (outcome.reason, outcome.results) == ("too_few", (result, result, "lost"))


def test_the_word_lists_change_only_with_the_version():
    digest = hashlib.sha256(json.dumps(WORDS).encode()).hexdigest()[:12]
    assert (get_game("hints").version, digest) == (1, "8e75bce03674")
