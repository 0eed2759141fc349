"""GS 4.8, 4.9 and 6.47-6.49."""

from dataclasses import replace

import pytest

from setup_solver.transition.pool import pool_report
from tests.pool_helpers import FULL, cited, forces, full, pool_json, scenario_of


def ships(power, partners=None, research=None, **changes):
    research = FULL[power].get("research", {}) | (research or {})
    return pool_json(power, full(power, research=research, **changes), **(partners or {}))["ships"]


@pytest.mark.parametrize(
    ("power", "named", "cruisers", "destroyers"),
    [
        ("Germany", {"PB2": 3}, 4, 6),
        ("Italy", {}, 12, 9),
        ("Britain", {"CVL": 3, "BB4": 2, "BC3": 1, "BB3": 10}, 34, 14),
        ("France", {"BB3": 3}, 10, 9),
        ("Russia", {"BB2": 3}, 12, 9),
    ],
)
def test_every_game_starts_with_these_ships(power, named, cruisers, destroyers):
    at_start = ships(power)["at_start"]
    kinds = [label.split()[0] for label in at_start if " " in label]
    assert {kind: kinds.count(kind) for kind in kinds} == named
    assert (at_start["CA"], at_start["DD"]) == (cruisers, destroyers)


def test_launched_ships_and_replacements_are_unlisted_until_given():
    assert scenario_of({"Italy": full("Italy")}).forces["Italy"].unlisted == ("replacement", "named ship")
    given = full("Italy", launched="BB3 Caio Duilio", replacements=0)
    assert scenario_of({"Italy": given}).forces["Italy"].unlisted == ()
    assert pool_json("Italy", given)["ships"]["at_start"]["BB3 Caio Duilio"] == 1


def test_italy_divides_two_battleships_between_its_yards():
    """The example of GS 4.823."""
    hulls = [
        {"ship": f"BB4 {name}", "row": 3, "season": "Spring"} for name in ("Littorio", "Vittorio Veneto")
    ]
    assert ships("Italy", under_construction=hulls)["under_construction"] == [
        {"ship": "BB4 Littorio", "row": 3, "season": "Spring", "yard": "Genoa"},
        {"ship": "BB4 Vittorio Veneto", "row": 3, "season": "Spring", "yard": "Trieste"},
    ]


@pytest.mark.parametrize(
    ("steps", "cruisers", "destroyers"), [(2, 0, 0), (3, 2, 0), (6, 2, 2), (8, 2, 2), (9, 4, 2), (12, 4, 4)]
)
def test_light_ship_research(steps, cruisers, destroyers):
    at_start = ships("France", research={"light_ships": steps})["at_start"]
    assert (at_start["CA"], at_start["DD"]) == (10 + cruisers, 9 + destroyers)


def test_light_ships_go_to_the_power_that_lists_them_unless_a_choice_moves_them():
    italy = {"research": {"light_ships": 12}}
    assert ships("Germany", {"Italy": italy})["at_start"]["DD"] == 6
    assert ships("Germany", {"Italy": italy | {"choices": {"light_ship_results": 1}}})["at_start"]["DD"] == 8


def test_russia_has_no_light_ship_research():
    assert ships("Russia", research={"light_ships": 12})["at_start"]["CA"] == 12


def test_partners_cannot_both_have_the_same_ships():
    tables = {"Germany": {"research": {"light_ships": 6}}, "Italy": {}}
    germany, italy = forces("Germany", "CA6, DD8"), forces("Italy", "CA14, DD11")
    assert pool_report(scenario_of(tables, {"Italy": italy})).verdict == "legal"
    assert "GS 4.832" in cited(pool_report(scenario_of(tables, {"Germany": germany, "Italy": italy})))


def test_a_default_pool_leaves_the_ships_that_its_partner_claims():
    tables = {"Germany": full("Germany", research={"light_ships": 6}), "Italy": {}}
    scenario = scenario_of(tables, {"Italy": forces("Italy", "CA14, DD11")})
    assert pool_report(scenario).verdict == "legal"
    doubled = replace(scenario, forces={**scenario.forces, "Germany": forces("Germany", "CA6, DD8")})
    assert pool_report(doubled).verdict == "undecided"


def built_and_unbuilt(power, unit, research, partners=None):
    lists = ships(power, partners, research)
    return lists["at_start"].get(unit, 0), lists["allowable"].get(unit, 0)


@pytest.mark.parametrize("power", ["Germany", "Italy", "Britain"])
@pytest.mark.parametrize(
    ("steps", "counts"), [(0, (0, 1)), (3, (1, 0)), (6, (1, 1)), (9, (2, 0)), (12, (2, 1))]
)
def test_submarines(power, steps, counts):
    assert built_and_unbuilt(power, "submarine", {"submarines": steps}) == counts


@pytest.mark.parametrize(
    ("steps", "counts"), [(0, (0, 1)), (3, (1, 0)), (6, (1, 1)), (9, (2, 0)), (12, (2, 0))]
)
def test_asw(steps, counts):
    assert built_and_unbuilt("Britain", "ASW", {"asw_production": steps}) == counts


@pytest.mark.parametrize(
    ("steps", "counts"),
    [(0, (34, 5)), (3, (35, 4)), (6, (35, 5)), (9, (35, 6)), (12, (35, 7)), (15, (36, 7)), (18, (37, 7))],
)
def test_transports_which_france_may_list(steps, counts):
    assert (
        built_and_unbuilt("Britain", "transport", {}, {"France": {"research": {"transports": steps}}})
        == counts
    )
