"""A sheet cannot change the game that its checker has named."""

import pytest

from setup_solver import check, load_scenario, opening, parse_setup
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


RESISTANCE = """[gathering_storm]
aggressions = ["Poland"]
poland = "conquered"
preemptive = "Germany"
polish_resistance = 1
"""
AT_TURN_END = '[facts]\nmoment = "turn-end"\nturn = 2\nbritain_japan_war = false\n'
ESSEN = "Germany\n Essen: 3-3 infantry"
THIRTY_BRPS = "Russia\n Siberia: 3-3 armor, 2 x 3-2 infantry, 4 x 2-2 infantry, 4 x 1-2 infantry, 2 AAF"
LATER = "set: moment=turn-end\nset: rgt=50\n"


def in_game(tmp_path, toml, text, settings=()):
    path = tmp_path / "game.toml"
    path.write_text(f'format = 1\nextends = "classic-1939"\n{toml}')
    return check(parse_setup(text, path, settings))


@pytest.mark.parametrize(
    ("toml", "setting", "sheet"),
    [
        (RESISTANCE, "polish_resistance=0", ESSEN),
        (RESISTANCE, "facts.polish_resistance=0", ESSEN),
        (RESISTANCE, "facts={ polish_resistance = 0 }", ESSEN),
        ("[facts]\npolish_resistance = 1", "polish_resistance=0", ESSEN),
        ('[facts]\nmoment = "setup"', "moment=turn-end", "Germany\n Paris: 3-3 infantry"),
        (AT_TURN_END.replace("2", '"Winter 1939"'), "britain_japan_war=true", INDIA_TOO_FAR),
        (
            f"{AT_TURN_END}theaters = 'european'".replace("2", "9"),
            "turn=8",
            "Australia\n Suez: 1-3\n Australia box: 2 x 2-2",
        ),
        (AT_TURN_END, "britain_japan_war=true", INDIA_TOO_FAR),
        (AT_TURN_END, "spring_1942_turn=1", f"{INDIA} Calcutta: 1-2 infantry"),
    ],
)
def test_a_sheet_does_not_contradict_a_fact_of_the_named_game(tmp_path, toml, setting, sheet):
    text = f"set: {setting}\n{sheet}"
    assert [each.rule for each in in_game(tmp_path, toml, text).report.undecided] == ["sheet-changes-game"]
    assert in_game(tmp_path, toml, text, [setting]).verdict == "legal"


def test_a_sheet_of_a_later_turn_may_state_what_play_has_changed(tmp_path):
    later = f"set: turn=9\nset: britain_japan_war=true\n{INDIA_TOO_FAR}"
    assert in_game(tmp_path, AT_TURN_END, later).verdict == "legal"


@pytest.mark.parametrize(
    ("facts", "sheet", "clash"),
    [
        # AWAW 81.42: a war, and then two redeployment phases.
        (["turn=5", "siberian_release=german-war"], THIRTY_BRPS, "release-without-war"),
        (
            ["turn=1", "russia_germany_war=true", "siberian_release=german-war"],
            THIRTY_BRPS,
            "release-too-soon",
        ),
        # AWAW 72.93: no city is taken without a war.
        (
            ["turn=8", "japanese_indian_objectives=1"],
            "Indian National Army\n Burma: 1-2",
            "fact-against-calendar",
        ),
    ],
)
def test_facts_that_cannot_be_true_stand_only_if_the_checker_states_them(facts, sheet, clash):
    text = LATER + "".join(f"set: {each}\n" for each in facts) + sheet
    assert [each.rule for each in check(parse_setup(text)).report.undecided] == ["sheet-changes-game"]
    agreed = check(parse_setup(text, None, facts)).report
    assert agreed.verdict == "legal"
    assert clash in [each.rule for each in agreed.not_checked]


def test_a_release_in_a_turn_that_nobody_states_is_only_pointed_out():
    text = f"{LATER}set: russia_germany_war=true\nset: siberian_release=german-war\n{THIRTY_BRPS}"
    report = check(parse_setup(text, "classic-1939")).report
    assert (report.verdict, report.not_checked[0].rule) == ("legal", "release-too-soon")


@pytest.mark.parametrize("moment", ["setup", "turn-end"])
@pytest.mark.parametrize(("last", "verdict"), [("Spring 1939", "undecided"), ("Summer 1939", "legal")])
def test_japan_is_at_war_with_no_one_before_it_begins_play(moment, last, verdict):
    # GS 11.11
    settings = [f"moment={moment}", "britain_japan_war=true", f"gathering_storm.last_turn={last}"]
    game = load_scenario("classic-1939", settings)
    assert check(parse_setup(INDIA_TOO_FAR, game)).verdict == opening(game).verdict == verdict
