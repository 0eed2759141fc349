import pytest

import setup_solver as api
from setup_solver.files.scenarios import scenario_from_bytes
from setup_solver.game.units import Unit
from tests.support import scenario_of, setup_of


def rule(name, nations, places, bound, units="ground", measure="units"):
    keys = f'nations = {nations.split(", ")}\nplaces = "{places}"\nunits = "{units}"\nmeasure = "{measure}"'
    return f'[[rule]]\nid = "{name}"\n{keys}\n{bound}\n'


@pytest.mark.parametrize(
    ("toml", "expected"),
    [
        (rule("a", "India", "Malaya", "min = 6", measure="factors"), {"a", "india-forward"}),
        (rule("a", "India, Britain", "Singapore", "min = 3", "infantry"), {"a", "stacking"}),
        (rule("a", "Poland", "Warsaw", "min = 1") + rule("b", "Poland", "Poland", "max = 0"), {"a", "b"}),
        (rule("a", "Poland", "Poland", "min = 11"), {"a", "forces"}),
        (rule("a", "Hungary", "Vienna", "min = 1"), {"a", "territory"}),
        # Germany's forces are unknown, but no forces at all could do this.
        (rule("a", "Germany", "Berlin", "min = 3", "armor"), {"a", "stacking"}),
    ],
)
def test_the_conflict_names_just_the_rules_that_clash(toml, expected):
    result = api.generate(scenario_of(toml))
    assert {each.rule for each in result.conflict} == expected
    with pytest.raises(api.NoLegalSetup):
        result.first()


def test_the_numbers_that_clash_are_shown():
    house, table = api.generate(
        scenario_of(rule("a", "India", "Burma", "min = 6", "infantry", "factors"))
    ).conflict
    assert (house.min, table.max) == (6, 5)
    assert "at least 6 infantry factors in Burma" in house.message
    assert "at most 5 infantry factors" in table.message


@pytest.mark.parametrize(
    "toml",
    [
        rule("disputed hex", "Finland", "D43", "min = 1"),
        rule("unmapped base", "Poland", "N34", "min = 1", "AAF"),
        rule("unknown forces", "Britain", "Egypt", "min = 1"),
    ],
)
def test_a_setup_that_needs_a_doubt_to_fall_right_is_undecided(toml):
    result = api.generate(scenario_of(toml))
    assert (result.verdict, result.conflict) == ("undecided", ())


def test_half_a_sheet_names_only_the_lines_that_clash():
    scenario = scenario_of()
    text = "India\n India box: 1-2\n Burma: 2 x 2-2\n Ceylon: 1-2\n Malaya: 2-2"
    (finding,) = api.check(setup_of(text, scenario), scenario, partial=True).report.violations
    assert (finding.rule, finding.lines) == ("india-forward", (3, 5))


def test_a_nation_not_yet_on_the_sheet_may_complete_a_shared_rule():
    scenario = scenario_of(rule("a", "India, Australia", "Singapore", "min = 4", measure="factors"))
    for entry, verdict in (("Australia box", "legal"), ("Singapore", "illegal")):
        setup = setup_of(f"Australia\n {entry}: 1-2 infantry", scenario)
        assert api.check(setup, scenario, partial=True).verdict == verdict


def test_a_rule_is_tried_against_every_force_pool_choice():
    def verdict(units, least):
        toml = 'format = 1\nextends = "historical-1939"\n' + rule(
            "a", "Italy", "Italy", f"min = {least}", units
        )
        return api.generate(scenario_from_bytes(toml.encode(), "club.toml"), nations="Italy").verdict

    # GS 4.43A: twelve infantry factors make four 3-3 units at most.
    assert [verdict("3-3 infantry", least) for least in (4, 5)] == ["legal", "illegal"]


def test_a_partner_gives_up_the_light_ships_that_the_sheet_gives_to_the_other():
    scenario = api.load_scenario("historical-1939", ["gathering_storm.germany.research.light_ships=6"])
    # GS 4.83, 6.47A: Italy's CA12 and DD9, and the Axis result's CA2 and DD2.
    keep = setup_of("Italy\n Taranto: CA14, DD11", scenario)
    sheet = api.generate(scenario, keep=keep, nations="Germany", seed=1).first()
    assert sheet.units_of("Germany")[Unit("DD")] == 6
    greedy = setup_of(sheet.to_text() + "\nGermany\n Bremen: CA2, DD2", scenario)
    assert (api.check(greedy, scenario).verdict, api.fix(greedy, scenario).cost) == ("illegal", 3)


def test_a_certain_conflict_outweighs_an_undecided_one():
    scenario = scenario_of(rule("disputed hex", "Finland", "D43", "min = 1"))
    result = api.generate(scenario, keep=setup_of("Canada\n London: 3-4 infantry", scenario))
    assert [each.rule for each in result.conflict] == ["canada-start"]
