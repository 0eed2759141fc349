import pytest

from setup_solver.game.forces import Forces
from setup_solver.game.rule import Limit
from setup_solver.game.units import units_from_table
from setup_solver.rules.language import rulebook
from tests.scenario_help import house_rule, listed, problems, rule_of, variant

SHIPPED = next(rule.id for rule in rulebook() if rule.max)


@pytest.mark.parametrize(
    ("setting", "fact", "value"),
    [
        ("moment=turn-end", "moment", "turn-end"),
        ('moment="turn-end"', "moment", "turn-end"),
        (" facts.rgt = -4 ", "rgt", -4),
        ("Britain-Japan-War=True", "britain_japan_war", True),
    ],
)
def test_a_fact(setting, fact, value):
    scenario = variant("", setting)
    assert (scenario.facts[fact], scenario.settings) == (value, (setting,))


def test_a_later_setting_wins_over_an_earlier_one_and_the_file():
    assert variant("facts.turn = 2", "turn=3", "turn=4").facts["turn"] == 4


def test_text_stays_text_where_it_looks_like_a_number():
    assert variant("", "name=1939").name == "1939"


@pytest.mark.parametrize("key", ["Atlantic U.S. box", '"Atlantic U.S. box"', "atlantic us box"])
def test_a_name_with_spaces_and_dots(key):
    assert variant("", f"control.{key}=UK").control["Atlantic U.S. box"] == "Britain"


def test_one_key_of_the_forces_keeps_the_others():
    scenario = variant(
        "", "forces.U.S..at_start=2 AAF", "forces.usa.delayed.4=1 AAF", "forces.australia.at_start="
    )
    assert listed(scenario, "United States") == "2 AAF"
    assert listed(scenario, "United States", "allowable") == "2-3 infantry, 1-3 infantry"
    assert set(scenario.forces["United States"].delayed) == {3, 4}
    assert (listed(scenario, "Australia"), set(scenario.forces["Australia"].delayed)) == ("", {5})


def test_listing_unknown_forces_makes_them_complete():
    assert variant("", "forces.russia.at_start=5 AAF").forces["Russia"] == Forces(
        units_from_table({"AAF": 5})
    )


def test_the_keys_of_a_house_rule():
    rule = rule_of(variant(house_rule(), "rule.HOLD.min=5", "rule.hold.places=malaya, Singapore"), "hold")
    assert (rule.min, rule.selection.places) == (Limit(base=5), ("Malaya", "Singapore"))


def test_a_changed_bound_does_not_outlast_its_scenario():
    assert rule_of(variant("", f"rule.{SHIPPED}.max=77"), SHIPPED).max == Limit(base=77)
    assert rule_of(variant(), SHIPPED).max != Limit(base=77)


@pytest.mark.parametrize("value", ["one, two", '["one", "two"]'])
def test_a_list(value):
    scenario = variant(house_rule("one") + house_rule("two"), f"disable={value}")
    assert [rule.id for rule in scenario.disabled] == ["one", "two"]


@pytest.mark.parametrize(
    ("setting", "words", "suggestion"),
    [
        ("turn", "KEY=VALUE", None),
        ("momnet=setup", "not a fact", "moment"),
        ("turn=0", "from 1 to 60", None),
        ("turn=soon", "whole number", None),
        ("turn=2\nrgt = 3", "whole number", None),
        ("moment=turnover", "one of", "turn-end"),
        ("extends=other.toml", "only in a scenario file", None),
        ("forces.rusia.at_start=1 AAF", "not a nation", "Russia"),
        ("forces.russia.at_stat=1 AAF", "not a known key", "at_start"),
        ("rule.hodl.min=1", "not the id of a rule", "hold"),
        ("rule.hold=1", "rule.ID.min", None),
        ("rule.hold.places=Burmah", "Burmah", "Burma"),
        (f"rule.{SHIPPED}.places=Burma", "only a new min or max", None),
        (f"rule.{SHIPPED}.max=many", "whole number", None),
        ("gathering_storm.germany.mobilisations=3", "not a known key", "mobilizations"),
    ],
)
def test_a_bad_setting_is_blamed_on_the_setting(setting, words, suggestion):
    [problem] = problems(house_rule(), setting)
    assert problem.source.startswith("--set ")
    assert words in problem.message
    assert (problem.line, problem.suggestion) == (None, suggestion)
