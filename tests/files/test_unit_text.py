import pytest

from setup_solver.files.units.lists import read_units
from setup_solver.game.errors import InputError
from setup_solver.game.nations import find_nation
from setup_solver.game.units import EUROPE, PACIFIC, Unit

INFANTRY = Unit("infantry", 2)
AAF, CRUISER, DESTROYER = Unit("AAF"), Unit("CA", 2), Unit("DD")


def units(text, nation="Russia", theater=EUROPE, known=()):
    return read_units(text, find_nation(nation), theater, known)


def refusal(*arguments):
    with pytest.raises(InputError) as caught:
        units(*arguments)
    return str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        *("3 x 2-3 infantry", "3x2-3", "3 2-3 INF.", "3 × 2–3s", "3*2—3's", "three 2 - 3 inf", "3.0 x 2−3"),
        *(
            "2-3 infantry x3",
            "2-3x3",
            "2-3 (3)",
            "2-3 inf (x3)",
            "2-3 infantry 3",
            "2-3 inf: 3",
            "2-3 inf 3x",
        ),
        *("2-3 infantry x three", "3 x infantry 2-3", "3 (2-3)", "3 x 2-2 infantry", "3 2-3 infantry units"),
        *("3 Russian 2-3 infantry.", "３ ✕ ２－３", "3\t2-3\tinfantry", "3\xa0x\xa02‑3"),
        *("3 - 2-3 inf", "3 ∗ 2-3"),
    ],
)
def test_ways_to_write_three_infantry_units(text):
    assert units(text) == [(INFANTRY, 3)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("twenty-one AAF", [(AAF, 21)]),
        ("sixteen air factors", [(AAF, 16)]),
        ("AAF5; 5aaf + AAFx5 and 5xAAF", [(AAF, 5)] * 4),
        ("2-3 inf\t5 AAF", [(INFANTRY, 1), (AAF, 5)]),
        ("2-3 inf / 5 AAF,\n", [(INFANTRY, 1), (AAF, 5)]),
        ("CA4, 4 CA, 2 cruisers, 2 x CA2, 4 cruiser factors, CA (4)", [(CRUISER, 2)] * 6),
        ("DD2, two destroyers, 2 DDs, DD 2", [(DESTROYER, 2)] * 4),
        ("a 3-5 armour, 3-3 arm, 3-6 tanks", [(Unit("armor", 3), 1)] * 3),
        ("3-4 mechanized infantry", [(Unit("infantry", 3), 1)]),
        ("1m3, 1m3 airborne, 1-3 airborne, para", [(Unit("airborne"), 1)] * 4),
        ("1-3 marine, 1-2 Chindit", [(Unit("marine"), 1), (Unit("Chindit"), 1)]),
        ("6 repl, an air base", [(Unit("replacement"), 6), (Unit("airbase"), 1)]),
        ("CA-4, dd-3", [(CRUISER, 2), (DESTROYER, 3)]),
        ("9999 AAF", [(AAF, 9999)]),
        ("0 AAF", []),
        ("none", []),
        ("", []),
    ],
)
def test_lists(text, expected):
    assert units(text) == expected


def test_bare_factors_depend_on_the_board():
    assert units("3-3", "Russia", EUROPE) == [(Unit("infantry", 3), 1)]
    assert units("3-3", "Russia", PACIFIC) == [(Unit("armor", 3), 1)]


def test_bare_factors_may_name_a_counter_that_only_the_scenario_gives():
    assert "add its type" in refusal("2-3", "Poland")
    assert units("2-3", "Poland", EUROPE, [INFANTRY]) == [(INFANTRY, 1)]


def test_a_marine_makes_one_factor_infantry_ambiguous():
    assert '"1-3 infantry" or "1-3 marine"' in refusal("1-3", "USA")


@pytest.mark.parametrize(
    ("nation", "text", "ship"),
    [
        ("Britain", "q. elizabeth", Unit("BB", 3, "Queen Elizabeth")),
        ("Britain", "HMS Hood", Unit("BC", 3, "Hood")),
        ("Britain", "Rodney (BB4)", Unit("BB", 4, "Rodney")),
        ("Britain", "battleship NELSON", Unit("BB", 4, "Nelson")),
        ("Britain", "CVL2 Furious", Unit("CVL", 2, "Furious")),
        ("Britain", "BB4 Prince of Wales", Unit("BB", 4, "Prince of Wales")),
        ("Britain", "bb3", Unit("BB", 3)),
        ("Germany", "Lützow", Unit("PB", 2, "Lutzow")),
        ("Germany", "Luetzow", Unit("PB", 2, "Lutzow")),
        ("Germany", "Admiral Scheer", Unit("PB", 2, "Scheer")),
        ("Germany", "BB4 Bismarck", Unit("BB", 4, "Bismarck")),
        ("Germany", r'BB4 "U-1, \"A\" and #2"', Unit("BB", 4, 'U-1, "A" and #2')),
        ("Italy", "Cavour", Unit("BB", 3, "Conte di Cavour")),
        ("USA", "CV3 “Essex”", Unit("CV", 3, "Essex")),
    ],
)
def test_ships(nation, text, ship):
    assert units(text, nation) == [(ship, 1)]


def test_a_new_ship_is_the_same_ship_when_it_is_named_again():
    assert units("BB4 Bismarck, BISMARCK, bb4 bismarck", "Germany") == [(Unit("BB", 4, "Bismarck"), 1)] * 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("CA5", "cannot be split"),
        ("2 x CA1", "cannot be split"),
        ("CA", "cannot be split"),
        ("2-9 armor", 'Did you mean "2-6 armor"'),
        ("7-3 infantry", 'Did you mean "3-3 infantry"'),
        ("3-3 infantrie x2", 'Did you mean "infantry"'),
        ("4 infantry", "needs the factors"),
        ("3-3 AAF", "without factors"),
        ("3-3 infantry 4-6 armor", "comma"),
        ("2 x 3-3 x 2", "two counts"),
        ("6 factors of 3-3 infantry", "counts factors"),
        ("10000 AAF", "9,999"),
        ("9" * 150 + " AAF", "9,999"),
        ("5000 cruisers", "9,999"),
        ("1.5 AAF", "not a whole number"),
        ("1.000 AAF", "not a whole number"),
        ("-1 AAF", "Unknown unit"),
        ("3-Mar", "date"),
        ("2025-03-03 00:00:00", "date"),
        ("3/3/2025", "date"),
        ("3-3 Italian infantry", "Italy"),
        ("Warspite", "a ship of Britain"),
        ("BB3 Warspite", "a ship of Britain"),
        ("BB3 Scheer", 'Did you mean "PB2 Scheer"'),
        ("Gneisnau", 'Did you mean "Gneisenau"'),
        ("BC3 Gneisnau", 'Did you mean "Gneisenau"'),
        ("Bismarck", "Unknown unit"),
        ("BB Bismarck", "needs its factors"),
        ("BB4 Bismarck DD2", "comma"),
        ("BB4 Bismarck Scheer", "comma"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal(text, "Germany")


def test_every_fault_in_a_list_is_reported():
    assert len(refusal("CA3, 5 AAF, blob, 2-9 armor").splitlines()) == 3
