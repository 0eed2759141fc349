"""AWAW 71.12 to 71.14. The classic army is a 2-2 and three 1-2s; two 2-2s and a 1-2 join it in turn 5."""

from functools import partial

from tests.rules.cases import Case, due, each_case, over, several, short
from tests.rules.cases import turn_end as with_navy

_BOX = "Australia; Australia box:"
_NAVY = f"{_BOX} CA4, DD2"
# Four factors: the least that may stay at home.
_HOME = f"{_BOX} 2 x 2-2"
_TURN_1_HOME = f"{_BOX} 2-2, 2 x 1-2"

# Most cases leave the ships out.
turn_end = partial(with_navy, disable="australia-home-navy")
# By then the whole pool can have been built.
turn_9 = partial(turn_end, turn=9)
at_war = partial(turn_9, britain_japan_war=True)
# Six steps of research give the classic army.
after_storm = partial(turn_9, storm_over_asia=True, australian_army_steps=6)
untrained = partial(after_storm, australian_army_steps=2)
larger_army = partial(after_storm, australian_army_steps=12)
_MORE_TO_BUILD = '[forces.Australia]\nat_start = "2-2, 3 x 1-2"\nallowable = "3-2, 2-2, 2 x 1-2"'
_SHIPS_LISTED = '[forces.Australia]\nat_start = "2-2, 2 x 1-2, CVL Sydney, BC2 Antipodes"'


def _at_home(factors):
    """Seven factors in all, with the rest in New Guinea."""
    home = {3: "2-2, 1-2", 4: "2 x 2-2", 5: "2 x 2-2, 1-2", 6: "2 x 2-2, 2 x 1-2", 7: "2 x 2-2, 3 x 1-2"}
    away = {3: "2-2, 2 x 1-2", 4: "3 x 1-2", 5: "2 x 1-2", 6: "1-2"}
    return f"{_BOX} {home[factors]}" + (f"; New Guinea: {away[factors]}" if factors in away else "")


def _two_ships(*found, home=0, india=0, turn=1, toml=""):
    """`home` and `india` are the steps of shipbuilding research."""
    return after_storm(
        f"{_TURN_1_HOME}, CVL Sydney, BC2 Antipodes",
        over("australia-builds-unknown", 2, 0, "not_checked"),
        *found,
        australian_shipbuilding_steps=home,
        indian_shipbuilding_steps=india,
        turn=turn,
        toml=toml,
    )


_HOME_BY_JAPANESE_FLAGS = {0: 4, 1: 4, 2: 5, 3: 6, 4: 7}
_PRODUCED_BY_BRITISH_FLAGS = {
    0: ("3 x 2-2, 4 x 1-2", 10, 4),
    1: ("3 x 2-2, 5 x 1-2", 11, 5),
    2: ("3 x 2-2, 5 x 1-2", 11, 5),
    3: ("4 x 2-2, 5 x 1-2", 13, 5),
    4: ("4 x 2-2, 5 x 1-2", 13, 5),
}

CASES = {
    "ships left off the sheet may be abroad": [
        with_navy(f"{_NAVY}, 2-2, 3 x 1-2"),
        with_navy(f"{_BOX} CA4, DD1, 2-2, 3 x 1-2", short("australia-home-navy", 5, 6, "undecided")),
        with_navy(f"{_BOX} CA4, DD1, 2-2, 3 x 1-2; Lost: DD1", due("australia-home-navy", 5, 6)),
        with_navy(f"{_BOX} 2-2, 3 x 1-2", britain_japan_war=True),
        with_navy(f"{_BOX} 2-2, 3 x 1-2", theaters="european"),
    ],
    "home minimum": [
        Case(f"{_NAVY}; Darwin: 2-2, 1-2; Australia: 1-2; Malaya: 1-2"),
        Case(f"{_NAVY}, 2-2, 1-2; Malaya: 2 x 1-2", short("australia-home-infantry", 3, 4)),
        at_war("Australia; New Guinea: 3 x 2-2"),
    ],
    "home minimum by Japanese flags": [
        case
        for flags, least in _HOME_BY_JAPANESE_FLAGS.items()
        for case in (
            after_storm(_at_home(least), japanese_flags_australia=flags),
            after_storm(
                _at_home(least - 1),
                short("australia-home-infantry", least - 1, least),
                japanese_flags_australia=flags,
            ),
        )
    ],
    "flags count only after Storm Over Asia": [turn_9(_at_home(4), japanese_flags_australia=4)],
    "too few units for the home minimum": [
        Case(
            f"{_TURN_1_HOME}, CA2",
            due("australia-home-infantry", 4, 7),
            storm_over_asia=True,
            japanese_flags_australia=4,
        ),
        Case(
            f"{_BOX} 2-2, 1-2, CA2; Malaya: 1-2",
            short("australia-home-infantry", 3, 4),
            due("australia-home-infantry", 4, 7),
            storm_over_asia=True,
            japanese_flags_australia=4,
        ),
    ],
    "air and ships": [
        turn_9(f"{_HOME}, 1 AAF, CA4; Darwin: 1 AAF, DD2"),
        turn_9(f"{_HOME}; Rabaul: 1 AAF", over("australia-home-air-and-ships", 1, 0)),
        turn_9(f"{_HOME}; Singapore: DD1", over("australia-home-air-and-ships", 1, 0)),
        at_war(f"{_HOME}; Singapore: 2 AAF, CA4, DD2"),
    ],
    "possessions on the Pacific front": [
        larger_army(f"{_HOME}; New Guinea: 2 x 2-2; Rabaul: 2 x 1-2"),
        larger_army(
            f"{_HOME}; New Guinea: 2 x 2-2; Rabaul: 2 x 1-2; Tarawa: 1-2",
            over("australia-pacific-possessions", 7, 6),
        ),
        at_war("Australia; New Guinea: 3 x 2-2, 4 x 1-2"),
    ],
    "one limit for Europe and Southeast Asia": [
        turn_9(f"{_HOME}; Burma: 1-2; Malaya: 1-2; Singapore: 1-2"),
        turn_9(f"{_HOME}; Burma: 2 x 1-2; Malaya: 1-2; Singapore: 1-2", over("australia-overseas", 4, 3)),
        turn_9(f"{_HOME}; Cairo: 2-3 infantry; Malaya: 1-2"),
        turn_9(
            f"{_HOME}; Cairo: 2-3 infantry; Ethiopia box: 1-3 infantry; Malaya: 1-2",
            over("australia-overseas", 4, 3),
        ),
        at_war(f"{_HOME}; Malaya: 2-2, 4 x 1-2"),
    ],
    "British flags send produced units forward": [
        after_storm(f"{_HOME}; Malaya: 4 x 1-2", over("australia-overseas", 4, 3), british_flags_australia=1),
        after_storm(f"{_HOME}; Malaya: 3 x 1-2", british_flags_australia=2),
        after_storm(f"{_HOME}, 1-2; Malaya: 4 x 1-2", british_flags_australia=2),
        after_storm(
            f"{_HOME}; Malaya: 4 x 1-2",
            over("australia-overseas", 4, 3, "undecided"),
            british_flags_australia=2,
        ),
        at_war(
            f"{_HOME}; Malaya: 4 x 1-2",
            storm_over_asia=True,
            australian_army_steps=6,
            british_flags_australia=2,
        ),
        after_storm(
            f"{_HOME}; Malaya: 5 x 1-2",
            over("australia-overseas", 5, 4),
            british_flags_australia=2,
        ),
        after_storm(
            f"{_HOME}; Malaya: 2 x 2-2, 1-2",
            over("australia-overseas", 5, 4),
            british_flags_australia=3,
        ),
        after_storm(f"{_HOME}, 3 x 1-2; Malaya: 2 x 2-2, 2 x 1-2", british_flags_australia=4),
        after_storm(
            f"{_HOME}; Malaya: 2 x 2-2, 3 x 1-2",
            over("australia-overseas", 7, 6),
            british_flags_australia=4,
        ),
        # The extra factor is the produced 1-2's alone.
        after_storm(
            f"{_BOX} 4 x 1-2; Malaya: 2 x 2-2",
            over("australia-overseas", 4, 3),
            british_flags_australia=2,
        ),
        Case(
            f"{_BOX} CA2; Malaya: 2-2, 2 x 1-2",
            over("australia-overseas", 4, 3),
            short("australia-home-infantry", 0, 4),
            storm_over_asia=True,
            british_flags_australia=4,
        ),
    ],
    "places that the table does not list": [
        *(
            turn_9(f"{_HOME}; {place}: 1-2", over("australia-nowhere-else", 1, 0))
            for place in ("India box", "Ceylon", "Hong Kong", "Sarawak", "New Caledonia", "Philippines")
        ),
        at_war(f"{_HOME}; Hong Kong: 1-2; India box: 1-2"),
    ],
    "home maximum by British flags": [
        case
        for flags, (units, most, small) in _PRODUCED_BY_BRITISH_FLAGS.items()
        for case in (
            after_storm(f"{_BOX} {units}", british_flags_australia=flags),
            after_storm(
                f"{_BOX} {units}, 1-2",
                over("australia-home-most", most + 1, most),
                over("forces", small + 1, small),
                *[over("australia-production", 14, 13)] * (most == 13),
                british_flags_australia=flags,
            ),
        )
    ],
    "the home maximum rises with research": [larger_army(f"{_BOX} 3-2, 4 x 2-2, 4 x 1-2")],
    "units produced early stay at home": [
        after_storm(f"{_HOME}, 1-2; New Guinea: 4 x 1-2", british_flags_australia=1),
        after_storm(
            f"{_HOME}; New Guinea: 5 x 1-2", over("australia-produced-small", 5, 4), british_flags_australia=1
        ),
        after_storm(f"{_HOME}; New Guinea: 4 x 1-2; Malaya: 1-2", british_flags_australia=2),
        after_storm(f"{_BOX} 2-2, 4 x 1-2; New Guinea: 3 x 2-2", british_flags_australia=3),
        after_storm(
            f"{_BOX} 4 x 1-2; New Guinea: 3 x 2-2; Malaya: 2-2",
            over("australia-produced-large", 4, 3),
            british_flags_australia=3,
        ),
        after_storm(f"{_BOX} 4 x 1-2; New Guinea: 3 x 2-2; Malaya: 2-2", british_flags_australia=4),
    ],
    "units produced early go only to Burma, Malaya or Singapore": [
        case
        for flags, sheet, have, most in (
            (2, f"{_HOME}; New Guinea: 5 x 1-2", 5, 4),
            (2, f"{_HOME}; New Guinea: 4 x 1-2; Cairo: 1-3 infantry", 5, 4),
            (4, f"{_BOX} 4 x 1-2; New Guinea: 3 x 2-2; Cairo: 2-3 infantry", 4, 3),
        )
        for case in (
            after_storm(sheet, over("australia-produced-forward", have, most), british_flags_australia=flags),
            after_storm(sheet, british_flags_australia=flags, turn=11),
            after_storm(sheet, british_flags_australia=flags, britain_japan_war=True),
        )
    ],
    "units produced in the usual way go where they like": [
        after_storm(sheet, british_flags_australia=flags, **facts)
        for facts in ({"britain_japan_war": True}, {"turn": 11})
        for flags, sheet in (
            (1, f"{_HOME}; New Guinea: 5 x 1-2"),
            (3, f"{_BOX} 4 x 1-2; New Guinea: 3 x 2-2; Malaya: 2-2"),
        )
    ],
    "production": [
        at_war(f"{_BOX} 4 x 2-2, 5 x 1-2"),
        at_war(f"{_BOX} 3 x 2-2, 7 x 1-2"),
        at_war(f"{_BOX} 4 x 2-2, 6 x 1-2", over("australia-production", 14, 13)),
        turn_end(f"{_BOX} 4 x 2-2, 5 x 1-2", turn=11),
        turn_end(
            f"{_BOX} 3 x 2-2, 5 x 1-2", over("forces", 5, 4), over("australia-home-most", 11, 10), turn=10
        ),
    ],
    "Europe": [
        Case(f"{_NAVY}, 2-2, 2 x 1-2; Cairo: 1-3 infantry", over("australia-not-in-europe-at-setup", 1, 0)),
        turn_end(f"{_TURN_1_HOME}; Cairo: 1-3 infantry"),
        turn_end(f"{_TURN_1_HOME}; Gibraltar: 1-3 infantry"),
        turn_end(f"{_TURN_1_HOME}; Ethiopia box: 1-3 infantry"),
        turn_end(f"{_TURN_1_HOME}; London: 1-3 infantry", over("australia-europe-fronts", 1, 0)),
        at_war(f"{_HOME}; South Africa box: 1-3 infantry", over("australia-europe-fronts", 1, 0)),
        at_war(f"{_HOME}; Cairo: 1-3 infantry, 2-3 infantry"),
        turn_9(f"{_HOME}; Cairo: 2 x 1-3 infantry", over("australia-europe-small", 2, 1)),
        at_war(f"{_TURN_1_HOME}; Cairo: 2 x 2-3 infantry", over("australia-europe-large", 2, 1)),
        at_war(f"{_HOME}; Cairo: 1 AAF", over("australia-europe-others", 1, 0)),
        larger_army(f"{_HOME}; Cairo: 3-3 infantry", over("australia-europe-others", 1, 0)),
    ],
    "the 2-2 waits four turns": [
        *(
            at_war(f"{_BOX} 4 x 1-2; Cairo: 2-3 infantry", over("australia-europe-large", 1, 0), turn=turn)
            for turn in (1, 2, 3, 4)
        ),
        *(at_war(f"{_BOX} 4 x 1-2; Cairo: 2-3 infantry", turn=turn) for turn in (5, 6, 20)),
    ],
    "war with Japan frees the four factors at home": [
        at_war(f"{_BOX} 2-2, 1-2; Cairo: 1-3 infantry", short("australia-europe-at-war", 3, 4, "notes")),
        at_war("Australia; Cairo: 1-3 infantry", theaters="european", turn=8),
    ],
    "units left off the sheet may be at home": [
        turn_end(
            "Australia; Suez: 1-3 infantry", short("australia-home-infantry", 0, 4, "undecided"), turn=2
        ),
        turn_end("Australia; Malaya: 2 x 1-2", short("australia-home-infantry", 0, 4), turn=2),
    ],
    "recalled in Fall 1941": [
        turn_end(_HOME, theaters="european", turn=9),
        turn_end(f"{_HOME}; Cairo: 1-3 infantry", theaters="european", turn=8),
        turn_end(
            f"{_HOME}; Cairo: 1-3 infantry", over("australia-recalled", 1, 0), theaters="european", turn=9
        ),
        turn_end(f"{_HOME}; Cairo: 1-3 infantry", turn=9),
        after_storm(f"{_HOME}; Cairo: 1-3 infantry", theaters="european", turn=9),
    ],
    "Fall 1941 follows the start of the war": [
        turn_end(f"{_HOME}; Cairo: 1-3 infantry", *found, theaters="european", turn=turn, spring_1942_turn=8)
        for turn, found in ((5, ()), (6, [over("australia-recalled", 1, 0)]))
    ],
    "three infantry factors a turn": [
        turn_end(f"{_BOX} 2 x 2-2, 4 x 1-2", turn=5),
        turn_end(f"{_BOX} 3 x 2-2, 4 x 1-2", turn=6),
        # Leaving older units off the sheet does not hide the new ones.
        turn_end(f"{_BOX} 3 x 2-2", several("australia-builds-infantry"), turn=5),
        at_war(f"{_BOX} 2-2, 6 x 1-2", turn=1),
        turn_end(f"{_BOX} 2 x 2-2, 4 x 1-2", turn=5),
        at_war(
            f"{_BOX} 2 x 2-2, 5 x 1-2", over("australia-builds-infantry", 9, 8), turn=1, toml=_MORE_TO_BUILD
        ),
        turn_end(f"{_BOX} 3 x 2-2, 3 x 1-2", several("australia-builds-infantry"), turn=5),
        # Two turns give six factors, but only two 2-2 units.
        at_war(
            f"{_BOX} 4 x 2-2", over("australia-builds-infantry", 4, 3), turn=6, allied_turns_since_japan_war=1
        ),
        at_war(f"{_BOX} 4 x 2-2", turn=6, allied_turns_since_japan_war=3),
        after_storm(f"{_BOX} 3-2, 2-2", australian_army_steps=12, turn=1),
        after_storm(f"{_BOX} 2 x 2-2, 3 x 1-2", australian_army_steps=3, turn=5),
        after_storm(f"{_BOX} 3 x 2-2", several("australia-builds-infantry"), australian_army_steps=3, turn=5),
    ],
    "two without army research": [
        untrained(
            f"{_BOX} 2-2, 3-2", over("australia-builds-infantry-slowly", 5, 4), turn=1, toml=_MORE_TO_BUILD
        ),
        untrained(f"{_BOX} 2 x 2-2, 2 x 1-2", turn=5),
        untrained(f"{_BOX} 2 x 2-2, 3 x 1-2", over("australia-builds-infantry-slowly", 7, 6), turn=5),
        untrained(f"{_BOX} 3 x 2-2", over("australia-builds-infantry-slowly", 6, 4), turn=5),
        untrained(f"{_BOX} 3 x 2-2, 5 x 1-2", turn=11),
        untrained(
            f"{_BOX} 3 x 2-2, 6 x 1-2",
            over("australia-builds-first-production", 12, 11),
            over("australia-builds-infantry-slowly", 12, 11),
            turn=11,
        ),
        *(
            untrained(f"{_BOX} 3 x 2-2, 6 x 1-2", **({"turn": 11} | facts))
            for facts in (
                {"turn": 12},
                {"britain_japan_war": True},
                {"british_flags_australia": 1},
                {"australian_army_steps": 3},
            )
        ),
    ],
    "one AAF a turn": [
        turn_end(f"{_HOME}, 1 AAF", turn=5),
        turn_end(f"{_HOME}, 2 AAF", over("australia-builds-air", 2, 1), turn=5),
        turn_end(f"{_HOME}, 2 AAF", turn=6),
    ],
    "one named ship at a time": [
        after_storm(
            f"{_HOME}, 1 NAS",
            over("australia-builds-unknown", 1, 0, "not_checked"),
            australian_naval_air_steps=2,
        ),
        _two_ships(home=9, turn=2),
        *(
            _two_ships(over("australia-builds-ships", 2, 1), **{yard: steps})
            for yard in ("home", "india")
            for steps in (9, 11)
        ),
        *(_two_ships(home=home, india=india) for home, india in ((12, 0), (0, 12), (9, 9))),
        _two_ships(home=8, india=8, toml=_SHIPS_LISTED),
    ],
}


@each_case(CASES)
def test_australia(case):
    case.check()
