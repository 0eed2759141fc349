import pytest

from tests.opening_help import EAST, WEST, opening, value


@pytest.mark.parametrize(
    ("last", "first"),
    [("Summer 1939", "Fall 1939"), ("Winter 1938", "Spring 1939"), ("autumn 1936", "Winter 1936")],
)
def test_the_war_starts_in_the_next_turn(last, first):
    assert value("first_turn", last_turn=last) == first


def test_powers_not_at_war_are_neutral():
    assert value("neutral", at_war=WEST) == ["Italy", "Russia"]


@pytest.mark.parametrize(("target", "country"), [("Sudetenland", "Czechoslovakia"), ("Danzig", "Poland")])
def test_war_over_a_border_area_is_war_with_the_whole_country(target, country):
    result = opening(at_war=WEST, war_over=target)
    assert result["minors_at_war"].value == [f"{country} against Germany"]
    [limit] = result["first_turn_limits"].value
    assert f"only {country}" in limit


def test_each_aggressor_is_limited_to_its_own_target():
    german, italian = value("first_turn_limits", war_over=["Austria", "Greece"])
    assert german.startswith("Germany") and "Austria" in german and "Greece" not in german
    assert italian.startswith("Italy") and "Greece" in italian


def test_an_allied_preemptive_war_stops_only_the_axis_power_at_war():
    figure = opening(at_war=["Italy", "France"], preemptive="France")["first_turn_limits"]
    assert figure.cites == ("GS 2.44",)
    assert [limit.split()[0] for limit in figure.value] == ["Italy"]


def test_a_contested_aggression_and_a_preemptive_war_can_both_limit_the_axis():
    figure = opening(at_war=[*WEST, "Italy"], preemptive="Britain", war_over="Albania")["first_turn_limits"]
    assert figure.cites == ("GS 2.44", "GS 2.43")


def test_a_german_preemptive_war_is_limited_only_by_polish_resistance():
    keys = {"at_war": EAST, "preemptive": "Germany", "aggressions": ["Poland"], "polish_resistance": 2}
    assert "2 armor, 4 x 3-3 infantry and 4 AAF" in value("first_turn_limits", poland="conquered", **keys)[0]
    assert value("first_turn_limits", poland="satellite", **keys) == []


@pytest.mark.parametrize(
    ("at_war", "phrase", "present"),
    [
        (["Germany", "France"], "between Britain and Germany costs no BRPs", True),
        (["Italy", "Britain"], "between France and Italy costs no BRPs", True),
        (WEST, "costs no BRPs", False),
        (["Italy", "Britain", "France"], "attack on Russia starts a separate war", True),
        (EAST, "only once Germany is at war with them", True),
        (EAST, "Denmark", True),
        (WEST, "Denmark", False),
    ],
)
def test_later_declarations_depend_on_who_is_at_war(at_war, phrase, present):
    assert any(phrase in line for line in value("declarations", at_war=at_war)) is present


@pytest.mark.parametrize(("made", "turn"), [(6, "Fall 1939"), (5, "Winter 1939"), (3, "Summer 1940")])
def test_a_neutral_declares_war_the_turn_after_full_mobilization(made, turn):
    keys = {"last_turn": "Summer 1939", "at_war": WEST, "italy": {"mobilizations": made}}
    assert value("powers.Italy.may_declare_war", **keys) == turn


@pytest.mark.parametrize(("pact", "phrase"), [(30, "reaches 50"), (None, "fifth civilian factory")])
def test_russia_waits_for_tension_or_for_its_factories(pact, phrase):
    assert phrase in value("powers.Russia.may_declare_war", at_war=WEST, pact_level=pact)
