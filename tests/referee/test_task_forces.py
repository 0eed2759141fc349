"""Sheets whose task forces hide their ships."""

from dataclasses import replace

import pytest

from setup_solver import check
from setup_solver.game.setup import TaskForce
from tests.rules.sheets import BRITISH_LIST, britain, forces
from tests.support import scenario_of, setup_of

GERMANY = '[forces.germany]\nat_start = "3-3 infantry, BC3 Scharnhorst, CA4, DD6"\n'
ARMY = "Germany; Berlin: 3-3 infantry"
CARRIER = '[forces.germany]\nat_start = "5 AAF, 2 NAS, CVL Seydlitz"\n'
BIG_NAVY = '[forces.germany]\nat_start = "3-3 infantry, DD51"\n'
BRITAIN = forces("Britain", BRITISH_LIST, {"CA": 4, "DD": 4})
NO_SHIPS_IN_ASIA = britain({"CA": -2, "DD": -1})


def judged(sheet, places, toml=GERMANY, *settings, **options):
    scenario = scenario_of(toml, *settings)
    setup = setup_of(sheet.replace(";", "\n"), scenario)
    hidden = tuple(
        TaskForce(setup.nations[0], f"TF{number}", scenario.board.find(place).name, None, 90 + number)
        for number, place in enumerate(places, 1)
    )
    return check(replace(setup, task_forces=hidden), scenario, **options)


def broken(*arguments, **options):
    report = judged(*arguments, **options).report
    return sorted(each.rule for each in report.violations + report.undecided)


@pytest.mark.parametrize("options", [{}, {"partial": True}, {"engine": "cp-sat"}])
def test_hidden_ships_are_named_as_not_checked(options):
    result = judged(f"{ARMY}; Kiel: DD4", ["Kiel"], **options)
    assert result.verdict == "legal"
    assert "hidden ships of TF1 in" in result.to_text()
    assert "Ships hidden: Germany." in result.to_text()


@pytest.mark.parametrize("options", [{}, {"partial": True}])
@pytest.mark.parametrize(("place", "rule"), [("Brest", "territory"), ("Berlin", "naval-basing")])
def test_a_task_force_needs_a_port_of_its_own(place, rule, options):
    for toml in (GERMANY, ""):
        report = judged(ARMY, ["Kiel", place], toml, **options).report
        (finding,) = report.violations + report.undecided
        assert (finding.rule, finding.lines) == (rule, (92,))


@pytest.mark.parametrize(
    "sheet",
    [
        f"{ARMY}; Kiel: DD7",
        f"{ARMY}; Kiel: BB4 Tirpitz",
        "Germany",
        f"{ARMY}; Essen: 3-3 infantry",
    ],
)
def test_what_is_on_show_is_still_compared(sheet):
    assert broken(sheet, ["Kiel"]) == ["forces"]


def test_only_the_nation_with_the_task_force_may_hide_ships():
    assert broken(f"{ARMY}; Australia; Australia box: 2-2, 3 x 1-2, CA4", ["Kiel"]) == [
        "australia-home-navy",
        "forces",
    ]


def test_a_task_force_with_no_ship_left_for_it_is_undecided():
    result = judged(f"{ARMY}; Kiel: Scharnhorst, CA4, DD6", ["Kiel"])
    assert [each.rule for each in result.report.undecided] == ["empty-task-force"]


def test_a_lone_task_force_holds_the_rest_of_the_navy():
    assert broken(ARMY, ["Kiel"], BIG_NAVY) == ["naval-basing"]
    assert broken(ARMY, ["Kiel", "Königsberg"], BIG_NAVY) == []
    assert broken(f"{ARMY}; Königsberg: DD1", ["Kiel"], BIG_NAVY) == []


def test_naval_air_may_be_aboard_hidden_carriers():
    assert broken("Germany; Kiel: 5 AAF, 2 NAS", ["Kiel"], CARRIER) == []
    assert broken("Germany; Kiel: 5 AAF", ["Kiel"], CARRIER) == []
    assert broken("Germany; Kiel: 5 AAF, 2 NAS", ["Königsberg"], CARRIER) == ["air-basing"]
    assert broken("Germany; Kiel: 5 AAF", ["Kiel"], CARRIER.replace("2 NAS", "3 NAS")) == ["forces"]


@pytest.mark.parametrize("toml", [BRITAIN, ""])
def test_hidden_ships_meet_a_minimum_only_where_they_lie(toml):
    assert broken(NO_SHIPS_IN_ASIA, ["Scapa Flow", "Singapore"], toml) == []
    assert broken(NO_SHIPS_IN_ASIA, ["Scapa Flow"], toml) == [
        "british-pacific-cruiser",
        "british-pacific-destroyer",
    ]
    assert judged(britain(), ["Scapa Flow", "Singapore"], toml).verdict == "illegal"


def test_australian_ships_cannot_hide_abroad():
    assert broken(
        "Australia; Darwin: 2-2, 1-2; Australia box: 2 x 1-2", ["Australia box", "Singapore"], ""
    ) == ["australia-home-air-and-ships"]


@pytest.mark.parametrize("toml", [BRITAIN, ""])
@pytest.mark.parametrize("third", ["Colombo", "Singapore"])
def test_each_hidden_task_force_needs_a_ship_of_its_own(toml, third):
    # AWAW 72.17: one cruiser and one destroyer start in the Pacific.
    two = ["Scapa Flow", "Singapore", "Hong Kong"]
    assert judged(NO_SHIPS_IN_ASIA, two, toml).verdict == "legal"
    doubts = judged(NO_SHIPS_IN_ASIA, [*two, third], toml).report.undecided
    assert [each.rule for each in doubts] == ["empty-task-force"]


@pytest.mark.parametrize(
    ("shown", "expected"),
    [("CA38", []), ("CA40", ["british-cruisers"]), ("DD19", []), ("DD20", ["british-destroyers"])],
)
def test_the_ships_that_a_minimum_needs_in_hiding_count_toward_the_ceilings(shown, expected):
    # GS 4.83, 6.47: CA40 and DD20 at most, of which AWAW 72.17 needs CA2 and DD1.
    assert broken(f"{NO_SHIPS_IN_ASIA}; Scapa Flow: {shown}", ["Singapore"], "") == expected


@pytest.mark.parametrize(("lost", "verdict"), [("CA4, DD5", "legal"), ("CA4, DD6", "undecided")])
def test_a_major_power_hides_no_ship_beyond_its_known_forces(lost, verdict):
    sheet = f"{ARMY}; Lost: Scharnhorst, {lost}"
    assert judged(sheet, ["Kiel"], GERMANY, "moment=turn-end").verdict == verdict


@pytest.mark.parametrize(("in_europe", "verdict"), [(4, "legal"), (6, "undecided")])
def test_a_minimum_that_needs_a_hidden_ship_beyond_the_known_forces_is_undecided(in_europe, verdict):
    # Britain has CA6, and AWAW 72.17 keeps CA2 in the Pacific.
    sheet = f"{NO_SHIPS_IN_ASIA}; Gibraltar: CA{in_europe}"
    assert judged(sheet, ["Singapore"], BRITAIN, "moment=turn-end").verdict == verdict


def test_the_minimums_that_rest_on_hidden_ships_are_named():
    gaps = judged(NO_SHIPS_IN_ASIA, ["Singapore"], "").report.not_checked
    named = [each.rule for each in gaps if "AWAW 72.17" in each.cites]
    assert named == ["british-pacific-cruiser", "british-pacific-destroyer"]
