"""The terrain keys of the `[map]` table: corrections to hexes, hexsides and forts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.game.maps import HexRow
from setup_solver.game.shapes import KeyPath
from setup_solver.game.terrain import Ground, Terrain, both_ways, shipped_terrain

_HEXSIDE = re.compile(r"\s*([A-Z]+\d+)\s*[/\-–, ]\s*([A-Z]+\d+)\s*")


def read_terrain(
    layers: Iterable[Layer], hexes: Mapping[str, HexRow], problems: Problems
) -> tuple[Terrain, list[str]]:
    """The terrain of the corrected hexes, and the hexsides that the layers name."""
    shipped = shipped_terrain()
    grounds, capitals = _following_cities(shipped, hexes)
    sides, forts = dict(shipped.sides), dict(shipped.forts)
    grid, changed = Terrain(hexes, {}, {}, {}, {}), []
    for layer in layers:
        for key, table in layer.entries("map", "hexes"):
            if (name := key.strip().upper()) in hexes:
                grounds[name] = _corrected(grounds.get(name, Ground()), table)
                country = hexes[name].country
                if table.get("capital"):
                    capitals[country] = name
                elif "capital" in table and capitals.get(country) == name:
                    del capitals[country]
        for key, kind in layer.entries("map", "hexsides"):
            if pair := _hexside(key, grid, layer, ("map", "hexsides", key), problems):
                sides |= both_ways([(*pair, kind)])
                changed.append("/".join(pair))
        for key, kind in layer.entries("map", "forts"):
            if pair := _hexside(key, grid, layer, ("map", "forts", key), problems):
                forts[pair] = kind
                changed.append("/".join(pair))
    sides = {pair: kind for pair, kind in sides.items() if kind != "land"}
    return Terrain(hexes, grounds, sides, capitals, forts), changed


def _following_cities(
    shipped: Terrain, hexes: Mapping[str, HexRow]
) -> tuple[dict[str, Ground], dict[str, str]]:
    """A capital or an objective goes with its city, if the scenario has moved that."""
    homes = {city: row.name for row in hexes.values() for city in row.cities}
    moved = {
        name: homes[row.cities[0]]
        for name, row in shipped.hexes.items()
        if row.cities and homes[row.cities[0]] != name
    }
    grounds = dict(shipped.grounds)
    leaving = [name for name in shipped.objectives if name in moved]
    for names, objective in ((leaving, False), ([moved[name] for name in leaving], True)):
        for name in names:
            grounds[name] = grounds.get(name, Ground())._replace(objective=objective)
    return grounds, {country: moved.get(name, name) for country, name in shipped.capitals.items()}


def _corrected(ground: Ground, table: Mapping[str, Any]) -> Ground:
    ground = ground._replace(
        **{key: table[key] for key in ("beach", "objective", "fortress") if key in table}
    )
    return ground._replace(kind=table["terrain"], source="scenario") if "terrain" in table else ground


def _hexside(
    key: str, grid: Terrain, layer: Layer, path: KeyPath, problems: Problems
) -> tuple[str, str] | None:
    found = _HEXSIDE.fullmatch(key.upper())
    if not found:
        problems.at(layer, path, 'is not a hexside: write its two hexes in quotes, as in "M35/M34".')
    elif absent := [name for name in found.groups() if name not in grid.hexes]:
        problems.at(layer, path, f"names {absent[0]}, which is not a land hex of the map.")
    elif grid.distance(found[1], found[2]) != 1:
        beside = ", ".join(grid.neighbors(found[1])) or "no land"
        problems.at(layer, path, f"names hexes that do not touch: {found[1]} touches {beside}.")
    else:
        return found[1], found[2]
    return None
