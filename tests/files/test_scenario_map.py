import pytest

from setup_solver.game.board import shipped_board
from tests.scenario_help import house_rule, problems, rule_of, variant


def hex_of(name):
    return shipped_board().find(name).name


def test_giving_a_hex_its_area_settles_the_dispute():
    assert shipped_board().find("K37").alternative
    board = variant('map.hexes.k37.area = "eastern poland"').board
    assert board.areas(["Eastern Poland"]).holds(board.find("K37")) == (True, True)
    assert board.areas(["Central Poland"]).holds(board.find("K37")) == (False, False)


def test_a_front_alone_leaves_the_area_in_doubt():
    place = variant('map.hexes.K37.front = "western"').board.find("K37")
    assert (place.front, place.alternative) == ("western", "Eastern Poland")


def test_a_new_hex_takes_its_country_and_front_from_its_area():
    assert shipped_board().find("T38") is None
    place = variant('map.hexes.T38.area = "European Russia"').board.find("T38")
    assert (place.country, place.front, place.air_bases) == ("Russia", "eastern", 0)


def test_a_new_area_follows_its_old_one_until_given_a_controller():
    text = f'map.hexes.{hex_of("Vienna")} = {{ area = "Lower Austria", country = "Austria" }}'
    assert variant(text).control["Lower Austria"] == "Germany"
    assert variant(text, "control.lower austria=Italy").control["Lower Austria"] == "Italy"
    assert "Lower Austria" in variant(text).board.countries["Austria"]


@pytest.mark.parametrize(
    ("keys", "air_bases", "ports"),
    [
        ('cities = ["Newtown"]', 2, ()),
        ('ports = ["minsk"]', 1, ("Minsk",)),
        ('ports = ["Newtown"]', 2, ("Newtown",)),
        ('cities = ["Newtown"], ports = ["Newtown"]', 2, ("Newtown",)),
        ('cities = ["Minsk"]', 1, ()),
    ],
)
def test_each_further_place_in_a_hex_is_one_air_base(keys, air_bases, ports):
    place = variant(f"map.hexes.K40 = {{ {keys} }}").board.find("Minsk")
    assert (place.air_bases, place.ports) == (air_bases, ports)


def test_a_city_moves_with_its_port_and_base():
    board = variant('map.hexes.LL28.moved_here = ["alexandria"]').board
    new, old = board.find("Alexandria"), board.find("LL29")
    assert (new.name, new.ports, new.air_bases) == ("LL28", ("Alexandria",), 1)
    assert (old.cities, old.ports, old.air_bases) == ((), (), 0)


def test_new_pacific_places_serve_control_and_rules():
    text = """
    [map.areas]
    burma = { cities = ["Lashio"] }
    Fiji = { controller = "UK", front = "Pacific", size = "one hex" }
    "Canada box" = { controller = "Britain", size = "box", theater = "European" }
    """
    scenario = variant(text + house_rule(place="lashio"))
    kinds = [scenario.board.find(name).kind for name in ("Lashio", "Fiji", "Canada box")]
    assert kinds == ["city", "site", "box"]
    assert (scenario.control["Fiji"], scenario.board.find("Lashio").area) == ("Britain", "Burma")
    assert rule_of(scenario, "hold").selection.places == ("Lashio",)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('hexes.Minsk.area = "Germany"', "not a hex id"),
        ('hexes.K100.area = "Germany"', "not a hex id"),
        ('hexes.T38.cities = ["Newtown"]', 'needs the key "area"'),
        ('hexes.K37.area = "Eastern Polnd"', 'Did you mean "Eastern Poland"'),
        ('hexes.K37.area = "Burma"', "no European area"),
        ('hexes.K37 = { area = "Podlasie", country = "Polnd" }', 'Did you mean "Poland"'),
        ('hexes.K37 = { area = "Eastern Poland", country = "Russia" }', "part of Poland"),
        (f'hexes.{hex_of("Malta")}.area = "Italy"', "leave Malta without a hex"),
        ('hexes.K37.cities = ["Minsk"]', "moved_here"),
        ('hexes.K37.cities = ["A: B"]', "could not use"),
        ('hexes.K37.moved_here = ["Minks"]', 'Did you mean "Minsk"'),
        ('areas.Burmah.cities = ["Lashio"]', 'Did you mean "Burma"'),
        ('areas.Burma.controller = "Japan"', "only for a new area"),
        ('areas.Egypt = { controller = "Japan", front = "Asian" }', "already has"),
        ('areas.Iceland = { controller = "Britain", theater = "European" }', "must be a box"),
    ],
)
def test_a_correction_that_cannot_be_meant(text, words):
    [problem] = problems(f"[map]\n{text}")
    assert problem.line == 3
    assert words in str(problem)
