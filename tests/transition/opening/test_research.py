import pytest

from setup_solver.game.data import load_table
from setup_solver.game.power_state import RESEARCH_PROJECTS
from tests.opening_help import opening

WEST = "Western Allies"
LISTED_UNDER = {"Axis": "germany", WEST: "britain"}
LATE = {
    0: "1945",
    3: "1945|+1",
    6: "1944",
    9: "1944|+1",
    12: "1943",
    15: "1943|+1",
    18: "1943|+1|Spring 1942",
}
RESULT_ON = {2: "may not", 3: "on 6", 6: "on 5", 9: "on 4", 12: "on 3"}
# For each number of steps, a phrase from each effect, with "|" between them.
LADDERS = [
    ("Russia", "jets", LATE),
    ("Axis", "advanced_submarines", LATE),
    (WEST, "rockets", LATE),
    ("Russia", "rockets", {6: "1944", 8: "1944|armies: 1", 10: "1944|+1|armies: 2", 12: "1943|armies: 3"}),
    ("Axis", "air_range", {6: "+5"}),
    (WEST, "air_defense", {6: "+5"}),
    (WEST, "radar", {6: "+5"}),
    (WEST, "strategic_bombers", {6: "+3", 12: "+6", 18: "allowable build"}),
    ("Russia", "air_transport", {6: "unbuilt air transport"}),
    ("Italy", "naval_air_training", {6: "one", 12: "two"}),
    ("Britain", "naval_air_training", {0: "one", 12: "two"}),
    ("France", "battleship_design", {6: "four-factor", 12: "five-factor"}),
    (WEST, "asw", {6: "+3"}),
    ("Axis", "torpedoes", {6: "+3"}),
    ("Italy", "harbor_attacks", {3: "one target", 6: "two targets"}),
    ("Axis", "light_ships", {3: "CA2 more", 6: "CA2 and DD2", 9: "CA4 and DD2", 12: "CA4 and DD4"}),
    (
        "Italy",
        "submarines",
        {0: "one submarine, unbuilt", 3: "one submarine, built", 6: "built and one unbuilt"},
    ),
    ("Germany", "submarines", {9: "two submarines, built|Summer 1940", 12: "and one unbuilt|Spring 1940"}),
    (
        WEST,
        "asw_production",
        {0: ", unbuilt", 3: ", built", 6: "and one", 9: "two|USAT 20", 12: "two|USAT 10"},
    ),
    (
        WEST,
        "transports",
        {0: "34 built and 5", 3: "35 built and 4", 6: "35 built and 5", 9: "35 built and 6"},
    ),
    (WEST, "transports", {12: "35 built and 7", 15: "36 built", 18: "37 built|Canada"}),
    ("Germany", "armor", {11: "no 5-6", 12: "year after", 15: "once it", 18: "once it|3-6"}),
    ("Russia", "armor", {11: "is 4-5", 12: "or 5-6"}),
    ("Axis", "specialized_units", {3: "one RP", 6: "a German", 12: "an Italian", 15: "an Italian|one RP|+1"}),
    ("Axis", "specialized_units", {18: "two German|+2|Mediterranean"}),
    (WEST, "specialized_units", {9: "one British|one RP", 18: "three|+2|+1 CTL"}),
    ("Russia", "specialized_units", {6: "one more", 18: "two more|+2"}),
    ("Axis", "west_wall", {5: ": 5", 12: "all 12", 14: "all 12"}),
    ("France", "maginot_line", {0: "six fortified", 4: ": 4", 6: "all six", 9: "all six|: 3"}),
    ("Britain", "economic_preparation", {15: "or the six", 18: "any"}),
    ("Axis", "atomic", {2: "+1", 7: "+3"}),
    ("Axis", "counter_intelligence", RESULT_ON),
    ("Russia", "covert_operations", RESULT_ON),
    (
        WEST,
        "espionage",
        {3: "do not modify", 6: "normally", 9: "normally|general", 12: "normally|general|once"},
    ),
    (
        "Axis",
        "codebreaking",
        {0: "2 Ultra", 2: "6 blanks|one RP", 4: "2 Ultra|two RPs", 6: "3 Ultra", 12: "4 Ultra"},
    ),
    ("Axis", "occupation_policies", {6: "one result", 12: "two results"}),
    ("Axis", "moslem_unrest", {3: "one RP", 6: "one result", 9: "one result|one RP", 12: "two results"}),
    (WEST, "anglo_french_cooperation", {5: "fourth", 6: "third", 12: "second"}),
]


def researched(holder, project, steps, **keys):
    return opening(**{LISTED_UNDER.get(holder, holder.lower()): {"research": {project: steps}}}, **keys)


@pytest.mark.parametrize(("holder", "project", "ladder"), LADDERS)
def test_each_rung_has_the_effects_that_the_rule_gives(holder, project, ladder):
    for steps, phrases in ladder.items():
        effects = researched(holder, project, steps)[f"research.{holder}.{project}"].value
        for phrase, effect in zip(phrases.split("|"), effects, strict=True):
            assert phrase in effect, steps


def test_every_project_has_an_effect():
    assert {row["project"] for row in load_table("research")["effect"]} == set(RESEARCH_PROJECTS)


def test_an_alliances_project_may_be_listed_under_either_partner():
    assert opening(france={"research": {"radar": 6}})[f"research.{WEST}.radar"].value == [
        "+5 on the first roll"
    ]


def test_battleship_design_is_not_shared():
    research = opening(germany={"research": {"battleship_design": 6}}).to_json()["research"]
    assert "battleship_design" not in research["Italy"]


@pytest.mark.parametrize(("steps", "open_question"), [(4, True), (6, False), (8, True)])
def test_a_modifier_that_only_the_record_sheet_gives_is_not_checked(steps, open_question):
    gaps = [each.rule for each in researched("Axis", "torpedoes", steps).report.not_checked]
    assert ("research.Axis.torpedoes" in gaps) is open_question


def test_the_example_of_russia_finishing_armor_research():
    figure = researched("Russia", "armor", 9, last_turn="Summer 1938")["research.Russia.armor_rps_owed"]
    assert figure.value == 2
    assert figure.working.endswith("finished in 1939")


@pytest.mark.parametrize(("steps", "text"), [(4, "a [+] modifier"), (6, "+3 on"), (9, "at least +3 on")])
@pytest.mark.parametrize("project", ["asw", "torpedoes"])
def test_partial_research_gives_a_modifier(project, steps, text):
    figure = opening(germany={"research": {project: steps}})[f"research.Axis.{project}"]
    assert figure.text.startswith(text)


@pytest.mark.parametrize(
    ("german", "italian", "text"),
    [
        (2, 2, "2 RPs towards"),
        (4, 2, "first turn for Germany"),
        (8, 4, "for Italy"),
        (4, 4, "Germany or Italy"),
    ],
)
def test_the_axis_pool_their_naval_air_training(german, italian, text):
    germany, italy = ({"research": {"naval_air_training": steps}} for steps in (german, italian))
    assert text in opening(germany=germany, italy=italy)["research.Axis.naval_air_training"].text
