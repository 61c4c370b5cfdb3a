import pytest

from games.engine.loadouts import translated
from games.skirmish import decks
from games.skirmish.starters import STARTERS

LEGAL = STARTERS[0].text


@pytest.mark.parametrize("starter", STARTERS, ids=lambda starter: starter.slug)
def test_a_starter_is_legal_and_canonical(starter):
    assert decks.errors(starter.text) == []
    assert decks.canonical(starter.text.upper()) == starter.text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (LEGAL.replace("Storm King", "Daybreak"), "A deck needs a leader."),
        (LEGAL + "Hungry Ancient", "A deck has only one leader. This one has 2."),
        (LEGAL.replace("1 Rain", ""), "A deck has 25 to 40 cards. This one has 24."),
        (LEGAL + "16 Daybreak", "A deck has 25 to 40 cards. This one has 41."),
        (LEGAL + "Pyromancer", "A deck has at most 4 gold cards. This one has 5."),
        (LEGAL + "4 War Drums", "A deck has at most 6 silver cards. This one has 7."),
        (LEGAL + "Loyal Steed", "Loyal Steed is in the deck 2 times. The limit is 1."),
        (LEGAL + "2 Fog", "Fog is in the deck 4 times. The limit is 3."),
    ],
    ids=lambda value: value[-24:],
)
def test_each_broken_limit_is_a_reason(text, reason):
    assert reason in decks.errors(text)


def test_a_reason_is_translated_with_the_names_in_it():
    (reason,) = decks.errors(LEGAL + "2 Fog")
    german = {"Fog": "Nebel", reason.message: "%(name)s: %(count)d statt %(max)d."}
    assert translated(reason, german.__getitem__) == "Nebel: 4 statt 3."
