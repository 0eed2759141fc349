"""AWAW 72.12 to 72.14. The classic army is four 2-2s and four 1-2s."""

from functools import partial

from tests.rules.cases import Case, due, each_case, over, several, short, turn_end

_BOX = "India; India box:"
# Four factors: the least that may stay at home.
_HOME = f"{_BOX} 2 x 2-2"

# By then the whole pool can have been built.
at_war = partial(turn_end, britain_japan_war=True, turn=3)
# Six steps of research give the classic army.
after_storm = partial(turn_end, storm_over_asia=True, indian_army_steps=6, turn=3)
untrained = partial(after_storm, indian_army_steps=2)

_MORE_TO_BUILD = '[forces.India]\nat_start = "4 x 2-2, 3 x 1-2"\nallowable = "3-2, 2 x 2-2"'
_EIGHT_FORWARD = f"{_HOME}, 2 x 1-2; Burma: 3 x 2-2, 2 x 1-2"
_FEW_AT_START = '[forces.India]\nat_start = "4 x 2-2 infantry"\nallowable = "2 x 2-2 infantry"\n'
_PRODUCED_BY_BRITISH_FLAGS = {
    0: ("4 x 2-2, 4 x 1-2", 12, 4),
    1: ("4 x 2-2, 5 x 1-2", 13, 5),
    2: ("4 x 2-2, 5 x 1-2", 13, 5),
    3: ("5 x 2-2, 5 x 1-2", 15, 5),
    4: ("5 x 2-2, 5 x 1-2", 15, 5),
}


CASES = {
    "home minimum": [
        Case(f"{_BOX} 4 x 2-2, 4 x 1-2"),
        turn_end(f"{_BOX} 1-2; Calcutta: 2-2; Ceylon: 1-2; Burma: 1-2"),
        turn_end(
            f"{_BOX} 1-2; Calcutta: 2-2; Burma: 1-2; Lost: 3 x 2-2, 2 x 1-2",
            short("india-home-infantry", 3, 4),
        ),
        turn_end(f"{_BOX} 1-2; Calcutta: 2-2; Burma: 1-2", short("india-home-infantry", 3, 4, "undecided")),
        turn_end(f"{_BOX} 2-2, 1-2; Unbuilt: 3 x 2-2, 3 x 1-2", due("india-home-infantry", 3, 4)),
        turn_end(f"{_BOX} 2-2, 1-2", short("india-home-infantry", 3, 4, "undecided")),
        at_war("India; Burma: 2 x 2-2"),
    ],
    "air": [
        after_storm(f"{_HOME}; Colombo: 1 AAF", indian_air_steps=6),
        after_storm(f"{_HOME}; Rangoon: 1 AAF", over("india-home-air", 1, 0), indian_air_steps=6),
        after_storm(f"{_HOME}; Rangoon: 1 AAF", indian_air_steps=6, britain_japan_war=True),
    ],
    "Burma, Malaya and Singapore": [
        Case(f"{_BOX} 2 x 2-2, 3 x 1-2; Burma: 2-2; Malaya: 2-2; Singapore: 1-2"),
        Case(
            f"{_BOX} 2 x 2-2, 2 x 1-2; Burma: 2-2; Malaya: 2-2; Singapore: 2 x 1-2",
            over("india-forward", 6, 5),
        ),
        at_war("India; Burma: 4 x 2-2, 4 x 1-2"),
    ],
    "British flags send produced units forward": [
        after_storm(f"{_HOME}; Burma: 2-2, 4 x 1-2", over("india-forward", 6, 5), british_flags_india=1),
        after_storm(f"{_HOME}, 1-2; Burma: 2-2, 4 x 1-2", british_flags_india=2),
        after_storm(
            f"{_HOME}; Burma: 2-2, 5 x 1-2",
            over("india-forward", 7, 6),
            british_flags_india=2,
        ),
        after_storm(
            f"{_HOME}; Burma: 3 x 2-2, 1-2",
            over("india-forward", 7, 6),
            british_flags_india=3,
        ),
        after_storm(f"{_HOME}, 3 x 1-2; Burma: 3 x 2-2, 2 x 1-2", british_flags_india=4),
        after_storm(
            f"{_HOME}; Burma: 3 x 2-2, 3 x 1-2",
            over("india-forward", 9, 8),
            british_flags_india=4,
        ),
        after_storm(
            f"{_HOME}, 2 x 1-2; Burma: 2 x 2-2, 2 x 1-2",
            over("india-forward", 6, 5),
            british_flags_india=4,
            moment="setup",
        ),
    ],
    "a produced unit that the sheet does not show is in doubt": [
        after_storm(
            f"{_HOME}; Burma: 2-2, 4 x 1-2", over("india-forward", 6, 5, "undecided"), british_flags_india=2
        ),
        after_storm(
            f"{_BOX} 2-2, 2 x 1-2; Burma: 3 x 2-2, 1-2",
            over("india-forward", 7, 5, "undecided"),
            british_flags_india=4,
        ),
        # Both produced units are three factors, and the first turn builds two.
        untrained(
            _EIGHT_FORWARD, over("india-builds-infantry-slowly", 14, 13), british_flags_india=4, turn=1
        ),
        untrained(_EIGHT_FORWARD, british_flags_india=4, turn=2),
    ],
    "places that the table does not list": [
        *(
            turn_end(f"{_HOME}; {place}: 1-2", over("india-nowhere-else", 1, 0))
            for place in ("Hong Kong", "Sarawak", "Australia box", "Thailand")
        ),
        at_war(f"{_HOME}; Sarawak: 1-2; Thailand: 1-2"),
        at_war(f"{_HOME}; Hong Kong: 1-2", over("india-southeast-asia", 1, 0)),
        at_war(f"{_HOME}; Australia box: 1-2", over("india-southeast-asia", 1, 0)),
    ],
    "home maximum by British flags": [
        case
        for flags, (units, most, small) in _PRODUCED_BY_BRITISH_FLAGS.items()
        for case in (
            after_storm(f"{_BOX} {units}", british_flags_india=flags),
            after_storm(
                f"{_BOX} {units}, 1-2",
                over("india-home-most", most + 1, most),
                over("forces", small + 1, small),
                *[over("india-production", 16, 15)] * (most == 15),
                british_flags_india=flags,
            ),
        )
    ],
    "the home maximum rises with research": [
        after_storm(f"{_BOX} 3-2, 5 x 2-2, 4 x 1-2", indian_army_steps=12)
    ],
    "units produced early stay at home": [
        after_storm(f"{_HOME}, 1-2; Burma: 4 x 1-2", british_flags_india=1),
        after_storm(f"{_HOME}; Burma: 5 x 1-2", over("india-produced-small", 5, 4), british_flags_india=1),
        after_storm(f"{_HOME}; Burma: 5 x 1-2", british_flags_india=2),
        after_storm(
            f"{_BOX} 2-2, 2 x 1-2; Burma: 4 x 2-2",
            over("india-forward", 8, 5),
            british_flags_india=3,
        ),
        after_storm(
            f"{_BOX} 4 x 1-2; Burma: 5 x 2-2",
            over("india-produced-large", 5, 4),
            over("india-forward", 10, 5),
            british_flags_india=3,
        ),
        after_storm(
            f"{_BOX} 4 x 1-2; Burma: 5 x 2-2",
            over("india-forward", 10, 7),
            british_flags_india=4,
        ),
    ],
    "units produced in the usual way go where they like": [
        after_storm(f"{_HOME}; Burma: 5 x 1-2", british_flags_india=1, britain_japan_war=True),
        after_storm(f"{_HOME}; Burma: 5 x 1-2", british_flags_india=1, turn=11),
        after_storm("India; Burma: 5 x 2-2", british_flags_india=3, britain_japan_war=True),
        after_storm(
            f"{_BOX} 4 x 1-2; Burma: 5 x 2-2",
            over("india-forward", 10, 5),
            british_flags_india=3,
            turn=11,
        ),
    ],
    "production": [
        at_war(f"{_BOX} 5 x 2-2, 5 x 1-2"),
        at_war(f"{_BOX} 4 x 2-2, 7 x 1-2"),
        at_war(f"{_BOX} 5 x 2-2, 6 x 1-2", over("india-production", 16, 15)),
        turn_end(f"{_BOX} 5 x 2-2, 5 x 1-2", turn=11),
        turn_end(f"{_BOX} 4 x 2-2, 5 x 1-2", over("forces", 5, 4), over("india-home-most", 13, 12), turn=10),
    ],
    "Europe": [
        Case(f"{_BOX} 4 x 2-2, 3 x 1-2; Cairo: 1-3 infantry", over("india-not-in-europe-at-setup", 1, 0)),
        turn_end(f"{_HOME}; Cairo: 2-3 infantry; Ethiopia box: 1-3 infantry"),
        turn_end(f"{_HOME}; London: 1-3 infantry", over("india-europe-fronts", 1, 0)),
        at_war(f"{_HOME}; Moscow: 1-3 infantry", over("india-europe-fronts", 1, 0)),
        turn_end(f"{_HOME}; Cairo: 2 x 1-3 infantry", over("india-europe-small", 2, 1)),
        turn_end(
            f"{_HOME}; Cairo: 2 x 2-3 infantry",
            over("india-europe-large", 2, 1),
            over("india-europe-factors", 4, 3),
        ),
        at_war(f"{_HOME}; Cairo: 2 x 2-3 infantry", over("india-europe-large", 2, 1)),
        after_storm(f"{_HOME}; Cairo: 3-3 infantry", over("india-europe-others", 1, 0), indian_army_steps=12),
    ],
    "three infantry factors a turn": [
        turn_end(f"{_BOX} 6 x 2-2", several("india-builds-infantry"), turn=1, toml=_MORE_TO_BUILD),
        at_war(f"{_BOX} 5 x 2-2, 5 x 1-2", turn=1),
        after_storm(f"{_BOX} 3-2, 4 x 2-2, 4 x 1-2", indian_army_steps=12, turn=1),
        after_storm(f"{_BOX} 3-2, 5 x 2-2", several("india-builds-infantry"), indian_army_steps=12, turn=1),
        after_storm(
            f"{_BOX} 5 x 2-2, 6 x 1-2",
            over("india-builds-infantry", 16, 15),
            indian_army_steps=9,
            turn=1,
            britain_japan_war=True,
        ),
    ],
    "two without army research": [
        untrained(f"{_BOX} 5 x 2-2", turn=1, toml=_MORE_TO_BUILD),
        untrained(
            f"{_BOX} 4 x 2-2, 3-2", over("india-builds-infantry-slowly", 11, 10), turn=1, toml=_MORE_TO_BUILD
        ),
        untrained(f"{_BOX} 5 x 2-2, 3 x 1-2", britain_japan_war=True, turn=1),
        untrained(
            f"{_BOX} 5 x 2-2, 4 x 1-2",
            over("india-builds-infantry-slowly", 14, 13),
            britain_japan_war=True,
            turn=1,
        ),
        untrained(f"{_BOX} 5 x 2-2, 4 x 1-2", britain_japan_war=True, turn=1, indian_army_steps=3),
        untrained(f"{_BOX} 4 x 2-2, 5 x 1-2", turn=11),
        untrained(
            f"{_BOX} 4 x 2-2, 6 x 1-2",
            over("india-builds-first-production", 14, 13),
            over("india-builds-infantry-slowly", 14, 13),
            turn=11,
        ),
        *(
            untrained(f"{_BOX} 4 x 2-2, 6 x 1-2", **({"turn": 11} | facts))
            for facts in (
                {"turn": 12},
                {"britain_japan_war": True},
                {"british_flags_india": 1},
                {"indian_army_steps": 3},
            )
        ),
    ],
    "production waits for an Allied turn of the war": [
        at_war(f"{_BOX} 4 x 2-2, 5 x 1-2", over("forces", 5, 4), turn=8, allied_turns_since_japan_war=0),
        at_war(f"{_BOX} 4 x 2-2, 7 x 1-2", turn=8, allied_turns_since_japan_war=1),
        untrained(
            f"{_BOX} 5 x 2-2, 4 x 1-2",
            over("india-builds-infantry-slowly", 14, 13),
            britain_japan_war=True,
            turn=8,
            allied_turns_since_japan_war=1,
        ),
        untrained(f"{_BOX} 5 x 2-2, 4 x 1-2", britain_japan_war=True, turn=8, allied_turns_since_japan_war=2),
    ],
    "a turn gives one 2-2": [
        turn_end(
            f"{_BOX} 7 x 2-2",
            over("india-builds-infantry", 7, 6),
            turn=2,
            toml=_FEW_AT_START.replace("2 x", "3 x"),
        ),
        turn_end(f"{_BOX} 6 x 2-2", turn=2, toml=_FEW_AT_START.replace("2 x", "3 x")),
    ],
    "one AAF a turn": [
        after_storm(f"{_HOME}, 1 AAF", indian_air_steps=12, turn=1),
        after_storm(f"{_HOME}, 2 AAF", over("india-builds-air", 2, 1), indian_air_steps=12, turn=1),
        after_storm(f"{_HOME}, 2 AAF", indian_air_steps=12, turn=2),
    ],
    "the slower rate alone is named": [
        untrained(
            f"{_BOX} 6 x 2-2", over("india-builds-infantry-slowly", 12, 10), toml=_FEW_AT_START, turn=1
        ),
    ],
}


@each_case(CASES)
def test_india(case):
    case.check()
