"""The `[control]` table."""

from __future__ import annotations

from collections.abc import Iterable

from setup_solver.files.place_names import PlaceFinder
from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.shape import standard_word
from setup_solver.game.board import Board
from setup_solver.game.data import load_table
from setup_solver.game.errors import nearest
from setup_solver.game.nations import NEUTRAL, controllers, find_nation
from setup_solver.game.shapes import KeyPath, shown


def map_control(board: Board) -> dict[str, str]:
    """Every area's controller before a scenario changes any."""
    european = {area: power for power, areas in load_table("control").items() for area in areas}
    elsewhere = {row.name: row.controller for row in board.area_rows}
    return dict.fromkeys(board.area_masks, NEUTRAL) | european | elsewhere


def read_controller(name: str, layer: Layer, path: KeyPath, problems: Problems) -> str:
    nation = find_nation(name)
    if found := standard_word(nation.name if nation else name, controllers()):
        return found
    message = f"must be a major power, Communist China, neutral, Allies or Axis; not {shown(name)}."
    problems.at(layer, path, message, None if nation else nearest(name, controllers()))
    return NEUTRAL


def read_control(layers: Iterable[Layer], board: Board, problems: Problems) -> dict[str, str]:
    """The areas and single hexes whose controller the layers name."""
    control: dict[str, str] = {}
    places = PlaceFinder(board)
    for layer in layers:
        by_country: dict[str, str] = {}
        by_name: dict[str, str] = {}
        for key, value in layer.entries("control"):
            path = ("control", key)
            controller = read_controller(value, layer, path, problems)
            name = standard_place(board, key) or _as_on_a_sheet(places, key) or ""
            place = board.find(name)
            if name in board.countries and name not in board.area_masks:
                by_country |= dict.fromkeys(board.countries[name], controller)
            elif place is None:
                options = [*board.area_masks, *board.countries, *board.spellings]
                problems.at(
                    layer,
                    path,
                    "is not an area, a country, or a European hex or city.",
                    nearest(key, options),
                )
            elif place.kind == "city":
                problems.at(layer, path, "is a Pacific city, and control there goes by area.", place.area)
            else:
                name = name if name in board.area_masks else place.name
                if by_name.setdefault(name, controller) != controller:
                    problems.at(layer, path, f"gives {name} a second controller.")
        # Within one file an area wins over its country, whichever is written first.
        control |= by_country | by_name
    return control


def standard_place(board: Board, name: str) -> str | None:
    """The map's spelling of a name, which may be a nation's alias such as Romania."""
    nation = find_nation(name)
    return board.standard_spelling(name) or (board.standard_spelling(nation.name) if nation else None)


def _as_on_a_sheet(places: PlaceFinder, name: str) -> str | None:
    found = places.find(name)
    return found.name if found and not found.pacific_hex else None
