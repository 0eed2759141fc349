"""A caller may change a scenario between two calls, and the second answer must follow."""

import setup_solver as api
from setup_solver.game.forces import Forces
from tests.support import setup_of


def test_a_changed_fact_changes_the_verdict():
    scenario = api.load_scenario("classic-1939")
    abroad = setup_of("Germany\n  Paris: 3-3 infantry", scenario)
    assert api.check(abroad, scenario).verdict == "illegal"
    scenario.facts["moment"] = "turn-end"
    assert api.check(abroad, scenario).verdict == "legal"
    scenario.facts["moment"] = "setup"
    assert api.fix(abroad, scenario).cost == 1


def test_changed_control_and_forces_do_too():
    scenario = api.load_scenario("classic-1939")
    abroad = setup_of("Germany\n  Paris: 3-3 infantry", scenario)
    assert api.check(abroad, scenario).verdict == "illegal"
    scenario.control["France"] = "Germany"
    assert api.check(abroad, scenario).verdict == "legal"
    scenario.forces["Germany"] = Forces()
    assert api.check(abroad, scenario).verdict == "illegal"


def test_one_caller_cannot_change_the_scenario_of_another():
    api.load_scenario("classic-1939").facts["moment"] = "turn-end"
    assert api.load_scenario("classic-1939").facts["moment"] == "setup"
