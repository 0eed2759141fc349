"""GS 2.43E, 2.45A, 7.32A and 8.33."""

from functools import partial

from tests.rules.cases import Case, due, each_case, over, several, short, turn_end
from tests.rules.sheets import control, forces, listed

_PER_LEVEL = [
    ("polish-resistance-armor", "4-6 armor", 1),
    ("polish-resistance-infantry", "3-3 infantry", 2),
    ("polish-resistance-air", "AAF", 2),
]
_ALBANIA = control(Albania="neutral") + forces("Albania", {"1-3 infantry": 2})
_PAIR = "2-3, 1-3"
_TWO_LARGE = forces("Poland", {"2-3 infantry": 2, "1-3 infantry": 7, "AAF": 2})

poland_conquered = partial(Case, toml=control(Poland="Germany"))
border_war = partial(Case, russo_polish_border_war=True)
# War with Japan and a high tension lift Russia's garrisons.
_fighting = partial(border_war, moment="turn-end", russia_japan_war=True, rgt=50)


def _occupiers(levels, changes=None):
    units = {unit: count * levels for _, unit, count in _PER_LEVEL}
    return f"Germany; Central Poland: {listed(units, changes)}"


def _poles(vilna=_PAIR, brest=_PAIR, lvov=_PAIR, rest="4 x 1-3", air="Warsaw: 2 AAF"):
    return f"Poland; Vilna: {vilna}; Brest-Litovsk: {brest}; Lvov: {lvov}; Central Poland: {rest}; {air}"


_ALBANIA_AT_BAY = '[control]\nAlbania = "neutral"\n[forces.Albania]\nat_start = "1-3 infantry"\n'

CASES = {
    "Polish resistance": [
        poland_conquered("Germany; Berlin: 4-6 armor"),
        *(poland_conquered(_occupiers(levels), polish_resistance=levels) for levels in (1, 3)),
        *(
            poland_conquered(
                f"{_occupiers(levels, {unit: -1})}; Berlin: 1 x {unit}",
                short(rule, count * levels - 1, count * levels),
                polish_resistance=levels,
            )
            for levels in (1, 3)
            for rule, unit, count in _PER_LEVEL
        ),
        poland_conquered(
            "Germany; Lvov: 2-6 armor, 3-3 infantry; Warsaw: 3-3 infantry, 2 AAF", polish_resistance=1
        ),
        poland_conquered(
            _occupiers(1, {"3-3 infantry": -1, "1-3 infantry": 3}),
            short("polish-resistance-infantry", 1, 2),
            polish_resistance=1,
        ),
        poland_conquered("Germany; Berlin: 4-6 armor", polish_resistance=1, moment="turn-end"),
    ],
    "Ethiopia": [
        Case("Italy; Ethiopia box: 3 x 1-3 infantry", ethiopia_unconquered=True),
        Case("Italy; Ethiopia box: 4 x 1-3 infantry, 1 AAF", ethiopia_unconquered=True),
        Case(
            "Italy; Ethiopia box: 2 x 1-3 infantry, 3-3 infantry",
            short("ethiopia-unconquered", 2, 3),
            ethiopia_unconquered=True,
        ),
        Case(
            "Italy; Ethiopia box: 2 x 1-3 infantry",
            due("ethiopia-unconquered", 2, 3),
            toml=forces("Italy", {"1-3 infantry": 2}),
            ethiopia_unconquered=True,
        ),
        Case("Italy; Rome: 1-3 infantry"),
        turn_end("Italy; Rome: 1-3 infantry", ethiopia_unconquered=True),
    ],
    "Albania": [
        Case("Albania; Tirane: 1-3; AA27: 1-3", toml=_ALBANIA, albania_invaded=True),
        Case(
            "Albania; Tirane: 1-3; Durazzo: 1-3",
            over("albania-not-in-durazzo", 1, 0),
            toml=_ALBANIA,
            albania_invaded=True,
        ),
        Case("Albania; Tirane: 1-3; Durazzo: 1-3", toml=_ALBANIA),
        turn_end("Albania; Tirane: 1-3; Durazzo: 1-3", toml=_ALBANIA, albania_invaded=True),
    ],
    "border war": [
        border_war(_poles()),
        border_war(
            _poles(rest="2-3"), toml=forces("Poland", {"2-3 infantry": 4, "1-3 infantry": 3, "AAF": 2})
        ),
        border_war(_poles(lvov="2 x 1-3", rest="2-3, 3 x 1-3"), short("border-war-large", 2, 3)),
        border_war(_poles(vilna="2 x 2-3", lvov="2 x 1-3"), short("border-war-small", 0, 1)),
        border_war(
            _poles(brest="2-3", rest="5 x 1-3"),
            short("border-war-pairs", 1, 2),
            short("border-war-small", 0, 1),
        ),
        border_war(_poles(air="Warsaw: 1 AAF; Krakow: 1 AAF"), short("border-war-air", 1, 2)),
        Case("Poland; Central Poland: 3 x 2-3, 7 x 1-3; Krakow: 2 AAF"),
        border_war("Poland; Central Poland: 3 x 2-3, 7 x 1-3; Krakow: 2 AAF", moment="turn-end"),
    ],
    "border war with two 2-3 units": [
        border_war(_poles(lvov="2 x 1-3", rest="3 x 1-3"), toml=_TWO_LARGE),
        border_war(_poles(lvov="1-3"), short("border-war-pairs", 1, 2), toml=_TWO_LARGE),
        border_war(
            _poles(brest="2 x 1-3", lvov="2 x 1-3", rest="2-3, 2 x 1-3"),
            short("border-war-large", 1, 2),
            toml=_TWO_LARGE,
        ),
    ],
    "the course of a border war": [
        _fighting("Russia; Vilna: 3-5 armor; Poland; Warsaw: 1-3 infantry"),
        _fighting("Russia; Warsaw: 3-5 armor", over("border-war-russians", 1, 0)),
        _fighting("Poland; Minsk: 1-3 infantry", over("border-war-poles", 1, 0)),
        _fighting("Russia; Warsaw: 3-5 armor; Poland; Minsk: 1-3 infantry", russo_polish_border_war=False),
    ],
    "the enemies of a local war share no hex": [
        Case(
            sheet,
            *[several(rule)] * at_war,
            *[several("neutrals-apart", "undecided")] * bool(toml),
            moment="turn-end",
            turn=2,
            rgt=50,
            russia_japan_war=True,
            **{fact: at_war},
            toml=toml,
        )
        for rule, fact, toml, sheet in (
            ("border-war-apart", "russo_polish_border_war", "", "Russia; Lvov: 1-3; Poland; Lvov: 1-3"),
            (
                "albania-apart",
                "albania_invaded",
                _ALBANIA_AT_BAY,
                "Italy; Tirane: 1-3; Albania; Tirane: 1-3 infantry",
            ),
        )
        for at_war in (True, False)
    ],
}


@each_case(CASES)
def test_special_starts(case):
    case.check()
