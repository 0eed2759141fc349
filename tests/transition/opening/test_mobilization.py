import pytest

from tests.opening_help import EAST, WEST, opening, value


@pytest.mark.parametrize(
    ("aggressions", "left"),
    [
        ([], 3),
        (["Rhineland"], 3),
        (["Rhineland", "Austria", "Sudetenland"], 4),
        (["Austria", "Czechoslovakia"], 5),
    ],
)
def test_germany_gains_factories_and_has_the_rhinelands_in_any_case(aggressions, left):
    keys = {"aggressions": aggressions, "germany": {"mobilizations": 10}}
    assert value("powers.Germany.mobilizations_left", **keys) == left


@pytest.mark.parametrize(("power", "made", "units"), [("Italy", 4, 8), ("Britain", 6, 16), ("France", 4, 12)])
def test_one_factory_is_mobilized_each_turn_from_the_first(power, made, units):
    result = opening(last_turn="Fall 1938", **{power.lower(): {"mobilizations": made}})
    figure = result[f"powers.{power}.mobilization_turns"]
    assert figure.value == ["Winter 1938", "Spring 1939"]
    assert f"{units} BRPs of units" in figure.working


@pytest.mark.parametrize(
    ("purges", "turns"),
    [
        (9, ["Summer 1939", "Fall 1940"]),
        (10, ["Spring 1939", "Spring 1940"]),
        (20, ["Winter 1938", "Fall 1939"]),
        (30, ["Fall 1938", "Spring 1939"]),
    ],
)
def test_cohesion_sets_the_pace_of_russias_idle_factories(purges, turns):
    russia = {"mobilizations": 7, "last_mobilization": "Spring 1938"}
    keys = {"last_turn": "Summer 1938", "at_war": WEST, "purges": purges, "russia": russia}
    assert value("powers.Russia.mobilization_turns", **keys) == turns


def test_russia_at_war_mobilizes_every_turn():
    keys = {"last_turn": "Summer 1939", "at_war": EAST, "russia": {"mobilizations": 12}}
    assert value("powers.Russia.mobilization_turns", **keys) == ["Fall 1939", "Winter 1939"]


@pytest.mark.parametrize(
    ("made", "last"), [(5, "Stalingrad"), (9, "Gorki"), (10, "Kuibyshev"), (13, "a city of Russia's choice")]
)
def test_all_but_two_russian_factories_are_ics(made, last):
    cities = value("powers.Russia.ics", russia={"mobilizations": made})
    assert (len(cities), cities[0], cities[-1]) == (made - 2, "Moscow", last)


@pytest.mark.parametrize("power", ["Germany", "Britain", "Russia"])
@pytest.mark.parametrize(
    ("steps", "change"), [(0, -3), (1, -3), (2, -2), (4, -1), (6, 0), (9, 1), (10, 2), (12, 3), (18, 3)]
)
def test_economic_preparation_changes_the_construction_limit(power, steps, change):
    keys = {power.lower(): {"research": {"economic_preparation": steps}}}
    assert value(f"powers.{power}.construction_modifier", **keys) == change


def test_italy_and_france_keep_their_construction_limits():
    assert [value(f"powers.{power}.construction_modifier") for power in ("Italy", "France")] == [0, 0]
