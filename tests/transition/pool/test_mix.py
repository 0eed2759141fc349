"""Claims against an end state that lists no units, and the ships that any claim may list."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from setup_solver import pool
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.transition.pool import convert_pools, pool_report
from tests.opening_help import end_state_text
from tests.pool_helpers import cited, full, listing, only, pool_json, report_on, scenario_with, without_units
from tests.pool_strategies import settled_states
from tests.support import scenario_of

RUSSIA = "8 x 3-5 armor, 6 x 3-3 infantry, 14 x 2-3 infantry, 20 x 1-3 infantry, 21 AAF"
BRITAIN = "3 x 2-5 armor, 3 x 3-4 infantry, 3 x 1-3 infantry, strategic bomber, 7 NAS, 28 AAF"
FRANCE = "4 x 3-5 armor, 15 x 2-3 infantry, 3 x 1-3 infantry, 5 AAF"


@pytest.mark.parametrize("power", EUROPEAN_POWERS)
@settings(derandomize=True, database=None, deadline=None, max_examples=12)
@given(data=st.data())
def test_the_pool_of_any_units_is_accepted_without_them(power, data):
    state = data.draw(settled_states(power))
    claim = convert_pools(scenario_with(EndState({power: state}), {})).pools[power].forces
    hidden = data.draw(st.sets(st.sampled_from(("armor", "infantry", "air")), min_size=1))
    bare = replace(state, choices={}, **dict.fromkeys(hidden))
    assert not pool_report(scenario_with(EndState({power: bare}), {power: claim})).violations


@pytest.mark.parametrize(
    ("power", "claim", "cite"),
    [
        ("Russia", ("8 x 3-5 armor, 43 AAF", "airborne"), "GS 4.73"),
        (
            "Russia",
            (RUSSIA.replace("20 x 1-3", "17 x 1-3").replace("21 AAF", "22 AAF"), "airborne"),
            "GS 4.73",
        ),
        ("Germany", ("12 x 4-6 armor, 98 x 1-3 infantry, 30 AAF", "2 x 2-6 armor, airborne"), "GS 4.33"),
        # Each 2-6 brings one 1-3, and nothing else here does.
        (
            "Germany",
            ("12 x 4-6 armor, 30 x 3-3 infantry, 31 AAF", "2 x 2-6 armor, 5 x 1-3 infantry, airborne"),
            "GS 4.33",
        ),
        # French 2-3 units come in threes, and the first air unit brings the 1-3 units.
        ("France", ("4 x 3-5 armor, 14 x 2-3 infantry, 3 x 1-3 infantry, 5 AAF", "2-3 infantry"), "GS 4.63"),
        ("France", ("4 x 3-5 armor, 15 x 2-3 infantry, 6 AAF",), "GS 4.64"),
        # Italian infantry comes four factors at a time.
        ("Italy", ("4 x 2-5 armor, 7 x 2-3 infantry, 6 AAF",), "GS 4.43A"),
        ("Britain", (BRITAIN.replace("3 x 3-4 infantry, ", "").replace("28 AAF", "31 AAF"),), "GS 4.53"),
    ],
)
def test_a_right_total_does_not_prove_a_right_mix(power, claim, cite):
    report = report_on(power, without_units(power), *claim)
    assert cite in cited(report)
    assert not [each for each in report.violations if each.rule == f"pool-{power.lower()}-total"]


@pytest.mark.parametrize(
    ("power", "claim"), [("Russia", (RUSSIA, "airborne")), ("France", (FRANCE,)), ("Britain", (BRITAIN,))]
)
def test_the_full_pools_of_the_text_pass(power, claim):
    assert report_on(power, without_units(power), *claim).verdict == "legal"


def test_without_mobilizations_a_claim_is_held_to_the_most_that_any_pay_for():
    assert report_on("Italy", {"shipyards": 2}, "16 AAF").verdict == "legal"
    assert "GS 4.46A" in cited(report_on("Italy", {"shipyards": 2}, "17 AAF"))


@pytest.mark.parametrize(
    ("research", "at_start", "allowable", "verdict"),
    [
        ({}, "CA34, DD14", "", "legal"),
        ({}, "CA34", "", "legal"),
        ({}, "CA32, DD14", "", "illegal"),
        ({}, "DD13", "", "illegal"),
        ({}, "CA32", "CA2", "illegal"),
        ({"light_ships": 6}, "CA36, DD16", "", "legal"),
        ({"light_ships": 6}, "CA34, DD14", "", "legal"),
        ({"light_ships": 6}, "CA36, DD14", "", "illegal"),
        ({"light_ships": 6}, "DD15", "", "illegal"),
        ({}, "34 transports", "5 transports, ASW, submarine", "legal"),
        ({}, "30 transports", "9 transports", "illegal"),
        ({}, "30 transports", "5 transports", "illegal"),
        ({"submarines": 6}, "submarine", "", "illegal"),
    ],
)
def test_each_kind_of_ship_that_a_claim_lists_has_its_number(research, at_start, allowable, verdict):
    table = without_units("Britain", research=research)
    assert report_on("Britain", table, f"{BRITAIN}, {at_start}", allowable).verdict == verdict


@pytest.mark.parametrize(("steps", "medium", "heavy"), [(0, 8, 0), (6, 6, 2), (8, 4, 4), (12, 0, 8)])
def test_the_german_3_6_units_of_the_final_twelve_come_first(steps, medium, heavy):
    table = listing(11, (8, 2), (11,), (11,), shipyards=2, research={"armor": steps})
    wanted = {"3-6 armor": medium, "4-6 armor": heavy}
    assert only(pool_json("Germany", table), "armor")[0] == {unit: n for unit, n in wanted.items() if n}


@pytest.mark.parametrize(
    ("keys", "cite"),
    [
        ({"purges": 29, "russia": full("Russia", purge_infantry=1)}, "GS 4.73E"),
        ({"russia": listing(9, (8,), (5,), (12, 3))}, "GS 4.73B"),
        ({"britain": full("Britain", infantry=(0, 0, 2))}, "GS 4.53A"),
    ],
)
def test_units_that_no_game_can_have_given(keys, cite):
    assert cite in cited(pool(scenario_of(end_state_text(**keys))).report)
