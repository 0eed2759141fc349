"""Unbuilt units, and those in the warfare boxes, must fit the force pool beside those on the board."""

import pytest

from setup_solver import check
from tests.support import scenario_of, setup_of

ITALY = '[forces.Italy]\nat_start = "2-5 armor"\nallowable = "2 x 2-3 infantry"\n'
AUSTRALIA = (
    "Australia; Australia box: 4 x 2-2 infantry, {} x 1-2 infantry, CA4, DD2; Lost: 1-2 infantry".format
)
LATE = ("moment=turn-end", "turn=20", "britain_japan_war=true")


@pytest.mark.parametrize(
    ("sheet", "settings", "fits"),
    [
        # AWAW 70.14: two infantry units and one of armor, ever.
        ("Canada; London: 3-4 infantry; Unbuilt: 3-4 infantry, 4-5 armor", LATE, True),
        ("Canada; London: 2 x 3-4 infantry; Unbuilt: 3-4 infantry", LATE, False),
        ("Canada; Atlantic U.S. box: 3-4 infantry; Force pool: 3-4 infantry, 4-5 armor", (), True),
        # AWAW 71.12: ten factors, and three from production.
        (AUSTRALIA(4), LATE, True),
        (AUSTRALIA(5), LATE, False),
        ("Britain; Portsmouth: Hood; Lost: Nelson", LATE, True),
        ("Britain; Portsmouth: Hood; Lost: Hood", LATE, False),
        # A major power may have mobilized more, but not before the first turn.
        ("Italy; Rome: 2-5 armor; Unbuilt: 2 x 2-3 infantry", (), True),
        ("Italy; Rome: 2-5 armor; Unbuilt: 3 x 2-3 infantry", (), False),
        ("Italy; Rome: 2-5 armor; Unbuilt: 3 x 2-3 infantry", LATE, True),
        # GS 4.42: four armor units, ever.
        ("Italy; Rome: 2-5 armor; Unbuilt: 4 x 2-5 armor", LATE, False),
    ],
)
def test_the_unbuilt_list_is_held_to_the_pool(sheet, settings, fits):
    scenario = scenario_of(ITALY, *settings)
    report = check(setup_of(sheet.replace(";", "\n"), scenario), scenario).report
    assert not report.violations
    assert [each.rule for each in report.undecided] == ([] if fits else ["unbuilt-beyond-pool"])


@pytest.mark.parametrize(
    ("sheet", "verdict"),
    [
        # GS 6.48: nine steps build two submarines. GS 6.49B: 34 transports are built.
        ("Germany; Atlantic SW box: submarine; Kiel: submarine", "legal"),
        ("Germany; Atlantic SW box: 2 submarines; Kiel: submarine", "illegal"),
        ("Italy; Atlantic SW box: submarine", "illegal"),
        ("France; Atlantic SW box: transport", "illegal"),
    ],
)
def test_units_in_the_warfare_boxes_count_too(sheet, verdict):
    scenario = scenario_of("[gathering_storm]\ngermany.research.submarines = 9\nitaly.mobilizations = 6")
    assert check(setup_of(sheet.replace(";", "\n"), scenario), scenario).verdict == verdict
