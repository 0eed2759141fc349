import pytest

from setup_solver.transition.opening import end_state_report
from tests.opening_help import WEST, broken_rules, ending, flags, opening
from tests.pool_helpers import full
from tests.support import scenario_of

EAST = "Eastern Poland"
TOO_DEAR = ["GS 9.62", "GS 5.42"]
HIGH_PACT = {"pact_level": 45, "pact_territory_brps": 40}


@pytest.mark.parametrize("country", ["Finland", "Poland", "Rumania", "Turkey"])
def test_only_the_allies_may_not_weaken_russias_neighbors(country):
    found = [
        broken_rules(minors={country: flags(side, 2, "remove")}) for side in ("allies", "axis", "russia")
    ]
    assert found == [["GS 7.31E"], [], []]


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        ({"at_war": ["Britain", "France"]}, ["GS 2.11"]),
        ({"at_war": WEST, "preemptive": "Russia"}, ["GS 2.11"]),
        ({"aggressions": ["Rhineland"], "germany": {"mobilizations": 14}}, ["GS 4.36A", "GS 5.21", "GS 4.3"]),
        ({"germany": {"mobilizations": 15}}, []),
        ({"at_war": WEST, "war_over": "Greece"}, ["GS 2.43"]),
        ({"pact_level": 30, "pact_concessions": ["Baltic States"]}, ["GS 8.22"]),
        ({"pact_level": 30, "pact_concessions": []}, ["GS 8.22"]),
        ({"pact_level": 23, "pact_concessions": [EAST, "Baltic States"]}, []),
        ({"pact_level": 22, "pact_concessions": [EAST, "Baltic States"]}, TOO_DEAR),
        ({"pact_level": 30, "pact_concessions": [EAST, "Turkey"]}, TOO_DEAR),
        ({"pact_level": 30, "pact_territory_brps": 35}, TOO_DEAR),
        (
            {"pact_level": 45, "pact_concessions": [EAST, "Central Poland"], "pact_territory_brps": 20},
            TOO_DEAR,
        ),
        ({"pact_level": 45, "pact_concessions": [EAST, "Turkey", "Estonia", "M36"]}, ["GS 9.62A"]),
        ({"last_turn": "Winter 1935", "purges": 30, "turns_at_full_cohesion": 4}, []),
        ({"last_turn": "Winter 1935", "purges": 30, "turns_at_full_cohesion": 5}, ["GS 9.32B"]),
        ({"italy": full("Italy", mobilizations=2)}, ["GS 4.46A", "GS 4.4"]),
        ({"pact_level": 9}, ["GS 8.22"]),
        ({"pact_level": 30, "pact_concessions": [EAST, "Danzig Corridor"]}, ["GS 8.22"]),
        ({"pact_level": 40, "pact_concessions": [EAST, "M36"]}, ["GS 9.62A"]),
        ({**HIGH_PACT, "pact_concessions": [EAST, "M36"], "pact_economic_concessions": 2}, []),
        (
            {**HIGH_PACT, "pact_concessions": [EAST, "M36", "N35"], "pact_economic_concessions": 4},
            ["GS 9.62A"],
        ),
        ({**HIGH_PACT, "pact_economic_concessions": 5}, ["GS 5.44B"]),
        ({"minors": {"Spain": flags("axis", 0, "add")}}, ["GS 7.31"]),
        ({"minors": {"Spain": flags("axis", 2, ["add", "add"])}}, ["GS 7.31B"]),
        ({"minors": {"Ireland": flags("allies", 1, "add")}}, ["GS 7.31A"]),
        ({"minors": {"Greece": [flags("allies", 1, "add"), flags("russia", 2)]}}, ["GS 7.31D"]),
        ({"unfinished": {"Greece": 2}, "unbuilt": {"Greece": {"1-3 infantry": 2}}}, ["GS 7.32B"]),
        ({"unfinished": {"Greece": 2}, "unbuilt": {"Greece": {"2-3 infantry": 2}}}, ["GS 7.32B"]),
    ],
)
def test_end_states_that_cannot_have_happened(keys, rules):
    assert broken_rules(**keys) == rules


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        ({"polish_resistance": 1}, "GS 2.45B"),
        ({"purges": 20, "turns_at_full_cohesion": 1}, "GS 9.32B"),
        ({"aggressions": ["Baltic States"], "pact_level": 20, "pact_concessions": ["Estonia"]}, "GS 9.75C"),
        ({"aggressions": ["Austria"], "minors": {"Austria": flags("axis", 3)}}, "GS 7.31"),
    ],
)
def test_a_key_without_effect_is_noted(keys, rule):
    assert [note.cites for note in opening(**keys).report.notes] == [(rule,)]


def test_a_check_hears_only_of_gaps_that_affect_the_map():
    assert end_state_report(scenario_of()).headline == "LEGAL"
    assert end_state_report(ending(purges=3)).headline == "LEGAL"
    assert end_state_report(ending(aggressions=["Poland"])).headline == "LEGAL AS FAR AS CHECKED"
