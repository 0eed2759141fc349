"""Sheets judged against an end state, through the public functions."""

import pytest

from setup_solver import check
from setup_solver.game.units import Unit
from tests.opening_help import end_state_text
from tests.pool_helpers import full
from tests.support import scenario_of, setup_of

GERMANY = """Germany
  Germany: 5 x 4-6 armor, 18 x 3-3 infantry
  Berlin: 5 AAF
  Essen: 5 AAF
  Leipzig: 5 AAF
  Kiel: 5 AAF, Graf Spee, Lutzow, Scheer, {}
"""
ITALY = "Italy\n  Italy: 2 x 2-5 armor, 4 x 2-3 infantry\n  Taranto: 2 AAF, {}\n"


def report(sheet, toml):
    scenario = scenario_of(toml)
    return check(setup_of(sheet, scenario), scenario).report


@pytest.mark.parametrize(
    ("german", "italian", "verdict"),
    [
        ("CA6, DD8", "CA12, DD9", "legal"),
        ("CA4, DD6", "CA14, DD11", "legal"),
        (None, "CA14, DD11", "legal"),
        ("CA4, DD6", None, "legal"),
        ("CA6, DD8", "CA14, DD11", "illegal"),
        ("CA4, DD6", "CA12, DD9", "illegal"),
    ],
)
def test_a_light_ship_result_goes_to_exactly_one_partner(german, italian, verdict):
    toml = end_state_text(
        germany=full("Germany", research={"armor": 12, "light_ships": 6}), italy=full("Italy")
    )
    sheet = "".join(text.format(ships) for text, ships in ((GERMANY, german), (ITALY, italian)) if ships)
    found = report(sheet, toml)
    assert found.verdict == verdict
    assert all("GS 4.832" in each.cites for each in found.violations)


@pytest.mark.parametrize(
    ("extras", "verdict"),
    [
        ("CA12, DD9", "legal"),
        ("CA2", "legal"),
        ("replacement", "legal"),
        ("CA14, DD9", "illegal"),
        ("DD10", "illegal"),
    ],
)
def test_what_a_claim_leaves_out_is_free_up_to_the_navy_of_the_rules(extras, verdict):
    claim = """[forces.italy]
at_start = "2 x 2-5 armor, 4 x 2-3 infantry, 2 AAF"
allowable = "2 x 2-5 armor, 4 x 2-3 infantry, 3 AAF, 1 NAS"
"""
    assert report(ITALY.format(extras), end_state_text(italy=full("Italy")) + claim).verdict == verdict


def test_the_default_italian_pool_has_the_infantry_for_ethiopia():
    scenario = scenario_of(end_state_text(war_over="Ethiopia", italy=full("Italy", infantry=(3, 1))))
    assert scenario.forces["Italy"].at_start[Unit("infantry", 1)] >= 3
