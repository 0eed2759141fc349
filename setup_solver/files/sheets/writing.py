"""Writes a setup as a sheet. Whatever is written reads back as the same setup."""

from __future__ import annotations

import csv
import io
import json
import os
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from setup_solver.files.place_names import theater_of
from setup_solver.files.sheets.builder import known_units
from setup_solver.files.sheets.raw import FORMAT, directive
from setup_solver.files.sheets.tables.columns import COLUMNS
from setup_solver.files.typography import quote, shown
from setup_solver.files.units.lists import UnitReader, split_list
from setup_solver.game.errors import InputError, Problem, nearest
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.units import EUROPE, Unit, listing_order

FORMATS = ("text", "csv", "json", "xlsx")
Cells = Sequence[str | int]

_SUFFIXES = {".csv": "csv", ".json": "json", ".jsonl": "json", ".ndjson": "json", ".xlsx": "xlsx"}
_FORMULA_STARTS = ("=", "+", "-", "@")


class _Spot(NamedTuple):
    """How a place is sorted and written."""

    order: tuple[int, int, int, str]
    name: str
    theater: str
    remark: str


class _Wording(NamedTuple):
    """How some counters of one kind are written."""

    order: tuple[int, int, str]
    label: str
    name: str
    amount: int
    # The label with a ship's name, for a cell; and with the count too, for a line of text.
    cell: str
    phrase: str


class _Wordings:
    """Remembers a scenario's places and units as written, since many setups share them."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.spot = lru_cache(maxsize=None)(self._spot)
        self.units = lru_cache(maxsize=20_000)(self._units)

    def _spot(self, name: str) -> _Spot:
        """European areas, hexes row by row, then Pacific places and boxes as the map lists them."""
        board = self._scenario.board
        place = board.place_or_area(name)
        theater = theater_of(board, name)
        if place.kind == "hex":
            return _Spot((1, place.row, place.column, name), name, theater, "".join(place.cities[:1]))
        return _Spot((0 if place.kind == "spread" else 2, place.bit, 0, name), name, theater, "")

    def _units(self, nation_name: str, unit: Unit, counters: int, theater: str) -> _Wording:
        nation = self._scenario.nations[nation_name]
        label = nation.label(unit, theater)
        name = f" {self._ship_name(nation_name, unit, label)}" if unit.name else ""
        phrase = nation.phrase(unit._replace(name=""), counters, theater) + name
        return _Wording(
            listing_order(unit), label, unit.name, unit.written_count(counters), label + name, phrase
        )

    def _ship_name(self, nation: str, ship: Unit, label: str) -> str:
        """The name as it is, if nothing in it could be read as anything else."""
        if ship.name.replace(" ", "").isalpha() and len(split_list(ship.name)) == 1:
            reader = UnitReader(self._scenario.nations[nation], known_units(self._scenario, nation))
            if reader.single(f"{label} {ship.name}", EUROPE) == ship:
                return ship.name
        return quote(ship.name)


_wordings = lru_cache(maxsize=8)(_Wordings)


def _sections(setup: Setup, scenario: Scenario) -> dict[str, list[tuple[_Spot, list[_Wording]]]]:
    """Each nation's places and their units, in the order in which sheets list them."""
    grouped: dict[str, dict[str, dict[Unit, int]]] = {nation: {} for nation in setup.headings}
    for nation, unit, place, counters, _ in setup.placements:
        if counters:
            units = grouped.setdefault(nation, {}).setdefault(place, {})
            units[unit] = units.get(unit, 0) + counters
    wordings = _wordings(scenario)
    word = wordings.units
    return {
        nation: [
            (
                spot,
                sorted(
                    [word(nation, unit, n, spot.theater) for unit, n in grouped[nation][spot.name].items()]
                ),
            )
            for spot in sorted(map(wordings.spot, grouped[nation]))
        ]
        for nation in scenario.nations
        if nation in grouped
    }


def unit_listing(units: Iterable[tuple[Unit, int]], nation: str, scenario: Scenario) -> list[str]:
    """A nation's counters as a text sheet writes them on its home board."""
    word, theater = _wordings(scenario).units, scenario.nations[nation].theater
    return [
        each.phrase for each in sorted(word(nation, unit, count, theater) for unit, count in units if count)
    ]


def unit_cell(unit: Unit, nation: str, theater: str, scenario: Scenario) -> str:
    """A unit as the unit column of a table writes it."""
    return _wordings(scenario).units(nation, unit, 1, theater).cell


def format_for(path: str | Path) -> str:
    """The format that a file's suffix asks for; text if it asks for none."""
    return _SUFFIXES.get(PurePath(path).suffix.lower(), "text")


def check_format(format: str) -> None:
    if format not in FORMATS:
        message = f"Unknown format {shown(format)}: choose from {', '.join(FORMATS)}."
        raise InputError(Problem(message, suggestion=nearest(format, FORMATS)))


def _scenario_reference(scenario: Scenario, folder: Path | None) -> str:
    if not PurePath(scenario.source).is_absolute():
        return scenario.source
    try:
        # `..` leaves the folder that a link points to, not the one that holds the link.
        relative = Path(os.path.relpath(scenario.source, (folder or Path()).resolve()))
    except ValueError:
        # Windows has no relative path to another drive.
        return Path(scenario.source).as_posix()
    # A bare word would be taken for a shipped name.
    return relative.as_posix() if relative.suffix else f"./{relative.as_posix()}"


def directives(scenario: Scenario, folder: Path | None = None) -> list[str]:
    """The `scenario:` and `set:` lines with which a sheet opens."""
    reference = _scenario_reference(scenario, folder)
    named = [directive("scenario", reference)] if reference else []
    return named + [directive("set", setting) for setting in scenario.settings]


def setup_to_json(setup: Setup, scenario: Scenario, folder: Path | None = None) -> dict[str, Any]:
    sections = _sections(setup, scenario)
    sheet: dict[str, Any] = {"format": FORMAT}
    if reference := _scenario_reference(scenario, folder):
        sheet["scenario"] = reference
    if scenario.settings:
        sheet["set"] = list(scenario.settings)
    if not all(sections.values()):
        sheet["nations"] = list(sections)
    placements = sheet["placements"] = []
    for nation, places in sections.items():
        for spot, units in places:
            for each in units:
                placements.append(
                    {"nation": nation, "place": spot.name, "unit": each.label, "count": each.amount}
                )
                if each.name:
                    placements[-1]["name"] = each.name
    return sheet


def comment_lines(comments: Iterable[str]) -> list[str]:
    lines = [line for comment in comments for line in comment.splitlines() or [""]]
    return [f"# {''.join(each if each.isprintable() else ' ' for each in line)}".rstrip() for line in lines]


def setup_to_text(
    setup: Setup, scenario: Scenario, folder: Path | None = None, comments: Sequence[str] = ()
) -> str:
    lines = [*comment_lines(comments), *directives(scenario, folder)]
    for nation, places in _sections(setup, scenario).items():
        lines += ["", nation]
        for spot, units in places:
            line = f"  {spot.name}: {', '.join([each.phrase for each in units])}"
            lines.append(f"{line}  {comment_lines([spot.remark])[0]}" if spot.remark else line)
    return "\n".join(lines).lstrip("\n") + "\n"


def _table(setup: Setup, scenario: Scenario, folder: Path | None) -> list[Cells]:
    rows: list[Cells] = [*([line] for line in directives(scenario, folder)), COLUMNS]
    for nation, places in _sections(setup, scenario).items():
        rows += [(nation, spot.name, each.cell, each.amount) for spot, units in places for each in units] or [
            [nation]
        ]
    return rows


def table_to_csv(rows: Iterable[Cells]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    for row in rows:
        cells = [f"'{cell}" if str(cell).startswith(_FORMULA_STARTS) else cell for cell in row]
        writer.writerow([*cells, *[""] * (len(COLUMNS) - len(cells))])
    # Excel takes a file for UTF-8 only if it has the mark.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def json_to_bytes(sheet: dict[str, Any]) -> bytes:
    """A JSON sheet with a placement to a line, so that a finding's line number points at it."""
    entries = []
    for key, value in sheet.items():
        if value and key in ("placements", "notes"):
            items = ",\n".join(f"    {json.dumps(each)}" for each in value)
            entries.append(f'  "{key}": [\n{items}\n  ]')
        else:
            entries.append(f'  "{key}": {json.dumps(value)}')
    return ("{\n" + ",\n".join(entries) + "\n}\n").encode()


def render_setup(setup: Setup, scenario: Scenario, format: str, folder: Path | None = None) -> bytes:
    """The content of a sheet file in one of `FORMATS`."""
    check_format(format)
    if format == "text":
        return setup_to_text(setup, scenario, folder).encode()
    if format == "json":
        return json_to_bytes(setup_to_json(setup, scenario, folder))
    if format == "csv":
        return table_to_csv(_table(setup, scenario, folder))
    from setup_solver.files.sheets.tables.xlsx_writing import table_to_xlsx

    return table_to_xlsx(_table(setup, scenario, folder))
