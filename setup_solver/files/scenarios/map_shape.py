"""The keys of `[map]`, in a scenario or a box file."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from setup_solver.game.board import shipped_board
from setup_solver.game.maps import EUROPEAN_FRONTS, PACIFIC_FRONTS
from setup_solver.game.shapes import Flag, ListOf, Shape, Table, Text
from setup_solver.game.terrain import FORT_KINDS, SIDE_KINDS, TERRAIN_KINDS
from setup_solver.game.units import EUROPE, PACIFIC

# How a scenario words the sizes of `game.maps.AreaRow`.
AREA_SIZES = {"unknown": "", "one hex": "1", "box": "box"}


def _names(about: str) -> ListOf:
    return ListOf(Text(), most=20, about=about)


def _by(key: str, shape: Shape, about: str, examples: Callable[[], Sequence[str]] | None = None) -> Table:
    return Table({}, others=shape, other_keys=Text(title=key, examples=examples), about=about)


def _european_areas() -> list[str]:
    return sorted({row.area for row in shipped_board().hex_rows})


def _other_areas() -> list[str]:
    return [row.name for row in shipped_board().area_rows]


_HEX = Table(
    {
        "area": Text(about="The area that the hex belongs to", examples=_european_areas),
        "country": Text(about="Only with an area that the map lacks: the country it is part of"),
        "front": Text(EUROPEAN_FRONTS, about="The front that the hex lies on"),
        "cities": _names("Cities to add"),
        "ports": _names("Ports to add, or cities of this hex that are ports"),
        "moved_here": _names("Cities that the map has in another hex"),
        "terrain": Text(TERRAIN_KINDS, about="The terrain of the hex"),
        "beach": Flag(about="True if the hex has a beach"),
        "objective": Flag(about="True if the hex is an objective"),
        "fortress": Flag(about="True for a fortress on every side, such as Gibraltar"),
        "capital": Flag(about="True to make the hex the capital of its country"),
    }
)
_AREA = Table(
    {
        "controller": Text(about="Who controls a new area"),
        "country": Text(about="The country that a new area is part of; by default, its own"),
        "front": Text(PACIFIC_FRONTS, about="The front that the area lies on"),
        "size": Text(tuple(AREA_SIZES), about="The size of a new area"),
        "theater": Text((EUROPE, PACIFIC), about="The board that a new box belongs to"),
        "cities": _names("Cities to add"),
    }
)
MAP_SHAPE = Table(
    {
        "hexes": _by("Hex", _HEX, "European hexes, by id"),
        "areas": _by("Area", _AREA, "Pacific areas and boxes, by name", _other_areas),
        "hexsides": _by("Hexside", Text(SIDE_KINDS), 'By two hexes, as in "M35/M34"'),
        "forts": _by("Hexside", Text(FORT_KINDS), 'By the hex protected and the hex faced: "Q25/Q24"'),
    },
    title="Map corrections",
    about="Corrections to the shipped map",
)
