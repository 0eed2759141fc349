import re

import pytest

from setup_solver.files.scenarios import scenario_from_bytes
from setup_solver.files.scenarios.end_state.reader import end_state_template
from setup_solver.game.end_state import GameTurn
from setup_solver.game.errors import InputError
from tests.opening_help import ending, flags


def problems(**keys):
    with pytest.raises(InputError) as caught:
        ending(**keys)
    return caught.value.problems


def test_names_may_be_spelt_as_players_do():
    keys = {"at_war": ["germany", "UK"], "aggressions": ["Anschluss", "austria"], "last_turn": "WINTER 1937"}
    state = ending(minors={"Romania": flags("allies", 1, owner="french")}, **keys).end_state
    assert (state.at_war, state.aggressions, state.last_turn) == (
        ("Germany", "Britain"),
        ("Austria",),
        GameTurn(1937, 3),
    )
    assert state.minors["Rumania"][0].owner == "France"


@pytest.mark.parametrize(
    ("keys", "suggestion"),
    [
        ({"last_turn": "Sumer 1939"}, "Summer 1939"),
        ({"at_war": ["Germany", "Frnace"]}, "France"),
        ({"aggressions": ["Sudetenlnd"]}, "Sudetenland"),
        ({"pact_level": 30, "pact_concessions": ["Besarabia"]}, "Bessarabia"),
        ({"minors": {"Finnland": flags("axis", 1)}}, "Finland"),
    ],
)
def test_a_misspelling_is_located_with_the_nearest_name(keys, suggestion):
    [problem] = problems(**keys)
    assert (problem.suggestion, problem.line) == (suggestion, 4 + len(keys))


@pytest.mark.parametrize(
    ("keys", "phrase"),
    [
        ({"last_turn": "Winter 1934"}, "from Spring 1935"),
        ({"aggressions": ["Czechoslovakia"], "war_over": "Sudetenland"}, "as completed"),
        ({"aggressions": ["Austria"], "poland": "satellite"}, 'needs "Poland"'),
        ({"pact_concessions": ["Estonia"]}, "needs `pact_level`"),
        ({"preemptive": "France", "preemptive_against": "Russia"}, "no enemy"),
        ({"unbuilt": {"Greece": {"1-3 infantry": 2}}}, "not in `unfinished`"),
        ({"yugoslavia_split": True, "war_over": "Yugoslavia"}, "attack on Yugoslavia"),
        ({"minors": {"Denmark": flags("axis", 1)}}, "in which flags count"),
        ({"minors": {"Spain": flags("axis", 1, owner="France")}}, "on the side axis"),
        ({"minors": {"Spain": [flags("axis", 1), flags("allies", 1)]}}, "allies and russia"),
        ({"minors": {"Rumania": flags("axis", 1), "Romania": flags("axis", 2)}}, "second time"),
    ],
)
def test_keys_that_cannot_be_meant(keys, phrase):
    [problem] = problems(**keys)
    assert phrase in problem.message


def test_every_fault_is_reported_at_once():
    assert len(problems(last_turn="soon", war_over="Mars", france={"last_mobilization": "then"})) == 3


def test_the_template_loads_blank_and_with_every_line_filled_in():
    blank = end_state_template()
    assert scenario_from_bytes(blank.encode(), "game.toml", ()).end_state.last_turn is None
    filled = re.sub(r"(?m)^# (?=\[|\w+ = )", "", blank)
    state = scenario_from_bytes(filled.encode(), "game.toml", ()).end_state
    assert (str(state.last_turn), len(state.powers), len(state.minors)) == ("Summer 1939", 5, 2)
