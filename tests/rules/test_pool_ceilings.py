"""The most that Gathering Storm can give a power (GS 4.3 to 4.7, 6.33, 6.35, 6.53)."""

import pytest

from tests.rules.cases import Ceiling, at_most, each_case, over
from tests.support import judge

_LATER = {"moment": "turn-end"}
_PLAYED = {"after_gathering_storm": True}
_HOMES = {"Russia": "European Russia"}
_CONVERTED = [
    ("german-infantry-small", "Germany", "1-3 infantry", 15),
    ("british-infantry-large", "Britain", "3-4 infantry", 3),
    ("western-infantry-small", "Britain", "1-3 infantry", 3),
    ("western-infantry-small", "France", "1-3 infantry", 3),
    ("medium-infantry-kinds", "Germany", "2-3 infantry", 0),
    ("french-kinds", "France", "3-3 infantry", 0),
    ("french-kinds", "France", "NAS", 0),
    ("russian-kinds", "Russia", "NAS", 0),
]


def _worth(rule, nation, aaf, small, **facts):
    """A force at the limit in AAF and one-factor infantry, and one a BRP over it."""
    sheet, most = (
        f"{nation}; {_HOMES.get(nation, nation)}: {aaf} AAF, {{}} x 1-3 infantry".format,
        3 * aaf + small,
    )
    return [Ceiling(sheet(small), **facts), Ceiling(sheet(small + 1), over(rule, most + 1, most), **facts)]


def _unbuilt(rule, nation, unit, ceiling, most):
    sheet = f"{nation}; {_HOMES.get(nation, nation)}: {{}} x {unit}".format
    return [
        Ceiling(sheet(most), over(rule, most, 0, "not_checked")),
        Ceiling(sheet(most + 1), over(rule, most + 1, 0, "not_checked"), over(ceiling, most + 1, most)),
    ]


CASES = {
    "totals": [
        *_worth("german-total", "Germany", 98, 1),
        *_worth("italian-total", "Italy", 16, 0),
        *_worth("italian-total", "Italy", 5, 1, italian_mobilizations=2),
        *_worth("british-total", "Britain", 38, 1),
        *_worth("british-total", "Britain", 4, 1, british_mobilizations=1),
        *_worth("french-total", "France", 24, 0),
        *_worth("russian-total", "Russia", 93, 1),
        *_worth("russian-total", "Russia", 39, 3, russian_mobilizations=6),
        *_worth(
            "russian-total-at-war", "Russia", 52, 2, russian_mobilizations=6, preemptive_war_in_east=True
        ),
        *_worth(
            "russian-total-at-war", "Russia", 60, 0, russian_mobilizations=9, preemptive_war_in_east=True
        ),
        Ceiling("Italy; Italy: 40 AAF, 9 x 3-3 infantry", **_LATER),
    ],
    "better armor is counted as the lesser unit": [
        Ceiling("Italy; Italy: 3-5 armor, 14 AAF, 2-3 infantry"),
        Ceiling("Italy; Italy: 3-5 armor, 14 AAF, 3-3 infantry", over("italian-total", 51, 50)),
        Ceiling("France; France: 4-5 armor, 22 AAF"),
        Ceiling("France; France: 4-5 armor, 22 AAF, 1-3 infantry", over("french-total", 75, 74)),
        Ceiling("Britain; Britain: 3-5 armor, 37 AAF", british_armor_steps=8),
        Ceiling(
            "Britain; Britain: 3-5 armor, 37 AAF, 1 NAS",
            over("british-total", 118, 117),
            british_armor_steps=8,
        ),
    ],
    "the classic cards may differ": [
        Ceiling(
            f"{nation}; {_HOMES.get(nation, nation)}: {most + 1} x {unit}",
            over(rule, most + 1, most, "not_checked"),
        )
        for rule, nation, unit, most in _CONVERTED
    ],
    "after Gathering Storm they bind": [case for row in _CONVERTED for case in at_most(*row, **_PLAYED)],
    "infantry": [
        *at_most("russian-infantry-small", "Russia", "1-3 infantry", 20),
        *at_most("russian-infantry-medium", "Russia", "2-3 infantry", 14),
        *at_most("russian-infantry-large", "Russia", "3-3 infantry", 16),
        *at_most("russian-infantry-large", "Russia", "3-3 infantry", 6, russian_mobilizations=9),
    ],
    "kinds that a power does not start with": [
        *at_most("no-marines-or-partisans", "Russia", "partisan", 0),
        *at_most("no-heavy-aircraft", "Italy", "strategic bomber", 0),
        *at_most("no-heavy-aircraft", "Italy", "strategic bomber", 0, **_LATER),
        *at_most("no-heavy-aircraft", "France", "air transport", 0, **_LATER),
        Ceiling(
            "Italy; Rome: commando",
            over("specialized-kinds", 1, 0),
            over("start-unbuilt", 1, 0, "not_checked"),
        ),
    ],
    "units from research": [
        *_unbuilt("start-unbuilt", "Germany", "airborne", "specialized-units", 3),
        *_unbuilt("start-unbuilt", "Italy", "airborne", "italian-airborne", 1),
        *_unbuilt("start-unbuilt", "Russia", "air transport", "air-transports", 1),
        *_unbuilt("start-unbuilt-german", "Germany", "strategic bomber", "bombers", 1),
        Ceiling("Britain; Britain: 2 strategic bombers", over("start-unbuilt-bombers", 2, 1, "not_checked")),
        Ceiling(
            "Britain; Britain: 3 strategic bombers",
            over("british-bombers", 3, 2),
            over("start-unbuilt-bombers", 3, 1, "not_checked"),
        ),
    ],
    "they start unbuilt": [
        *at_most("start-unbuilt", "Russia", "airborne", 0, after_gathering_storm=True),
        *at_most("start-unbuilt-german", "Germany", "2-6 armor", 0, after_gathering_storm=True),
    ],
    "the first British bomber alone is built": [
        Ceiling("Britain; London: strategic bomber", after_gathering_storm=True),
        Ceiling(
            "Britain; London: 2 strategic bombers",
            over("start-unbuilt-bombers", 2, 1),
            after_gathering_storm=True,
        ),
        *at_most("start-unbuilt-bombers", "Russia", "strategic bomber", 0, after_gathering_storm=True),
    ],
    "naval air training": [
        *at_most("german-naval-air", "Germany", "NAS", 0, german_naval_air_steps=5),
        *at_most("italian-naval-air", "Italy", "NAS", 0, italian_naval_air_steps=5),
        Ceiling(
            "Germany; Kiel: 1 NAS; Italy; Genoa: 1 NAS", german_naval_air_steps=6, italian_naval_air_steps=6
        ),
    ],
}


@each_case(CASES)
def test_pool_ceilings(case):
    case.check()


@pytest.mark.parametrize(
    ("units", "rules"),
    [
        ("2-5 armor, 4 AAF", []),
        ("2-5 armor, 7 AAF", ["italian-total"]),
        ("3-5 armor", ["italian-armor-research"]),
        ("CA14", ["italian-cruisers"]),
        ("airborne", ["start-unbuilt"]),
    ],
)
def test_an_end_state_without_units_lowers_the_ceilings(units, rules):
    report = judge(f"Italy\n Italy: {units}", "[gathering_storm.italy]\nmobilizations = 2\n")
    assert [each.rule for each in report.violations] == rules
