"""The Chinese and Japanese figures, the order of setup, and one nation's page."""

import pytest

from setup_solver import InputError, load_scenario, opening


def test_the_classic_figures():
    result = opening("historical-1939").to_json()
    assert result["china"]["nationalist"] == {"brp_base": 40, "brp_level": 20, "flying_tigers": 0}
    assert result["china"]["communist"] == {"infantry_builds": 2, "partisan_builds": 1}
    japan = result["japan"]
    assert (japan["manchuria_brps"], japan["manchurian_garrison_brps"]) == (20, 45)
    assert not japan["may_attack_neutral_russia"]


@pytest.mark.parametrize(("combat", "figures"), [(3, (27, 32, 33)), (-2, (32, 35, 28))])
def test_russo_japanese_combat_moves_the_thresholds(combat, figures):
    scenario = load_scenario("historical-1939", ["storm_over_asia=true", f"russo_japanese_combat={combat}"])
    result = opening(scenario).to_json()
    japan, russia = result["japan"], result["russia"]
    assert (
        japan["manchurian_threshold_brps"],
        japan["war_on_russia_brps"],
        russia["siberian_minimum_brps"],
    ) == figures
    assert result["china"]["communist"]["infantry_builds"] is None


def test_poland_sets_up_first():
    assert opening("historical-1939").to_json()["setup_order"][0] == "Poland"


def test_a_page_holds_one_nation_and_its_alliance():
    page = opening("historical-1939", nations="ITA")
    assert {each.subject for each in page.figures} == {None, "Italy", "Axis"}
    assert {each.nation for each in page.report.not_checked} == {"Italy"}
    assert page.to_json()["powers"]["Italy"]["brp_base"] == 60


def test_a_page_keeps_what_makes_the_end_state_illegal():
    scenario = load_scenario("historical-1939", ["gathering_storm.france.mobilizations=7"])
    assert opening(scenario, nations="Italy").verdict == "illegal"


def test_a_nation_without_figures_is_refused():
    with pytest.raises(InputError, match="no figures for Canada"):
        opening("historical-1939", nations="Canada")
