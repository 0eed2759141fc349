"""A sheet cannot change the game that its checker has named."""

import pytest

from setup_solver import check, load_scenario, parse_setup
from tests.cli.commands import INDIA, INDIA_TOO_FAR

CALAIS = "set: control.France=Germany\nGermany\n Calais: 3-3 infantry"
CHEATS = [
    CALAIS,
    f"set: disable=india-forward\n{INDIA_TOO_FAR}",
    f"set: rule.india-forward.max=6\n{INDIA_TOO_FAR}",
    f"set: bounds.india-forward.max=6\n{INDIA_TOO_FAR}",
    f"set: forces.india.at_start=5 x 2-2 infantry, 4 x 1-2 infantry\n{INDIA} Burma: 2-2 infantry",
    "set: forces.india.complete=false\nIndia\n India box: 2 x 2-2 infantry",
]


@pytest.mark.parametrize("text", CHEATS)
def test_a_sheet_that_needs_its_own_change_is_undecided_in_a_named_game(text):
    setting = text.partition("\n")[0].removeprefix("set: ")
    for game in ("classic-1939", load_scenario()):
        result = check(parse_setup(text, game))
        assert [each.rule for each in result.report.undecided] == ["sheet-changes-game"]
        assert (result.verdict, result.to_json()["sheet_settings"]) == ("undecided", [setting])
    assert check(parse_setup(text, "classic-1939", [setting])).verdict == "legal"
    assert check(parse_setup(text)).verdict == "legal"


@pytest.mark.parametrize("options", [{"partial": True}, {"engine": "cp-sat"}])
def test_every_kind_of_check_holds_to_the_named_game(options):
    assert check(parse_setup(CALAIS, "classic-1939"), **options).verdict == "undecided"


def test_the_doubt_points_to_the_lines_that_need_the_change():
    (doubt,) = check(parse_setup(CALAIS, "classic-1939")).report.undecided
    assert (doubt.lines, doubt.places) == ((3,), ("L24",))


@pytest.mark.parametrize(
    "text",
    [
        f"set: britain_japan_war=true\n{INDIA_TOO_FAR}",
        f"set: facts.britain_japan_war=true\n{INDIA_TOO_FAR}",
        f"set: control.France=Germany\n{INDIA}",
    ],
)
def test_facts_and_changes_that_make_no_difference_are_only_shown(text):
    result = check(parse_setup(text, "classic-1939"))
    assert result.verdict == "legal"
    assert f"Changed by the sheet:\n  {text.partition(chr(10))[0][5:]}\n" in result.to_text()


def test_a_violation_stays_one():
    assert check(parse_setup(f"{CALAIS}\n{INDIA_TOO_FAR}", "classic-1939")).verdict == "illegal"


def test_another_change_by_the_checker_does_not_cover_the_sheets():
    sheet = parse_setup(f"set: disable=india-forward\n{INDIA_TOO_FAR}", "classic-1939", ["disable=stacking"])
    assert check(sheet).verdict != "legal"


def test_a_scenario_passed_to_check_sets_the_sheets_lines_aside_and_says_so():
    result = check(parse_setup(CALAIS), "classic-1939")
    assert result.verdict == "illegal"
    assert "but not applied:\n  control.France=Germany" in result.to_text()
    agreed = load_scenario("classic-1939", ["control.France=Germany"])
    assert check(parse_setup(CALAIS, "classic-1939"), agreed).verdict == "legal"
