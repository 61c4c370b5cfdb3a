import pytest

from games.skirmish.cards import CARDS
from tests.support.skirmish_scene import Scene

BOARD = ("melee", "ranged", "siege")


def on_own_side(scene):
    return sorted(name for row in BOARD for name in scene[row].split(", ") if name)


@pytest.mark.parametrize("name", CARDS)
def test_every_card_can_be_played_with_an_empty_board_deck_and_graveyard(name):
    scene = Scene(name).play(name)
    while scene.seat == 0:
        scene.move(**scene.prompt["moves"][-1])
    assert scene.named("play")[0] == name
    assert scene.prompt["kind"] == "play"


@pytest.mark.parametrize("made", ["Frost", "Fog", "Rain"])
def test_storm_king_creates_a_weather_card_that_strikes_and_is_banished(made):
    scene = Scene("Storm King", enemy_siege="Frost Rider").play("Storm King")
    assert [card.name for card in scene.match.view(0).offered] == ["Frost", "Fog", "Rain"]
    scene.play(made, "enemy_siege")
    assert scene.weather("enemy_siege") == made.lower()
    assert scene["enemy_siege"] == f"Frost Rider:{7 if made == 'Rain' else 6}"
    assert (scene["banished"], scene["graveyard"]) == (made, "")


def test_hungry_ancient_consumes_three_allies_in_turn_even_one_that_was_just_spawned():
    scene = Scene("Hungry Ancient", melee="Stone Golem", siege="Frost Rider:3", enemy_melee="Wolf")
    scene.play("Hungry Ancient")
    assert scene.choices == ["Frost Rider", "Stone Golem"]
    scene.choose("Stone Golem").choose("Rubble").choose("Frost Rider")
    assert (scene["melee"], scene.seat) == ("Hungry Ancient:16, Rubble", 1)
    assert scene["graveyard"] == "Stone Golem, Frost Rider"


def test_winter_marshal_frosts_the_opposite_row_without_a_strike_and_moves_an_enemy_there():
    scene = Scene("Winter Marshal", enemy_melee="Wolf, Rubble", enemy_ranged="Cave Spider")
    assert scene.play("Winter Marshal", "melee").choices == ["Cave Spider"]
    scene.choose("Cave Spider").gap(1)
    assert (scene["enemy_melee"], scene["enemy_ranged"]) == ("Wolf, Cave Spider, Rubble", "")
    assert scene.weather("enemy_melee") == "frost"


def test_court_seer_plays_the_topmost_gold_or_silver_and_puts_the_other_on_top():
    scene = Scene("Court Seer", deck="Fog, War Drums, Pyromancer, Forest Warden, Eldest Sister")
    scene.play("Court Seer")
    assert [card.name for card in scene.match.view(0).offered] == ["Pyromancer", "War Drums"]
    assert scene.match.view(1).offered == scene.match.view(None).offered == []
    scene.play("War Drums", on="Court Seer")
    assert scene["deck"] == "Pyromancer, Fog, Forest Warden, Eldest Sister"
    assert (scene["melee"], scene["graveyard"]) == ("Court Seer:5", "War Drums")


def test_court_seer_plays_the_only_one_with_its_deploy():
    scene = Scene("Court Seer", deck="Fog, Forest Warden").play("Court Seer")
    assert scene.play("Forest Warden", "siege")["siege"] == "Forest Warden, Wolf, Wolf, Wolf"
    scene = Scene("Court Seer", deck="Crooked Scales").play("Court Seer")
    assert (scene["graveyard"], scene.seat) == ("Crooked Scales, Court Seer", 1)


@pytest.mark.parametrize(
    ("third", "left"), [(7, "Wolf:7"), (6, "Frost Rider:9, Great Eagle:9, Wolf:6")]
)
def test_pyromancer_destroys_all_the_highest_of_an_opposite_row_of_25(third, left):
    scene = Scene("Pyromancer", enemy_melee=f"Frost Rider:9, Great Eagle:9, Wolf:{third}")
    assert scene.play("Pyromancer")["enemy_melee"] == left


def test_forest_warden_spawns_wolves_at_the_right_end_and_fogs_without_a_strike():
    scene = Scene("Forest Warden", melee="Rubble", enemy_melee="Wolf", deck="Mist Wraith")
    scene.play("Forest Warden", index=0)
    assert scene["melee"] == "Forest Warden, Rubble, Wolf, Wolf, Wolf, Mist Wraith"
    assert (scene.weather("enemy_melee"), scene["enemy_melee"]) == ("fog", "Wolf")


@pytest.mark.parametrize("first", ["Eldest Sister", "Middle Sister", "Youngest Sister"])
def test_a_sister_summons_the_others_to_her_right_whatever_the_order_of_the_deck(first):
    others = [name for name in CARDS if name.endswith("Sister") and name != first]
    scene = Scene(first, deck=", ".join(reversed(others)), siege="Wolf").play(first, index=0)
    assert (scene["siege"], scene["deck"]) == (", ".join([first, *others, "Wolf"]), "")


def test_turncoat_giant_joins_the_enemy_moves_one_of_them_and_draws_for_its_player():
    scene = Scene("Turncoat Giant", deck="Fog", melee="Wolf", enemy_ranged="Cave Spider")
    assert {move.get("side") for move in scene.prompt["moves"][:4]} == {1}
    assert scene.play("Turncoat Giant", "enemy_siege").choices == ["Cave Spider"]
    scene.choose("Cave Spider").gap(0)
    assert (scene["enemy_siege"], scene["hand"]) == ("Cave Spider, Turncoat Giant", "Rubble, Fog")
    assert scene.pass_().pass_()["enemy_banished"] == "Turncoat Giant"


def test_loyal_steed_comes_to_any_own_gap_before_a_gold_card_deploys():
    places = set()
    for key in range(30):
        scene = Scene("Court Seer", deck="Loyal Steed", key=key).play("Court Seer")
        assert (scene.named("play"), scene.seat) == (["Court Seer"], 1)
        places |= {(e["side"], e["row"], e["index"]) for e in scene.told("summon")}
    assert places == {(0, "melee", 0), (0, "melee", 1), (0, "ranged", 0), (0, "siege", 0)}


@pytest.mark.parametrize("name", ["Hungry Ancient", "Eldest Sister", "Frost Rider"])
def test_loyal_steed_stays_in_the_deck_for_other_tiers(name):
    assert Scene(name, deck="Loyal Steed").play(name)["deck"] == "Loyal Steed"


def test_war_drums_boost_two_neighbours_each_way_on_either_side():
    scene = Scene("War Drums", enemy_melee="Wolf, Rubble, Wolf, Wolf, Wolf")
    scene.play("War Drums", on="Rubble")
    assert scene["enemy_melee"] == "Wolf:5, Rubble:6, Wolf:5, Wolf:5, Wolf"


@pytest.mark.parametrize(("power", "left", "wolf"), [(14, "Frost Rider:4", 11), (7, "", 8)])
def test_crooked_scales_move_up_to_ten_power_from_the_highest_to_the_lowest(power, left, wolf):
    scene = Scene("Crooked Scales", melee="Wolf, Rubble", enemy_siege=f"Frost Rider:{power}")
    scene.play("Crooked Scales")
    assert (scene["enemy_siege"], scene["melee"]) == (left, f"Wolf:{wolf}, Rubble")


def test_cave_spider_summons_every_copy_to_its_right():
    scene = Scene("Cave Spider", deck="Cave Spider, Fog, Cave Spider", ranged="Wolf")
    scene.play("Cave Spider", index=0)
    assert scene["ranged"] == "Cave Spider, Cave Spider, Cave Spider, Wolf"
    assert scene["deck"] == "Fog"


def test_brood_mother_is_pierced_through_her_armour_and_plays_a_spiderling_for_a_consume():
    scene = Scene("Brood Mother, Marsh Devourer", melee="Wolf", enemy_siege="Brood Mother")
    scene.play("Brood Mother").pass_().play("Marsh Devourer", index=0)
    assert on_own_side(scene) == ["Brood Mother:5", "Marsh Devourer:6", "Spiderling"]
    assert (scene.unit("Brood Mother").armour, scene["enemy_siege"]) == (2, "Brood Mother")


def test_brood_mother_plays_her_spiderling_if_the_pierce_kills_her_but_not_if_she_is_eaten():
    scene = Scene("Marsh Devourer", siege="Brood Mother, Brood Mother:1")
    scene.play("Marsh Devourer", "siege", 0)
    assert on_own_side(scene) == ["Marsh Devourer:11", "Spiderling"]


def test_spiderling_summons_the_spiders_to_the_right_end_of_the_ranged_row():
    scene = Scene("Spiderling", ranged="Wolf", deck="Cave Spider, Cave Spider").play("Spiderling")
    assert scene["ranged"] == "Wolf, Cave Spider, Cave Spider"


@pytest.mark.parametrize(
    ("chosen", "own", "enemy"),
    [
        ("Frost Rider", "Fog, Pyromancer", "Cave Spider, Frost Rider"),
        ("Cave Spider", "Frost Rider, Fog, Pyromancer, Cave Spider", ""),
    ],
)
def test_great_eagle_clears_its_row_and_moves_a_bronze_unit_between_graveyards(chosen, own, enemy):
    scene = Scene(
        "Great Eagle",
        graveyard="Frost Rider, Fog, Pyromancer",
        enemy_graveyard="Cave Spider",
        weather={"melee": "rain", "siege": "rain"},
    )
    assert scene.play("Great Eagle").choices == ["Cave Spider", "Frost Rider"]
    assert (scene.choose(chosen)["graveyard"], scene["enemy_graveyard"]) == (own, enemy)
    assert (scene.weather("melee"), scene.weather("siege")) == (None, "rain")


def test_nesting_roc_lays_two_eggs_to_its_left():
    scene = Scene("Nesting Roc", melee="Wolf").play("Nesting Roc")
    assert scene["melee"] == "Wolf, Roc Egg, Roc Egg, Nesting Roc"


def test_a_roc_egg_gives_its_eater_five_more_and_hatches_a_chick():
    scene = Scene("Marsh Devourer", melee="Roc Egg:2").play("Marsh Devourer", index=0)
    assert on_own_side(scene) == ["Marsh Devourer:12", "Roc Chick"]
    assert scene["banished"] == "Roc Egg"


def test_stone_golem_gains_a_shield_and_leaves_rubble_that_a_volley_spares():
    assert Scene("Stone Golem").play("Stone Golem").unit("Stone Golem").shield
    scene = Scene("Arrow Volley", enemy_melee="Stone Golem:3, Frost Rider")
    scene.play("Arrow Volley", "enemy_melee")
    assert scene["enemy_melee"] == "Frost Rider:5, Rubble, Rubble"
    kinds = [event["kind"] for event in scene.events]
    assert kinds == ["play", "damage", "spawn", "spawn", "destroy", "damage", "turn"]


def test_one_mist_wraith_answers_each_new_fog_from_the_deck_or_else_the_graveyard():
    scene = Scene("Fog, Fog, Fog", deck="Mist Wraith", graveyard="Mist Wraith", siege="Wolf")
    scene.play("Fog", "enemy_siege").pass_().play("Fog", "enemy_siege")
    assert (scene["siege"], scene["deck"]) == ("Wolf, Mist Wraith", "")
    assert scene.play("Fog", "enemy_melee")["melee"] == "Mist Wraith"
    assert [event["source"] for event in scene.told("summon")] == ["deck", "graveyard"]


def test_mist_wraiths_of_both_sides_die_when_the_last_fog_is_cleared_or_replaced():
    fog = {"melee": "fog", "enemy_melee": "fog"}
    scene = Scene("Great Eagle, Rain", siege="Mist Wraith", enemy_siege="Mist Wraith", weather=fog)
    assert not scene.play("Great Eagle").pass_().told("destroy")
    scene.play("Rain", "enemy_melee")
    assert scene["siege"] == scene["enemy_siege"] == ""


def test_marsh_devourer_eats_to_its_right_at_once_and_at_every_second_turn_start():
    scene = Scene("Marsh Devourer, Fog, Fog, Fog", melee="Wolf, Wolf, Wolf, Wolf")
    meals = [len(scene.play("Marsh Devourer", index=0).pass_().told("consume"))]
    meals += [len(scene.play("Fog").told("consume")) for _ in range(3)]
    assert meals == [1, 2, 2, 3]
    assert scene["melee"] == "Marsh Devourer:8, Wolf"


def test_frost_hits_the_lowest_for_one_more_with_each_frost_rider_opposite():
    scene = Scene(
        "Frost",
        melee="Frost Rider, Frost Rider",
        siege="Frost Rider",
        enemy_melee="Frost Rider, Wolf:7",
    )
    assert scene.play("Frost", "enemy_melee")["enemy_melee"] == "Frost Rider, Wolf:3"


def test_fog_hits_the_highest():
    scene = Scene("Fog", melee="Frost Rider", enemy_melee="Wolf, Great Eagle")
    assert scene.play("Fog", "enemy_melee")["enemy_melee"] == "Wolf, Great Eagle:6"


def test_rain_hits_any_two_different_units():
    scenes = [Scene("Rain", enemy_melee="Rubble, Rubble, Rubble", key=key) for key in range(20)]
    assert {scene.play("Rain", "enemy_melee")["enemy_melee"] for scene in scenes} == {
        "Rubble, Rubble:1, Rubble:1",
        "Rubble:1, Rubble, Rubble:1",
        "Rubble:1, Rubble:1, Rubble",
    }


def test_daybreak_with_fair_weather_clears_only_its_own_rows():
    scene = Scene("Daybreak", weather=dict.fromkeys([*BOARD, "enemy_melee"], "frost"))
    scene.play("Daybreak").play("Fair Weather")
    assert [scene.weather(row) for row in (*BOARD, "enemy_melee")] == [None, None, None, "frost"]
    assert (scene["graveyard"], scene["banished"]) == ("Daybreak", "Fair Weather")


def test_daybreak_with_reinforce_shows_a_bronze_unit_to_its_player_alone_and_deploys_it():
    scene = Scene("Daybreak", deck="Fog, Pyromancer, Nesting Roc, Nesting Roc")
    scene.play("Daybreak").play("Reinforce")
    assert "Nesting Roc" not in str(scene.match.frame(1))
    assert scene.play("Nesting Roc", "siege")["siege"] == "Roc Egg, Roc Egg, Nesting Roc"
    assert [draw.inputs for draw in scene.draws] == [["Nesting Roc", "Nesting Roc"]]


def test_arrow_volley_may_hit_its_own_side():
    scene = Scene("Arrow Volley", siege="Wolf, Frost Rider").play("Arrow Volley", "siege")
    assert scene["siege"] == "Frost Rider:5"


def test_iron_tonic_boosts_and_armours_a_unit_and_its_two_neighbours():
    scene = Scene("Iron Tonic", melee="Wolf, Wolf, Rubble, Wolf").play("Iron Tonic", on="Rubble")
    assert scene["melee"] == "Wolf, Wolf:4, Rubble:5, Wolf:4"
    assert [event["card"]["armour"] for event in scene.told("armour")] == [2, 2, 2]


@pytest.mark.parametrize(("name", "power"), [("Roc Chick", 1), ("Wolf", 1), ("Rubble", 2)])
def test_a_plain_token_counts_its_power_and_is_banished(name, power):
    scene = Scene(melee=name).pass_().pass_()
    assert scene.told("round_over")[0]["totals"] == [power, 0]
    assert (scene["banished"], scene["graveyard"]) == (name, "")
