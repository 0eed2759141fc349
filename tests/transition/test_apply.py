import pytest

from tests.opening_help import EAST, WEST, ending, flags, opening
from tests.support import scenario_of

POLAND = ("Danzig Corridor", "Central Poland", "Eastern Poland")


@pytest.mark.parametrize(
    ("keys", "fact", "expected"),
    [
        ({"purges": 22}, "rgt", -8),
        ({"at_war": EAST}, "russia_germany_war", True),
        ({"at_war": ["Italy", "Russia"]}, "russia_germany_war", False),
        ({"preemptive": "Russia"}, "russia_germany_war", True),
        ({"at_war": EAST, "war_over": "Baltic States"}, "preemptive_war_in_east", False),
        ({"at_war": EAST, "preemptive": "Germany"}, "preemptive_war_in_east", True),
        ({"at_war": WEST, "preemptive": "Germany"}, "preemptive_war_in_east", False),
        (
            {"at_war": [*WEST, "Russia"], "preemptive": "Germany", "preemptive_against": "France"},
            "preemptive_war_in_east",
            False,
        ),
        ({"last_turn": "Summer 1939"}, "spring_1942_turn", 11),
        ({"last_turn": "Winter 1941"}, "spring_1942_turn", 1),
        ({"purges": 30}, "british_armor_steps", 6),
        ({"britain": {"mobilizations": 8}}, "british_armor_steps", 0),
        ({"britain": {"research": {"radar": 6}}}, "british_armor_steps", 0),
        ({"russia": {"mobilizations": 10}}, "russian_civilian_factory", True),
        ({"unfinished": {"Ethiopia": 1}}, "ethiopia_unconquered", True),
        ({"war_over": "Albania"}, "albania_invaded", True),
        ({"poland": "conquered", "preemptive": "Germany", "polish_resistance": 2}, "polish_resistance", 2),
        ({"poland": "satellite", "preemptive": "Germany", "polish_resistance": 2}, "polish_resistance", 0),
    ],
)
def test_facts_that_follow(keys, fact, expected):
    assert ending(**keys).facts[fact] == expected


def test_an_end_state_without_aggressions_leaves_the_map_and_the_minors():
    scenario, classic = ending(purges=30), scenario_of()
    assert (scenario.control, scenario.forces["Finland"]) == (classic.control, classic.forces["Finland"])


def test_control_starts_again_from_the_borders_of_1935():
    control = ending(aggressions=["Sudetenland", "Greece"]).control
    assert [control[area] for area in ("Sudetenland", "Greece", "Libya")] == ["Germany", "Italy", "Italy"]
    assert {control[area] for area in ("Austria", "Czechoslovakia", "Albania", "Ethiopia box", *POLAND)} == {
        "neutral"
    }


@pytest.mark.parametrize(
    ("keys", "holders"),
    [
        ({"aggressions": [], "war_over": "Danzig Corridor"}, "Allies Allies Allies"),
        ({"aggressions": ["Danzig Corridor"], "war_over": "Poland"}, "Germany Allies Allies"),
        ({"poland": "satellite", "pact_level": 30}, "Germany Axis Axis"),
        ({"poland": "conquered"}, "Germany Germany Germany"),
        ({"poland": "conquered", "pact_level": 30}, "Germany Germany Russia"),
        ({"poland": "corridor-only", "pact_level": 30}, "Germany neutral neutral"),
    ],
)
def test_who_holds_poland(keys, holders):
    control = ending(**{"aggressions": ["Poland"]} | keys).control
    assert " ".join(control[area] for area in POLAND) == holders


def test_single_hexes_can_differ_from_their_area():
    pact = {"pact_level": 44, "pact_concessions": ["Eastern Poland", "P34"]}
    control = ending(aggressions=["Poland"], poland="conquered", war_over="Albania", **pact).control
    assert [control[name] for name in ("P34", "Central Poland", "AA26", "Albania")] == [
        "Russia",
        "Germany",
        "Italy",
        "Allies",
    ]


def test_flags_in_croatia_show_that_yugoslavia_split():
    forces = ending(minors={"Croatia": flags("axis", 1, "add")}).forces
    assert [forces[name].whole_pool().total() for name in ("Croatia", "Serbia", "Yugoslavia")] == [5, 6, 0]


def test_flags_in_austria_wait_for_the_aggressions():
    assert opening(minors={"Austria": flags("axis", 1)})["minors.Austria.forces"].needs == ("aggressions",)


def test_flags_alone_leave_annexed_countries_without_forces():
    forces = ending(minors={"Spain": flags("axis", 1)}).forces
    assert forces["Austria"].complete and not forces["Austria"].whole_pool()
