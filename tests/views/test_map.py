from collections import Counter
from xml.etree import ElementTree

import pytest

from setup_solver.files.scenarios import load_scenario, scenario_from_bytes
from setup_solver.game.board import hex_distance
from setup_solver.game.setup import Placement, Setup, TaskForce
from setup_solver.game.units import Unit, unit_from_label
from setup_solver.rules.findings import Finding, Report
from setup_solver.views.map import draw_map, setup_layers
from setup_solver.views.map.geometry import HEX_WIDTH, center
from setup_solver.views.map.terrain import border_zones

CLASSIC = load_scenario()


def setup_of(*rows):
    return Setup(tuple(Placement(nation, unit_from_label(unit), *rest) for nation, unit, *rest in rows))


def drawn(*arguments, **options):
    return ElementTree.fromstring(draw_map(*arguments, **options))


def having(svg, attribute):
    return svg.findall(f".//*[@{attribute}]")


def values(svg, attribute):
    return {each.get(attribute) for each in having(svg, attribute)}


def words(element):
    return [each.text for each in element.findall(".//{*}text")]


def test_an_empty_map_shows_every_spot_once():
    shown = [each.get("data-place") for each in having(drawn(CLASSIC), "data-place")]
    assert sorted(shown) == sorted(spot.name for spot in CLASSIC.board.spots.values())


def test_the_six_neighbors_of_a_hex_touch_it():
    x, y = center(CLASSIC.board.places["K40"])
    for name in ("K39", "K41", "J40", "J41", "L39", "L40"):
        other_x, other_y = center(CLASSIC.board.places[name])
        assert abs(complex(other_x - x, other_y - y)) == pytest.approx(HEX_WIDTH, abs=1)


def test_every_unit_is_drawn_in_every_kind_of_place():
    places = ["K23", "Egypt", "Malaya", "Kuala Lumpur", "Malaya F28", "Singapore", "India box", "China"]
    units = {"2-5 armor": 2, "1-3 infantry": 7, "AAF": 5, "BB4 Nelson": 1, "CA": 2, "airbase": 1}
    setup = setup_of(*(("Britain", unit, place, count) for place in places for unit, count in units.items()))
    found = Counter()
    for each in having(drawn(CLASSIC, setup), "data-units"):
        for line in each.get("data-units").splitlines():
            count, key = line.split(" ", 1)
            kind, factor, name = key.split("/", 2)
            found[each.get("data-nation"), Unit(kind, int(factor), name), each.get("data-at")] += int(count)
    assert found == setup.counts()


@pytest.mark.parametrize(
    ("rows", "printed"),
    [
        ([("3-5 armor", "K40", 1)], ["RUS", "3-5"]),
        ([("3-5 armor", "Siberia", 4)], ["RUS", "3-3", "×4"]),
        ([("AAF", "K40", 5)], ["RUS", "5"]),
        ([("CA", "D44", 2)], ["RUS", "CA4"]),
        ([("CA", "D44", 2), ("BB2 Gangut", "D44", 1), ("DD", "D44", 3)], ["RUS", "9"]),
    ],
)
def test_a_counter_prints_its_nation_and_factors(rows, printed):
    (counter,) = having(drawn(CLASSIC, setup_of(*(("Russia", *row) for row in rows))), "data-units")
    assert words(counter) == printed


def test_cropping_keeps_only_what_is_near_the_units():
    setup = setup_of(("Russia", "AAF", "K40", 1), ("Russia", "AAF", "Mongolia", 1))
    shown = values(drawn(CLASSIC, setup), "data-place")
    assert {"K40", "K42", "Mongolia"} <= shown
    assert not {"V8", "Japan"} & shown
    assert {"V8", "Japan"} <= values(drawn(CLASSIC, setup, crop=False), "data-place")


def test_findings_are_marked_and_listed():
    report = Report(
        violations=(Finding("stack", "stacking", ("GS 8.33C",), "Too many.", places=("K40",)),),
        undecided=(Finding("base", "basing", (), "No base known.", places=("Siberia",)),),
        due=(Finding("later", "garrison", (), "Not yet.", places=("K41",)),),
    )
    svg = drawn(CLASSIC, Setup(), report, title="Club game")
    assert {each.get("data-marked"): words(each) for each in having(svg, "data-marked")} == {
        "K40": ["1"],
        "Siberia": ["2"],
    }
    listed = {"Club game: ILLEGAL", "Violation, GS 8.33C: Too many.", "Undecided, base: No base known."}
    assert listed <= set(words(svg))


def test_a_missing_counter_is_listed_but_marks_no_place():
    missing = Finding("pool", "forces", (), "One short.", have=1, min=2, places=("K40",))
    svg = drawn(CLASSIC, Setup(), Report(violations=(missing,)))
    assert having(svg, "data-marked") == []
    assert "Violation, pool: One short." in words(svg)


def test_the_zones_reach_four_and_three_hexes_from_german_held_poland():
    scenario = load_scenario(settings=["control.Eastern Poland=Germany", "control.Central Poland=Germany"])
    zones, places = border_zones(scenario), scenario.board.places
    polish = [each for each in places.values() if each.kind == "hex" and each.country == "Poland"]
    for name in ("M38", "M39", "M40", "M41", "M42", "M43"):
        distance = min(hex_distance(places[name], each) for each in polish)
        assert zones["ground"].holds(places[name])[1] == (distance <= 4)
        assert zones["air"].holds(places[name])[1] == (distance <= 3)


def test_no_zone_is_drawn_once_the_garrison_is_off():
    assert border_zones(load_scenario(settings=["moment=turn-end", "russia_germany_war=true"])) == {}


def test_heat_is_printed_as_well_as_shaded():
    svg = drawn(CLASSIC, heat={"K40": 1.5, "K41": 0.25, "K42": 0, "Siberia": 20})
    figures = {each.get("data-heat"): words(each) for each in having(svg, "data-heat")}
    assert figures == {"K40": ["1.5"], "K41": ["0.25"], "Siberia": ["20"]}


def test_a_users_text_stays_text():
    name = '<b>"Tom" & Jerry</b>'
    scenario = scenario_from_bytes(
        f"format = 1\nname = '{name}'\nextends = 'classic-1939'".encode(), "a.toml"
    )
    setup = Setup((Placement("Britain", Unit("BB", 3, f"{name}\x01"), "K23", 1),))
    svg = drawn(scenario, setup, Report(violations=(Finding(name, "house", (), name, places=("K23",)),)))
    assert svg.find(".//{*}b") is None
    assert f"{name}: ILLEGAL" in words(svg)
    assert name in having(svg, "data-units")[0].find("{*}title").text


def test_refreshed_layers_are_those_of_the_whole_drawing():
    setup = setup_of(("Russia", "AAF", "K40", 1), ("Japan", "AAF", "Manchuria", 1))
    whole = draw_map(CLASSIC, setup, crop=False)
    for name, content in setup_layers(CLASSIC, setup).items():
        assert f'<g data-layer="{name}">{content}</g>' in whole


def test_a_hidden_task_force_is_a_counter_without_units():
    svg = drawn(CLASSIC, Setup(task_forces=(TaskForce("Germany", "TF1", "J30", None, 1),)))
    assert (values(svg, "data-at"), values(svg, "data-units")) == ({"J30"}, set())
    assert "TF1" in words(svg)
