import re
import tomllib

import pytest

from setup_solver.files.scenarios.end_state.powers import power_shape, power_template, read_power_state
from setup_solver.game.end_state import EUROPEAN_POWERS
from setup_solver.game.power_state import Counts
from setup_solver.game.units import Unit
from tests.pool_helpers import state_of


def test_missing_keys_are_unknown_and_missing_states_are_none():
    state = state_of(
        "France", 'armor = { reserve = 2 }\nreplacements = 3\nlast_mobilization = "autumn  1938"'
    )
    assert (state.armor, state.infantry, state.replacements) == (Counts(0, 2, 0), None, Counts(3))
    assert (state.last_mobilization, state.launched, state.steps("armor")) == ("Fall 1938", None, 0)
    assert not state.lists_units


def test_a_ship_is_known_by_its_name():
    assert state_of("France", 'launched = "Dunkerque"').launched == {Unit("BB", 3, "Dunkerque"): 1}


@pytest.mark.parametrize(
    ("power", "text", "path", "suggestion"),
    [
        ("Germany", "research = { armour = 6 }", ("research", "armour"), "armor"),
        ("Germany", "research = { armor = 19 }", ("research", "armor"), None),
        ("Germany", "armor = { active = -1 }", ("armor", "active"), None),
        ("Germany", "choices = { nas_at_strat = 1 }", ("choices", "nas_at_strat"), "nas_at_start"),
        ("Russia", "purge_infantry = 4", ("purge_infantry",), None),
        ("Britain", "research = { maginot_line = 6 }", ("research", "maginot_line"), None),
        ("Italy", 'last_mobilization = "Sprong 1939"', ("last_mobilization",), "Spring 1939"),
        ("Italy", "naval_air_turns = [3]", ("naval_air_turns",), None),
        ("Italy", "naval_air_turns = [1, 2]\nresearch.naval_air_training = 12", ("naval_air_turns",), None),
        ("Italy", "naval_air_turns = [1]\nresearch.naval_air_training = 12", ("naval_air_turns",), None),
        ("Italy", 'infantry_counters = "2 AAF"', ("infantry_counters",), None),
        ("Britain", 'launched = "Hood"', ("launched",), None),
        ("Britain", 'launched = "CA4"', ("launched",), None),
    ],
)
def test_bad_values_are_located(power, text, path, suggestion):
    table = tomllib.loads(text)
    (flaw,) = list(power_shape(power).flaws(table)) or read_power_state(power, table)[1]
    assert (flaw.path, flaw.suggestion) == (path, suggestion)


@pytest.mark.parametrize("power", EUROPEAN_POWERS)
def test_the_template_is_blank_and_can_be_uncommented(power):
    assert tomllib.loads(power_template(power)) == {}
    assert state_of(power, re.sub(r"(?m)^# ", "", power_template(power))).lists_units
