"""The British Pacific commitment (AWAW 72.13, 72.17, GS 4.57)."""

from functools import partial

from tests.rules.cases import Case, due, each_case, over, short, turn_end
from tests.rules.sheets import BRITISH_LIST, britain, forces

# The end of a rule's id, its unit, how much of it the list has, and one counter's worth.
_LIST = [
    ("light-armor", "2-3 armor", 1, 1),
    ("infantry", "1-2 infantry", 3, 1),
    ("replacements", "replacement", 2, 1),
    ("air", "AAF", 2, 1),
    ("cruiser", "CA", 2, 2),
    ("destroyer", "DD", 1, 1),
]
_COUNTERS = {"CA": "CA2", "DD": "DD1", "AAF": "1 AAF"}
_HEAVY = {"2-3 armor": -1, "3-3 armor": 1}
_LATER = over("british-pacific-later-heavy-armor", 1, 0, "undecided")
_FORWARD_BY_JAPANESE_FLAGS = {0: 3, 1: 3, 2: 2, 3: 1, 4: 0}

after_storm = partial(Case, storm_over_asia=True)


def _forward(count):
    places = ("Burma", "Malaya", "Singapore")[:count]
    return "; ".join([britain({"1-2 infantry": -count}), *(f"{place}: 1-2 infantry" for place in places)])


CASES = {
    "the list": [
        Case(britain()),
        Case(f"{britain()}; London: 2-5 armor, 3-4 infantry, 5 AAF; Malta: CA4"),
        Case(
            "Britain; Hong Kong: 2 x 1-2 infantry, DD1; Sarawak: 1-2 infantry; Rabaul: 2 AAF, CA2;"
            "Australia box: 2-3 armor, 2 replacements"
        ),
    ],
    "one counter short at setup": [
        Case(britain({unit: -step}), short(f"british-pacific-{name}", count - step, count))
        for name, unit, count, step in _LIST
    ],
    "one counter more at setup": [
        Case(britain({unit: step}), over(f"british-pacific-{name}", count + step, count))
        for name, unit, count, step in _LIST
    ],
    "units that are not on the list": [
        Case(f"{britain()}, {unit}", over("british-pacific-nothing-else", 1, 0))
        for unit in ("3-2 infantry", "BC3 Repulse", "1 NAS")
    ],
    "the armor unit at setup": [
        Case(britain(), british_armor_steps=11),
        Case(britain({"3-3 armor": 1}), over("british-pacific-no-heavy-armor", 1, 0), british_armor_steps=11),
        Case(britain({"2-3 armor": -1}), short("british-pacific-light-armor", 0, 1), british_armor_steps=11),
        Case(britain(_HEAVY), british_armor_steps=12),
        Case(britain({"3-3 armor": 1}), over("british-pacific-no-light-armor", 1, 0), british_armor_steps=12),
        Case(britain({"2-3 armor": -1}), short("british-pacific-heavy-armor", 0, 1), british_armor_steps=12),
        Case(
            britain(_HEAVY | {"3-3 armor": 2}),
            over("british-pacific-heavy-armor", 2, 1),
            british_armor_steps=12,
        ),
    ],
    "one counter short at the end of a turn": [
        turn_end(britain({unit: -step}), short(f"british-pacific-keep-{name}", count - step, count))
        for name, unit, count, step in _LIST
    ],
    "only British ground counts at the end of a turn": [
        *(
            turn_end(
                f"{britain({unit: -step})}; Pacific U.S. box: {_COUNTERS.get(unit, unit)}",
                short(f"british-pacific-keep-{name}", count - step, count),
            )
            for name, unit, count, step in _LIST
        ),
        turn_end(
            f"{britain({'2-3 armor': -1})}; Philippines: 2-3 armor",
            short("british-pacific-keep-light-armor", 0, 1),
        ),
        turn_end(f"{britain({'2-3 armor': -1})}; Australia box: 2-3 armor"),
    ],
    "the armor unit at the end of a turn": [
        turn_end(
            britain(_HEAVY), short("british-pacific-keep-light-armor", 0, 1), _LATER, british_armor_steps=11
        ),
        turn_end(britain({"3-3 armor": 1}), _LATER),
        turn_end(britain({"3-3 armor": 1}), britain_japan_war=True),
        turn_end(britain(), british_armor_steps=11),
        turn_end(britain(_HEAVY), british_armor_steps=12),
        turn_end(britain(), short("british-pacific-keep-heavy-armor", 0, 1), british_armor_steps=12),
    ],
    "reinforcements may follow": [
        turn_end(britain()),
        turn_end(f"{britain(BRITISH_LIST)}, 3-2 infantry, BC3 Repulse"),
    ],
    "war frees the list": [
        turn_end("Britain; London: 2-5 armor", britain_japan_war=True),
        turn_end("Britain; London: 3-5 armor", britain_japan_war=True, british_armor_steps=12),
    ],
    "units that Britain has yet to build": [
        Case(
            britain({"2-3 armor": -1}),
            due("british-pacific-light-armor", 0, 1),
            toml=forces("Britain", BRITISH_LIST, {"2-3 armor": -1}),
        ),
        Case(
            f"{britain({'1-2 infantry': -2})}; London: 1-3 infantry",
            short("british-pacific-infantry", 1, 2),
            due("british-pacific-infantry", 2, 3),
            toml=forces("Britain", BRITISH_LIST, {"1-2 infantry": -1}),
        ),
    ],
    "infantry forward, by Japanese flags": [
        *(
            after_storm(_forward(most), japanese_flags_india=flags)
            for flags, most in _FORWARD_BY_JAPANESE_FLAGS.items()
        ),
        *(
            after_storm(
                _forward(most + 1),
                over("british-infantry-forward", most + 1, most),
                japanese_flags_india=flags,
            )
            for flags, most in _FORWARD_BY_JAPANESE_FLAGS.items()
            if most < 3
        ),
        after_storm(f"{_forward(3)}; Burma: 1-2 infantry", japanese_flags_india=1, moment="turn-end"),
        after_storm(_forward(3), japanese_flags_india=4, moment="turn-end", britain_japan_war=True),
    ],
}


@each_case(CASES)
def test_british_pacific(case):
    case.check()
