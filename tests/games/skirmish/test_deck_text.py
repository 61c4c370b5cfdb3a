import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.skirmish import deck_text
from games.skirmish.cards import CARDS
from lobby.decks.library import names_in_every_language

NAMES = [name for name, card in CARDS.items() if card.older_name]
seeded = settings(derandomize=True, deadline=None, max_examples=100, database=None)


@pytest.mark.parametrize(
    "line",
    [
        *("3 Cave Spider", "3x cave spider", "3 X CAVE SPIDER", "Cave Spider x3", "CaveSpider×3"),
        *("3×Cave Spider", "x3 Cave Spider", "Cave Spider (3)", "Cave Spider: 3", "Cave Spider 3x"),
        *("- 3 Cave Spider", "• Cave Spider - 3", "2. Cave Spider x3", "3\tCave\xa0Spider"),
        *("\uff13 Cave Spider", "3 Cave Spiders # thinning", '3,"Cave Spider"', "Cave Spider;3;"),
        *("Arachas|arachas | Arachas|", "Cave Spider, Cave Spider, Arachas", "Bronze: 3 Arachas"),
        *("3 Пещерный паук", "пещерный паук \u04453", "3 шт. Пещерный паук", "Бронза:\n3 洞穴蜘蛛"),
        *("3张洞穴蜘蛛", "洞穴蜘蛛×3", "洞穴蜘蛛、洞穴蜘蛛、洞穴蜘蛛", "数量,名称\n3,洞穴蜘蛛"),
        *("3,Cave Spider,keep", "3\tCave Spider\tkeep", "3.0,Cave Spider", "3,0;Cave Spider"),
        *("sep=,\n3,Cave Spider", 'Cave Spider,3,"cheap, and thins the deck"', "3|Cave Spider"),
        *("Cave Spider;bronze;3", "#,Card,Power,Qty\n1,Cave Spider,7,3", "3 Cave Spider\tkeep"),
        "| Name | Count |\n|---|---|\n| Cave Spider | 3 |",
        "1,Cave Spider,1\n2,Cave Spider,1\n3,Cave Spider,1\nTotal,,3",
        *("3 Cave Spider (BASE) 12", "3 Cave Spider - keep", "> **3 Cave Spider**"),
        *("[29/12/2026, 12:03] Anna: 3 Cave Spider", "Anna, [29.12.2026 12:03]\n3 Cave Spider"),
        "```text\n3 Cave Spider\n```",
        "Bronze (3)\r2 Cave Spider\r\r// one more\rCave Spider",
    ],
)
def test_a_count_and_a_name_are_read_as_people_type_them(line):
    reading = deck_text.read(f"\ufeff{line}\r\n\r\nStorm King\r\n")
    assert (reading.cards, reading.problems) == ({"Cave Spider": 3, "Storm King": 1}, [])


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("My spiders", "My spiders"),
        ("Storm King deck", "Storm King deck"),
        ("Weather v2", "Weather v2"),
        ("Name: Frost", "Frost"),
        ("# Frost", "Frost"),
        ("Паутина", "Паутина"),
    ],
)
def test_a_first_line_may_be_a_title(line, title):
    assert deck_text.read(f"{line}\nDagon|") == deck_text.Reading({"Storm King": 1}, title)


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("Strom King", "Storm King"),
        ("Fgo", "Fog"),
        ("Dagonn", "Dagon"),
        ("Old Golem x2", "Stone Golem"),
    ],
)
def test_a_misspelt_first_line_is_not_taken_for_a_title(line, nearest):
    problem = deck_text.read(f"{line}\n3 Rain").problems[0]
    assert problem.startswith("Line 1: there is no card")
    assert problem.endswith(f"The nearest is {nearest}.")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Fog|Arachs", "Line 3, entry 2: there is no card called “Arachs”"),
        ("Wolf", "Line 3: Wolf is a token"),
        ("0 Fog", "not 0"),
        ("-1 Fog", "not -1"),
        ("1.5 Fog", "not 1.5"),
        ("3", "Line 3: the count 3 has no card’s name"),
        ("3,,", "has no card’s name"),
        ("3,Cave Spidr,keep", "“Cave Spidr”. The nearest is Cave Spider."),
        ("3 Пещерный пук", "The nearest is Пещерный паук."),
        ("Cave Spider,bronze,3,2", "several numbers"),
        ("3,Fog,2,Frost", "no card called"),
        ("Fog (about 2)", "no card called"),
        ("Count,Name\nmany,Fog", "not many"),
        ("Count,Name\n#DIV/0!,Fog", "not #DIV/0!"),
        ("Count\tName\n#N/A\tFog", "not #N/A"),
        ("2 Fog x3", "no card called"),
        ("9" * 5000 + " Fog", "whole number"),
        ("150 Fog\n150 Frost", "This one has 301"),
        ("x" * 8000, "8000 characters at most"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_named(line, words):
    (problem,) = deck_text.read(f"Rain\n\n{line}").problems
    assert words in problem


@pytest.mark.parametrize("name", ["Lightning Bolt", "Pikachu", "Молния", "闪电"])
def test_a_name_like_no_card_gets_no_suggestion(name):
    (problem,) = deck_text.read(f"3 {name}").problems
    assert problem == f"Line 1: there is no card called “{name}”."


@pytest.mark.parametrize("card", NAMES)
def test_every_name_that_the_site_shows_is_read(card):
    shown = set(names_in_every_language(card))
    assert len(shown) == 3
    for name in shown:
        for text in (f"2 {name}", f"{name} x2", f"{name}\n{name}", f"2,{name},note"):
            assert deck_text.read(text) == deck_text.Reading({card: 2})


def test_a_long_list_of_problems_says_that_it_is_cut_short():
    assert deck_text.read("1 q|" * 1000).problems[20:] == ["More problems follow these."]


@seeded
@given(st.dictionaries(st.sampled_from(NAMES), st.integers(1, 7)))
def test_both_forms_read_back_as_they_were_written(cards):
    for write in (deck_text.as_lines, deck_text.as_one_line):
        assert deck_text.read(write(cards)) == deck_text.Reading(cards)


@seeded
@given(st.lists(st.sampled_from([*NAMES, *"\n|x×#,-. 0123²"]) | st.text(max_size=3)).map("".join))
def test_any_text_is_read_or_refused(text):
    reading = deck_text.read(text)
    assert (
        reading.problems or deck_text.read(deck_text.as_lines(reading.cards)).cards == reading.cards
    )


@seeded
@given(st.sampled_from(NAMES), st.integers(0, 20), st.sampled_from(["", "q", "qq"]))
def test_one_slip_in_the_first_line_never_loses_its_card(name, place, slip):
    place %= len(name)
    # With two wrong letters, a name of four is rightly read as a title.
    slip = slip if len(name) > 4 else slip[:1]
    reading = deck_text.read(f"{name[:place]}{slip}{name[place + 1 :]}\n1 Rain")
    assert reading.problems or reading.cards.total() == 2
