"""The decks that everyone has."""

from games.engine import Starter, gettext_noop

STARTERS = (
    Starter(
        "long-winter",
        gettext_noop("Long Winter"),
        gettext_noop("Lay frost and fog early, and let the weather wear the enemy down."),
        """\
1 Storm King
1 Court Seer
1 Forest Warden
1 Pyromancer
1 Winter Marshal
1 Crooked Scales
1 Loyal Steed
1 Turncoat Giant
2 Fog
2 Frost
3 Frost Rider
3 Great Eagle
3 Mist Wraith
1 Rain
3 Stone Golem
""",
    ),
    Starter(
        "great-feast",
        gettext_noop("Great Feast"),
        gettext_noop("Feed eggs and golems to your devourers, and a spider hatches at each bite."),
        """\
1 Hungry Ancient
1 Court Seer
1 Forest Warden
1 Pyromancer
1 Crooked Scales
1 Loyal Steed
1 War Drums
3 Brood Mother
3 Cave Spider
1 Daybreak
2 Great Eagle
3 Marsh Devourer
3 Nesting Roc
3 Stone Golem
""",
    ),
    Starter(
        "war-band",
        gettext_noop("War Band"),
        gettext_noop("Fill a row with sisters, spiders and wolves, then boost them all at once."),
        """\
1 Storm King
1 Court Seer
1 Forest Warden
1 Pyromancer
1 Winter Marshal
1 Eldest Sister
1 Loyal Steed
1 Middle Sister
1 War Drums
1 Youngest Sister
1 Arrow Volley
3 Cave Spider
2 Daybreak
3 Great Eagle
3 Iron Tonic
3 Nesting Roc
""",
    ),
)
