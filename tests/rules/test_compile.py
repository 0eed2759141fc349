"""Every key of the rule language, tried in a house rule. All the rules here are invented."""

from functools import partial

from tests.rules.cases import Case, Found, due, each_case, over, short
from tests.rules.sheets import forces

_GERMANS = "Germany; Berlin: 4-6 armor, 3-3 infantry, 2 AAF; Kiel: 1-3 infantry, CA4, BC3 Gneisenau"
_AXIS = f"{_GERMANS}; Italy; Rome: 2-5 armor, 1 AAF; Tobruk: 2-3 infantry"
_BRITISH = "Britain; London: 3-4 infantry; Malta: 1-3 infantry; Calcutta: 1-2 infantry; Colombo: 1-2 infantry"
_ITALY_HAS_TWO = forces("Italy", {"2-5 armor": 2})
_ARMOR_IN_LIBYA = 'nations = "Italy"; units = "armor"; places = "Libya"; min = 3'
_AS_MANY_AS_ITALY = (
    'nations = "Germany"; units = "ground"; max.counts = [{{ nations = "Italy", units = "ground"{} }}]'.format
)
_LONDON = 'nations = "Britain"; places = "London"'

too_many, too_few = partial(over, "house"), partial(short, "house")


def house(keys, sheet, *expected, toml="", **facts):
    """A case under one house rule. It is at the end of a turn of general war, when few other rules bind."""
    rule = '[[rule]]\nid = "house"\n' + keys.replace("; ", "\n") + "\n"
    at_war = {"moment": "turn-end", "britain_japan_war": True, "russia_japan_war": True}
    return Case(sheet, *expected, toml=rule + toml, **at_war | facts)


def counts(keys, sheet, total, **more):
    """A maximum of 0 shows what a selection adds up to."""
    return house(f"{keys}; max = 0", sheet, *[too_many(total, 0)] * bool(total), **more)


def needs(bound, least, **facts):
    return house(f"{_LONDON}; min = {bound}", "Britain", too_few(0, least), **facts)


CASES = {
    "min and max": [
        house('units = "ground"; min = 5; max = 5', _AXIS),
        house('nations = ["Germany", "Italy"]; units = "ground"; min = 6; max = 9', _AXIS, too_few(5, 6)),
        house('units = "ground"; min = 1; max = 4', _AXIS, too_many(5, 4)),
    ],
    "nations": [
        counts('nations = "Italy"', _AXIS, 3),
        counts('nations = ["GER", "italians"]; units = "armor"', _AXIS, 2),
        counts('except_nations = "Germany"', _AXIS, 3),
    ],
    "units": [
        counts('units = "air"', _AXIS, 3),
        counts('units = "infantry"', _AXIS, 3),
        counts('units = "2-2 infantry"', _AXIS, 1),
        counts('units = ["4-6 armor", "carrier", "Gneisenau"]', _AXIS, 2),
        counts('units = "ground"; except_units = "armor"', _AXIS, 3),
        counts('units = ["ground", "armor"]', _AXIS, 5),
    ],
    "measure": [
        counts('units = "naval"; measure = "units"', _GERMANS, 3),
        counts('units = "naval"; measure = "factors"', _GERMANS, 7),
        counts('measure = "factors"', "Germany; Berlin: airbase, 2 AAF", 2),
        counts('measure = "brps"', _GERMANS, 8 + 3 + 6 + 1),
    ],
    "a unit without a BRP value": [
        house(
            'measure = "brps"; max = 3',
            "Britain; London: 3-4 infantry, commando",
            too_many(3, 3, "undecided"),
        ),
        counts(
            'measure = "brps"', "Britain; London: 3-4 infantry, commando", 5, toml="[values]\ncommando = 2"
        ),
    ],
    "places": [
        counts('places = "Britain"', _BRITISH, 2),
        counts('areas = "Britain"', _BRITISH, 1),
        counts('places = "India"', f"{_BRITISH}; India box: 1 AAF", 3),
        counts('places = ["K23", "Colombo"]', _BRITISH, 2),
        counts('fronts = "mediterranean"', _BRITISH, 1),
        counts('fronts = "Southeast Asian"; places = "London"', _BRITISH, 3),
        counts('theater = "Pacific"', _BRITISH, 2),
        counts('places = "India"; except_places = "Ceylon"', _BRITISH, 1),
        counts('places = "Malta"; outside = true', _BRITISH, 3),
        counts('places = "Malta"; outside = true; theater = "European"', _BRITISH, 1),
        counts('controlled_by = "Italy"', f"{_BRITISH}; Tobruk: 1 AAF", 1),
        counts("own_territory = true", f"{_BRITISH}; Tobruk: 1 AAF", 4),
    ],
    "near": [
        # Berlin is L31, and Warsaw M35.
        counts('near = { places = "Warsaw", within = 5 }', "Germany; Berlin: 1 AAF", 1),
        counts('near = { places = "Warsaw", within = 4 }', "Germany; Berlin: 1 AAF", 0),
        counts('near = [{ places = "Kiel", within = 0 }, { places = "Rome", within = 1 }]', _AXIS, 6),
        counts('near = { places = "Poland", within = 9, controlled_by = "Russia" }', _GERMANS, 0),
    ],
    "a unit listed by area": [
        house(f"{_LONDON}; min = 1", "Britain; Britain: 3-4 infantry", too_few(0, 1, "undecided")),
        house(f"{_LONDON}; min = 2", "Britain; Britain: 3-4 infantry", too_few(1, 2)),
        house(f"{_LONDON}; max = 0", "Britain; Britain: 3-4 infantry", too_many(1, 0, "undecided")),
        house(f"{_LONDON}; max = 1", "Britain; Britain: 3-4 infantry"),
        house('places = "Rangoon"; max = 0', "Britain; Burma: 1 AAF", too_many(1, 0, "undecided")),
        house('places = "Burma"; min = 2', "Britain; Rangoon: 1 AAF; Burma Z12: 1 AAF"),
    ],
    "a disputed hex": [
        house(
            'places = "Central Poland"; max = 0', "Germany; K37: 3-3 infantry", too_many(1, 0, "undecided")
        ),
        house('places = "Poland"; max = 0', "Germany; K37: 3-3 infantry", too_many(1, 0)),
    ],
    "absent nations": [
        house('nations = "Italy"; min = 1', _GERMANS),
        house(
            'nations = ["Germany", "Italy"]; units = "armor"; min = 2', _GERMANS, too_few(1, 2, "undecided")
        ),
        house(
            'nations = ["Germany", "Italy"]; units = "armor"; min = 2', f"{_GERMANS}; Italy", too_few(1, 2)
        ),
        house('nations = ["Germany", "Italy"]; units = "armor"; min = 1', _GERMANS),
        house('nations = ["Germany", "Italy"]; units = "armor"; max = 0', _GERMANS, too_many(1, 0)),
        house(
            'nations = ["Germany", "Italy"]; none_if_absent = "Italy"; units = "armor"; min = 2',
            _GERMANS,
            too_few(1, 2),
        ),
    ],
    "bounds from facts": [
        needs('{ base = 2, fact = "turn" }', 5, turn=3),
        needs('{ base = 20, fact = "turn", times = -2 }', 14, turn=3),
        needs('{ fact = "turn", table = [9, 1, 4] }', 1, turn=1),
        needs('{ fact = "turn", table = [9, 1, 4] }', 4, turn=30),
        needs('{ fact = "rgt", table = [9, 1, 4] }', 9, rgt=-5),
        needs('{ fact = "turn", at_least = 4 }', 4, turn=3),
    ],
    "an unknown fact": [
        house(f'{_LONDON}; min.fact = "chinese_ground_factors"', _BRITISH, too_few(1, None, "undecided")),
        house(f'{_LONDON}; min.fact = "chinese_ground_factors"', _BRITISH, chinese_ground_factors=1),
        house(f'{_LONDON}; max = {{ base = 1, fact = "chinese_ground_factors" }}', _BRITISH),
    ],
    "bounds from the pool": [
        house(
            'nations = "Italy"; places = "Libya"; max = { base = -1, pool = true }',
            "Italy; Tobruk: 2 x 2-5 armor",
            too_many(2, 1),
            toml=_ITALY_HAS_TWO,
        ),
        house(
            'nations = "Italy"; max = { pool = true }',
            "Italy; Tobruk: 2-5 armor",
            too_many(1, 0, "undecided"),
        ),
    ],
    "bounds from other units": [
        house(_AS_MANY_AS_ITALY(""), _AXIS, too_many(3, 2)),
        house(_AS_MANY_AS_ITALY(", times = 2"), _AXIS),
        house(_AS_MANY_AS_ITALY(", times = 2, up_to = 1"), _AXIS, too_many(3, 2)),
        house(_AS_MANY_AS_ITALY(", when = { turn = 2 }"), _AXIS, too_many(3, 0)),
        house(_AS_MANY_AS_ITALY(""), _GERMANS, too_many(3, 0, "undecided")),
        house(_AS_MANY_AS_ITALY(', or_fact = "turn"'), _GERMANS, too_many(3, 1)),
    ],
    "when": [
        counts(f"{_LONDON}; when = {condition}", _BRITISH, total, turn=3, rgt=4)
        for condition, total in {
            "{ turn = 3 }": 1,
            "{ turn = 3, storm_over_asia = true }": 0,
            "[{ turn = 2 }, { rgt = 4 }]": 1,
            "{ turn = [1, 2] }": 0,
            "{ turn = { min = 3, max = 3 } }": 1,
            "{ turn = { below = 3 } }": 0,
            '{ turn = { below = "rgt" } }': 1,
            '{ chinese_ground_factors = "unknown" }': 1,
            "{ chinese_ground_factors = { min = 0 } }": 0,
        }.items()
    ],
    "only_if_any": [
        house(f'{_LONDON}; max = 0; only_if_any = [{{ nations = "Italy", min = {least} }}]', sheet, *expected)
        for least, sheet, expected in (
            (3, f"{_BRITISH}; {_AXIS}", [too_many(1, 0)]),
            (4, f"{_BRITISH}; {_AXIS}", []),
            (4, _BRITISH, [too_many(1, 0, "undecided")]),
        )
    ],
    "breach": [
        *(
            house(f'{_LONDON}; min = 2; breach = "{breach}"', _BRITISH, too_few(1, 2, section))
            for breach, section in {
                "due": "due",
                "undecided": "undecided",
                "not_checked": "not_checked",
                "note": "notes",
            }.items()
        ),
        house(
            f'{_LONDON}; min = 2; breach = "due"; binds_when = {{ turn = 2 }}', _BRITISH, due("house", 1, 2)
        ),
        house(f'{_LONDON}; min = 2; breach = "due"; binds_when = {{ turn = 1 }}', _BRITISH, too_few(1, 2)),
    ],
    "each nation or place": [
        house('each = "nation"; units = "ground"; max = 2', _AXIS, too_many(3, 2)),
        house('each = "nation"; units = "armor"; min = 2', _AXIS, too_few(1, 2), too_few(1, 2)),
        house(
            'each = "place"; nations = "Germany"; places = ["Berlin", "Kiel", "Essen"]; min = 1',
            _AXIS,
            too_few(0, 1),
        ),
    ],
    "each hex": [
        house(f'each = "hex"; {keys}', _GERMANS, *expected)
        for keys, expected in {
            'units = "ground"; max = 1; room.per = "hex"': [too_many(2, 1)],
            'units = "ground"; max = 1; room = { per = "hex", extra = { Berlin = 1 } }': [],
            'units = "ground"; max = 1; room.per = "hex"; places = "Italy"': [],
            'units = "air"; max = 1; room.per = "base"': [too_many(2, 1)],
            'units = "naval"; max = 2; room.per = "port"; breach = "due"': [too_many(3, 2, "due")],
            'units = "naval"; max = 2; room.per = "port"; breach = "due"; binds_when.turn = 1': [
                too_many(3, 2)
            ],
        }.items()
    ],
    "lacking": [
        house(_ARMOR_IN_LIBYA, "Italy; Tobruk: 2 x 2-5 armor", too_few(2, 3), toml=_ITALY_HAS_TWO),
        house(
            f'{_ARMOR_IN_LIBYA}; lacking = "due"',
            "Italy; Tobruk: 2 x 2-5 armor",
            due("house", 2, 3),
            toml=_ITALY_HAS_TWO,
        ),
        house(f'{_ARMOR_IN_LIBYA}; lacking = "waived"', "Italy; Tobruk: 2 x 2-5 armor", toml=_ITALY_HAS_TWO),
        house(f'{_ARMOR_IN_LIBYA}; lacking = "due"', "Italy; Tobruk: 2 x 2-5 armor", too_few(2, 3)),
        house(
            f'{_ARMOR_IN_LIBYA}; lacking = "due"; has_fact = "turn"',
            "Italy; Tobruk: 2-5 armor",
            due("house", 1, 3),
        ),
    ],
    "after and waits_for": [
        house(
            f'nations = "Russia"; units = "AAF"; places = "Moscow"; min = 3; {keys}',
            f"Russia; Siberia: {in_siberia} AAF; Moscow: 1 AAF; Unbuilt: {19 - in_siberia} AAF",
            *expected,
            toml=forces("Russia", {"AAF": 20}),
            rgt=50,
        )
        for keys, in_siberia, expected in (
            ('lacking = "due"; after = "siberia-air"', 5, [due("house", 1, 3)]),
            ('lacking = "due"', 5, [too_few(1, 3)]),
            ('waits_for = "siberia-air"', 3, [Found("house", "short", None, None, "notes")]),
            ('waits_for = "siberia-air"', 4, [too_few(1, 3)]),
        )
    ],
}


@each_case(CASES)
def test_house_rules(case):
    case.check()
