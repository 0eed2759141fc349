import pytest

from setup_solver.game.nations import find_nation, shipped_nations
from setup_solver.game.units import EUROPE, PACIFIC, Unit, listing_order, unit_from_label, units_from_table


@pytest.mark.parametrize(
    ("label", "unit"),
    [
        ("3-5 armor", Unit("armor", 3)),
        ("3-3 armor", Unit("armor", 3)),
        ("air transport", Unit("air transport")),
        ("CA", Unit("CA", 2)),
        ("CVL Furious", Unit("CVL", 2, "Furious")),
        ("BB3 Royal Oak", Unit("BB", 3, "Royal Oak")),
    ],
)
def test_labels_are_read(label, unit):
    assert unit_from_label(label) == unit


@pytest.mark.parametrize("label", ["3-3 cavalry", "armor", "BB"])
def test_a_label_must_name_one_counter(label):
    with pytest.raises(ValueError, match="not a unit"):
        unit_from_label(label)


@pytest.mark.parametrize(
    ("label", "brps"),
    [
        ("3-4 infantry", 3),
        ("4-6 armor", 8),
        ("AAF", 3),
        ("NAS", 1),
        ("airborne", 3),
        ("strategic bomber", 3),
        ("replacement", 0),
        ("BB4 Nelson", 0),
        ("marine", None),
    ],
)
def test_brp_values(label, brps):
    assert unit_from_label(label).brps() == brps


def test_a_scenario_can_give_a_value():
    assert Unit("marine").brps({"marine": 3}) == 3


@pytest.mark.parametrize(
    "garrison",
    [
        {"3-3 armor": 2, "3-2 infantry": 2, "2-2 infantry": 4, "1-2 infantry": 4, "AAF": 5},
        {"2-3 armor": 2, "1-3 armor": 2, "3-2 infantry": 3, "2-2 infantry": 3, "1-2 infantry": 3, "AAF": 5},
    ],
    ids=["AWAW 81.41", "AWAW 81.31"],
)
def test_the_values_add_up_to_the_garrisons_45_brps(garrison):
    assert sum(unit.brps() * count for unit, count in units_from_table(garrison).items()) == 45


def test_light_ships_are_written_in_factors():
    assert units_from_table({"CA": 4, "DD": 3}) == {Unit("CA", 2): 2, Unit("DD"): 3}
    assert Unit("CA", 2).written_count(2) == 4


@pytest.mark.parametrize(
    ("label", "covered_by", "not_by"),
    [
        (
            "2-3 infantry",
            ["ground", "infantry", "2-2 infantry"],
            ["2-3 armor", "3-3 infantry", "specialized"],
        ),
        ("airborne", ["ground", "specialized"], ["air", "infantry"]),
        ("airbase", ["base"], ["air", "ground"]),
        (
            "CVL Furious",
            ["naval", "carrier", "named ship", "CVL", "Furious"],
            ["CV", "Glorious", "light ship"],
        ),
        ("BB4 Nelson", ["BB", "BB4"], ["BB3"]),
    ],
)
def test_selectors(label, covered_by, not_by):
    assert list(filter(unit_from_label(label).matches, covered_by + not_by)) == covered_by


@pytest.mark.parametrize(
    ("nation", "in_europe", "in_pacific"),
    [
        ("Russia", "3-5 armor", "3-3 armor"),
        ("Britain", "2-5 armor", "2-3 armor"),
        ("Germany", "4-6 armor", "4-3 armor"),
        ("Russia", "3-3 infantry", "3-2 infantry"),
        ("Britain", "3-4 infantry", "3-2 infantry"),
        ("India", "1-3 infantry", "1-2 infantry"),
    ],
)
def test_each_board_prints_its_own_movement_factor(nation, in_europe, in_pacific):
    unit, label = unit_from_label(in_europe), find_nation(nation).label
    assert (label(unit, EUROPE), label(unit, PACIFIC)) == (in_europe, in_pacific)


def test_every_nations_counters_read_back():
    for nation in shipped_nations().values():
        assert [unit_from_label(nation.label(unit)) for unit in nation.counters] == list(nation.counters)


def test_a_listing_has_the_usual_order():
    units = units_from_table({"CA": 4, "AAF": 1, "1-3 infantry": 1, "3-4 infantry": 2, "2-5 armor": 1})
    assert min(units, key=listing_order) == Unit("armor", 2)
    assert find_nation("UK").listing(units) == "2-5 armor, 2 x 3-4 infantry, 1-3 infantry, 1 AAF, CA4"
