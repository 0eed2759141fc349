"""The calendar: turns by name, arrivals, mobilizations to come, and the facts that follow."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from setup_solver import InputError, calendar, load_scenario, pool
from setup_solver.game.end_state import EUROPEAN_POWERS, EndState
from setup_solver.game.turns import GameTurn
from setup_solver.transition.pool import convert_pools, pool_report
from tests.opening_help import EAST, WEST, end_state_text, ending
from tests.pool_helpers import cited, full, scenario_with, units
from tests.pool_strategies import power_states
from tests.support import scenario_of

LAST = "Summer 1939"
# The example of GS 4.14.
ITALY = full(
    "Italy",
    armor=(1, 3),
    infantry=(3, 1),
    air={"active": 1, "delayed": ["Winter 1938", "Spring 1939", LAST]},
    choices={"nas_allowable": 1, "nas_delayed": 0},
)


def pool_of(power, table, more=""):
    return pool(scenario_of(end_state_text(last_turn=LAST, **{power.lower(): table}) + more))


def arrivals(power, table, key="arrivals"):
    result = pool_of(power, table)
    assert result.verdict == "legal", result.report.violations
    return result.to_json()["pools"][power][key]


@pytest.mark.parametrize(
    ("scenario", "name", "number"),
    [
        ("classic-1939", "Fall 1939", 1),
        ("classic-1939", "autumn '40", 5),
        ("classic-1939", "Spring 1942", 11),
        ("preemptive-west-1938", "Summer 1940", 9),
    ],
)
def test_a_named_turn_counts_from_the_start_of_the_war(scenario, name, number):
    assert load_scenario(scenario, [f"turn={name}"]).facts["turn"] == number
    assert calendar(scenario).number(name) == number


@pytest.mark.parametrize("name", ["Summer 1939", "Sumer 1940", "Spring 1959"])
def test_a_turn_outside_the_war_is_refused(name):
    with pytest.raises(InputError, match="from Fall 1939"):
        load_scenario("classic-1939", [f"turn={name}"])


def test_the_classic_start_has_the_arrivals_of_the_texts():
    found = calendar("classic-1939")
    dated = {(each.nation.name, found.name(each.turn)) for each in found.arrivals}
    assert {("United States", "Spring 1940"), ("Canada", "Fall 1940"), ("Canada", "Spring 1941")} <= dated


def test_the_example_of_deferred_squadrons():
    assert arrivals("Italy", ITALY) == {
        "Winter 1939": {"AAF": 1},
        "Spring 1940": {"AAF": 1},
        "Summer 1940": {"AAF": 2},
    }
    forces = pool_of("Italy", ITALY).scenario.forces["Italy"]
    [aaf] = units("Italy", "1 AAF")
    assert [forces.arrived_by(turn)[aaf] for turn in (1, 2, 3, 4)] == [1, 2, 3, 5]


def test_each_type_has_its_own_delay():
    late = {"delayed": [LAST]}
    table = full(
        "France", armor={"active": 3, **late}, infantry={"active": 4, **late}, air={"active": 2, **late}
    )
    assert arrivals("France", table) == {
        "Winter 1939": {"2-3 infantry": 3},
        "Summer 1940": {"AAF": 2},
        "Winter 1940": {"3-5 armor": 1},
    }


def test_british_infantry_is_mechanized():
    table = full("Britain", infantry={"active": 1, "delayed": [LAST]})
    assert arrivals("Britain", table)["Summer 1940"]["3-4 infantry"] == 1


def test_the_extras_of_an_armor_unit_come_by_their_own_delays():
    armor = {"active": 11, "reserve": 2, "delayed": ["Winter 1938"]}
    table = full("Germany", armor=armor, research={})
    result = pool_of("Germany", table).to_json()["pools"]["Germany"]
    # Its infantry factor came in Summer 1939, and completes the twelfth.
    assert not [unit for unit in result["delayed"] if "infantry" in unit]
    assert result["arrivals"]["Summer 1940"] == {"3-6 armor": 1}
    assert list(result["arrivals"]) == ["Winter 1939", "Summer 1940"]


def test_units_without_a_date_have_only_a_latest_turn():
    table = full("France", armor=(3, 0, 1))
    assert arrivals("France", table) == {}
    assert arrivals("France", table, "arrivals_at_latest") == {"Winter 1940": {"3-5 armor": 1}}


@pytest.mark.parametrize(
    ("turn", "legal"), [("Spring 1938", True), ("Winter 1937", False), ("Fall 1939", False)]
)
def test_a_delayed_unit_was_mobilized_within_its_delay(turn, legal):
    report = pool_of("France", full("France", armor={"active": 3, "delayed": [turn]})).report
    assert ("GS 4.13" not in cited(report)) == legal


@pytest.mark.parametrize(
    ("delayed", "verdict"),
    [
        ('{ 2 = "1 AAF", 3 = "1 AAF", 4 = "2 AAF" }', "legal"),
        ('{ 2 = "1 AAF", 3 = "2 AAF", 4 = "1 AAF" }', "illegal"),
        ('{ 1 = "4 AAF" }', "illegal"),
        ('{ 5 = "4 AAF" }', "illegal"),
    ],
)
def test_the_turns_of_a_claim_are_judged(delayed, verdict):
    claim = f"""[forces.italy]
    at_start = "2-5 armor, 6 x 2-3 infantry, 1 AAF"
    allowable = "3 x 2-5 armor, 2 x 2-3 infantry, 1 NAS"
    delayed = {delayed}"""
    assert pool_of("Italy", ITALY, claim).verdict == verdict


@pytest.mark.parametrize("power", EUROPEAN_POWERS)
@settings(derandomize=True, database=None, deadline=None, max_examples=15)
@given(data=st.data())
def test_every_delayed_unit_arrives_once_and_the_schedule_passes_as_a_claim(power, data):
    state, last = data.draw(power_states(power)), GameTurn.named(LAST)
    delays = {"armor": 6, "infantry": 4 if power == "Britain" else 2, "air": 4}
    mobilized = {
        kind: tuple(
            sorted(
                last.later(-data.draw(st.integers(0, delay - 1))) for _ in range(getattr(state, kind).delayed)
            )
        )
        for kind, delay in delays.items()
    }
    end_state = EndState({power: replace(state, mobilized=mobilized)}, last_turn=last)
    converted = convert_pools(scenario_with(end_state, {})).pools[power]
    assert (
        sum((Counter(each.units) for each in converted.arrivals), Counter()) == converted.forces.all_delayed()
    )
    assert all(1 <= each.turn <= 6 for each in converted.arrivals if each.turn)
    assert not pool_report(scenario_with(end_state, {power: converted.forces})).violations


def test_turns_to_full_mobilization():
    keys = {"germany": {"mobilizations": 10}, "italy": {"mobilizations": 6}, "russia": {"mobilizations": 9}}
    found = calendar(ending(last_turn=LAST, at_war=WEST, aggressions=["Austria"], **keys))
    assert found.turns_to_full_mobilization == {
        "Germany": 4,
        "Italy": 0,
        "Britain": None,
        "France": None,
        "Russia": None,
    }
    assert calendar(ending(at_war=EAST, **keys)).turns_to_full_mobilization["Russia"] == 5


def facts_at(turn, more="", **keys):
    return scenario_of(f'[facts]\nmoment = "turn-end"\nturn = {turn}\n{more}\n{end_state_text(**keys)}').facts


def test_at_war_russia_finishes_its_idle_factories_first():
    keys = {"at_war": EAST, "russia": {"mobilizations": 6}}
    assert [facts_at(turn, **keys)["russian_civilian_factory"] for turn in (3, 4)] == [False, True]
    assert facts_at(1, "russian_civilian_factory = true", **keys)["russian_civilian_factory"]


def test_at_peace_tension_does_not_help_while_factories_are_idle():
    # Medium cohesion: the last idle factory is mobilized in turn 4, and takes two turns.
    keys = {"last_turn": LAST, "at_war": WEST, "purges": 15}
    keys["russia"] = {"mobilizations": 8, "last_mobilization": LAST}
    assert [facts_at(turn, "rgt = 12", **keys)["russian_civilian_factory"] for turn in (4, 6)] == [
        False,
        True,
    ]
    assert not facts_at(6, **keys)["russian_civilian_factory"]
    # Nothing says when a later war began, and so how fast Russia has mobilized.
    assert facts_at(3, "russia_germany_war = true", **keys)["russian_civilian_factory"] is None


def test_a_war_from_the_start_frees_siberia_in_its_second_turn():
    assert [facts_at(turn, at_war=EAST)["siberian_release"] for turn in (1, 2)] == ["none", "german-war"]
    assert facts_at(5, 'siberian_release = "none"', at_war=EAST)["siberian_release"] == "none"
    assert facts_at(5, "russia_germany_war = true", at_war=WEST)["siberian_release"] == "none"
