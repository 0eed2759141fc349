"""Airbase counters: Germany 4, Japan 3, Britain and Russia 3 and 1, the U.S. 3 and 3 (AWAW 18.12)."""

from tests.rules.cases import Case, each_case, over, turn_end
from tests.rules.sheets import britain, japan, russia

_US = """United States
Atlantic U.S. box: strategic bomber, 2 x 3-4 infantry, 6 replacements
Pacific U.S. box: 3 AAF, 10 NAS, air transport, 2-2 infantry, 4 x 1-2 infantry, marine, 6 replacements
Philippines: 2 x 1-2 infantry"""
_ALLOWANCES = [
    ("airbases-germany", "Germany", "Germany", 4),
    ("airbases-japan", japan(), "Korea", 3),
    ("airbases-britain-europe", f"{britain()}; Burma: airbase", "Egypt", 3),
    ("airbases-britain-pacific", f"{britain()}; Egypt: 3 airbases", "Burma", 1),
    ("airbases-russia-europe", f"{russia()}; Mongolia: airbase", "European Russia", 3),
    ("airbases-russia-pacific", f"{russia()}; European Russia: 3 airbases", "Mongolia", 1),
    ("airbases-us-europe", f"{_US}; Philippines: 3 airbases", "Atlantic U.S. box", 3),
    ("airbases-us-pacific", f"{_US}; Atlantic U.S. box: 3 airbases", "Philippines", 3),
]

CASES = {
    "all placed": [Case(f"{sheet}; {place}: {most} x airbase") for _, sheet, place, most in _ALLOWANCES],
    "one too many": [
        Case(f"{sheet}; {place}: {most + 1} x airbase", over(rule, most + 1, most))
        for rule, sheet, place, most in _ALLOWANCES
    ],
    "production may have added one": [
        turn_end("Germany; Germany: 4 airbases"),
        turn_end("Germany; Germany: 5 airbases", over("airbases-germany", 5, 4, "undecided")),
    ],
    "nations without any": [
        Case("Italy; Rome: 5 AAF"),
        Case("Italy; Rome: airbase", over("airbases-others", 1, 0)),
        Case(
            "Italy; Rome: airbase; France; Paris: 2 airbases",
            over("airbases-others", 1, 0),
            over("airbases-others", 2, 0),
        ),
    ],
    "the texts give China no number": [
        Case("Nationalist China; Chungking: 1 AAF"),
        Case("Nationalist China; Chungking: airbase", over("airbases-china", 1, 0, "not_checked")),
    ],
}


@each_case(CASES)
def test_airbases(case):
    case.check()
