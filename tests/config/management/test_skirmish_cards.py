import re

import pytest

from config.management.commands import skirmish_cards
from config.management.commands.skirmish_cards import CARD_LIST, FACTS, KEYWORDS, PICTURES
from games.skirmish.cards import CARDS


@pytest.mark.parametrize("path", [FACTS, CARD_LIST], ids=lambda path: path.name)
def test_what_is_generated_matches_the_card_classes(path):
    assert path.read_text(encoding="utf-8") == skirmish_cards.generated()[path], (
        f"{path.name} is out of date: run `parlour skirmish_cards`"
    )


def test_every_picture_belongs_to_a_card():
    used = {skirmish_cards.picture(face) for face in CARDS.values()}
    assert {path.name for path in PICTURES.iterdir()} == used - {None}


def test_a_card_needs_no_picture(monkeypatch, tmp_path):
    monkeypatch.setattr(skirmish_cards, "PICTURES", tmp_path)
    assert "picture: null," in skirmish_cards.facts_entry(CARDS["Wolf"])


def test_the_browser_explains_every_keyword_that_a_card_uses():
    words = (FACTS.parent / "words.js").read_text(encoding="utf-8")
    explained = set(re.findall(r"^  (\w+): \[", words, re.MULTILINE))
    used = {word for face in CARDS.values() for word in KEYWORDS.findall(face.text.lower())}
    assert "deathwish" in used
    assert used <= explained
