"""The Manchurian garrison (AWAW 81.31 to 81.33, 81.51B). The list is worth 45 BRPs."""

from functools import partial

from tests.rules.cases import Case, due, each_case, over, several, short, turn_end
from tests.rules.sheets import MANCHURIAN_LIST, forces, japan, russia

_RULES = {
    "3-2 infantry": "manchuria-infantry-3",
    "2-2 infantry": "manchuria-infantry-2",
    "1-2 infantry": "manchuria-infantry-1",
    "AAF": "manchuria-air",
    "2-3 armor": "manchuria-armor-2",
    "1-3 armor": "manchuria-armor-1",
}
_FOUR_ARMOR_FACTORS = {"2-3 armor": -1}
_WITH_AIRBORNE = forces("Japan", MANCHURIAN_LIST, _FOUR_ARMOR_FACTORS | {"airborne": 1, "1-2 infantry": 2})
_ARMOR_DUE = due("manchuria-armor", 4, 6)
_ONE_MORE = japan({"1-2 infantry": 1})
_BOTH_CHINAS = "Nationalist China; Chungking: 3-2 infantry; Communist China; Yen-an: 2-2 infantry"
_WITHDRAWALS = [
    ("manchuria-drawn-down-armor", "1-3 armor", 6),
    ("manchuria-drawn-down-infantry", "1-2 infantry", 18),
    ("manchuria-drawn-down-air", "AAF", 5),
]
_NO_ARMOR = japan({"2-3 armor": -2, "1-3 armor": -2})
_ONE_ARMOR_FACTOR = japan({"2-3 armor": -2, "1-3 armor": -1})
_FIVE_AWAY = f"{_ONE_ARMOR_FACTOR}; Occupied China: 2 x 2-3 armor, 1-3 armor"
_THIRTY_BRPS = {"AAF": -5}
_TWENTY_NINE_BRPS = {"AAF": -5, "1-2 infantry": -1}

after_storm = partial(Case, storm_over_asia=True)
short_of_armor = partial(after_storm, japanese_armor_factors=4)
# Russia's war with Germany silences the notes on each type withdrawn.
german_war = partial(turn_end, russia_germany_war=True)
pacific = partial(turn_end, theaters="pacific")


def _owed(have):
    return short("manchuria-armor-owed", have, 6, "not_checked")


def _parity(have, least, section="violations"):
    return short("manchuria-parity-in-china", have, least, section)


CASES = {
    "the list": [
        Case(japan()),
        Case(f"{japan({'2-3 armor': -2, 'AAF': -5})}; Harbin: 2-3 armor, 5 AAF; Manchuria F28: 2-3 armor"),
    ],
    "one counter left in Korea": [
        Case(
            f"{japan({unit: -1})}; Korea: 1 x {unit}",
            short(rule, MANCHURIAN_LIST[unit] - 1, MANCHURIAN_LIST[unit]),
        )
        for unit, rule in _RULES.items()
    ],
    "equal value is not enough": [
        Case(japan({"2-2 infantry": -1, "1-2 infantry": 2}), short("manchuria-infantry-2", 2, 3)),
        Case(japan({"1-3 armor": -2, "2-3 armor": 1}), short("manchuria-armor-1", 0, 2)),
    ],
    "any six armor factors after Storm Over Asia": [
        after_storm(japan({"1-3 armor": -2, "2-3 armor": 1})),
        after_storm(japan({"1-3 armor": 4, "2-3 armor": -2})),
        after_storm(japan({"1-3 armor": -1}), short("manchuria-armor", 5, 6)),
        after_storm(f"{japan()}; Korea: 2-3 armor"),
    ],
    "infantry stands in for missing armor": [
        short_of_armor(japan(_FOUR_ARMOR_FACTORS | {"2-2 infantry": 1}), _ARMOR_DUE),
        short_of_armor(
            japan(_FOUR_ARMOR_FACTORS | {"1-2 infantry": 1}), _ARMOR_DUE, short("manchuria-stand-ins", 19, 20)
        ),
        short_of_armor(
            f"{japan({'2-3 armor': -1, '1-3 armor': -1, '2-2 infantry': 1})}; Korea: 1-3 armor",
            _ARMOR_DUE,
            short("manchuria-armor", 3, 4),
        ),
        after_storm(
            japan({"2-3 armor": -2, "1-3 armor": -2, "3-2 infantry": 2}),
            due("manchuria-armor", 0, 6),
            japanese_armor_factors=0,
        ),
    ],
    "classic play has no stand-ins": [
        Case(
            f"{japan(_FOUR_ARMOR_FACTORS)}; Korea: airborne, 2 x 1-2 infantry",
            due("manchuria-armor-2", 1, 2),
            toml=_WITH_AIRBORNE,
        )
    ],
    "no more armor than was active": [
        german_war(japan(), storm_over_asia=True, japanese_armor_factors=5),
        after_storm(
            f"{japan({'1-3 armor': -1, '1-2 infantry': 1})}; Korea: 1-3 armor",
            due("manchuria-armor", 5, 6),
            over("japanese-armor-active", 6, 5),
            japanese_armor_factors=5,
        ),
    ],
    "specialized units stand in first": [
        after_storm(
            f"{japan(_FOUR_ARMOR_FACTORS | {'airborne': 1, '1-2 infantry': 1})}; Korea: 1-2 infantry",
            _ARMOR_DUE,
            toml=_WITH_AIRBORNE,
        ),
        after_storm(
            f"{japan(_FOUR_ARMOR_FACTORS | {'1-2 infantry': 2})}; Korea: airborne",
            _ARMOR_DUE,
            short("manchuria-specialized-first", 0, 1),
            toml=_WITH_AIRBORNE,
        ),
        *(
            after_storm(
                f"{japan({'1-3 armor': -1, stays: 1})}; Korea: {leaves}",
                due("manchuria-armor", 5, 6),
                *expected,
                toml=forces("Japan", MANCHURIAN_LIST, {"1-3 armor": -1, "airborne": 2, "1-2 infantry": 1}),
            )
            for stays, leaves, expected in (
                ("airborne", "airborne, 1-2 infantry", ()),
                ("1-2 infantry", "2 x airborne", [short("manchuria-specialized-first", 0, 1)]),
            )
        ),
    ],
    "anything above the list needs parity in China": [
        Case(japan(), chinese_ground_factors=1),
        *(
            Case(japan({unit: 1}), _parity(0, 1), chinese_ground_factors=1)
            for unit in ("1-2 infantry", "1-3 armor", "replacement", "AAF", "NAS")
        ),
        Case(japan({"DD": 2, "airbase": 1}), chinese_ground_factors=1),
    ],
    "parity": [
        Case(f"{_ONE_MORE}; Peking: 3-2 infantry, 2-3 armor", chinese_ground_factors=5),
        Case(f"{_ONE_MORE}; Peking: 3-2 infantry, 1-3 armor, 1 AAF", _parity(4, 5), chinese_ground_factors=5),
        Case(f"{_ONE_MORE}; Peking: 3-2 infantry; Wang; Nanking: 2-2 infantry; {_BOTH_CHINAS}"),
        Case(
            f"{_ONE_MORE}; Peking: 3-2 infantry; Wang; Nanking: 1-2 infantry; {_BOTH_CHINAS}", _parity(4, 5)
        ),
        # The sheet's Chinese count, whatever the fact says.
        Case(
            f"{_ONE_MORE}; Peking: 3-2 infantry, 2-3 armor; {_BOTH_CHINAS}",
            short("manchuria-parity-figure", 5, 40, "notes"),
            chinese_ground_factors=40,
        ),
        turn_end(_ONE_MORE, chinese_ground_factors=40),
    ],
    "parity with unknown Chinese forces": [
        Case(f"{_ONE_MORE}; Peking: 3-2 infantry", _parity(3, None, "undecided")),
        Case(
            f"{_ONE_MORE}; Peking: 3-2 infantry; Nationalist China; Chungking: 1-2 infantry",
            _parity(3, None, "undecided"),
        ),
    ],
    "drawing the garrison down is legal": [
        turn_end(japan()),
        *(
            turn_end(japan({unit: -1}), short(rule, full - 1, full, "notes"))
            for rule, unit, full in _WITHDRAWALS
        ),
        german_war(japan({"1-3 armor": -1}), storm_over_asia=True),
        turn_end("Japan; Korea: 1-2 infantry", russia_japan_war=True),
    ],
    "the threshold for a Russian declaration of war": [
        german_war(japan(_THIRTY_BRPS)),
        german_war(japan(_TWENTY_NINE_BRPS), short("manchuria-war-threshold", 29, 30, "notes")),
        german_war(japan(_TWENTY_NINE_BRPS), storm_over_asia=True, russo_japanese_combat=1),
        german_war(
            japan(_THIRTY_BRPS),
            short("manchuria-war-threshold", 30, 32, "notes"),
            storm_over_asia=True,
            russo_japanese_combat=-2,
        ),
    ],
    "Siberian units worth twice the garrison": [
        german_war(f"{japan(_THIRTY_BRPS)}; {russia({'AAF': 4, '2-2 infantry': 1})}"),
        german_war(
            f"{japan(_THIRTY_BRPS)}; {russia({'AAF': 5})}", over("manchuria-outmatched", 60, 59, "notes")
        ),
        german_war(f"{japan(_THIRTY_BRPS)}; {russia({'AAF': 5})}", russia_japan_war=True),
    ],
    "a Pacific scenario holds the garrison until Summer 1941 or war": [
        case
        for rule, unit, full in _WITHDRAWALS
        for case in (
            pacific(japan({unit: -1}), short(rule, full - 1, full), turn=7),
            pacific(japan({unit: -1}), short(rule, full - 1, full, "notes"), turn=8),
            pacific(japan({unit: -1}), short(rule, full - 1, full, "notes"), turn=7, britain_japan_war=True),
        )
    ],
    "a Pacific scenario then frees 15 BRPs": [
        pacific(japan(_THIRTY_BRPS), turn=8, russia_germany_war=True),
        pacific(
            japan(_TWENTY_NINE_BRPS),
            short("manchuria-pacific-scenario", 29, 30),
            short("manchuria-war-threshold", 29, 30, "notes"),
            turn=8,
            russia_germany_war=True,
        ),
        pacific(japan(_TWENTY_NINE_BRPS), turn=8, russia_japan_war=True),
    ],
    "Summer 1941 follows the start of the war, and Germany makes no difference": [
        case
        for rule, unit, full in _WITHDRAWALS
        for lesser in [partial(pacific, japan({unit: -1}), russia_germany_war=True)]
        for case in (
            lesser(short(rule, full - 1, full), turn=11, spring_1942_turn=15),
            lesser(turn=12, spring_1942_turn=15),
            lesser(britain_japan_war=True),
            lesser(russia_japan_war=True),
        )
    ],
    "a stated figure that the sheet falls short of": [
        Case(_BOTH_CHINAS, chinese_ground_factors=5),
        Case(_BOTH_CHINAS, short("manchuria-parity-figure", 5, 6, "notes"), chinese_ground_factors=6),
        Case("Nationalist China; Chungking: 3-2 infantry", chinese_ground_factors=6),
    ],
    "armor built for the garrison goes there at once": [
        case
        for built in [partial(german_war, storm_over_asia=True, japanese_armor_factors=4)]
        for case in (
            # Of six factors, two are new.
            built(f"{japan({'2-3 armor': -2})}; Peking: 2 x 2-3 armor", _owed(2)),
            built(f"{japan({'2-3 armor': -2})}; Occupied China: 3 x 2-3 armor", _owed(2)),
            built(f"{_ONE_ARMOR_FACTOR}; Peking: 2 x 2-3 armor", _owed(1)),
            built(_FIVE_AWAY, _owed(1), several("manchuria-new-armor")),
            built(_FIVE_AWAY, _owed(1), turn=2),
            built(_FIVE_AWAY, _owed(1), japanese_armor_factors=5),
            built(
                f"{_NO_ARMOR}; Occupied China: 3 x 2-3 armor",
                _owed(0),
                several("manchuria-new-armor"),
                japanese_armor_factors=5,
            ),
            built(f"{_NO_ARMOR}; Occupied China: 4 x 2-3 armor", japanese_armor_factors=6),
            built(japan()),
            built(japan({"1-3 armor": -1}), _owed(5)),
            built(japan({"1-3 armor": -1}), russia_japan_war=True),
        )
    ],
    "nothing moves before Fall 1939": [
        case
        for unit, listed in MANCHURIAN_LIST.items()
        for early in [partial(german_war, spring_1942_turn=12)]
        for case in (
            early(japan()),
            early(japan({unit: -1}), short("manchuria-before-play", listed - 1, listed, "undecided")),
            early(japan({unit: -1}), turn=2),
            early(japan({unit: -1}), storm_over_asia=True),
        )
    ],
    "more armor than the garrison needs": [
        Case(f"{japan()}; Japan: 1-3 armor", storm_over_asia=True),
        Case(f"{japan()}; Japan: 1-3 armor", storm_over_asia=True, japanese_armor_factors=7),
        Case(
            f"{japan()}; Japan: 2-3 armor",
            over("japanese-armor-active", 8, 7),
            storm_over_asia=True,
            japanese_armor_factors=7,
        ),
    ],
}


@each_case(CASES)
def test_manchuria(case):
    case.check()
