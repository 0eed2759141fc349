"""The theater in which each American unit starts (GS 10.22, 10.23)."""

from tests.rules.cases import Case, each_case, short, turn_end
from tests.rules.sheets import listed

_ATLANTIC = [
    ("us-atlantic-bomber", "strategic bomber", 1),
    ("us-atlantic-infantry", "3-4 infantry", 2),
    ("us-atlantic-replacements", "replacement", 6),
]
_PACIFIC = [
    ("us-pacific-air", "AAF", 3),
    ("us-pacific-naval-air", "NAS", 10),
    ("us-pacific-air-transport", "air transport", 1),
    ("us-pacific-infantry-2", "2-3 infantry", 1),
    # Four American units and two Filipino.
    ("us-pacific-infantry-1", "1-3 infantry", 6),
    ("us-pacific-marine", "marine", 1),
    ("us-pacific-replacements", "replacement", 6),
]
_IN_ATLANTIC = {unit: count for _, unit, count in _ATLANTIC}
_IN_PACIFIC = {unit: count for _, unit, count in _PACIFIC}


def _sheet(unit="AAF", westward=0, pacific="Pacific U.S. box"):
    atlantic = f"Atlantic U.S. box: {listed(_IN_ATLANTIC, {unit: -westward})}"
    return f"United States; {atlantic}; {pacific}: {listed(_IN_PACIFIC, {unit: westward})}"


CASES = {
    "as listed": [Case(_sheet()), Case(_sheet(pacific="Philippines"))],
    "the texts give no ships": [Case(f"{_sheet()}; Pearl Harbor: CA10, DD6")],
    "one unit sent west": [
        Case(_sheet(unit, 1), short(rule, count - 1, count)) for rule, unit, count in _ATLANTIC
    ],
    "one unit sent east": [
        Case(_sheet(unit, -1), short(rule, count - 1, count)) for rule, unit, count in _PACIFIC
    ],
    "free after setup": [
        turn_end(f"United States; Philippines: {listed(_IN_ATLANTIC)}"),
        turn_end(f"United States; Atlantic U.S. box: {listed(_IN_PACIFIC)}"),
    ],
}


@each_case(CASES)
def test_united_states(case):
    case.check()
