import random

from games.engine import Match
from games.skirmish import dealing
from tests.support.skirmish_scene import Scene


def keep_hands(scene):
    while scene.prompt["kind"] == "redraw":
        scene.move(action="keep")
    return scene


def test_a_shield_cancels_one_whole_hit_and_armour_is_used_up_point_for_point():
    scene = Scene("Stone Golem, Iron Tonic, Arrow Volley, Arrow Volley")
    scene.play("Stone Golem").pass_().play("Iron Tonic", on="Stone Golem")
    golem = scene.play("Arrow Volley", "melee").unit("Stone Golem")
    assert (golem.power, golem.armour, golem.shield) == (9, 2, False)
    golem = scene.play("Arrow Volley", "melee").unit("Stone Golem")
    assert (golem.power, golem.armour) == (8, 0)


def test_a_pierce_ignores_a_shield_and_the_unit_is_buried_at_its_printed_values():
    scene = Scene("Stone Golem, Iron Tonic, Crooked Scales")
    scene.play("Stone Golem").pass_().play("Iron Tonic", on="Stone Golem").play("Crooked Scales")
    assert scene.told("destroy")[0]["card"] == {"id": 200, "name": "Stone Golem", "power": 6}


def test_frost_strikes_before_fog_and_rain_and_all_before_units_act():
    weather = {"melee": "rain", "ranged": "fog", "siege": "frost"}
    rows = dict.fromkeys(weather, "Frost Rider")
    scene = Scene(weather=weather, enemy_hand="Marsh Devourer", hand="Wolf:9", **rows)
    scene.play("Wolf").play("Marsh Devourer").events.clear()
    told = [e.get("weather", e["kind"]) for e in scene.pass_().events if e["kind"] != "damage"]
    assert told == ["pass", "turn", "frost", "fog", "rain", "timer"]


def test_the_weather_of_a_player_who_has_passed_goes_on_striking_until_the_second_pass():
    scene = Scene(enemy_hand="Fog", enemy_melee="Wolf:9", weather={"enemy_melee": "fog"})
    assert scene.pass_().play("Fog")["enemy_melee"] == "Wolf:7"
    assert scene.pass_().told("round_over")[0]["totals"] == [0, 7]


def test_an_empty_hand_passes_by_itself():
    scene = Scene("Wolf", enemy_hand="Fog", spare=False).play("Wolf").play("Fog", "siege")
    assert scene.told("pass")[0] == {"kind": "pass", "seat": 0, "empty_hand": True}
    assert scene.match.outcome.ranks == (1, 2)


def test_between_rounds_units_fall_from_siege_to_melee_and_deathwish_tokens_stay():
    scene = Scene(
        melee="Stone Golem, Mist Wraith",
        ranged="Cave Spider",
        siege="Storm King",
        weather={"enemy_melee": "fog"},
    )
    scene.pass_().pass_()
    assert scene.named("destroy") == ["Storm King", "Cave Spider", "Stone Golem", "Mist Wraith"]
    assert (scene["melee"], scene["banished"]) == ("Rubble, Rubble", "Storm King")
    assert scene.weather("enemy_melee") is None


def test_the_winner_starts_the_next_round_and_an_empty_deck_allows_no_redraw():
    scene = Scene(enemy_melee="Wolf").pass_().pass_()
    assert (scene.seat, scene.prompt["kind"], scene.draws) == (1, "play", [])


def test_a_tie_gives_both_a_point_and_a_new_flip_and_a_second_tie_draws_the_match():
    scenes = [Scene(key=key).pass_().pass_() for key in range(10)]
    assert {scene.seat for scene in scenes} == {0, 1}
    assert scenes[0].match.state.points == (1, 1)
    assert scenes[0].pass_().pass_().match.outcome.ranks == (1, 1)


def test_later_rounds_draw_two_cards_and_then_one_with_one_redraw_each():
    scene = Scene(melee="Wolf", deck="Fog, Rain, Frost, Daybreak, War Drums").pass_().pass_()
    assert scene["hand"] == "Rubble, Fog, Rain"
    scene.redraw("Fog").pass_().play("Rubble")
    assert scene["hand"] == "Rubble, Frost, Rain, Daybreak"
    assert scene.match.view(0).sides[0].redraws == 1
    keep_hands(scene).play("Rubble")
    assert scene.pass_().match.outcome.ranks == (1, 2)


def test_a_redraw_sends_barred_cards_to_the_bottom_and_then_the_returned_one():
    side = Scene("Fog, Rain", deck="Fog, Frost, Fog, Rain, Daybreak").match.state.table.sides[0]
    assert dealing.redraw(side, side.hand[0]).name == "Frost"
    assert [card.id for card in side.deck] == [204, 205, 206, 202, 200]
    assert dealing.redraw(side, side.hand[1]).name == "Daybreak"
    assert [card.id for card in side.deck] == [202, 200, 204, 205, 201]


def test_the_top_card_comes_when_all_are_barred():
    side = Scene("Fog", deck="Fog, Fog").match.state.table.sides[0]
    assert dealing.redraw(side, side.hand[0]).id == 201
    assert [card.id for card in side.deck] == [202, 200]


def test_a_match_opens_with_ten_cards_a_leader_that_stays_and_three_redraws_each():
    match = Match.start("skirmish", key=bytes(32))
    assert [draw.inputs for draw in match.draws] == [sorted(draw.result) for draw in match.draws]
    leader, *hand = match.view(1).hand
    assert [card.name for card in hand] == match.draws[1].result[:10]
    assert leader.name == match.view(None).sides[1].leader.name
    assert [move.card for move in match.prompts[1].moves] == [*(card.id for card in hand), None]
    waiting = match.prompt_id(1)
    for _ in range(3):
        match = match.play(0, match.prompts[0].moves[0])
    assert (list(match.prompts), match.prompt_id(1)) == ([1], waiting)


def test_a_time_out_stops_redrawing_or_passes():
    match = Match.start("skirmish", key=bytes(32)).time_out(0)
    assert [move.action for move in match.moves] == ["keep"]
    assert [move.action for move in Scene("Fog").match.time_out(0).moves] == ["pass"]


def test_a_time_out_in_the_middle_of_a_card_finishes_it_at_random_and_does_not_pass():
    scene = Scene("Hungry Ancient", melee="Wolf, Wolf:2, Wolf:3, Wolf:4").play("Hungry Ancient")
    ends = [scene.match.time_out(0, random.Random(seed)) for seed in range(20)]
    assert {(len(end.moves), *end.prompts, end.view(0).sides[0].passed) for end in ends} == {
        (3, 1, False)
    }
    assert len({end.view(0).sides[0].rows["melee"].units[0] for end in ends}) == 4


def test_a_suspended_card_shows_its_effects_so_far_and_repeats_no_event_or_draw():
    scene = Scene("Hungry Ancient", melee="Roc Egg, Roc Egg, Roc Egg").play("Hungry Ancient")
    chicks = []
    for eaten in (1, 2, 3):
        scene.choose("Roc Egg")
        assert scene.unit("Hungry Ancient").power == 5 + 6 * eaten
        chicks.append(scene.told("spawn")[-1])
        rows = scene.match.view(1).sides[0].rows
        assert all(c["card"]["id"] in [u.id for u in rows[c["row"]].units] for c in chicks)
    assert [len(scene.told(kind)) for kind in ("play", "consume", "spawn")] == [1, 3, 3]
    assert [draw.k for draw in scene.draws] == list(range(scene.match.saved.draw_count))
