"""Blank sheets that list what each nation has to place."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from setup_solver.files.sheets.builder import known_units, unknown_nation
from setup_solver.files.sheets.tables.columns import COLUMNS
from setup_solver.files.sheets.writing import (
    Cells,
    check_format,
    directives,
    json_to_bytes,
    setup_to_json,
    table_to_csv,
)
from setup_solver.files.sheets.writing.lines import WIDTH, comment_lines
from setup_solver.files.sheets.writing.wording import unit_cell, unit_listing
from setup_solver.game.errors import InputError, fold
from setup_solver.game.maps import hex_coordinates
from setup_solver.game.nations import find_nation
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.units import AIRBASE, EUROPE, PACIFIC, listing_order

_PLACES = "A place is a city, a European hex, an area, a box, or a Pacific area and a hex (Manchuria F28)."
_UNUSED = "Delete the nations that you do not set up: every nation that is named is checked."
_TEXT_HELP = (
    "Under each nation, write a line for each place, such as",
    "  Minsk: 3-5 armor, 2 x 2-3 infantry, 5 AAF",
)
_TABLE_HELP = (
    "Write a row for each kind of unit in each place. A blank nation or place repeats the one above.",
    "Air units and light ships (CA and DD) are counted in factors.",
)
_JSON_HELP = (
    "Each placement has a nation, a place, a unit and a count, and a ship may have a name.",
    _TABLE_HELP[1],
)
_ENTRIES_A_LINE = 3


def sheet_template(
    scenario: Scenario, format: str, nations: Sequence[str] = (), folder: Path | None = None
) -> bytes:
    """A blank sheet for the nations named, or else for the major powers and the Commonwealth."""
    check_format(format)
    forces = {nation: _forces_note(scenario, nation) for nation in _chosen(scenario, nations)}
    opening = directives(scenario, folder)
    if format == "text":
        lines = [*comment_lines((*_TEXT_HELP, _PLACES, _UNUSED)), *opening]
        for nation, note in forces.items():
            lines += ["", nation, *(f"  {line}" for line in comment_lines(note, WIDTH - 2))]
        return "".join(f"{line}\n" for line in lines).encode()
    notes = [f"{nation}: {line}" for nation, note in forces.items() for line in note]
    if format == "json":
        blank = setup_to_json(Setup(headings=tuple(forces)), scenario, folder)
        return json_to_bytes(
            {"format": blank["format"], "notes": [*_JSON_HELP, _PLACES, _UNUSED, *notes], **blank}
        )
    rows: list[Cells] = [*([line] for line in opening), COLUMNS]
    if format == "csv":
        for nation, note in forces.items():
            rows += [
                *([line] for line in comment_lines((f"{nation}: {each}" for each in note), None)),
                [nation],
            ]
        return table_to_csv(
            [*([line] for line in comment_lines((*_TABLE_HELP, _PLACES, _UNUSED), None)), *rows]
        )
    from setup_solver.files.sheets.tables.xlsx_writing import table_to_xlsx

    choices = {"nation": list(forces), "place": _places(scenario), "unit": _units(scenario, list(forces))}
    return table_to_xlsx(rows, choices, comment_lines((*_TABLE_HELP, _PLACES, "", *notes), None))


def _chosen(scenario: Scenario, names: Sequence[str]) -> list[str]:
    if not names:
        return [
            name for name, nation in scenario.nations.items() if nation.status in ("major", "commonwealth")
        ]
    if unknown := [name for name in names if find_nation(name) is None]:
        raise InputError(*map(unknown_nation, unknown))
    wanted = {nation.name for name in names if (nation := find_nation(name))}
    return [name for name in scenario.nations if name in wanted]


def _forces_note(scenario: Scenario, nation: str) -> list[str]:
    forces = scenario.forces[nation]
    entries = unit_listing(forces.at_start.items(), nation, scenario)
    lines = [
        f"At Start: {', '.join(entries[start : start + _ENTRIES_A_LINE])}"
        for start in range(0, len(entries), _ENTRIES_A_LINE)
    ]
    if not forces.complete:
        return [*lines, "The scenario does not list all of these forces: take them from your scenario card."]
    return lines or ["No units At Start."]


def _places(scenario: Scenario) -> list[str]:
    """Names in alphabetical order, then the hexes."""
    spellings = scenario.board.spellings
    return sorted(spellings, key=lambda name: (hex_coordinates(name) or (-1, 0), fold(name)))


def _units(scenario: Scenario, nations: Sequence[str]) -> list[str]:
    cells = {}
    for name in nations:
        nation = scenario.nations[name]
        for unit in (*nation.counters, *nation.ships, *known_units(scenario, name), AIRBASE):
            for theater in (EUROPE, PACIFIC):
                cells[unit_cell(unit, name, theater, scenario)] = listing_order(unit)
    return sorted(cells, key=lambda cell: (cells[cell], cell))
