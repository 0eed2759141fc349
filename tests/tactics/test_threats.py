"""Odds worked out by hand from the model's figures."""

import pytest

from setup_solver import InputError, parse_setup, threats
from setup_solver.tactics.forts import fortified_sides
from setup_solver.tactics.odds.surprise import is_russia_surprised
from tests.support import scenario_of

RING = "Poland\n Warsaw: 2-3 infantry\n" + "".join(
    f" {name}: 1-3 infantry\n" for name in ("L35", "L36", "M34", "M36", "N34", "N35")
)
EAST = '[control]\n"Danzig Corridor" = "Germany"\n"Central Poland" = "Germany"\n"Eastern Poland" = "Russia"\n'


def found(sheet, toml="", defenders=(), **options):
    sides = {"attackers": "Germany", "defenders": defenders} if defenders else {}
    return threats(parse_setup(sheet, scenario_of(toml)), **sides, **options)


def figures(threat):
    return threat.attack, threat.defense


@pytest.mark.parametrize(
    ("german", "polish", "expected"),
    [
        ("M32: 3-3 infantry, replacement, airborne", "", (3, 4)),
        ("M32: 3-3 infantry\n Breslau: 4 AAF", "Warsaw: 1 AAF", (6, 4)),
        ("M32: 3-3 infantry\n Breslau: 1 AAF", "Warsaw: 2 AAF", (3, 4)),
        ("M32: 1-3 infantry\n Breslau: 5 AAF", "Warsaw: 1 AAF", (4, 4)),
        ("M32: 3-3 infantry\n Essen: 5 AAF", "", (3, 4)),
        ("M32: 3-3 infantry", "M33: replacement", (3, 6)),
    ],
)
def test_a_direct_attack(german, polish, expected):
    result = found(f"Germany\n {german}\nPoland\n M33: 2-3 infantry\n {polish}")
    assert figures(result.hexes["M33"]) == expected


def test_a_ring_leaves_only_exploitation():
    result = found("Germany\n L33: 2 x 4-6 armor\n" + RING)
    assert "M35" not in result.hexes
    assert result.summary()[0] == "Warsaw: 1:1 by exploitation through N35"
    assert figures(result.exploitation["M35"].breakthrough) == (4, 2)


def test_a_defending_air_factor_cancels_only_once():
    # The weak armor needs 2 AAF and 2 more to be cancelled. The fifth joins the attack on Warsaw.
    sheet = "Germany\n L33: 2-6 armor, 4-6 armor\n Breslau: 5 AAF\n" + RING + " Warsaw: 2 AAF"
    assert figures(found(sheet).exploitation["M35"]) == (5, 4)


def test_gibraltar_has_the_multiplier_of_its_rule():
    sheet = "Spain\n Z8: 2-3 infantry\nBritain\n Gibraltar: 1-3 infantry"
    result = threats(parse_setup(sheet), attackers="Spain", defenders="Britain")
    assert figures(result.hexes["AA7"]) == (2, 5)  # AWAW 73.21


def test_a_neutral_is_crossed_only_as_a_defender():
    sheet = "Germany\n N26: 3-3 infantry\nFrance\n N24: 2-3 infantry"
    assert not found(sheet, defenders="France").hexes
    assert "N24" in found(sheet, defenders=["France", "Belgium"]).hexes
    assert "O25" in found(sheet, defenders=["France", "luxembourg"]).open


def test_empty_cities_lie_open_and_units_listed_by_area_are_named():
    result = found("Germany\n M32: 3-3 infantry\n East Prussia: 4-6 armor")
    assert {"M33", "N33"} <= set(result.open)
    assert "P35" not in result.open
    assert any("4-6 armor in East Prussia" in note for note in result.notes)


@pytest.mark.parametrize(
    ("attacker", "place", "toml", "defense"),
    [
        ("4-6 armor", "N36", "", 2 * 1 + 3 * 2),
        ("3-3 infantry", "N36", "", 5 * 2),
        ("4-6 armor", "Lvov", "", 5 * 2),
        ("4-6 armor", "N36", "[facts]\nrgt = 50\n", 5 * 2),
    ],
)
def test_surprise_weakens_infantry_that_armor_attacks_outside_an_objective(attacker, place, toml, defense):
    start = "N35" if place == "N36" else "P34"
    sheet = f"Germany\n {start}: {attacker}\nRussia\n {place}: 2-3 infantry, 3-5 armor"
    (threat,) = found(sheet, EAST + toml, "Russia").hexes.values()
    assert threat.defense == defense


@pytest.mark.parametrize(
    ("toml", "surprised"),
    [
        ('[gathering_storm]\nat_war = ["Germany", "Russia"]\npreemptive = "Germany"', True),
        ('[gathering_storm]\nat_war = ["Germany", "Russia"]\npreemptive = "Russia"', False),
        ("[facts]\nrussia_germany_war = true", False),
        ("[facts]\nrgt = 49", True),
        ("[combat]\nrussian_surprise = false", False),
    ],
)
def test_who_declared_war_settles_surprise(toml, surprised):
    assert is_russia_surprised(scenario_of(toml)) == surprised


def test_forts_follow_the_research_from_the_south():
    research = "[gathering_storm]\nfrance.research.maginot_line = {}\ngermany.research.west_wall = {}"
    few, many = (fortified_sides(scenario_of(research.format(*steps))) for steps in ((1, 2), (8, 12)))
    assert [side for side, kind in few.items() if kind == "fortress"] == [("Q24", "Q25")]
    assert (len(few), few["Q25", "P25"]) == (6 + 2, "fortification")
    assert (len(many), many["O24", "N25"], many["K28", "L27"]) == (8 + 12, "fortification", "fortification")
    assert list(fortified_sides(scenario_of()).values()) == ["fortress"] * 6


def test_the_czech_forts_stand_until_germany_holds_the_sudetenland():
    forts = fortified_sides(scenario_of('[control]\nSudetenland = "neutral"\nCzechoslovakia = "neutral"'))
    assert {held for held, _ in forts} - {"Q24", "P25", "P24"} == {"O29", "O30", "P28", "P29"}


def test_a_scenario_changes_the_model_and_the_result_says_so():
    result = found(
        "Germany\n M32: 3-3 infantry\nPoland\n M33: 2-3 infantry", "[combat]\ndefense_multiplier = 3"
    )
    assert result.hexes["M33"].odds == 0.5
    assert "defense_multiplier = 3" in result.to_text()


def test_every_form_of_the_result_says_that_it_is_a_model():
    result = found("Germany\n L33: 2 x 4-6 armor\n" + RING)
    for said in (result.to_text(), result._repr_html_(), result.to_json()["model"]["note"]):
        assert "leaves out dice" in " ".join(said.split())
    assert list(result.to_frame().query("hex == 'M35'")["through"]) == ["N35"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"attackers": "Germny"}, "Germany"),
        ({"attackers": "Spain"}, "Name a defender too"),
        ({"attackers": "Spain", "defenders": "Spain"}, "both attacker and defender"),
        ({"hexes": "Warsw"}, "Warsaw"),
        ({"hexes": "Singapore"}, "not a hex or a city of the European board"),
    ],
)
def test_bad_choices_are_named(options, message):
    with pytest.raises(InputError, match=message):
        threats(parse_setup(RING), **options)
