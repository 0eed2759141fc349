"""Gathers a sheet's placements, and every fault in its names."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from setup_solver.files.place_names import Located, PlaceFinder
from setup_solver.files.sheets.raw import RawSheet, Row
from setup_solver.files.typography import plain, shown
from setup_solver.files.units.lists import MOST_PROBLEMS, UnitReader
from setup_solver.files.units.words import read_count
from setup_solver.game.errors import InputError, Problem, fold, nearest
from setup_solver.game.nations import find_nation, shipped_nations
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Placement, Setup
from setup_solver.game.units import EUROPE, PACIFIC, Unit


def known_units(scenario: Scenario, nation: str) -> list[Unit]:
    """Every kind of unit that the scenario gives a nation."""
    listed = [forces[nation] for forces in (scenario.forces, scenario.claims) if nation in forces]
    pools = [(each.at_start, each.allowable, each.producible, *each.delayed.values()) for each in listed]
    return list(dict.fromkeys(unit for pool in pools for units in pool for unit in units))


def nearest_nation(text: str) -> str | None:
    names = [name for nation in shipped_nations().values() for name in (nation.name, *nation.aliases)]
    # `China` is half of two names, though it is spelt more like the INA.
    word = fold(text)
    close = next((name for name in names if fold(name.split()[-1]) == word), None) or nearest(text, names)
    found = find_nation(close or "")
    return found.name if found else None


def unknown_nation(text: str) -> Problem:
    return Problem(f"Unknown nation {shown(text)}.", suggestion=nearest_nation(text))


class SetupBuilder:
    def __init__(self, raw: RawSheet, scenario: Scenario) -> None:
        self.places = PlaceFinder(scenario.board)
        self._scenario = scenario
        self._sheet = self._source = raw.source
        self._headings: dict[str, None] = {}
        self._placements: list[Placement] = []
        self._problems = dict.fromkeys(raw.problems[: MOST_PROBLEMS + 1])
        self._faults = len(raw.problems)
        self._readers: dict[str, UnitReader] = {}
        self._pacific_hexes: dict[str, str] = {}
        self._unknown_names: set[tuple[str, str]] = set()

    def reader(self, nation: str) -> UnitReader:
        if nation not in self._readers:
            known = known_units(self._scenario, nation)
            self._readers[nation] = UnitReader(self._scenario.nations[nation], known)
        return self._readers[nation]

    def fault(self, problem: Problem | str, line: int | None) -> None:
        problem = Problem(problem) if isinstance(problem, str) else problem
        self._problems[replace(problem, source=self._source, line=line)] = None
        self._faults += 1
        if self._faults > MOST_PROBLEMS:
            raise self._error()

    def heading(self, nation: str) -> None:
        self._headings[nation] = None

    def locate(self, text: str, line: int | None) -> Located | None:
        """The place, or None once the fault is recorded."""
        place = self.places.find(text)
        if place is None:
            self.fault(self.places.problem(text), line)
        elif place.pacific_hex:
            area = place.name.removesuffix(f" {place.pacific_hex}")
            first = self._pacific_hexes.setdefault(place.pacific_hex, area)
            if first != area:
                self.fault(f"The Pacific hex {place.pacific_hex} cannot be in both {first} and {area}.", line)
        return place

    def add(
        self, nation: str, place: Located | None, text: str, line: int | None, count: int | None = None
    ) -> None:
        """Place a list of units. If the place is unknown, still look for faults in the list."""
        reader = self.reader(nation)

        def read(theater: str) -> list[tuple[Unit, int]]:
            return reader.read(text, theater) if count is None else reader.read_row(text, count, theater)

        try:
            if place is None:
                _read_on_either_board(read)
            else:
                units = read(place.theater)
                self._placements += [Placement(nation, unit, place.name, each, line) for unit, each in units]
        except InputError as error:
            for problem in error.problems:
                self.fault(problem, line)

    def add_row(self, row: Row) -> None:
        self._source = row.source
        nation = find_nation(row.nation)
        if nation:
            self.heading(nation.name)
        elif not row.nation:
            self.fault("No nation is given for this entry.", row.line)
        elif self._first_mention("nation", row.nation):
            self.fault(unknown_nation(row.nation), row.line)
        place = None
        if row.place and (self.places.find(row.place) or self._first_mention("place", row.place)):
            place = self.locate(row.place, row.line)
        if row.unit and not row.place:
            self.fault(f"No place is given for {shown(row.unit)}.", row.line)
        count = self._count(row)
        if row.unit and nation:
            self.add(nation.name, place, row.unit, row.line, count)
        elif count and not row.unit:
            self.fault(f"No unit is given for the count of {count}.", row.line)

    def finish(self, *, allow_empty: bool) -> Setup:
        if self._problems:
            raise self._error()
        if not self._headings and not allow_empty:
            message = (
                "The sheet is empty: it names no nation. "
                'Write a nation on a line of its own, and under it lines such as "Burma: 2 x 1-2 infantry".'
            )
            raise InputError(Problem(message, self._sheet))
        return Setup(tuple(self._placements), tuple(self._headings), self._sheet)

    def _first_mention(self, kind: str, name: str) -> bool:
        """A name that is written once for many rows is reported once."""
        first = (kind, name) not in self._unknown_names
        self._unknown_names.add((kind, name))
        return first

    def _count(self, row: Row) -> int | None:
        """None if the row has no count, and 0 once a faulty one is recorded."""
        if not row.amount:
            return None
        try:
            count = read_count(plain(row.amount).lower().strip("x "))
        except InputError as error:
            self.fault(error.problems[0], row.line)
            return 0
        if count is None:
            self.fault(f"The count {shown(row.amount)} is not a whole number from 0 to 9,999.", row.line)
        return count or 0

    def _error(self) -> InputError:
        ordered = sorted(self._problems, key=lambda problem: (problem.source, problem.line or 0))
        if self._faults > MOST_PROBLEMS:
            ordered[MOST_PROBLEMS:] = [Problem(f"Reading stopped after {MOST_PROBLEMS} faults.", self._sheet)]
        return InputError(*ordered)


def _read_on_either_board(read: Callable[[str], object]) -> None:
    try:
        read(EUROPE)
    except InputError as european:
        try:
            read(PACIFIC)
        except InputError as pacific:
            raise min(european, pacific, key=lambda error: len(error.problems)) from None
