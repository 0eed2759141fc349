import csv
import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from setup_solver.files.sheets import parse_sheet, resolve
from setup_solver.files.sheets.templates import sheet_template
from setup_solver.files.sheets.writing import FORMATS, format_for, render_setup, setup_to_json, setup_to_text
from setup_solver.game.board import shipped_board
from setup_solver.game.errors import InputError
from setup_solver.game.nations import shipped_nations
from setup_solver.game.setup import Placement, Setup
from setup_solver.game.units import Unit, unit_types
from tests.sheet_help import classic, read

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=40)
NATIONS = shipped_nations()
COUNTERS = sorted(
    {unit for nation in NATIONS.values() for unit in nation.counters}
    | {Unit(name, kind.factor or 3) for name, kind in unit_types().items()}
)
AWKWARD_NAMES = [
    *(
        "=1+1",
        "+A",
        "-B",
        "@C",
        "<b>x</b>",
        "[b]y[/b]",
        'a "b", c; d',
        "No. #1: x2",
        "\x1b[31m",
        "two\nlines",
        " padded ",
    ),
    *(
        "Rock and Roll",
        "Bismarck",
        "Essex",
        "Anson x two",
        "Total",
        "infantry",
        "**",
        "“q”",
        "back\\",
        "_x000D_",
        "Ōi",
    ),
]


@st.composite
def setups(draw):
    hexes = [name for name, place in shipped_board().places.items() if place.kind == "hex"]
    others = sorted(shipped_board().places.keys() - hexes)
    places = (
        st.sampled_from(hexes)
        | st.sampled_from(others)
        | st.sampled_from(["Manchuria F28", "Australia NN24"])
    )
    names = iter(draw(st.lists(st.text(min_size=1), min_size=12, max_size=12, unique_by=str.casefold)))
    placements = []
    for nation in draw(st.lists(st.sampled_from(list(NATIONS)), max_size=3)):
        for _ in range(draw(st.integers(1, 4))):
            unit = draw(st.sampled_from([*COUNTERS, *NATIONS[nation].ships, Unit("BB", 4, next(names))]))
            placements.append(Placement(nation, unit, draw(places), draw(st.integers(1, 40))))
    return Setup(tuple(placements), (draw(st.sampled_from(list(NATIONS))),))


def assert_round_trip(setup, format):
    again = read(render_setup(setup, classic(), format), "-")
    assert again.counts() == setup.counts()
    assert set(again.nations) == set(setup.nations)


@pytest.mark.parametrize("format", FORMATS)
@SEEDED
@given(setup=setups())
def test_any_setup_reads_back(format, setup):
    assert_round_trip(setup, format)


def awkward_fleet():
    return Setup(tuple(Placement("Germany", Unit("BB", 4, name), "J30", 1) for name in AWKWARD_NAMES))


@pytest.mark.parametrize("format", FORMATS)
def test_awkward_ship_names_read_back(format):
    assert_round_trip(awkward_fleet(), format)


@pytest.mark.parametrize("format", FORMATS)
def test_every_nation_in_its_namesake_reads_back(format):
    places = [name for name in NATIONS if name in shipped_board().places]
    units = [(nation, unit) for nation in NATIONS.values() for unit in (Unit("DD"), *nation.ships[:2])]
    assert_round_trip(Setup(tuple(Placement(n.name, u, p, 2) for n, u in units for p in places[::3])), format)


def test_no_cell_is_a_formula():
    sheet = load_workbook(io.BytesIO(render_setup(awkward_fleet(), classic(), "xlsx"))).active
    assert {cell.data_type for row in sheet.iter_rows() for cell in row} == {"s", "n"}
    rows = csv.reader(io.StringIO(render_setup(awkward_fleet(), classic(), "csv").decode("utf-8-sig")))
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]


def test_the_text_layout():
    setup = read(
        "USSR\n Siberia: 3-5 armor\n Minsk: 5 aaf, 3-5, 3-5\nWang\nGermany\n Kiel: scheer, 2 cruisers"
    )
    assert setup_to_text(setup, classic(), comments=["Seed 7\nGermany"]) == (
        "# Seed 7\n# Germany\nscenario: classic-1939\n\n"
        "Germany\n  J30 (Kiel): PB2 Scheer, CA4\n\n"
        "Russia\n  K40 (Minsk): 2 x 3-5 armor, 5 AAF\n  Siberia: 3-3 armor\n\n"
        "Wang\n"
    )


def test_the_json_layout():
    where = {"nation": "Germany", "place": "J30"}
    assert setup_to_json(read("Germany\n Kiel: 2 cruisers, Scheer"), classic()) == {
        "format": 1,
        "scenario": "classic-1939",
        "placements": [
            {**where, "unit": "PB2", "count": 1, "name": "Scheer"},
            {**where, "unit": "CA", "count": 4},
        ],
    }


@pytest.mark.parametrize("format", FORMATS)
def test_the_scenario_and_settings_read_back(format, tmp_path):
    values = (
        "rgt=20",
        "forces.russia.at_start=2 x 3-5 armor, 5 AAF",
        'name="a" #1\nb',
        'description="quoted"',
    )
    scenario = replace(classic(), source=str(tmp_path.resolve() / "games" / "club #2.toml"), settings=values)
    raw = parse_sheet(render_setup(Setup(headings=("India",)), scenario, format, tmp_path / "sheets"), "-")
    assert (raw.scenario, raw.settings) == ("../games/club #2.toml", values)


def test_the_suffix_chooses_the_format():
    names = ["a.CSV", "a.xlsx", "a.json", "a.jsonl", "a.txt", "a"]
    assert list(map(format_for, names)) == ["csv", "xlsx", "json", "json", "text", "text"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_template_reads_as_a_blank_sheet(format):
    raw = parse_sheet(sheet_template(classic(), format, ["indian", "UK"]), "-")
    setup = resolve(raw, classic(), allow_empty=True)
    assert (raw.scenario, setup.placements) == ("classic-1939", ())
    assert setup.nations == (() if format == "xlsx" else ("Britain", "India"))


@pytest.mark.parametrize("format", ["text", "csv", "json"])
def test_a_template_lists_the_forces(format):
    # AWAW 72.12
    assert b"At Start: 4 x 2-2 infantry, 4 x 1-2 infantry" in sheet_template(classic(), format, ["India"])


def test_a_template_for_an_unknown_nation():
    with pytest.raises(InputError, match='Did you mean "India"'):
        sheet_template(classic(), "text", ["Indai"])


def test_the_workbook_template_can_be_filled_from_its_lists():
    book = load_workbook(io.BytesIO(sheet_template(classic(), "xlsx", ["Britain"])))
    lists = {}
    for check in book["Setup"].data_validations.dataValidation:
        if check.type == "list":
            title, cells = check.formula1.split("!")
            lists[str(check.sqref)[0]] = [cell.value for (cell,) in book[title][cells.replace("$", "")]]
    assert lists["A"] == ["Britain"]
    assert {"Singapore", "London", "K23"} <= set(lists["B"])
    assert {"2-5 armor", "2-3 armor", "BC3 Hood", "airbase"} <= set(lists["C"])
    for row, unit in enumerate(lists["C"], 3):
        for column, value in enumerate(["Britain", lists["B"][row], unit, 2], 1):
            book["Setup"].cell(row, column, value)
    data = io.BytesIO()
    book.save(data)
    assert len(read(data.getvalue()).placements) == len(lists["C"])
