"""The theater in which each American unit starts (GS 10.21 to 10.25)."""

from collections import Counter
from functools import partial

from tests.rules.cases import Case, each_case, over, short, turn_end
from tests.rules.sheets import forces, listed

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


def _sheet(unit="AAF", westward=0, pacific="Pacific U.S. box", filipinos=2):
    atlantic = f"Atlantic U.S. box: {listed(_IN_ATLANTIC, {unit: -westward})}"
    others = Counter(_IN_PACIFIC) - Counter({"1-3 infantry": filipinos})
    home = f"Philippines: {filipinos} x 1-2 infantry"
    return f"United States; {atlantic}; {home}; {pacific}: {listed(others, {unit: westward})}"


_BUILT = f"{_sheet()}; Atlantic U.S. box: 2-3 infantry, 1-3 infantry"
_LARGER_ARMY = forces(
    "United States", Counter(_IN_ATLANTIC) + Counter(_IN_PACIFIC), {"2-3 infantry": 1, "1-3 infantry": 1}
)
_EARLY = "us-mobilized-before-the-war"
# Spring 1942 is the eleventh turn of a war that starts in Fall 1939.
winter_1939, spring_1940, summer_1940 = (partial(Case, spring_1942_turn=turn) for turn in (10, 9, 8))
summer_1939 = partial(turn_end, spring_1942_turn=12)

CASES = {
    "as listed": [Case(_sheet()), Case(_sheet(pacific="Philippines"))],
    "abroad in Fall 1939": [
        turn_end("United States; London: 3-4 infantry", over("us-first-turn-abroad", 1, 0, "not_checked")),
        turn_end("United States; London: 3-4 infantry", turn=2),
    ],
    "the Filipinos": [
        Case(_sheet(filipinos=1), short("us-filipinos", 1, 2, "not_checked")),
        summer_1939(_sheet(filipinos=1), short("us-filipinos", 1, 2, "not_checked")),
        summer_1939(_sheet(filipinos=1), turn=2),
        summer_1939(_sheet(filipinos=1), storm_over_asia=True),
    ],
    "nothing moves before Fall 1939": [
        case
        for unit, westward, most in (
            ("3-4 infantry", 1, 0),
            ("AAF", -1, 0),
            ("replacement", 1, 6),
            ("replacement", -1, 6),
        )
        for case in (
            summer_1939(_sheet(unit, westward), over("us-before-play-theaters", most + 1, most)),
            summer_1939(_sheet(unit, westward), turn=2),
            summer_1939(_sheet(unit, westward), storm_over_asia=True),
        )
    ],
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
    "the builds of Fall 1939 precede a later start": [
        winter_1939(_BUILT),
        Case(f"{_sheet()}; Manila: 2-2 infantry, 1-2 infantry", toml=_LARGER_ARMY),
        Case(_BUILT, over("forces", 2, 1), over("forces", 7, 6)),
        *(
            winter_1939(
                f"{_sheet()}; Atlantic U.S. box: {stays}-3 infantry; Pacific U.S. box: {goes}-2 infantry",
                short(f"us-built-infantry-{goes}", 0, 1),
            )
            for stays, goes in ((1, 2), (2, 1))
        ),
        winter_1939(
            _sheet(),
            short("forces", 1, 2),
            short("forces", 6, 7),
            short("us-built-infantry-2", 0, 1),
            short("us-built-infantry-1", 0, 1),
        ),
    ],
    "those of Spring 1940 may": [
        spring_1940(f"{_BUILT}, 1 AAF", over("forces", 4, 3)),
        spring_1940(f"{_BUILT}, 3 AAF", over("forces", 6, 3)),
        summer_1940(_BUILT),
        summer_1940(_BUILT, toml='[forces."United States"]\ncomplete = false'),
        spring_1940(f"{_BUILT}, 3 AAF", toml='[forces."United States"]\ncomplete = false'),
        summer_1940(f"{_BUILT}, 2 AAF, 8 NAS, marine"),
        *(
            summer_1940(f"{_BUILT}{more}", over(_EARLY, most + 1, most, "undecided"))
            for more, most in (
                (", 3 AAF", 5),
                (", 9 NAS", 18),
                (", 2 marines", 2),
                ("; Manila: 1 AAF", 3),
                ("; Manila: 1 NAS", 10),
                ("; Manila: marine", 1),
                (", 3-4 infantry", 2),
                (", 2-3 infantry", 2),
                (", 1-3 infantry", 7),
                (", replacement", 12),
                (", air transport", 1),
                (", strategic bomber", 1),
                (", 4-5 armor", 0),
            )
        ),
    ],
    "nothing is built before Fall 1939": [
        summer_1939(_sheet()),
        summer_1939(
            f"{_sheet()}; Pacific U.S. box: 1-3 infantry",
            over("us-before-play", 7, 6),
            over("forces", 7, 6, "undecided"),
        ),
        *(
            summer_1939(
                f"{_sheet()}; Atlantic U.S. box: {unit}",
                over("us-before-play", most + 1, most),
                over("us-before-play-theaters", 1, 0),
                over("forces", held + 1, held, "undecided"),
            )
            # The other kinds are counted together: sixteen counters.
            for unit, most, held in (
                ("2-3 infantry", 1, 1),
                ("marine", 1, 1),
                ("1 AAF", 3, 3),
                ("1 NAS", 10, 10),
                ("4-5 armor", 16, 0),
            )
        ),
        summer_1939(_BUILT, turn=2),
        summer_1939(f"{_BUILT}, 1 AAF", over("forces", 4, 3, "undecided"), turn=2),
        summer_1939(f"{_sheet()}; Manila: 1 AAF", over("forces", 4, 3, "undecided"), storm_over_asia=True),
    ],
}


@each_case(CASES)
def test_united_states(case):
    case.check()
