"""The Siberian garrison (AWAW 81.41 to 81.43, GS 9.81). The list is worth 45 BRPs."""

from functools import partial

from tests.rules.cases import Case, due, each_case, over, short, turn_end
from tests.rules.sheets import SIBERIAN_LIST, forces, japan, russia, siberia

_LIST = [
    ("armor", "3-3 armor", 2),
    ("infantry-3", "3-2 infantry", 2),
    ("infantry-2", "2-2 infantry", 4),
    ("infantry-1", "1-2 infantry", 4),
    ("air", "AAF", 5),
]
_REINFORCED = russia({"1-2 infantry": 1})
_THIRTY_BRPS = {"AAF": -5}
_TWENTY_NINE_BRPS = {"AAF": -5, "1-2 infantry": -1}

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
            toml=forces("Russia", SIBERIAN_LIST, {"3-3 armor": -1}),
        ),
        Case(
            f"{siberia({'AAF': -2})}; Moscow: 1 AAF",
            short("siberia-air", 3, 4),
            due("siberia-air", 4, 5),
            toml=forces("Russia", SIBERIAN_LIST, {"AAF": -1}),
        ),
        turn_end(siberia({"AAF": -1}), due("siberia-keep-air", 4, 5), toml=forces("Russia", SIBERIAN_LIST)),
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
        turn_end(_REINFORCED, over("siberia-not-reinforced", 46, 45), rgt=9),
        japan_withdrew(f"{_REINFORCED}; {japan()}", over("siberia-not-reinforced", 46, 45)),
        turn_end(_REINFORCED, rgt=10),
        turn_end(_REINFORCED, russian_civilian_factory=True),
        turn_end(_REINFORCED, russia_germany_war=True),
        turn_end(_REINFORCED, preemptive_war_in_east=True),
        turn_end(_REINFORCED, russia_japan_war=True),
        turn_end(_REINFORCED, siberian_release="german-war"),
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
