"""How a sheet words and orders a setup's places and units, whatever its format."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from setup_solver.files.place_names import Kind, theater_of
from setup_solver.files.sheets.builder import known_units
from setup_solver.files.sheets.destinations import UNBUILT
from setup_solver.files.typography import quote
from setup_solver.files.units.lists import UnitReader, split_list
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Setup
from setup_solver.game.units import EUROPE, Unit, listing_order

_PLAIN_NAME = re.compile(r"[\w .'-]{1,30}")


class Spot(NamedTuple):
    """How a place is sorted and written."""

    order: tuple[int, int, int, str]
    name: str
    theater: str
    # With its city, for a line of text.
    title: str


class Wording(NamedTuple):
    """How some counters of one kind are written."""

    order: tuple[int, int, str]
    label: str
    name: str
    amount: int
    # The label with a ship's name, for a cell; and with the count too, for a line of text.
    cell: str
    phrase: str


class Listing(NamedTuple):
    """A nation's units in one place, in one task force, or off the board."""

    kind: Kind
    name: str
    title: str
    units: list[Wording]
    # The task forces that lie in the place, and the place in which a task force lies.
    task_forces: tuple[str, ...] = ()
    port: str = ""


class Wordings:
    """Remembers a scenario's places and units as written, since many setups share them."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.spot = lru_cache(maxsize=None)(self._spot)
        self.units = lru_cache(maxsize=20_000)(self._units)

    def listed(self, nation: str, units: Mapping[Unit, int], theater: str) -> list[Wording]:
        return sorted(
            [self.units(nation, unit, count, theater) for unit, count in units.items() if count > 0]
        )

    def _spot(self, name: str) -> Spot:
        """European areas, hexes row by row, then Pacific places and boxes as the map lists them."""
        board = self._scenario.board
        place = board.place_or_area(name)
        theater = theater_of(board, name)
        if place.kind != "hex":
            return Spot((0 if place.kind == "spread" else 2, place.bit, 0, name), name, theater, name)
        # A scenario may give a city any name.
        cities = [city for city in place.cities if _PLAIN_NAME.fullmatch(city) and board.find(city) == place]
        return Spot(
            (1, place.row, place.column, name), name, theater, f"{name} ({cities[0]})" if cities else name
        )

    def _units(self, nation_name: str, unit: Unit, counters: int, theater: str) -> Wording:
        nation = self._scenario.nations[nation_name]
        label = nation.label(unit, theater)
        name = f" {self._ship_name(nation_name, unit, label)}" if unit.name else ""
        phrase = nation.phrase(unit._replace(name=""), counters, theater) + name
        return Wording(
            listing_order(unit), label, unit.name, unit.written_count(counters), label + name, phrase
        )

    def _ship_name(self, nation: str, ship: Unit, label: str) -> str:
        """The name as it is, if nothing in it could be read as anything else."""
        if ship.name.replace(" ", "").isalpha() and len(split_list(ship.name)) == 1:
            reader = UnitReader(self._scenario.nations[nation], known_units(self._scenario, nation))
            if reader.single(f"{label} {ship.name}", EUROPE) == ship:
                return ship.name
        return quote(ship.name)


wordings = lru_cache(maxsize=8)(Wordings)


def listings(setup: Setup, scenario: Scenario) -> dict[str, list[Listing]]:
    """Each nation's lists, in the order in which sheets give them."""
    placed: dict[str, dict[str, Counter[Unit]]] = {nation: defaultdict(Counter) for nation in setup.nations}
    for nation, unit, place, counters, _ in setup.placements:
        if counters:
            placed[nation][place][unit] += counters
    words = wordings(scenario)
    return {
        nation: [*_on_board(setup, nation, placed[nation], words), *_off_board(setup, nation, scenario)]
        for nation in scenario.nations
        if nation in placed
    }


def _on_board(
    setup: Setup, nation: str, placed: dict[str, Counter[Unit]], words: Wordings
) -> Iterable[Listing]:
    forces = [force for force in setup.task_forces if force.nation == nation]
    for spot in sorted(map(words.spot, {*placed, *(force.place for force in forces)})):
        loose, here = placed[spot.name], [force for force in forces if force.place == spot.name]
        for force in here:
            loose.subtract(dict(force.ships or ()))
        names = tuple(force.name for force in here)
        yield Listing("board", spot.name, spot.title, words.listed(nation, loose, spot.theater), names)
        for force in here:
            if force.ships:
                ships = words.listed(nation, dict(force.ships), spot.theater)
                yield Listing("task force", force.name, force.name, ships, port=spot.name)


def _off_board(setup: Setup, nation: str, scenario: Scenario) -> Iterable[Listing]:
    words, home = wordings(scenario), scenario.nations[nation].theater
    boxes: dict[str, Counter[Unit]] = {}
    for each in setup.in_warfare_boxes:
        if each.nation == nation:
            boxes.setdefault(each.place, Counter())[each.unit] += each.counters
    for box in sorted(boxes):
        yield Listing("warfare", box, box, words.listed(nation, boxes[box], home))
    if unbuilt := words.listed(nation, setup.unbuilt_of(nation), home):
        yield Listing("unbuilt", UNBUILT, UNBUILT, unbuilt)


def unit_listing(units: Iterable[tuple[Unit, int]], nation: str, scenario: Scenario) -> list[str]:
    """A nation's counters as a text sheet writes them on its home board."""
    listed = wordings(scenario).listed(nation, dict(units), scenario.nations[nation].theater)
    return [each.phrase for each in listed]


def unit_cell(unit: Unit, nation: str, theater: str, scenario: Scenario) -> str:
    """A unit as the unit column of a table writes it."""
    return wordings(scenario).units(nation, unit, 1, theater).cell
