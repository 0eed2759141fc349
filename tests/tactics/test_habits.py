"""Ordinary setups, judged as a wargamer would."""

from functools import cache

import pytest

from setup_solver import generate, load_scenario, threats
from setup_solver.game.setup import Setup
from tests.support import setup_of

SETUPS = 12
RING = {"L35", "L36", "M34", "M36", "N34", "N35"}
MAGINOT = {"P24", "P25", "Q24"}


@cache
def setups(name, *settings):
    return list(generate(load_scenario(name, settings), seed=1, count=SETUPS))


def entries(sheet, nation, selector="ground"):
    return [each for each in sheet.placements if each.nation == nation and each.unit.matches(selector)]


def hexes(sheet, nation, selector="ground"):
    return {each.place for each in entries(sheet, nation, selector)} & sheet.scenario.terrain.hexes.keys()


def hex_of(sheet, city):
    return sheet.scenario.board.find(city).name


def counters_near(sheet, nation, selector, places, within):
    terrain = sheet.scenario.terrain
    on_map = (each for each in entries(sheet, nation, selector) if each.place in terrain.hexes)
    return sum(
        each.counters
        for each in on_map
        if min(terrain.distance(each.place, name) for name in places) <= within
    )


def test_poland_holds_warsaw_in_strength_and_rings_it():
    for sheet in setups("historical-1939"):
        assert "M35" in hexes(sheet, "Poland", "2-3 infantry")
        assert hexes(sheet, "Poland") >= RING


def test_germany_masses_its_armor_and_air_against_warsaw_and_covers_the_west():
    for sheet in setups("historical-1939"):
        assert counters_near(sheet, "Germany", "AAF", ["M35"], 4) >= 15
        assert counters_near(sheet, "Germany", "armor", ["M35"], 6) == 7
        assert hexes(sheet, "Germany") >= {"O26", "P26", "Q25"}
        assert threats(sheet).on("M35").odds >= 1.5


@pytest.mark.parametrize("name", ["historical-1939", "preemptive-west-1938"])
def test_infantry_holds_forts_and_islands_and_armor_does_not(name):
    for sheet in setups(name):
        fortresses = {hex_of(sheet, "Malta"), hex_of(sheet, "Gibraltar")}
        assert hexes(sheet, "France", "infantry") >= MAGINOT
        assert hexes(sheet, "France", "armor").isdisjoint(MAGINOT)
        assert hexes(sheet, "Britain") >= fortresses
        assert hexes(sheet, "Britain", "armor").isdisjoint(fortresses)


def test_egypt_is_garrisoned():
    for sheet in setups("historical-1939"):
        held = {each.place for each in sheet.placements if each.unit.branch == "ground"}
        assert held & {hex_of(sheet, city) for city in ("Cairo", "Suez", "Port Said")}


def test_carriers_are_escorted_and_a_fleet_forms_few_groups():
    for sheet in setups("historical-1939"):
        ships = entries(sheet, "Britain", "naval")
        escorts = {each.place for each in ships if not each.unit.info.carries}
        assert {each.place for each in ships} == escorts
        assert 2 <= len(escorts) <= 6


@pytest.mark.parametrize(
    ("name", "defender"), [("historical-1939", "Poland"), ("eastern-war-1939", "Russia")]
)
def test_a_defender_leaves_no_air_to_be_overrun_and_no_way_to_walk_to_its_capital(name, defender):
    for sheet in setups(name):
        found = threats(
            sheet, attackers="Germany", defenders=defender, hexes=sorted(hexes(sheet, defender, "air"))
        )
        assert found.open.keys().isdisjoint(hexes(sheet, defender, "air"))
        assert found.capitals[0] not in (*found.open, *found.hexes)


def test_russia_holds_a_line_with_no_gap():
    for sheet in setups("eastern-war-1939"):
        assert not threats(sheet, attackers="Germany", defenders="Russia").open


def test_the_armor_of_a_preemptive_war_in_the_west_faces_france():
    settings = (
        "gathering_storm.preemptive=Germany",
        'gathering_storm.preemptive_against=["Britain", "France"]',
    )
    for sheet in setups("preemptive-west-1938", *settings):
        total = sum(each.counters for each in entries(sheet, "Germany", "armor"))
        assert counters_near(sheet, "Germany", "armor", [*MAGINOT, "N24"], 5) == total > 0


def test_germany_answers_the_defense_that_is_kept():
    """With Warsaw abandoned for Krakow, a German unit can walk in."""
    scenario = load_scenario("historical-1939")
    south = "P33: 2 x 2-3 infantry, 2 AAF\nP35: 2-3 infantry, 1-3 infantry\n"
    south += "".join(f"{name}: 2 x 1-3 infantry\n" for name in ("O33", "O34", "P34"))
    abandoned = setup_of(f"Poland\n{south}", scenario)
    ringed = Setup(tuple(each for each in setups("historical-1939")[0].placements if each.nation == "Poland"))

    def answers(defense):
        return list(generate(scenario, nations="Germany", keep=defense, seed=1, count=4))

    assert all("M35" in threats(sheet).open for sheet in answers(abandoned))
    assert [hexes(each, "Germany", "armor") for each in answers(abandoned)] != [
        hexes(each, "Germany", "armor") for each in answers(ringed)
    ]
