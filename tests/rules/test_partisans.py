"""Minor countries' partisans (GS 7.31, 9.35)."""

from functools import partial

import pytest

from setup_solver import check
from tests.opening_help import end_state_text, flags
from tests.rules.cases import each_case, over, turn_end
from tests.support import scenario_of, setup_of

at_war = partial(turn_end, russia_germany_war=True)

CASES = {
    "Allied partisans wait": [
        turn_end("Greece; Greece: partisan", over("partisans-allied-wait", 1, 0), rgt=49),
        turn_end("Greece; Greece: partisan", rgt=50),
        turn_end("Greece; Athens: 1-3 infantry"),
        turn_end("Spain; Spain: 3 partisans"),
        turn_end("Spain; Spain: 4 partisans", over("partisans-axis-only", 4, 3), rgt=49),
        turn_end("Spain; Spain: 4 partisans", rgt=50),
    ],
    "partisans stay at home": [
        case
        for country, home in (
            *(
                (name, name)
                for name in ("Croatia", "Greece", "Ireland", "Poland", "Spain", "Sweden", "Turkey")
            ),
            ("Yugoslavia", "Serbia"),
        )
        for case in (
            at_war(f"{country}; {home}: partisan"),
            at_war(f"{country}; Berlin: partisan", over("partisans-at-home", 1, 0, "undecided")),
        )
    ],
    "the partisans of major powers": [
        turn_end("France; Paris: partisan", over("partisans-of-allied-powers", 1, 0), rgt=49),
        turn_end("France; Paris: partisan", rgt=50),
        at_war("France; Paris: partisan"),
        at_war("Germany; Cairo: partisan", over("partisans-of-other-powers", 1, 0, "undecided"), turn=2),
    ],
    "the table's first numbers are certain": [
        case
        for country, area, rule, most in (
            ("Croatia", "Croatia", "croatia", 1),
            ("Greece", "Greece", "small", 2),
            ("Yugoslavia", "Serbia", "yugoslavia", 4),
            ("Spain", "Spain", "large", 7),
        )
        for case in (
            at_war(f"{country}; {area}: {most} partisans"),
            at_war(
                f"{country}; {area}: {most + 1} partisans",
                over(f"partisans-basic-{rule}", most + 1, most, "undecided"),
            ),
        )
    ],
}


@each_case(CASES)
def test_partisans(case):
    case.check()


@pytest.mark.parametrize(
    ("sheet", "end_state", "verdict"),
    [
        ("Yugoslavia\n Serbia: 9 partisans", {}, "illegal"),
        ("Hungary\n Hungary: partisan", {}, "illegal"),
        ("Serbia\n Serbia: partisan", {}, "illegal"),
        ("Serbia\n Serbia: partisan", {"yugoslavia_split": True}, "legal"),
        ("Ireland\n Ireland: 2 partisans", {}, "legal"),
        ("Ireland\n Ireland: 2 partisans", {"minors": {"Ireland": flags("allies", 1, "remove")}}, "illegal"),
    ],
)
def test_a_country_has_only_the_partisans_of_the_table(sheet, end_state, verdict):
    scenario = scenario_of('[facts]\nmoment = "turn-end"\nrgt = 50\n' + end_state_text(**end_state))
    assert check(setup_of(sheet, scenario), scenario).verdict == verdict
