import json
import re
from functools import cache
from xml.etree import ElementTree

import pytest

from setup_solver import InputError, OutOfTime, balance, load_scenario, unit_range
from setup_solver.files.scenarios import read_front
from setup_solver.game.data import load_table
from tests.scenario_help import house_rule
from tests.support import scenario_of

MARKUP = "<script>$x^$ & co"
FRONT = f"""
[[front]]
name = "japan and british asia"
sides = [
  {{ name = "{MARKUP}", nations = ["India"], units = ["infantry"], places = ["India"], measure = "factors" }},
  {{ name = "Abroad", nations = ["India"], units = ["infantry"], places = ["Burma"], measure = "factors" }},
]
"""


@cache
def report(toml="", *settings):
    return balance(scenario_of(toml, *settings), samples=2)


def front(result, name):
    return next(each for each in result.to_json()["fronts"] if each["name"] == name)


def ends(side):
    return side["min"], side["max"]


def test_the_six_shipped_fronts_are_sound():
    tables = load_table("fronts")["front"]
    assert [read_front(table, scenario_of().board)[1] for table in tables] == [[]] * 6


def test_both_far_eastern_garrisons_tie_down_45_brps():
    nations = report().to_json()["nations"]
    assert (
        nations["Russia"]["tied"]
        == nations["Japan"]["tied"]
        == {"brps": 45, "ground": 24, "air": 5, "naval": 0}
    )
    assert [*map(ends, front(report(), "Manchuria and Siberia")["sides"])] == [(45, None), (45, 45)]


def test_the_border_garrison_is_shown_apart_until_it_binds():
    # GS 9.82: 10 x 2 and 4 x 3 infantry factors, 6 x 3 armor factors and 15 AAF.
    border = 20 + 12 + 18 * 2 + 15 * 3
    russia = report().to_json()["nations"]["Russia"]
    assert (russia["tied"]["brps"], russia["due"]["brps"]) == (45, border)
    later = balance(load_scenario("historical-1939", ["moment=turn-end"])).to_json()["nations"]["Russia"]
    assert (later["tied"]["brps"], later["due"]["brps"]) == (45 + border, 0)


def test_unknown_forces_are_never_nought():
    found = report().to_json()
    assert {found["nations"]["Germany"][state] for state in ("at_start", "tied", "free")} == {None}
    assert found["nations"]["United States"]["at_start"]["naval"] is None
    assert found["sides"]["Axis"]["at_start"] is None
    assert "Britain" in found["sides"]["Allies"]["without"]
    polish = front(report(), "Germany and Poland")
    assert (ends(polish["sides"][0]), polish["ratio"]) == ((None, None), None)


def test_a_minor_country_counts_for_the_side_that_holds_it():
    poland = report().to_json()["nations"]["Poland"]
    assert (poland["side"], poland["at_start"]) == (
        "Allies",
        {"brps": 19, "ground": 13, "air": 2, "naval": 0},
    )


def test_a_shared_minimum_falls_on_the_side():
    rule = house_rule(limit="min = 1", place="Singapore").replace('["India"]', '["India", "Australia"]')
    before, after = report().to_json(), report(rule).to_json()
    assert after["nations"]["India"]["tied"] == before["nations"]["India"]["tied"]
    assert after["sides"]["Allies"]["tied"]["brps"] == before["sides"]["Allies"]["tied"]["brps"] + 1


def test_a_scenarios_front_replaces_the_shipped_one():
    own = front(report(FRONT), "japan and british asia")
    assert len(report(FRONT).study.fronts) == 6
    assert [*map(ends, own["sides"])] == [(7, 12), (0, 5)]
    assert (own["ratio"], own["least_ratio"], own["most_ratio"]) == (2.4, 1.4, None)


def test_a_redundant_house_rule_comes_first_with_its_cause():
    result = report(house_rule("cap", 'max = 6\nmeasure = "factors"'))
    assert result.redundant[0] == "cap"
    assert result.study.rules[0].implied_by == ("india-forward",)
    assert "india-forward" not in result.redundant


@pytest.mark.parametrize(
    ("nation", "unit", "place"), [("Germany", "armor", "Berlin"), ("Britain", "BB9", "Gibraltar")]
)
def test_unknown_forces_might_break_a_rule(nation, unit, place):
    rule = house_rule("cap", "max = 0", nation, unit, place).replace(f'"{nation}"', f'"{nation}", "India"')
    assert "cap" not in report(rule).redundant


@pytest.mark.parametrize(("most", "redundant"), [(1, False), (3, True)])
def test_a_limit_for_each_hex_is_weighed_against_stacking(most, redundant):
    keys = 'nations = ["Poland"]\nunits = ["infantry"]\neach = "hex"\nroom = { per = "hex" }'
    assert ("thin" in report(f'[[rule]]\nid = "thin"\n{keys}\nmax = {most}\n').redundant) == redundant


def test_slack_and_forced_units():
    result = report(house_rule("port", "min = 1", "Australia", place="Singapore"))
    assert {"port", "australia-home-infantry"} <= set(result.no_slack)
    assert {"nation": "Australia", "place": "Singapore", "units": "1-2 infantry"} in result.to_json()[
        "forced"
    ]


def test_a_conflict_leaves_only_the_forces():
    result = report(house_rule("forward", 'min = 6\nmeasure = "factors"'))
    assert (result.feasible, result.exit_status) == (False, 1)
    assert {each.rule for each in result.conflict} == {"forward", "india-forward"}
    assert result.to_json()["nations"]["India"]["at_start"]["ground"] == 12
    assert "NO LEGAL SETUP" in result.to_html()
    assert "Fronts" not in result.to_text()


def test_a_rule_that_needs_unknown_forces_is_undecided():
    result = report(house_rule("home", "min = 1", "Britain", place="London"))
    assert (result.feasible, result.exit_status, result.conflict) == (None, 3, ())


def test_against_lists_only_what_changed():
    result = balance(scenario_of("", "forces.norway.at_start=3 x 1-3 infantry"), against=scenario_of())
    assert {each.subject for each in result.changes} == {"Norway", "Neutral side"}
    assert ("nation", "Norway", "at start BRPs", 2, 3) in result.changes
    for shown in (result.to_text(), result.to_html(), json.dumps(result.to_json())):
        assert "Norway" in shown
        assert "Siberia" not in shown
    assert balance(scenario_of(), against=scenario_of()).changes == ()


def test_the_page_stands_alone_and_keeps_text_as_text():
    page = report(FRONT).to_html()
    assert "<script" not in page
    assert not re.search(r'(src|href)="(?!#|data:)', page)
    assert "non-uniform sample: 2 legal setups" in page
    assert MARKUP in "".join(ElementTree.fromstring(report(FRONT).chart().svg).itertext())


def test_the_frame_has_a_figure_a_row():
    frame = report().to_frame().set_index(["subject", "name"])
    assert frame.loc[("India", "tied ground"), "value"] == 4


def test_limits():
    with pytest.raises(OutOfTime):
        balance(scenario_of(), time_limit=0)
    with pytest.raises(InputError, match="samples"):
        balance(scenario_of(), samples=-1)


def test_a_range_counts_an_unvalued_unit_as_nothing_and_says_so():
    found = unit_range(scenario_of(), nations="United States", units="ground", measure="brps")
    assert (found.min, found.max) == (14, 14)
    assert "unvalued-units" in [each.rule for each in found.report.not_checked]
