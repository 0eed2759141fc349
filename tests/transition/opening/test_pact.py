import pytest

from tests.opening_help import WEST, flags, opening, value

INTEREST = "powers.Germany.russian_interest"


@pytest.mark.parametrize(
    ("level", "rounded", "brps"),
    [(27, 25, 0), (26, 25, 5), (25, 25, 10), (24, 25, 15), (23, 25, 20), (42, 40, 0)],
)
def test_rounding_the_level_decides_germanys_interest(level, rounded, brps):
    assert (value("pact.level", pact_level=level), value(INTEREST, pact_level=level)) == (rounded, brps)


def test_there_is_no_interest_without_a_pact():
    assert value(INTEREST) == 0


@pytest.mark.parametrize(
    ("level", "territory", "brps"),
    [(43, 40, 0), (43, 45, 20), (45, 40, 0), (46, 45, 5), (48, 45, 0), (44, None, None)],
)
def test_a_high_level_that_russia_does_not_use_up_leaves_no_interest(level, territory, brps):
    assert value(INTEREST, pact_level=level, pact_territory_brps=territory) == brps


def test_each_concession_is_five_brps_of_russian_interest():
    keys = {"pact_level": 45, "pact_territory_brps": 40, "pact_economic_concessions": 3}
    assert value("powers.Russia.german_interest", **keys) == 15


@pytest.mark.parametrize(
    ("taken", "line", "areas"),
    [
        (["Eastern Poland", "Bessarabia"], "central and eastern", ["Bessarabia"]),
        (["Eastern Poland", "Central Poland", "Finland"], "and the Corridor", ["Finnish Border"]),
    ],
)
def test_the_concessions_draw_the_line(taken, line, areas):
    result = opening(pact_level=30, pact_concessions=taken)
    assert line in result["pact.line_in_poland"].value
    assert result["pact.border_areas"].value == areas


def test_the_baltic_states_may_be_split():
    assert "splits" in opening(pact_level=15, pact_concessions=["Estonia"])["pact.russian_side"].working
    whole = opening(pact_level=25, pact_concessions=["Baltic States"])["pact.russian_side"]
    assert (sorted(whole.value), whole.working) == (["Estonia", "Latvia", "Lithuania"], "")


@pytest.mark.parametrize(
    ("keys", "least", "most"),
    [
        ({}, 40, 40),
        ({"at_war": ["Italy", "France"]}, 35, 35),
        ({"germany": {"research": {"armor": 18, "jets": 18}}, "russia": {"research": {"armor": 18}}}, 39, 39),
        ({"minors": {"Finland": flags("axis", 3), "Turkey": flags("allies", 3)}}, 38, 38),
        ({"minors": {"Rumania": flags("russia", 4), "Hungary": flags("axis", 3)}}, 42, 43),
        ({"war_over": "Baltic States"}, None, None),
    ],
)
def test_the_level_of_a_pact_made_during_the_war(keys, least, most):
    found = value("pact.wartime_level", **{"at_war": WEST, "aggressions": []} | keys)
    assert found == {"min": least, "max": most}
