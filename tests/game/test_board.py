import pytest

from setup_solver.game.board import hex_distance, shipped_board, stated_hex
from setup_solver.game.maps import hex_coordinates
from setup_solver.game.places import bits_of

BOARD = shipped_board()
HEXES = list(BOARD.spots_in(BOARD.kind_masks["hex"]))


def names_in(mask):
    return {spot.name for spot in BOARD.spots_in(mask)}


@pytest.mark.parametrize(
    ("name", "coordinates"),
    [("A1", (0, 1)), ("Z53", (25, 53)), ("AA7", (26, 7)), ("NN43", (39, 43)), ("AB7", None), ("K0", None)],
)
def test_hex_ids(name, coordinates):
    assert hex_coordinates(name) == coordinates


@pytest.mark.parametrize(
    ("written", "name", "kind"),
    [
        ("Minsk", "K40", "hex"),
        ("KÖNIGSBERG", "J36", "hex"),
        ("k40", "K40", "hex"),
        ("Gibraltar", "AA7", "hex"),
        ("east prussia", "East Prussia", "spread"),
        ("Poland", "Poland", "spread"),
        ("Burma", "Burma", "area"),
        ("Rangoon", "Rangoon", "city"),
        ("Singapore", "Singapore", "site"),
        ("New Zealand", "Australia box", "box"),
    ],
)
def test_places_are_found_however_they_are_written(written, name, kind):
    place = BOARD.find(written)
    assert (place.name, place.kind) == (name, kind)


@pytest.mark.parametrize("name", ["Atlantis", "A1", "Russia"])
def test_sea_and_countries_on_two_boards_are_not_places(name):
    assert BOARD.find(name) is None


def test_the_corridor_is_as_the_rules_list_it():
    """GS 8.11B."""
    assert names_in(BOARD.areas(["Danzig Corridor"]).possible) == {"J35", "K34", "L34", "M33", "N33"}


def test_in_a_rule_a_country_covers_its_areas_and_its_box():
    assert {"India", "Ceylon", "India box"} <= names_in(BOARD.region(["India"]).certain)
    assert "GG19" in names_in(BOARD.region(["Britain"]).certain)
    assert "GG19" not in names_in(BOARD.region(areas=["Britain"]).possible)


@pytest.mark.parametrize(
    ("region", "place", "certainly", "possibly"),
    [
        ("Central Poland", "Warsaw", True, True),
        ("Central Poland", "K37", False, True),
        ("Eastern Poland", "K37", False, True),
        ("Poland", "K37", True, True),
        ("Poland", "Central Poland", True, True),
        ("Central Poland", "Poland", False, True),
        ("Eastern Poland", "Central Poland", False, False),
        ("Warsaw", "Central Poland", False, True),
        ("Rangoon", "Burma", False, True),
        ("Burma", "Rangoon", True, True),
    ],
)
def test_whether_a_region_holds_a_place(region, place, certainly, possibly):
    assert BOARD.region([region]).holds(BOARD.find(place)) == (certainly, possibly)


def test_a_hex_has_six_neighbors():
    around_moscow = names_in(BOARD.near(BOARD.region(["H47"]), 1).certain)
    assert around_moscow == {"H47", "H46", "H48", "G47", "G48", "I46", "I47"}


def test_z8_is_next_to_gibraltar():
    """AWAW 73.41."""
    assert hex_distance(BOARD.find("Gibraltar"), BOARD.find("Z8")) == 1


@pytest.mark.parametrize("within", [0, 2, 4, 17, 100])
@pytest.mark.parametrize("center", ["A34", "Perm", "Malta", "NN43", "FF1", "Warsaw"])
def test_zones_agree_with_hex_distance_up_to_the_edges(center, within):
    zone = BOARD.near(BOARD.region([center]), within)
    expected = {each.name for each in HEXES if hex_distance(each, BOARD.find(center)) <= within}
    assert names_in(zone.certain) == names_in(zone.possible) == expected


@pytest.mark.parametrize(
    ("area", "hex_id", "name"),
    [
        ("Manchuria", "F28", "Manchuria F28"),
        ("Singapore", "EE11", "Singapore"),
        ("India box", "F28", None),
        ("Germany", "L31", None),
        ("Manchuria", "28", None),
    ],
)
def test_stated_hexes(area, hex_id, name):
    assert stated_hex(BOARD, area, hex_id) == name


def test_a_stated_hex_joins_its_area_on_a_new_board():
    board = BOARD.including(["Manchuria F28", "K40"])
    assert board.region(["Manchuria"]).holds(board.places["Manchuria F28"]) == (True, True)
    assert "Manchuria F28" not in BOARD.places
    assert BOARD.including(["K40"]) is BOARD


def test_bits_come_lowest_first():
    assert list(bits_of(1 << 900 | 0b10100)) == [2, 4, 900]
    assert list(bits_of(0)) == []
