import pytest

from setup_solver.transition.opening import work_out_opening
from tests.opening_help import end_state_text, value
from tests.support import scenario_of


@pytest.mark.parametrize(
    ("keys", "state", "border_war"),
    [
        ({"aggressions": [], "war_over": "Danzig Corridor"}, "allied", False),
        ({"aggressions": ["Danzig Corridor"], "war_over": "Poland"}, "allied", False),
        ({"aggressions": ["Poland"], "poland": "satellite"}, "satellite", False),
        ({"aggressions": ["Poland"], "poland": "conquered"}, "conquered", False),
        ({"aggressions": ["Danzig Corridor"]}, "corridor-only", True),
        ({"aggressions": []}, "neutral", True),
        ({"aggressions": ["Poland"]}, None, None),
    ],
)
def test_the_five_states_of_poland(keys, state, border_war):
    keys = keys | {"pact_level": 30, "pact_concessions": ["Eastern Poland"]}
    assert (value("poland", **keys), value("polish_border_war_possible", **keys)) == (state, border_war)


def test_the_war_remilitarizes_the_rhineland():
    assert value("rhineland", aggressions=["Ethiopia"]) == "remilitarized in the first turn"


def test_the_scenarios_own_control_is_shown_as_such():
    scenario = scenario_of(end_state_text(aggressions=[]) + '[control]\nAustria = "Italy"\n')
    figure = work_out_opening(scenario)["control.Austria"]
    assert figure.value == "Italy" and "scenario" in figure.working
