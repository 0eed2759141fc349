import pytest

from tests.opening_help import EAST, WEST, value


@pytest.mark.parametrize(
    ("purges", "turns", "cohesion", "rgt"),
    [
        *[(9, 0, "low", -21), (10, 0, "medium", -20), (19, 0, "medium", -11), (20, 0, "high", -10)],
        *[(28, 0, "high", -2), (29, 3, "high", -1), (30, 0, "full", 0), (34, 3, "full", 3)],
    ],
)
def test_purges_set_cohesion_and_tension(purges, turns, cohesion, rgt):
    keys = {"purges": purges, "turns_at_full_cohesion": turns}
    assert (value("cohesion", **keys), value("rgt", **keys)) == (cohesion, rgt)


@pytest.mark.parametrize(("purges", "turns", "count"), [(29, 0, 0), (30, 0, 1), (30, 10, 2), (30, 25, 4)])
def test_tension_opens_russias_actions(purges, turns, count):
    assert len(value("russia.may", purges=purges, turns_at_full_cohesion=turns)) == count


@pytest.mark.parametrize(
    ("keys", "change"),
    [
        ({}, 1 - 2),
        ({"pact_level": 30, "pact_concessions": ["Eastern Poland"]}, 1 - 2),
        ({"pact_level": 30, "pact_concessions": ["Eastern Poland", "Central Poland"]}, -2),
        ({"pact_level": 30, "aggressions": ["Poland"], "poland": "conquered"}, -2),
    ],
)
def test_the_added_status_modifiers(keys, change):
    assert (
        value("russia.rgt_modifiers", **{"aggressions": [], "russia": {"mobilizations": 7}} | keys) == change
    )


@pytest.mark.parametrize(
    ("keys", "surprise"),
    [
        ({"pact_level": 30, "turns_at_full_cohesion": 39}, "both player turns"),
        ({"pact_level": 30, "turns_at_full_cohesion": 40}, "Axis player turn only"),
        ({}, "Axis player turn only"),
        ({"russia": {"mobilizations": 14}}, "none"),
        ({"at_war": EAST, "preemptive": "Germany", "pact_level": 30}, "Axis player turn only"),
        ({"at_war": EAST, "preemptive": "Russia"}, "none"),
    ],
)
def test_surprise(keys, surprise):
    assert value("russia.surprise", **{"at_war": WEST, "purges": 30} | keys) == surprise


@pytest.mark.parametrize(("declarer", "grow"), [("Germany", "yes"), ("Russia", "no")])
def test_a_preemptive_war_in_the_east(declarer, grow):
    assert value("russia.ics_grow", at_war=EAST, preemptive=declarer) == grow
    assert value("russia.border_garrison_at_setup", at_war=EAST, preemptive=declarer) is True


def test_under_a_pact_russia_may_attack_on_its_side_at_any_tension():
    assert len(value("russia.may", purges=20, pact_level=30)) == 1
    assert value("russia.may", purges=20) == []


@pytest.mark.parametrize(("turns", "dates"), [(9, []), (10, ["Fall 1939"])])
def test_a_starting_tension_of_ten_mobilizes_a_civilian_factory_at_once(turns, dates):
    keys = {"last_turn": "Summer 1939", "at_war": ["Germany", "France"], "russia": {"mobilizations": 9}}
    assert value("powers.Russia.mobilization_turns", purges=30, turns_at_full_cohesion=turns, **keys) == dates
