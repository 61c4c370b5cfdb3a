"""When two typed texts are the same word, and what counts as one word."""

import re

# Every Python has this one version of Unicode, so a record replays alike on all of them.
from unicodedata import ucd_3_2_0 as unicode

# Unicode counts these as letters: the blank Hangul fillers, an apostrophe and Arabic's stretch.
NOT_LETTERS = "\u115f\u1160\u02bc\u0640"
# A stroke is an accent too, though Unicode cannot take it off. Turkish has an i without its dot.
PLAIN = str.maketrans("øłđ\u0131", "oldi", NOT_LETTERS)
# White space, the characters that look like it, and the punctuation between the items of a list.
BETWEEN_WORDS = re.compile(r"[\s\u1160\u2800,;、。]")
CHINESE_CHARACTER = re.compile(r"[\u3400-\u9fff]")
# Chinese has no spaces, so only its length tells a word from a sentence.
MAX_CHINESE_CHARACTERS = 6


def plain(text: str) -> str:
    """The letters and digits of a text, without their case, width or accents.

    Russian is often written with no dots on "ё", but "й" is a letter of its own.
    """
    decomposed = unicode.normalize("NFKD", unicode.normalize("NFKD", text).casefold())
    letters = decomposed.replace("и\N{COMBINING BREVE}", "й").translate(PLAIN)
    return "".join(letter for letter in letters if _is_spelt(letter))


def _is_spelt(character: str) -> bool:
    """A mark that takes up room, such as a vowel sign in Hindi, is no accent."""
    category = unicode.category(character)
    return category[0] in "LN" or category == "Mc"


def is_one_word(text: str) -> bool:
    """Hyphens and apostrophes may join a word, and punctuation may stand around it."""
    words = [
        piece for piece in BETWEEN_WORDS.split(unicode.normalize("NFKC", text)) if plain(piece)
    ]
    return len(words) == 1 and len(CHINESE_CHARACTER.findall(text)) <= MAX_CHINESE_CHARACTERS
