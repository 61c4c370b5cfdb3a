import pytest

from games.hints.spelling import is_one_word, plain
from games.hints.words import WORDS


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Yellow", "yELLOW"),
        ("Straße", "STRASSE"),
        ("ｙｅｌｌｏｗ１", "yellow1"),
        ("ﾊﾞﾅﾅ", "バナナ"),
        ("café", "cafe"),
        ("café", "cafe\u0301"),
        ("Łódź", "lodz"),
        ("İzmir", "izmir"),
        ("Ёлка", "елка"),
        ("за\u0301мок", "замок"),
        ("ЧАЙ", "чаи\u0306"),
        ("黄色。", "黄色"),
        ("yellow. ", "“yellow!”"),
        ("o’clock", "o'clock"),
        ("ice-cream", "ice cream"),
        ("yel\u200b\xad\u200d\ufe0f\u3164low", "yellow"),
        ("yellow🍌", "yellow"),
    ],
)
def test_these_match(one, other):
    assert plain(one) == plain(other) != ""


@pytest.mark.parametrize(
    ("one", "other"),
    [("мой", "мои"), ("ёж", "уж"), ("黄色", "红色"), ("cat", "cats"), ("1", "2"), ("कल", "काल")],
)
def test_these_differ(one, other):
    assert plain(one) != plain(other)


@pytest.mark.parametrize(
    "text", ["red", "red.", "red !", "T-shirt", "o’clock", "007", "из-за", "阿尔卑斯山", "红色。"]
)
def test_one_word(text):
    assert is_one_word(text)


@pytest.mark.parametrize(
    "text",
    [
        *(f"red{gap}fruit" for gap in " \xa0\u3000\u3164\u2800,"),
        "红色，水果",
        "猴子最喜欢吃的水果",
        "?!",
    ],
)
def test_not_one_word(text):
    assert not is_one_word(text)


@pytest.mark.parametrize("words", WORDS.values(), ids=WORDS)
def test_a_list_has_about_400_different_words(words):
    assert 390 <= len(words) == len({plain(word) for word in words})
    assert all(word.isalpha() and word == word.lower() for word in words)
