"""The Siberian garrison (AWAW 81.41 to 81.43, GS 9.81). The list is worth 45 BRPs."""

from functools import partial

from tests.rules.cases import Case, due, each_case, over, several, short, turn_end
from tests.rules.sheets import SIBERIAN_LIST, forces, japan, russia, siberia

_LIST = [
    ("armor", "3-3 armor", 2),
    ("infantry-3", "3-2 infantry", 2),
    ("infantry-2", "2-2 infantry", 4),
    ("infantry-1", "1-2 infantry", 4),
    ("air", "AAF", 5),
]
_REINFORCED = russia({"1-2 infantry": 1})
_ONE_MORE = over("siberia-not-reinforced", 5, 4)
_BORDER_OFF = several("border-infantry-2", "notes")
_THIRTY_BRPS = {"AAF": -5}
_TWENTY_NINE_BRPS = {"AAF": -5, "1-2 infantry": -1}
_UNKNOWN_RUSSIA = '[gathering_storm]\nat_war = ["Germany", "Russia"]\n'
_LATE_RUSSIA = f"{_UNKNOWN_RUSSIA}russia.mobilizations = 5\n"

german_war = partial(turn_end, russia_germany_war=True, siberian_release="german-war")
japan_withdrew = partial(turn_end, siberian_release="manchuria")


def _withdrawn(kind, left, full):
    return short(f"manchuria-drawn-down-{kind}", left, full, "notes")


CASES = {
    "the list": [
        Case(russia()),
        Case(f"{russia({'3-3 armor': -2, 'AAF': -5})}; Mongolia: 3-3; Tannu Tuva: 3-3; Irkutsk: 5 AAF"),
    ],
    "one counter short at setup": [
        Case(russia({unit: -1}), short(f"siberia-{name}", count - 1, count)) for name, unit, count in _LIST
    ],
    "one counter more at setup": [
        Case(russia({unit: 1}), over(f"siberia-{name}", count + 1, count)) for name, unit, count in _LIST
    ],
    "units that are not on the list": [
        Case(f"{russia()}; Vladivostok: {unit}", over("siberia-nothing-else", 1, 0))
        for unit in ("airborne", "DD1")
    ],
    "the Urals box": [
        Case(f"{russia()}; Urals box: 1-3 infantry", over("russia-not-in-urals", 1, 0)),
        turn_end(f"{russia()}; Urals box: 1-3 infantry"),
    ],
    "units that Russia has yet to build": [
        Case(
            siberia({"3-3 armor": -1}),
            due("siberia-armor", 1, 2),
            _BORDER_OFF,
            toml=forces("Russia", SIBERIAN_LIST, {"3-3 armor": -1}),
        ),
        Case(
            f"{siberia({'AAF': -2})}; Moscow: 1 AAF",
            short("siberia-air", 3, 4),
            due("siberia-air", 4, 5),
            _BORDER_OFF,
            toml=forces("Russia", SIBERIAN_LIST, {"AAF": -1}),
        ),
        turn_end(
            f"{siberia({'AAF': -1})}; Unbuilt: 1 AAF",
            due("siberia-keep-air", 4, 5),
            _BORDER_OFF,
            toml=forces("Russia", SIBERIAN_LIST),
        ),
        turn_end(
            siberia({"AAF": -1}),
            short("siberia-keep-air", 4, 5, "undecided"),
            toml=forces("Russia", SIBERIAN_LIST),
            rgt=50,
        ),
    ],
    "one counter short at the end of a turn": [
        turn_end(russia()),
        *(
            turn_end(russia({unit: -1}), short(f"siberia-keep-{name}", count - 1, count))
            for name, unit, count in _LIST
        ),
        # War with Germany releases it only in the second redeployment phase after.
        turn_end(siberia({"AAF": -1}), short("siberia-keep-air", 4, 5), russia_germany_war=True),
    ],
    "war with Japan frees it": [
        turn_end(f"Russia; Moscow: 1 AAF; {japan()}", russia_japan_war=True, rgt=50, siberian_release=release)
        for release in ("none", "manchuria", "german-war")
    ],
    "reinforcement": [
        turn_end(_REINFORCED, _ONE_MORE, rgt=9),
        japan_withdrew(f"{_REINFORCED}; {japan()}", _ONE_MORE),
        turn_end(_REINFORCED, rgt=10),
        turn_end(_REINFORCED, russian_civilian_factory=True),
        turn_end(_REINFORCED, russia_germany_war=True),
        turn_end(_REINFORCED, preemptive_war_in_east=True),
        turn_end(_REINFORCED, russia_japan_war=True),
        turn_end(_REINFORCED, siberian_release="german-war"),
        turn_end(_REINFORCED, _ONE_MORE, rgt=20, russian_civilian_factory=False),
        turn_end(f"{russia()}; Vladivostok: airbase"),
        # With four idle factories to mobilize, even a war takes until turn 5.
        turn_end(_REINFORCED, _ONE_MORE, toml=_LATE_RUSSIA, turn=4),
        turn_end(_REINFORCED, toml=_LATE_RUSSIA, turn=5),
    ],
    "any unit is a reinforcement": [
        case
        for rule, section, toml in (
            ("siberia-not-reinforced", "violations", ""),
            ("siberia-perhaps-reinforced", "undecided", _UNKNOWN_RUSSIA),
        )
        for case in (
            turn_end(russia(), toml=toml),
            *(
                turn_end(russia({unit: 1}), over(rule, count + 1, count, section), toml=toml)
                for unit, count in (*SIBERIAN_LIST.items(), ("DD", 0), ("replacement", 0))
            ),
        )
    ],
    "inverted air does not count": [
        turn_end(russia({"AAF": -1, "inverted AAF": 1}), short("siberia-keep-air", 4, 5)),
        turn_end(
            siberia({"AAF": -1, "inverted AAF": 1}),
            short("siberia-keep-air", 4, 5),
            toml=forces("Russia", SIBERIAN_LIST),
            rgt=50,
        ),
        german_war(siberia(_TWENTY_NINE_BRPS | {"inverted AAF": 5}), short("siberia-floor", 29, 30)),
        japan_withdrew(
            f"{russia({'AAF': -1})}; {japan({'AAF': -1, 'inverted AAF': 1})}", _withdrawn("air", 4, 5)
        ),
        japan_withdrew(
            f"{russia({'AAF': -1, 'inverted AAF': 1})}; {japan()}", short("siberia-matches-air", 4, 5)
        ),
    ],
    "the floor": [
        german_war(siberia(_THIRTY_BRPS)),
        german_war(siberia({"3-2 infantry": -2, "2-2 infantry": -4})),
        # Before a release, the list is the only limit.
        turn_end(
            russia({"3-3 armor": -2, "AAF": -2}),
            short("siberia-keep-armor", 0, 2),
            short("siberia-keep-air", 3, 5),
        ),
        german_war(siberia(_TWENTY_NINE_BRPS), short("siberia-floor", 29, 30)),
        german_war(siberia(_TWENTY_NINE_BRPS | {"CA": 4}), short("siberia-floor", 29, 30)),
        german_war(siberia(_TWENTY_NINE_BRPS), storm_over_asia=True, russo_japanese_combat=-1),
        german_war(
            siberia(_THIRTY_BRPS),
            short("siberia-floor", 30, 32),
            storm_over_asia=True,
            russo_japanese_combat=2,
        ),
        german_war(siberia({"3-3 armor": -1})),
        german_war(siberia({"3-3 armor": -2}), short("siberia-floor-armor", 0, 1)),
        german_war(f"{siberia({'3-3 armor': -1, 'AAF': -1, '1-2 infantry': -1})}; {japan()}"),
    ],
    "matching Japan's armor": [
        japan_withdrew(f"{russia()}; {japan()}"),
        japan_withdrew(f"{russia({'3-3 armor': -1})}; {japan()}", short("siberia-matches-armor", 1, 2)),
        japan_withdrew(f"{russia({'3-3 armor': -1})}; {japan({'1-3 armor': -1})}", _withdrawn("armor", 5, 6)),
        japan_withdrew(
            f"{russia({'3-3 armor': -2})}; {japan({'2-3 armor': -2})}",
            short("siberia-floor-armor", 0, 1),
            _withdrawn("armor", 2, 6),
        ),
    ],
    "matching Japan's infantry and air": [
        japan_withdrew(
            f"{russia({'1-2 infantry': -3})}; {japan({'3-2 infantry': -1})}", _withdrawn("infantry", 15, 18)
        ),
        japan_withdrew(
            f"{russia({'2-2 infantry': -2})}; {japan({'3-2 infantry': -1})}",
            short("siberia-matches-infantry", 14, 15),
            _withdrawn("infantry", 15, 18),
        ),
        japan_withdrew(f"{russia({'AAF': -2})}; {japan({'AAF': -2})}", _withdrawn("air", 3, 5)),
        japan_withdrew(
            f"{russia({'AAF': -3})}; {japan({'AAF': -2})}",
            short("siberia-matches-air", 2, 3),
            _withdrawn("air", 3, 5),
        ),
        # One type does not make up for another, and a larger Japanese garrison asks no more than the list.
        japan_withdrew(
            f"{russia({'AAF': -1})}; {japan({'AAF': -1, '3-2 infantry': 2})}", _withdrawn("air", 4, 5)
        ),
        japan_withdrew(f"{russia()}; {japan({'AAF': 2})}"),
    ],
    "without Japan on the sheet": [
        japan_withdrew(russia()),
        japan_withdrew(russia({"3-3 armor": -1}), short("siberia-matches-armor", 1, 2, "undecided")),
        japan_withdrew(russia({"1-2 infantry": -1}), short("siberia-matches-infantry", 17, 18, "undecided")),
        japan_withdrew(russia({"AAF": -1}), short("siberia-matches-air", 4, 5, "undecided")),
    ],
}


@each_case(CASES)
def test_siberia(case):
    case.check()


def test_japanese_units_left_off_the_sheet_have_not_been_seen_to_withdraw():
    def undecided(rest):
        sheet = f"{russia({'AAF': -1})}; Japan; Manchuria: 4 AAF{rest}"
        return [
            each.rule for each in japan_withdrew(sheet, toml=forces("Japan", {"AAF": 5})).report().undecided
        ]

    assert undecided("") == ["siberia-matches-air"]
    assert undecided("; Tokyo: 1 AAF") == undecided("; Lost: 1 AAF") == []
