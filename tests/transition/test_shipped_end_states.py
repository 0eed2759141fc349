from collections import Counter

import pytest

from setup_solver.files.scenarios import load_scenario
from setup_solver.game.end_state import EUROPEAN_POWERS
from setup_solver.game.units import units_from_table
from setup_solver.transition.opening import work_out_opening
from setup_solver.transition.pool import pool_report

NAMES = ("historical-1939", "preemptive-west-1938", "eastern-war-1939")
PACIFIC = {"2-5 armor": 1, "1-3 infantry": 3, "replacement": 2, "AAF": 2, "CA": 2, "DD": 1}
SIBERIA = {"3-5 armor": 2, "3-3 infantry": 2, "2-3 infantry": 4, "1-3 infantry": 4, "AAF": 5}
BORDER = {"3-5 armor": 6, "3-3 infantry": 4, "2-3 infantry": 10, "AAF": 15}


def has(scenario, nation, *garrisons):
    needed = sum((Counter(units_from_table(each)) for each in garrisons), Counter())
    return needed <= Counter(scenario.forces[nation].at_start)


@pytest.mark.parametrize("name", NAMES)
def test_each_is_illustrative_legal_and_complete(name):
    scenario = load_scenario(name, ())
    assert scenario.illustrative
    assert (pool_report(scenario) + work_out_opening(scenario).report).verdict == "legal"
    assert all(
        scenario.forces[power].complete and not scenario.forces[power].unlisted for power in EUROPEAN_POWERS
    )
    assert has(scenario, "Britain", PACIFIC) and has(scenario, "Russia", SIBERIA)


@pytest.mark.parametrize(("name", "binds"), [("historical-1939", False), ("eastern-war-1939", True)])
def test_russia_can_man_the_border_as_well(name, binds):
    scenario = load_scenario(name, ())
    assert has(scenario, "Russia", SIBERIA, BORDER)
    assert scenario.facts["preemptive_war_in_east"] is binds


def test_the_historical_course_agrees_with_the_texts():
    scenario, classic = load_scenario("historical-1939", ()), load_scenario("classic-1939", ())
    result = work_out_opening(scenario)
    assert [result[key].value for key in ("first_turn", "usat")] == ["Fall 1939", 0]
    assert "36 (18 turns)" in result["usat"].working
    assert scenario.control == classic.control
    for country in result.to_json()["minors"]:
        assert scenario.forces[country].whole_pool() == classic.forces[country].whole_pool()
