"""The keys that decide whether two names are one.

Case and looks cannot share a single key. `Ali` is `ALI` by case, which looks like `ALl`, which is
`All` by case: one key would merge every i with every l. So a name has three keys, each unique by
itself, and two names clash when any one of them is equal.
"""

import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data


def spelling_key(name: str) -> str:
    """Equal for every case and width of a name, so logging in looks a user up by it."""
    return _skeleton(_fold_case(name))


def shape_key(name: str) -> str:
    """Equal for names that look the same as written, such as `lan` and `Ian`."""
    return _skeleton(unicodedata.normalize("NFKC", name))


def reading_key(name: str) -> str:
    """Equal for names that read the same in any case, such as `Anna` and Greek `ΑΝΝΑ`."""
    words = unicodedata.normalize("NFKD", name).split()
    return spelling_key(" ".join(_read(word) for word in words))


def _read(word: str) -> str:
    # A capital that looks like a vertical bar is read as I where a capital belongs (`Ian`, `ALI`),
    # and as l elsewhere (`BiIl`).
    all_capitals = word.isupper()
    letters = []
    for position, character in enumerate(word):
        shape = _skeleton(character)
        is_capital_i = shape == "l" and character.isupper() and (position == 0 or all_capitals)
        letters.append("I" if is_capital_i else shape)
    return "".join(letters)


def _fold_case(text: str) -> str:
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    # Turkish İ folds to an i with a second dot.
    return folded.replace("i\N{COMBINING DOT ABOVE}", "i")


def _skeleton(text: str) -> str:
    """The skeleton of Unicode Technical Standard 39, section 4."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Each confusable character, mapped to the text that stands for its group.

    The library lists Unicode's mappings in both directions: a prototype names all its look-alikes,
    and each of those names only the prototype. In a group of two, either can stand for both.
    """

    def bare(text: str) -> str:
        return text.replace("\N{LEFT-TO-RIGHT MARK}", "")

    alike = {
        bare(text): [bare(other["c"]) for other in others]
        for text, others in confusables_data.items()
    }
    table = {}
    for text, others in alike.items():
        if len(text) == 1 and len(others) == 1:
            other = others[0]
            if len(other) > 1 or len(alike[other]) > 1 or other < text:
                table[ord(text)] = other
    # A prototype of several characters may hold the other half of a group of two.
    return {code: prototype.translate(table) for code, prototype in table.items()}
