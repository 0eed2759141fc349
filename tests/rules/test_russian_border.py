"""The Russian border garrison (GS 9.82, 9.91, 9.92). Distances were counted by hand on the grid."""

from functools import partial

from tests.rules.cases import Case, due, each_case, several, short, turn_end
from tests.rules.sheets import SIBERIAN_LIST, control, forces, russia, siberia

_QUOTAS = [
    ("border-infantry-2", "2-3 infantry", 10),
    ("border-infantry-3", "3-3 infantry", 4),
    ("border-armor", "3-5 armor", 6),
    ("border-air", "AAF", 15),
]
# Both garrisons, and nothing to spare.
_ALL = {"3-5 armor": 8, "3-3 infantry": 6, "2-3 infantry": 14, "1-3 infantry": 4, "AAF": 20}
_PACT_LINE = control(Poland="Germany", Eastern_Poland="Russia")

preemptive_war = partial(Case, preemptive_war_in_east=True)


def _armor_in(place, counts, toml=""):
    """The sixth armor unit stands in a place that counts (True), does not (False) or may (None)."""
    missing = short("border-armor", 5, 6, "undecided" if counts is None else "violations")
    sheet = f"{russia(on_border={'3-5 armor': -1})}; {place}: 3-5 armor"
    return turn_end(sheet, *[missing] * (not counts), toml=toml)


def _air_in(place, counts, toml=""):
    sheet = f"{russia(on_border={'AAF': -1})}; {place}: airbase, 1 AAF"
    return turn_end(sheet, *[short("border-air", 14, 15)] * (not counts), toml=toml)


CASES = {
    "met": [Case(russia()), turn_end(russia()), preemptive_war(russia())],
    "due at setup": [
        Case(russia(on_border={unit: -1}), due(rule, least - 1, least)) for rule, unit, least in _QUOTAS
    ],
    "binds at the end of a turn": [
        turn_end(russia(on_border={unit: -1}), short(rule, least - 1, least), rgt=49)
        for rule, unit, least in _QUOTAS
    ],
    "binds at setup in a pre-emptive war": [
        preemptive_war(russia(on_border={unit: -1}), short(rule, least - 1, least), russia_germany_war=True)
        for rule, unit, least in _QUOTAS
    ],
    "lapses": [
        Case(siberia(), russia_germany_war=True),
        turn_end(siberia(), rgt=50),
        turn_end(siberia(), russia_germany_war=True),
        turn_end(siberia(), preemptive_war_in_east=True),
        turn_end(siberia(), preemptive_war_in_east=True, russia_germany_war=False),
    ],
    "each quota is by exact unit": [
        turn_end(
            russia(on_border={"2-3 infantry": -1, "3-3 infantry": 1}), short("border-infantry-2", 9, 10)
        ),
        turn_end(russia(on_border={"3-5 armor": -1, "4-5 armor": 1}), short("border-armor", 5, 6)),
        turn_end(f"{russia(on_border={'AAF': -1})}; Leningrad: air transport", short("border-air", 14, 15)),
    ],
    "four hexes from East Prussia": [_armor_in("J41", True), _armor_in("J42", False)],
    "four hexes from Rumania": [
        _armor_in("R40", True),
        _armor_in("R41", False),
        _armor_in("R40", True, control(Rumania="Axis")),
        # Ceded, Bessarabia leaves S35 the nearest Rumanian hex.
        _armor_in("R39", True, control(Bessarabia="Russia")),
        _armor_in("R40", False, control(Bessarabia="Russia")),
    ],
    "two hexes from Finland": [
        _armor_in("C46", True),
        _armor_in("C47", False),
        _armor_in("C46", False, control(Finland="Allies", Finnish_Border="Allies")),
    ],
    "Poland and the Baltic States count for ground units only when Axis": [
        _armor_in("L42", False),
        _armor_in("L42", False, control(Poland="neutral")),
        _armor_in("L42", True, control(Poland="Germany")),
        _armor_in("L42", True, control(Poland="Axis")),
        _armor_in("L43", False, control(Poland="Germany")),
        _armor_in("H45", False),
        _armor_in("H45", True, control(Baltic_States="Germany")),
        _armor_in("H46", False, control(Baltic_States="Germany")),
    ],
    "control of a single hex": [
        _armor_in("N40", True),
        _armor_in("N40", False, control(R36="Russia")),
        _armor_in("L42", True, control(L38="Germany")),
    ],
    "air: three hexes from an Axis or neutral hex": [
        _air_in("I43", True),
        _air_in("Smolensk", False),
        _air_in("Odessa", False),
        _air_in("Kiev", False),
        _air_in("Kiev", True, control(Poland="neutral")),
        _air_in("Kiev", True, control(Poland="Germany")),
        _air_in("O40", False, control(Poland="Germany")),
    ],
    "doubts": [
        # Measured from D43 and from K37, which the map's sources dispute.
        _armor_in("F43", None),
        _armor_in("K41", None, _PACT_LINE),
        _armor_in("K40", True, _PACT_LINE),
        _armor_in("European Russia", None),
    ],
    "units that Russia has yet to build": [
        preemptive_war(russia(), toml=forces("Russia", _ALL)),
        *(
            preemptive_war(
                russia(on_border={unit: -1}),
                due(rule, least - 1, least),
                toml=forces("Russia", _ALL, {unit: -1}),
            )
            for rule, unit, least in _QUOTAS
        ),
        preemptive_war(
            f"{russia(on_border={'3-5 armor': -2})}; Moscow: 3-5 armor",
            short("border-armor", 4, 5),
            due("border-armor", 5, 6),
            toml=forces("Russia", _ALL, {"3-5 armor": -1}),
        ),
        turn_end(
            f"{russia(on_border={'3-5 armor': -2})}; Unbuilt: 2 x 3-5 armor",
            due("border-armor", 4, 6),
            toml=forces("Russia", _ALL),
        ),
        turn_end(
            russia(on_border={"3-5 armor": -2}),
            short("border-armor", 4, 6, "undecided"),
            toml=forces("Russia", _ALL),
        ),
        turn_end(
            f"{russia(on_border={'3-5 armor': -1})}; Moscow: 3-5 armor",
            short("border-armor", 5, 6),
            toml=forces("Russia", _ALL),
        ),
    ],
    "off until Siberia is at full strength": [
        preemptive_war(
            f"{siberia({'1-2 infantry': -1})}; Moscow: 3-5 armor",
            due("siberia-infantry-1", 3, 4),
            several("border-infantry-2", "notes"),
            toml=forces("Russia", SIBERIAN_LIST, {"1-2 infantry": -1, "3-3 armor": 1}),
        ),
        turn_end(
            f"{siberia({'1-2 infantry': -1})}; Moscow: 3-5 armor; Unbuilt: 1-2 infantry",
            due("siberia-keep-infantry-1", 3, 4),
            several("border-infantry-2", "notes"),
            toml=forces("Russia", _ALL),
        ),
    ],
}


@each_case(CASES)
def test_russian_border(case):
    case.check()
