"""The `[map]` table: a game owner's corrections to the shipped map."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.sections.control import read_controller, standard_place
from setup_solver.files.scenarios.sections.terrain import read_terrain
from setup_solver.files.scenarios.shape import AREA_SIZES, standard_word
from setup_solver.game.board import Board, shipped_board
from setup_solver.game.errors import fold, nearest
from setup_solver.game.maps import AreaRow, HexRow, hex_coordinates
from setup_solver.game.shapes import KeyPath, shown
from setup_solver.game.terrain import Terrain, shipped_terrain
from setup_solver.game.units import PACIFIC

MOST_NEW_NAMES = 1000
_LAST_COLUMN = 99
# What a sheet can write before its colon.
_PLACE_NAME = re.compile(r"[^\W\d_][\w .'’-]{0,59}")


class CorrectedMap(NamedTuple):
    board: Board
    # Each new European area, with the shipped area that its first hex was taken from.
    split_from: Mapping[str, str]
    remarks: tuple[str, ...]
    terrain: Terrain


def read_map(layers: Iterable[Layer], problems: Problems) -> CorrectedMap:
    correcting = [layer for layer in layers if layer.get("map")]
    if not correcting:
        return CorrectedMap(shipped_board(), {}, (), shipped_terrain())
    editor = _MapEditor(problems)
    for layer in correcting:
        editor.apply(layer)
    terrain, hexsides = read_terrain(correcting, editor.hexes, problems)
    changed = ", ".join(dict.fromkeys([*editor.changed, *hexsides]))
    remarks = (f"The scenario corrects the map at {changed}.",) if changed else ()
    board = _board(tuple(editor.hexes.values()), tuple(editor.areas.values()))
    return CorrectedMap(board, editor.split_from, remarks, terrain)


@lru_cache(maxsize=4)
def _board(hexes: tuple[HexRow, ...], areas: tuple[AreaRow, ...]) -> Board:
    return Board(hexes, areas)


class _MapEditor:
    _layer: Layer

    def __init__(self, problems: Problems) -> None:
        board = shipped_board()
        self._problems = problems
        self.hexes = {row.name: row for row in board.hex_rows}
        self.areas = {row.name: row for row in board.area_rows}
        self.split_from: dict[str, str] = {}
        self.changed: dict[str, None] = {}
        self._sizes = Counter(row.area for row in board.hex_rows)
        self._sample_hex = {row.area: row for row in board.hex_rows}
        self._countries = set(board.countries)
        self._added: dict[str, str] = {}

    def apply(self, layer: Layer) -> None:
        self._layer = layer
        for key, table in layer.entries("map", "hexes"):
            self._correct_hex(key, table, ("map", "hexes", key))
        for key, table in layer.entries("map", "areas"):
            self._correct_area(key, table, ("map", "areas", key))

    def _refuse(self, path: KeyPath, message: str, suggestion: str | None = None) -> None:
        self._problems.at(self._layer, path, message, suggestion)

    def _known(self, name: str) -> str | None:
        return self._added.get(fold(name)) or standard_place(shipped_board(), name)

    def _claim(self, name: str, path: KeyPath, advice: str = "") -> bool:
        """Take a name for a new place, unless a sheet could not tell it from another."""
        if known := self._known(name):
            self._refuse(path, f'adds {shown(name)}, but the map already has "{known}".{advice}')
        elif not _PLACE_NAME.fullmatch(name) or name != name.strip() or hex_coordinates(fold(name).upper()):
            self._refuse(path, f"adds {shown(name)}, which a sheet could not use as the name of a place.")
        elif len(self._added) == MOST_NEW_NAMES:
            self._refuse(path, f"is over the limit of {MOST_NEW_NAMES:,} new places.")
        else:
            self._added[fold(name)] = name
            return True
        return False

    def _country(self, name: str, area: str, path: KeyPath) -> str:
        """A new area is part of a country on the map, or else is a country of its own."""
        known = self._known(name) or name
        if known != area and known not in self._countries:
            message = f'must be a country on the map, or "{area}" itself; not {shown(name)}.'
            self._refuse((*path, "country"), message, nearest(name, sorted(self._countries)))
            known = area
        self._countries.add(known)
        return known

    def _correct_hex(self, key: str, table: Mapping[str, Any], path: KeyPath) -> None:
        name = key.strip().upper()
        position = hex_coordinates(name)
        if position is None or position[1] > _LAST_COLUMN:
            self._refuse(path, f"is not a hex id: a row, then a number up to {_LAST_COLUMN}, as in K37.")
            return
        if "area" in table:
            self._move_hex(name, table, path)
        elif name not in self.hexes:
            self._refuse(path, 'is not on the map, so it needs the key "area".')
        elif "country" in table:
            self._refuse((*path, "country"), 'follows from the area of a hex, so give the key "area".')
        if name not in self.hexes:
            return
        self.hexes[name] = self.hexes[name]._replace(front=table.get("front", self.hexes[name].front))
        for index, city in enumerate(table.get("moved_here", ())):
            self._move_city(name, city, (*path, "moved_here", index))
        for kind in ("cities", "ports"):
            for index, city in enumerate(table.get(kind, ())):
                self._add_city(name, city, kind == "ports", (*path, kind, index))
        if table:
            self.changed[name] = None

    def _move_hex(self, name: str, table: Mapping[str, Any], path: KeyPath) -> None:
        area, old = self._known(table["area"]) or table["area"], self.hexes.get(name)
        if is_new := area not in self._sample_hex:
            if "country" not in table:
                message = f'is {shown(area)}, which is no European area; a new one also needs "country".'
                self._refuse((*path, "area"), message, nearest(area, self._sample_hex))
                return
            if old is None and "front" not in table:
                self._refuse(path, 'is a new hex in a new area, so it needs the key "front".')
                return
            if not self._claim(area, (*path, "area")):
                return
            country = self._country(table["country"], area, path)
            self._sample_hex[area] = HexRow(name, area, country, old.front if old else table["front"])
            if old:
                self.split_from[area] = self.split_from.get(old.area, old.area)
        sample = self._sample_hex[area]
        if not is_new and self._known(table.get("country", sample.country)) != sample.country:
            self._refuse((*path, "country"), f"cannot change: {area} is part of {sample.country}.")
        if old and old.area != area and self._sizes[old.area] == 1:
            self._refuse((*path, "area"), f"would leave {old.area} without a hex.")
            return
        self._sizes[area] += 1
        self._sizes.subtract([old.area] if old else [])
        row = old or HexRow(name, area, sample.country, sample.front)
        self.hexes[name] = row._replace(area=area, country=sample.country, source="scenario", alternative="")

    def _add_city(self, name: str, written: str, is_port: bool, path: KeyPath) -> None:
        row = self.hexes[name]
        city = standard_word(written, row.cities)
        if city is None:
            if not self._claim(written, path, ' To move a city, list it under "moved_here".'):
                return
            city = written
            row = row._replace(cities=(*row.cities, city), air_bases=row.air_bases + 1)
        if is_port and city not in row.ports:
            row = row._replace(ports=(*row.ports, city))
        self.hexes[name] = row

    def _move_city(self, name: str, written: str, path: KeyPath) -> None:
        city = self._known(written)
        old = next((row for row in self.hexes.values() if city in row.cities), None)
        if city is None or old is None:
            cities = [each for row in self.hexes.values() for each in row.cities]
            self._refuse(
                path, f"names {shown(written)}, which is no European city.", nearest(written, cities)
            )
        elif old.name != name:
            left = tuple(each for each in old.cities if each != city)
            ports = tuple(each for each in old.ports if each != city)
            self.hexes[old.name] = old._replace(
                cities=left, ports=ports, air_bases=min(old.air_bases, len(left))
            )
            row = self.hexes[name]
            ports = (*row.ports, city) if city in old.ports else row.ports
            self.hexes[name] = row._replace(
                cities=(*row.cities, city), ports=ports, air_bases=row.air_bases + 1
            )

    def _correct_area(self, key: str, table: Mapping[str, Any], path: KeyPath) -> None:
        if row := self.areas.get(self._known(key) or ""):
            for fixed in ("controller", "country", "size", "theater"):
                if fixed in table:
                    self._refuse((*path, fixed), f"is only for a new area, and the map has {row.name}.")
        elif (row := self._new_area(key, table, path)) is None:
            return
        places = list(row.places)
        for index, city in enumerate(table.get("cities", ())):
            if not standard_word(city, places) and self._claim(city, (*path, "cities", index)):
                places.append(city)
        self.areas[row.name] = row._replace(places=tuple(places), front=table.get("front", row.front))
        if table:
            self.changed[row.name] = None

    def _new_area(self, name: str, table: Mapping[str, Any], path: KeyPath) -> AreaRow | None:
        size, theater = AREA_SIZES[table.get("size", "unknown")], table.get("theater", PACIFIC)
        needed = ("controller", "front") if theater == PACIFIC else ("controller",)
        if missing := [f'"{key}"' for key in needed if key not in table]:
            message = f"is not a Pacific area or a box on the map; a new one needs {' and '.join(missing)}."
            self._refuse(path, message, nearest(name, self.areas))
        elif theater != PACIFIC and (size != "box" or "front" in table):
            self._refuse(path, "is on the European board, so it must be a box, without a front.")
        elif self._claim(name, path):
            controller = read_controller(
                table["controller"], self._layer, (*path, "controller"), self._problems
            )
            country = self._country(table.get("country", name), name, path)
            return AreaRow(name, country, controller, theater, size=size, source="scenario")
        return None
