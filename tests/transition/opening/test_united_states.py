import pytest

from tests.opening_help import EAST, WEST, opening, value


def raised_by(**keys):
    """The rise in tension beyond that of a single turn."""
    return value("usat", **{"last_turn": "Spring 1935", "aggressions": [], "aggression_index": 0} | keys) + 48


@pytest.mark.parametrize(
    ("target", "rise"),
    [
        *[(name, 1) for name in ("Ethiopia", "Rhineland", "Albania", "Sudetenland", "Danzig Corridor")],
        *[(name, 2) for name in ("Austria", "Baltic States", "Greece")],
        *[("Czechoslovakia", 3), ("Yugoslavia", 3), ("Poland", 4)],
    ],
)
def test_an_aggression_counts_even_if_it_leads_to_war(target, rise):
    assert raised_by(war_over=target) == rise
    assert raised_by(aggressions=[target], poland="conquered" if target == "Poland" else None) == rise


@pytest.mark.parametrize(
    ("keys", "rise"),
    [
        ({"aggressions": ["Sudetenland", "Czechoslovakia"]}, 3),
        ({"aggressions": ["Sudetenland"], "war_over": "Czechoslovakia"}, 3),
        ({"aggressions": ["Danzig Corridor", "Poland"], "poland": "satellite"}, 4),
        ({"aggressions": ["Danzig Corridor", "Poland"], "poland": "corridor-only"}, 1),
        ({"unfinished": {"Greece": 0}, "war_over": "Greece"}, 2),
    ],
)
def test_no_territory_counts_twice(keys, rise):
    assert raised_by(**keys) == rise


@pytest.mark.parametrize(
    ("declarer", "index", "modifier"),
    [("Germany", 1, 4), ("Britain", 1, -4), ("Russia", 0, -5), ("Germany", 7, 0), ("France", 7, 0)],
)
def test_the_index_offsets_a_preemptive_war(declarer, index, modifier):
    assert raised_by(preemptive=declarer, aggression_index=index) == index + modifier


def test_tension_needs_polands_fate():
    assert opening(last_turn="Fall 1939", aggressions=["Poland"], aggression_index=3)["usat"].needs == (
        "poland",
    )


@pytest.mark.parametrize(
    ("at_war", "declarer", "applies"),
    [
        (EAST, "Russia", "yes"),
        (WEST, "Britain", "once Germany and Russia are at war"),
        (WEST, "Germany", "no"),
        (["Italy", "France"], "France", "no"),
    ],
)
def test_the_revised_american_rules(at_war, declarer, applies):
    assert value("united_states.revised_rules", at_war=at_war, preemptive=declarer) == applies


def test_the_pacific_powers_start_in_fall_1939_whenever_war_comes():
    result = opening(last_turn="Spring 1936").to_json()
    assert (result["japan"]["first_turn"], result["japan"]["usjt"]) == ("Fall 1939", 0)
    assert [result["united_states"][key] for key in ("first_turn", "brp_base", "brp_level")] == [
        "Fall 1939",
        150,
        160,
    ]
