"""Makes what a player typed harmless in any chat.

The services escape markup differently, a plain webhook's reader is unknown, and most make links and
mentions even out of plain text. So nothing is escaped: only what means nothing anywhere is kept.
"""

import unicodedata

import regex

MAX_LENGTH = 60

_STEPS = [
    (regex.compile(pattern, regex.V1), replacement)
    for pattern, replacement in (
        (r"\p{Default_Ignorable_Code_Point}", ""),
        (r"\[", "("),
        (r"\]", ")"),
        (r"[^\p{L}\p{M}\p{N}\p{So}\-–—'’«»“”(),!?+%_.:&]", " "),
        # Emphasis cannot begin or end in the middle of a Latin word.
        (r"(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])", "\N{MODIFIER LETTER LOW MACRON}"),
        # A dot inside a word would make it a link. That goes for a bot's name too.
        (r"\.(?=[^ .])", "\N{MIDDLE DOT}"),
        # Unless a space follows, these begin an emoji's name, a link's scheme or an entity.
        (r"[:&](?! )", " "),
    )
]


def plain(text: str) -> str:
    """Return one short line that mentions nobody and has no markup. It must not begin a line."""
    # This turns the full-width forms into the characters that the steps look for.
    text = unicodedata.normalize("NFKC", text)
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())[:MAX_LENGTH].rstrip(" _:&") or "?"
