import pytest

from setup_solver import pool
from setup_solver.transition.opening import end_state_report
from tests.opening_help import WEST, broken_rules, ending, flags, opening
from tests.pool_helpers import full
from tests.support import scenario_of

EAST = "Eastern Poland"
TOO_DEAR = ["GS 9.62", "GS 5.42"]
HIGH_PACT = {"pact_level": 45, "pact_territory_brps": 40}


@pytest.mark.parametrize("country", ["Finland", "Poland", "Rumania", "Turkey"])
def test_only_the_allies_may_not_weaken_russias_neighbors(country):
    found = [
        broken_rules(minors={country: flags(side, 2, "remove")}) for side in ("allies", "axis", "russia")
    ]
    assert found == [["GS 7.31E"], [], []]


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        ({"at_war": ["Britain", "France"]}, ["GS 2.11"]),
        ({"at_war": WEST, "preemptive": "Russia"}, ["GS 2.11"]),
        ({"aggressions": ["Rhineland"], "germany": {"mobilizations": 14}}, ["GS 4.36A", "GS 5.21", "GS 4.3"]),
        ({"germany": {"mobilizations": 15}}, []),
        ({"at_war": WEST, "war_over": "Greece"}, ["GS 2.43"]),
        ({"pact_level": 30, "pact_concessions": ["Baltic States"]}, ["GS 8.22"]),
        ({"pact_level": 30, "pact_concessions": []}, ["GS 8.22"]),
        ({"pact_level": 23, "pact_concessions": [EAST, "Baltic States"]}, []),
        ({"pact_level": 22, "pact_concessions": [EAST, "Baltic States"]}, TOO_DEAR),
        ({"pact_level": 30, "pact_concessions": [EAST, "Turkey"]}, TOO_DEAR),
        # GS 9.33C, 9.34
        *(
            ({"pact_level": 30, "pact_concessions": [EAST, name]}, [])
            for name in ("Rumania", "Hungary", "Bulgaria")
        ),
        ({"pact_level": 15, "pact_concessions": [EAST, "Rumania"]}, TOO_DEAR),
        ({"pact_level": 30, "pact_territory_brps": 35}, TOO_DEAR),
        (
            {"pact_level": 45, "pact_concessions": [EAST, "Central Poland"], "pact_territory_brps": 20},
            TOO_DEAR,
        ),
        ({"pact_level": 45, "pact_concessions": [EAST, "Turkey", "Estonia", "M36"]}, ["GS 9.62A"]),
        ({"last_turn": "Winter 1935", "purges": 30, "turns_at_full_cohesion": 4}, []),
        ({"last_turn": "Winter 1935", "purges": 30, "turns_at_full_cohesion": 5}, ["GS 9.32B"]),
        ({"italy": full("Italy", mobilizations=2)}, ["GS 4.46A", "GS 4.4"]),
        ({"at_war": WEST, "unfinished": {"Ethiopia": 2}}, []),
        ({"at_war": WEST, "unfinished": {"Ethiopia": 3}}, ["GS 7.32A"]),
        ({"at_war": ["Italy", "Britain"], "unfinished": {"Ethiopia": 3}}, []),
        ({"at_war": ["Italy", "Britain"], "unfinished": {"Ethiopia": 4}}, ["GS 7.32A"]),
        ({"war_over": "Greece", "unfinished": {"Greece": 0}}, []),
        ({"war_over": "Greece", "unfinished": {"Greece": 1}}, ["GS 7.32B"]),
        ({"pact_level": 9}, ["GS 8.22"]),
        ({"pact_level": 30, "pact_concessions": [EAST, "Danzig Corridor"]}, ["GS 8.22"]),
        ({"pact_level": 40, "pact_concessions": [EAST, "M36"]}, ["GS 9.62A"]),
        ({**HIGH_PACT, "pact_concessions": [EAST, "M36"], "pact_economic_concessions": 2}, []),
        (
            {**HIGH_PACT, "pact_concessions": [EAST, "M36", "N35"], "pact_economic_concessions": 4},
            ["GS 9.62A"],
        ),
        ({**HIGH_PACT, "pact_economic_concessions": 5}, ["GS 5.44B"]),
        ({"minors": {"Spain": flags("axis", 0, "add")}}, ["GS 7.31"]),
        ({"minors": {"Spain": flags("axis", 2, ["add", "add"])}}, ["GS 7.31B"]),
        ({"minors": {"Ireland": flags("allies", 1, "add")}}, ["GS 7.31A"]),
        ({"minors": {"Greece": [flags("allies", 1, "add"), flags("russia", 2)]}}, ["GS 7.31D"]),
        ({"unfinished": {"Greece": 2}, "unbuilt": {"Greece": {"1-3 infantry": 2}}}, ["GS 7.32B"]),
        ({"unfinished": {"Greece": 2}, "unbuilt": {"Greece": {"2-3 infantry": 2}}}, ["GS 7.32B"]),
    ],
)
def test_end_states_that_cannot_have_happened(keys, rules):
    assert broken_rules(**keys) == rules


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        ({"polish_resistance": 1}, "GS 2.45B"),
        ({"purges": 20, "turns_at_full_cohesion": 1}, "GS 9.32B"),
        ({"aggressions": ["Austria"], "minors": {"Austria": flags("axis", 3)}}, "GS 7.31"),
    ],
)
def test_a_key_without_effect_is_noted(keys, rule):
    assert [note.cites for note in opening(**keys).report.notes] == [(rule,)]


def test_a_check_hears_only_of_gaps_that_affect_the_map():
    assert end_state_report(scenario_of()).headline == "LEGAL"
    assert end_state_report(ending(purges=3)).headline == "LEGAL"
    assert end_state_report(ending(aggressions=["Poland"])).headline == "LEGAL AS FAR AS CHECKED"


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        (
            {"aggressions": ["Baltic States"], "pact_level": 20, "pact_concessions": [EAST, "Estonia"]},
            ["GS 9.75C"],
        ),
        ({"pact_level": 40, "pact_concessions": [EAST, "Sweden"]}, ["GS 9.52A"]),
        ({"poland": "satellite", "minors": {"Poland": flags("allies", 3)}}, ["GS 8.11B"]),
        ({"poland": "satellite", "minors": {"Poland": flags("axis", 3)}}, []),
        ({"at_war": ["Italy", "Russia"], "preemptive": "Russia"}, ["GS 9.92"]),
        ({"at_war": ["Germany", "Russia"], "preemptive": "Russia"}, []),
    ],
)
def test_end_states_that_the_texts_do_not_provide_for(keys, rules):
    assert [cite for each in opening(**keys).report.undecided for cite in each.cites] == rules


@pytest.mark.parametrize(
    ("power", "units", "legal"),
    [
        # GS 4.36A: 300 BRPs, and 10 for Danzig. GS 4.32G: twelve of the main armor units.
        ("Germany", "12 x 4-6 armor, 20 AAF", True),
        ("Germany", "200 AAF", False),
        ("Germany", "13 x 4-6 armor", False),
        # GS 4.52B: four 2-5 units with six steps of research, and never more.
        ("Britain", "4 x 2-5 armor", True),
        ("Britain", "5 x 2-5 armor", False),
    ],
)
def test_a_claim_of_which_the_end_state_says_nothing_is_held_to_what_any_game_allows(power, units, legal):
    scenario = scenario_of(
        f'[gathering_storm]\nlast_turn = "Summer 1939"\n[forces.{power}]\nat_start = "{units}"'
    )
    assert pool(scenario).verdict == ("legal" if legal else "illegal")


@pytest.mark.parametrize(
    ("keys", "section"),
    [
        # GS 8.31: a Pact, a neutral Poland, and the line east of central Poland.
        ("aggressions = []", "undecided"),
        ("purges = 30", "not_checked"),
        ("aggressions = []; pact_level = 30", None),
        (f'aggressions = []; pact_level = 30; pact_concessions = ["{EAST}"]', None),
        (f'aggressions = []; pact_level = 30; pact_concessions = ["{EAST}", "Central Poland"]', "undecided"),
        ('aggressions = []; pact_level = 30; war_over = "Poland"', "undecided"),
    ],
)
def test_a_border_war_that_the_end_state_rules_out(keys, section):
    toml = f"facts.russo_polish_border_war = true; [gathering_storm]; {keys}"
    report = end_state_report(scenario_of(toml.replace(";", "\n")))
    found = [
        name
        for name in ("undecided", "not_checked")
        for each in getattr(report, name)
        if "GS 8.31" in each.cites
    ]
    assert found == ([section] if section else [])


@pytest.mark.parametrize(("more", "asked"), [("", True), ("polish_resistance = 0", False)])
def test_polish_resistance_is_asked_for_where_it_would_count(more, asked):
    toml = f'[gathering_storm]\npoland = "conquered"\npreemptive = "Germany"\n{more}'
    assert [each.cites for each in end_state_report(scenario_of(toml)).not_checked] == [("GS 2.45A",)] * asked
