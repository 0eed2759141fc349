"""The kinds and numbers of armor in any force pool (GS 4.32, 4.42, 4.52, 4.62, 4.72)."""

import pytest

from tests.rules.cases import Ceiling, at_most, each_case, over
from tests.rules.sheets import britain, forces
from tests.support import judge

_LATER = {"moment": "turn-end"}
_AT_WAR = {**_LATER, "russia_germany_war": True}
# By steps of research: the better units of Italy and France, and Britain's 2-5 and 3-5 units.
_UPGRADED = {5: 0, 6: 1, 7: 1, 8: 2, 9: 2, 10: 3, 11: 3}
_BRITISH = {5: (3, 0), 6: (4, 0), 7: (4, 0), 8: (3, 1), 9: (3, 1), 10: (2, 2), 11: (1, 3), 12: (0, 4)}

# The Spring turns that must have been played, by steps of research. A war that starts in Fall 1939 has
# its first in turn 3, and each missing level takes a year, the first of them 1939.
_YEARS_TO_WAIT = {0: 5, 1: 5, 2: 4, 3: 4, 4: 3, 5: 3, 6: 2, 7: 2, 8: 1, 9: 1}


def _heavy_armor(nation, power, years_by_steps, **facts):
    for steps, years in years_by_steps.items():
        sheet, first = (
            f"{nation}; {'Moscow' if nation == 'Russia' else 'Berlin'}: 5-6 armor",
            max(1, 4 * years - 1),
        )
        given = {"moment": "turn-end", f"{power}_armor_steps": steps, **facts}
        yield Ceiling(sheet, turn=first, **given)
        if years:
            yield Ceiling(sheet, over(f"{power}-armor-heavy-years", 1, 0), turn=first - 1, **given)


CASES = {
    "an upgrade replaces a lesser unit": [
        case
        for power, nation, unit in (("italian", "Italy", "2-5 armor"), ("french", "France", "3-5 armor"))
        for steps, most in {5: 4, 6: 3, 7: 3, 8: 2, 9: 2, 10: 1, 11: 1, 12: 0, 17: 0, 18: 4}.items()
        for case in at_most(
            f"{power}-armor{'-lesser' * (most < 4)}", nation, unit, most, **{f"{power}_armor_steps": steps}
        )
    ],
    "5-6 armor waits for research": [
        *_heavy_armor("Russia", "russian", _YEARS_TO_WAIT | {10: 0}),
        *_heavy_armor("Germany", "german", _YEARS_TO_WAIT | {14: 1, 15: 0}, russia_germany_war=True),
        Ceiling(
            "Germany; Berlin: 5-6 armor",
            over("german-armor-heavy-waits", 1, 0),
            moment="turn-end",
            german_armor_steps=0,
        ),
    ],
    "Germany": [
        *at_most("german-armor-light", "Germany", "2-6 armor", 2, **_LATER),
        *at_most("german-armor-main", "Germany", "3-6 armor", 12, german_armor_steps=17),
        *at_most("german-armor-main", "Germany", "3-6 armor", 13, **_LATER),
        # The thirteenth is a 3-6, and starts unbuilt.
        *at_most("german-armor-main", "Germany", "3-6 armor", 12),
        Ceiling("Germany; Germany: 12 x 4-6 armor"),
        Ceiling(
            "Germany; Germany: 13 x 4-6 armor",
            over("german-armor-main", 13, 12),
            over("german-armor-research", 13, 12),
            **_LATER,
        ),
        *(
            case
            for steps, most in ((5, 0), (6, 6), (11, 11))
            for case in at_most(
                "german-armor-research", "Germany", "4-6 armor", most, german_armor_steps=steps
            )
        ),
        *at_most("german-armor-heavy-waits", "Germany", "5-6 armor", 0),
        *at_most("german-armor-heavy-waits", "Germany", "5-6 armor", 0, **_LATER),
        *at_most("german-armor-heavy", "Germany", "5-6 armor", 6, **_AT_WAR),
        Ceiling("Germany; Germany: 7 x 5-6 armor", over("german-armor-heavy-waits", 7, 0), **_LATER),
    ],
    "Italy and France": [
        *at_most("italian-armor", "Italy", "2-5 armor", 4),
        *at_most("italian-armor-kinds", "Italy", "4-5 armor", 0),
        *at_most("french-armor", "France", "3-5 armor", 4, **_LATER),
        Ceiling("Italy; Italy: 4 x 3-5 armor; France; France: 4 x 4-5 armor"),
        *(
            case
            for steps, most in _UPGRADED.items()
            for case in (
                *at_most("italian-armor-research", "Italy", "3-5 armor", most, italian_armor_steps=steps),
                *at_most("french-armor-research", "France", "4-5 armor", most, french_armor_steps=steps),
            )
        ),
    ],
    "Britain": [
        *(
            case
            for steps, (light, medium) in _BRITISH.items()
            for case in (
                *at_most("british-armor-light", "Britain", "2-5 armor", light, british_armor_steps=steps),
                *at_most("british-armor-medium", "Britain", "3-5 armor", medium, british_armor_steps=steps),
            )
        ),
        *at_most("british-armor-heavy", "Britain", "4-5 armor", 0, british_armor_steps=5),
        Ceiling("Britain; Britain: 4-5 armor"),
    ],
    "Russia": [
        *at_most("russian-armor", "Russia", "3-5 armor", 8),
        *at_most("russian-armor-civilian", "Russia", "4-5 armor", 5),
        *at_most("russian-armor-civilian", "Russia", "4-5 armor", 0, russian_mobilizations=9),
        *at_most("russian-armor-civilian", "Russia", "5-6 armor", 1, russian_mobilizations=10),
        *at_most("russian-armor-research", "Russia", "5-6 armor", 0, russian_armor_steps=11),
        Ceiling("Russia; Moscow: 5-6 armor", russian_armor_steps=12),
        Ceiling("Russia; European Russia: 9 x 5-6 armor", russian_armor_steps=0, turn=19, **_LATER),
    ],
    "kinds that a power never has": [
        *at_most("western-armor-kinds", "Britain", "5-6 armor", 0),
        *at_most("light-armor-kinds", "Russia", "2-5 armor", 0),
        *at_most("lightest-armor-kinds", "Italy", "1-3 armor", 0),
    ],
    "what a scenario lists is allowed, and no more": at_most(
        "italian-armor", "Italy", "2-5 armor", 6, toml=forces("Italy", {"2-5 armor": 6}) + "complete = false"
    ),
}


@each_case(CASES)
def test_armor_ceilings(case):
    case.check()


@pytest.mark.parametrize(("armor", "verdict"), [("3 x 2-5", "legal"), ("4 x 2-5", "illegal")])
def test_the_british_unit_in_asia_is_one_of_the_four(armor, verdict):
    assert judge(f"{britain()}; Britain: {armor} armor".replace(";", "\n")).verdict == verdict


def test_complete_forces_alone_judge_a_setup():
    report = judge("Italy\n Italy: 7 x 2-5 armor", forces("Italy", {"2-5 armor": 6}))
    assert [each.rule for each in report.violations] == ["forces"]
