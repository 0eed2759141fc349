"""Each usual slip in typing TOML gets its line and the way to mend it."""

import pytest

from setup_solver import load_scenario
from tests.scenario_help import problems, variant

GERMANY = "[gathering_storm.germany]\n"


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        (
            "[gathering_storm]\n# " + GERMANY + "mobilizations = 15",
            4,
            "# before [gathering_storm.germany] on line 3",
        ),
        ("[facts]\n# [forces.Italy]\nat_start = '1 AAF'", 4, "# before [forces.Italy] on line 3"),
        ("[facts]\n#[control]\nAustria = 'Italy'", 4, "# before [control] on line 3"),
        ("# [[rule]]\nid = 'x'", 3, "# before [[rule]] on line 2"),
        (
            GERMANY + "support = 1\n# [gathering_storm.italy]\nsupport = 2",
            5,
            "[gathering_storm.italy] on line 4",
        ),
        (GERMANY + "armor = { active = 6 reserve = 8 }", 3, "comma is missing before reserve = 8."),
        ('[gathering_storm]\nat_war = ["Germany" "Britain"]', 3, 'comma is missing before "Britain".'),
        ('[gathering_storm]\nat_war = [\n"Germany"\n"Britain"\n]', 5, 'comma is missing before "Britain".'),
        ('[gathering_storm]\nat_war = ["Germany"\npurges = 3', 4, "no closing ]"),
        ('[gathering_storm]\nat_war = "Germany", "Britain"', 3, "square brackets"),
        ('[gathering_storm]\nat_war = "Germany, Britain"', 3, 'Write ["Germany", "Britain"]'),
        ("[gathering_storm]\nat_war = [Germany, Britain]", 3, 'write "Germany"'),
        (GERMANY + "armor = { active = 6, }", 3, "comma before the closing }"),
        (GERMANY + "armor = { active = 6\n", 3, "closing } is missing"),
        (GERMANY + "armor = 4", 3, "{ active = 4 }; the keys are active, reserve, delayed"),
        (GERMANY + "mobilizations = six", 3, "digits: mobilizations = 6."),
        (GERMANY + "mobilizations = fifteen  # or so", 3, "mobilizations = 15."),
        (GERMANY + "mobilizations = '6'", 3, "without quotes"),
        (GERMANY + "mobilizations =", 3, "value is missing"),
        (GERMANY + "mobilizations: 6", 3, "not a colon"),
        (GERMANY + "tile points = 2", 3, "write tile_points."),
        (GERMANY + "research = { specialized units = 2 }", 3, "write specialized_units."),
        (GERMANY + "support = 1 shipyards = 2", 3, "line of its own"),
        ("[gathering storm.germany]", 2, "write gathering_storm."),
        ("[forces.United States]", 2, 'needs quotes: "United States"'),
        ("[facts", 2, "closing ] is missing"),
        ("[facts]\nstorm_over_asia = True", 3, "storm_over_asia = true"),
        ("[facts]\nstorm_over_asia = 'yes'", 3, "Write true."),
        ("[gathering_storm]\nlast_turn = Summer 1939", 3, 'last_turn = "Summer 1939"'),
        ("[forces.Italy]\nat_start = 2 x 3-3 infantry, 5 AAF", 3, 'at_start = "2 x 3-3 infantry, 5 AAF"'),
        ('name = "Club game', 2, "closing quote"),
        ("Our Tuesday game", 2, "# before a remark"),
        ("[rule]\nid = 'x'", 2, "[[double brackets]]"),
    ],
)
def test_a_slip_is_located_and_the_mend_is_shown(text, line, advice):
    [problem] = problems(text)
    assert problem.line == line
    assert advice in problem.message


def test_a_key_that_suits_both_tables_is_owned_up_to():
    scenario = variant(GERMANY + "# [gathering_storm.italy]\nsupport = 2")
    assert any("support on line 4" in each and "still a comment" in each for each in scenario.remarks)


def test_a_commented_block_above_other_keys_is_no_slip():
    assert variant("[facts]\n# [control]\n# Austria = 'Italy'\nturn = 1").remarks == ()


def test_a_fault_carries_its_keys_for_a_form():
    [problem] = problems(GERMANY + "armor = { active = 100 }")
    assert problem.path == ("gathering_storm", "germany", "armor", "active")
    assert problem.reason == "This must be from 0 to 99, not 100."


@pytest.mark.parametrize(
    "written", [r'"users\new.toml"', r'"users\\new.toml"', r"'users\new.toml'", '"users/new.toml"']
)
def test_a_windows_path_names_its_file_in_any_quotes(written, tmp_path):
    (tmp_path / "users").mkdir()
    (tmp_path / "users" / "new.toml").write_text("illustrative = true")
    (tmp_path / "child.toml").write_text(f"extends = {written}")
    assert load_scenario(tmp_path / "child.toml").illustrative
    assert load_scenario("classic-1939", f"box={written}", tmp_path).illustrative
