import random
from typing import Literal

import pytest
from jsonschema import Draft202012Validator
from msgspec import Struct, field

from games import engine
from games.engine import Game, Match, all_games
from games.engine.schemas import event_types, schemas_of
from gameservers.layouts import published_layout
from lobby.site.models import Identity
from tests.games.engine.form_games import Clues, Market
from tests.games.engine.high_card import HighCard
from tests.support.plugins import EXAMPLE, declare, visible

PARTS = ("view_schema", "move_schema", "event_schema")
MOST_STEPS = 60


def validators(schemas):
    for part in PARTS:
        Draft202012Validator.check_schema(schemas[part])
    return [Draft202012Validator(schemas[part]) for part in PARTS]


def positions(game, seed):
    """A random game with time-outs, and both ways in which the platform can cut it short."""
    rng, match = random.Random(seed), Match.start(game, game.min_seats, key=b"%d" % seed)
    yield match.forfeit(0)
    if match.seats == 2:
        yield match.agree_draw()
    while not match.outcome:
        yield match
        seat = rng.choice(sorted(match.prompts))
        if match.seq > MOST_STEPS:
            match = match.forfeit(seat)
        elif match.seq % 7 == 1:
            match = match.time_out(seat, rng)
        else:
            match = match.play(seat, rng.choice(match.frame(seat)["prompt"]["moves"]))
    yield match


def assert_describes(schemas, game):
    view, move, event = validators(schemas)
    kinds, seen = set(), set()
    for match in (*positions(game, 1), *positions(game, 2)):
        for frame in map(match.frame, (None, *range(match.seats))):
            moves = frame["prompt"]["moves"] if frame["prompt"] else []
            kinds.update(each["kind"] for each in frame["events"])
            for validator, values in (
                (view, [frame["view"]]),
                (move, moves),
                (event, frame["events"]),
            ):
                for value in values:
                    if repr(value) not in seen:
                        seen.add(repr(value))
                        validator.validate(value)
    assert {"timeout", "forfeit"} <= kinds
    assert not view.is_valid({})
    assert not move.is_valid({"no_such_field": 1})
    assert not event.is_valid({"kind": "no_such_kind"})


@pytest.mark.parametrize("slug", [*all_games(), "liars_dice"])
def test_real_games_fit_their_published_schemas(client, db, slug, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    declare(tmp_path, liars_dice="parlour_liars_dice.rules:LiarsDice")
    with visible(tmp_path):
        game = all_games()[slug]
        layout = published_layout(game)
        published = client.get(f"/api/v1/games/{slug}/").json()
        listed = client.get("/api/v1/games/").json()["results"]
    assert {key: published[key] for key in published.keys() - {*PARTS, "layout"}} in listed
    assert published["layout"] == layout
    assert (layout is not None) == (game.board_folder() is None)
    assert_describes(published, game)


@pytest.mark.parametrize("rules", [Clues, Market])
def test_so_do_games_with_renamed_fields_and_several_kinds_of_move(rules):
    assert_describes(schemas_of(rules), rules())


def test_a_game_has_the_events_of_its_base_and_not_those_of_its_neighbours():
    class Variant(type(all_games()["connect_four"])):
        __module__ = "games.connect_four.rules"

    def kinds(rules):
        return {each.__struct_config__.tag for each in event_types(rules)}

    assert kinds(HighCard) - kinds(Clues) == {"deal", "stake"}
    assert {"drop", "timeout", "forfeit", "agreement"} <= kinds(Variant)
    assert not {"roll", "spawn"} & kinds(Variant)
    assert "Arrival" not in kinds(type(all_games()["skirmish"]))


class Own(Struct):
    hand: list[int]


class Public(Struct):
    size: int


class Odd(Struct, rename="camel"):
    best_score: int
    side: Own | Public
    phase: Literal["bid", "play"] = "bid"
    odds: float = float("inf")
    notes: list[str] = field(default_factory=list)


class Unresolved(Struct):
    card: "Missing"  # noqa: F821


class Tree(Struct):
    branches: list["Tree"]


@pytest.mark.parametrize(
    ("view_type", "fits", "does_not"),
    [
        (Odd, {"bestScore": 1, "side": {"size": 2}}, [{"bestScore": "1", "side": {}}]),
        (Own | Public, {"size": 2}, [{"size": []}]),
        (Tree, {"branches": [{"branches": []}]}, [{"branches": [1]}]),
        (dict[str, int], {"size": 2}, [{"size": []}]),
        (Unresolved, {"card": 1}, []),
        (complex, "anything", []),
    ],
)
def test_a_type_that_msgspec_cannot_describe_costs_only_its_own_part(view_type, fits, does_not):
    class Rules(Game[engine.Options, Public, view_type, engine.Move]):
        pass

    view, _move, _event = validators(schemas_of(Rules))
    view.validate(fits)
    assert not any(map(view.is_valid, does_not))


def test_a_hidden_game_is_as_unknown_as_any_and_a_private_site_tells_nothing(client, db, settings):
    site = Identity.current()
    site.games_not_offered = ["dice"]
    site.save()
    hidden, unknown = (client.get(f"/api/v1/games/{slug}/") for slug in ("dice", "chess"))
    assert (hidden.status_code, hidden.json()) == (404, unknown.json())
    settings.PARLOUR_ACCESS = "private"
    assert client.get("/api/v1/games/skirmish/").status_code == 401
