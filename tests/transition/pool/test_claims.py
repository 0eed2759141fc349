"""Claimed pools: totals, limits, and the choices that give them."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from setup_solver.game.units import Unit
from setup_solver.transition.pool import convert_pools, pool_report
from tests.pool_helpers import cited, forces, full, pool_for, report_on, scenario_of, units, without_units

# Legal claims for the tables of `FULL`, worked out by hand from GS 4.
CLAIMS = {
    "Germany": (
        "5 x 4-6 armor, 18 x 3-3 infantry, 20 AAF",
        "7 x 4-6 armor, 2 x 2-6 armor, 14 x 3-3 infantry, 2 x 1-3 infantry, airborne, 10 AAF",
    ),
    "Italy": ("2 x 2-5 armor, 4 x 2-3 infantry, 2 AAF", "2 x 2-5 armor, 8 x 1-3 infantry, 3 AAF, 1 NAS"),
    "Britain": (
        "3 x 2-5 armor, 2 x 3-4 infantry, 3 x 1-3 infantry, 10 AAF, 8 NAS, strategic bomber",
        "2 x 4-5 armor, 1 x 2-5 armor, 1 x 3-4 infantry, 11 AAF",
    ),
    "France": (
        "1 x 3-5 armor, 9 x 2-3 infantry, 3 x 1-3 infantry, 1 AAF",
        "3 x 3-5 armor, 6 x 2-3 infantry, 4 AAF",
    ),
    "Russia": (
        "6 x 3-5 armor, 4 x 3-3 infantry, 10 x 2-3 infantry, 18 x 1-3 infantry, 16 AAF",
        "2 x 3-5 armor, 2 x 3-3 infantry, 4 x 2-3 infantry, 2 x 1-3 infantry, airborne, 5 AAF",
    ),
}
TOTALS = [
    ("Germany", 300, "GS 4.36A"),
    ("Italy", 48, "GS 4.46A"),
    ("Britain", 128, "GS 4.56A"),
    ("France", 72, "GS 4.66A"),
    ("Russia", 180, "GS 4.75A"),
]


def edited(power, *edits):
    """The legal claim with pieces of its text replaced; a bar divides At Start from allowable."""
    text = " | ".join(CLAIMS[power])
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return [part.strip() for part in text.split("|")]


@pytest.mark.parametrize("table", [full, without_units])
@pytest.mark.parametrize("power", CLAIMS)
def test_legal_claims(power, table):
    assert report_on(power, table(power), *CLAIMS[power]).verdict == "legal"


@pytest.mark.parametrize(("power", "total", "cite"), TOTALS)
def test_the_total_binds_on_both_sides(power, total, cite):
    at_start, allowable = CLAIMS[power]
    (over,) = report_on(power, without_units(power), at_start, allowable, "1 AAF").violations
    assert (over.kind, over.cites[0], over.have, over.max) == ("pool", cite, total + 3, total)
    claim = forces(power, at_start, allowable)
    short = replace(claim, at_start=claim.at_start - units(power, "1 AAF"))
    (under,) = pool_report(scenario_of({power: without_units(power)}, {power: short})).violations
    assert (under.have, under.min) == (total - 3, total)


@pytest.mark.parametrize(
    ("power", "keys", "edits", "cite"),
    [
        ("Germany", {"research": {"armor": 11}}, (), "GS 4.32C"),
        ("Germany", {"research": {"armor": 18}}, (), "GS 4.32C"),
        ("Germany", {}, ("7 x 4-6", "3-6 armor, 1-3 infantry, 1 NAS, 6 x 4-6"), "GS 4.32E"),
        ("Germany", {}, ("20 AAF", "20 AAF, 2-6 armor", "2 x 2-6", "2-6"), "GS 4.32A"),
        ("Germany", {}, ("7 x 4-6", "8 x 4-6", "2 x 2-6 armor, ", ""), "GS 4.32G"),
        ("Germany", {}, ("7 x 4-6", "5-6 armor, 6 x 4-6", ", 2 x 1-3 infantry", ""), "GS 6.51B"),
        ("Germany", {}, ("20 AAF", "19 AAF, 3 NAS"), "GS 4.34D"),
        ("Germany", {"cvls": 1}, (), "GS 4.34D"),
        ("Germany", {}, ("20 AAF", "20 AAF, airborne", "airborne, 10", "10"), "GS 4.34B"),
        ("Germany", {}, ("10 AAF", "9 AAF, air transport"), "GS 6.35C"),
        ("Germany", {}, ("20 AAF", "20 AAF, CA6"), "GS 4.83"),
        ("Germany", {}, ("20 AAF", "20 AAF, submarine"), "GS 6.48"),
        ("Germany", {"launched": ""}, ("20 AAF", "20 AAF, BC3 Scharnhorst"), "GS 4.82"),
        ("Germany", {"replacements": 4}, ("20 AAF", "20 AAF, 5 replacements"), "GS 4.21"),
        ("Italy", {}, ("2 x 2-5 armor, 8", "2 x 3-5 armor, 8"), "GS 4.42A"),
        ("Italy", {"research": {"armor": 8}}, ("2 x 2-5", "2 x 3-5"), "GS 4.42B"),
        ("Italy", {}, ("2 AAF", "2 AAF, 1 NAS", "3 AAF, 1 NAS", "3 AAF"), "GS 4.44B"),
        ("Italy", {}, ("3 AAF", "3 AAF, airborne"), "GS 6.53A"),
        ("Italy", {}, ("3 AAF", "2 AAF, strategic bomber"), "GS 6.33F"),
        ("Italy", {"infantry_counters": "9 x 2-3 infantry, 7 x 1-3 infantry"}, (), "GS 4.43A"),
        ("Britain", {}, ("10 AAF, 8 NAS", "11 AAF, 5 NAS"), "GS 4.54C"),
        ("Britain", {}, ("8 NAS, strategic bomber", "11 NAS"), "GS 4.54C"),
        ("Britain", {"research": {}}, (), "GS 4.52A"),
        ("Britain", {}, ("1 x 3-4 infantry, 11", "2 x 3-4 infantry, 10"), "GS 4.53"),
        ("Britain", {}, ("8 NAS", "8 NAS, 35 transports"), "GS 6.49B"),
        ("France", {}, ("4 AAF", "3 AAF, 3 NAS"), "GS 4.64"),
        ("France", {"research": {"maginot_line": 8}}, (), "GS 4.65"),
        ("Russia", {}, ("2 x 3-5 armor", "4-5 armor, 2 x 2-3 infantry"), "GS 4.72"),
        ("Russia", {}, ("airborne, 5 AAF", "6 AAF"), "GS 4.74C"),
        ("Russia", {}, ("5 AAF", "4 AAF, 3-3 infantry"), "GS 4.73"),
    ],
)
def test_limits_need_no_unit_lists(power, keys, edits, cite):
    assert cite in cited(report_on(power, without_units(power, **keys), *edited(power, *edits)))


def test_a_claim_lists_what_the_maginot_line_leaves():
    claim = edited("France", "6 x 2-3", "4 x 2-3")
    assert report_on("France", full("France", research={"maginot_line": 11}), *claim).verdict == "legal"


def german_pool(*edits):
    claims = {"Germany": forces("Germany", *edited("Germany", *edits))}
    pools = convert_pools(scenario_of({"Germany": full("Germany")}, claims))
    return pools.report, pools.to_json()["pools"]["Germany"]


def test_the_choices_behind_a_claim_are_named():
    report, pool = german_pool("20 AAF", "21 AAF", "14 x 3-3", "12 x 3-3", "10 AAF", "10 AAF, 3 NAS")
    assert report.verdict == "legal"
    chosen = {name: value for name, value in pool["claim_choices"].items() if value}
    assert chosen == {
        "first_2_6_air": 1,
        "second_2_6_air": 1,
        "shipyard_squadrons_at_start": 3,
        "nas_allowable": 3,
    }


def test_a_right_total_in_a_wrong_mix_is_refused_with_the_nearest_pool():
    report, pool = german_pool("14 x 3-3", "16 x 3-3", "10 AAF", "8 AAF")
    (finding,) = report.violations
    assert {"GS 4.3", "GS 4.33", "GS 4.34"} <= set(finding.cites)
    assert "14 allowable 3-3 infantry, not 16" in finding.message
    assert (pool["counted_brps"], pool["claim_choices"], pool["nearest"]["allowable"]["3-3 infantry"]) == (
        300,
        None,
        14,
    )


def test_a_reserve_unit_may_not_be_claimed_at_start():
    report, _ = german_pool("5 x 4-6", "6 x 4-6", "7 x 4-6", "6 x 4-6")
    assert {"GS 4.21", "GS 4.32"} <= cited(report)


def test_a_remnant_may_not_be_claimed_at_start():
    smaller = ("5 x 4-6", "3-6 armor, 4 x 4-6", "10 AAF", "10 AAF, 1 NAS")
    assert german_pool(*smaller, "2 x 1-3", "3 x 1-3")[0].verdict == "legal"
    assert "GS 4.36B" in cited(german_pool(*smaller, "20 AAF", "20 AAF, 1-3 infantry")[0])


def test_a_claim_must_respect_fixed_choices():
    assert report_on("Germany", full("Germany", choices={"first_2_6_air": 1}), *CLAIMS["Germany"]).violations


@pytest.mark.parametrize("table", [full, without_units])
def test_an_incomplete_claim_can_only_be_too_large(table):
    assert report_on("France", table("France"), "3-5 armor", complete=False).verdict == "legal"
    assert report_on("France", table("France"), "4-5 armor", complete=False).verdict == "illegal"


@pytest.mark.parametrize(
    ("power", "table", "key"),
    [
        ("Germany", full("Germany", mobilizations=None), "germany.mobilizations"),
        ("Britain", full("Britain", mobilizations=None), "britain.mobilizations"),
        ("Germany", full("Germany", shipyards=None), "germany.shipyards"),
        ("France", full("France", air=None), "france.air"),
        ("Italy", full("Italy"), "italy.infantry_counters"),
        ("Italy", full("Italy", research={"naval_air_training": 6}), "italy.naval_air_turns"),
    ],
)
def test_a_missing_key_is_named_and_is_no_violation(power, table, key):
    report = report_on(power, table, *CLAIMS[power])
    assert report.headline == "LEGAL AS FAR AS CHECKED"
    assert any(f"gathering_storm.{key}" in finding.message for finding in report.not_checked)


def test_a_claim_without_ships_leaves_them_unlisted():
    def unlisted(at_start):
        return scenario_of({"France": {}}, {"France": forces("France", at_start)}).forces["France"].unlisted

    assert unlisted("1 AAF") == ("naval", "warfare", "replacement")
    assert unlisted("CA10, DD9, replacement") == ("named ship", "submarine", "ASW", "transport")


def test_without_an_end_state_nothing_is_judged():
    scenario = replace(scenario_of({}), end_state=None)
    pools = convert_pools(scenario)
    assert not pool_report(scenario).not_checked
    assert [finding.nation for finding in pools.report.not_checked] == list(pools.pools) == list(CLAIMS)


def test_rows_count_light_ships_in_factors():
    rows = convert_pools(scenario_of({"France": full("France")})).rows()
    assert [(row["state"], row["count"]) for row in rows if row["unit"] == "CA"] == [("at_start", 10)]
    assert sum(row["brps"] for row in rows) == 72


ITALIAN_SHEET = "2 x 2-5 armor, 2 x 3-3 infantry, 2 x 1-3 infantry, 2 AAF, CA12, DD9"


def test_a_sheet_may_show_any_choices():
    scenario, placed = scenario_of({"Italy": full("Italy")}), units("Italy", ITALIAN_SHEET)
    assert scenario.forces["Italy"].at_start != placed
    assert pool_for(scenario, "Italy", placed) == placed


def test_a_sheet_that_no_choices_give_is_compared_with_the_nearest_pool():
    placed = units("Italy", ITALIAN_SHEET + ", 1 AAF")
    fitted = pool_for(scenario_of({"Italy": full("Italy")}), "Italy", placed)
    assert fitted == units("Italy", ITALIAN_SHEET)


def test_a_partial_sheet_need_only_be_contained():
    placed = units("Italy", "4 x 2-3 infantry")
    fitted = pool_for(scenario_of({"Italy": full("Italy")}), "Italy", placed, unfinished=True)
    assert fitted[Unit("infantry", 2)] == 4


def test_a_turn_end_sheet_may_show_allowable_builds():
    scenario = scenario_of({"Italy": full("Italy")})
    scenario = replace(scenario, facts={**scenario.facts, "moment": "turn-end"})
    assert pool_for(scenario, "Italy", units("Italy", "8 x 2-3 infantry"))[Unit("infantry", 2)] == 8


def test_a_claim_leaves_no_choice():
    scenario = scenario_of({"Italy": full("Italy")}, {"Italy": forces("Italy", *CLAIMS["Italy"])})
    ground_and_air = units("Italy", ITALIAN_SHEET.removesuffix(", CA12, DD9"))
    assert pool_for(scenario, "Italy", ground_and_air) == scenario.forces["Italy"].at_start


def test_default_pools_never_load_the_solver():
    script = """
import sys
from setup_solver.transition.pool import convert_pools, pool_report
from tests.pool_helpers import FULL, pool_for, scenario_of
scenario = scenario_of(FULL)
assert pool_report(scenario).verdict == convert_pools(scenario).report.verdict == "legal"
assert all(pool_for(scenario, name, each.at_start) == each.at_start for name, each in scenario.forces.items())
assert "ortools" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[3])


def test_cruisers_laid_down_at_the_outbreak_of_war_are_not_checked():
    report = report_on("France", full("France"), *CLAIMS["France"], "CA12")
    assert report.verdict == "legal"
    assert any("GS 4.831" in finding.cites for finding in report.not_checked)
