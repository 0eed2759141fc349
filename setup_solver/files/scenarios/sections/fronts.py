"""The `[[front]]` tables: opposing sides for the balance report to compare."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.shape import FRONT_SHAPE
from setup_solver.game.board import Board
from setup_solver.game.errors import fold
from setup_solver.game.scenario import Front
from setup_solver.game.shapes import Flaw, KeyPath
from setup_solver.rules.language import OwnNames, read_selection


def read_front(
    table: Mapping[str, Any], board: Board, path: KeyPath = (), own: OwnNames | None = None
) -> tuple[Front | None, list[Flaw]]:
    """Check one front's table and resolve its names."""
    if flaws := list(FRONT_SHAPE.flaws(table, path)):
        return None, flaws
    if len(table["sides"]) != 2:
        return None, [Flaw((*path, "sides"), "must have exactly two entries.")]
    sides = []
    for index, side in enumerate(table["sides"]):
        keys = {key: value for key, value in side.items() if key != "name"}
        selection, found = read_selection(keys, board, (*path, "sides", index), own)
        sides.append((side["name"], selection))
        flaws += found
    return None if flaws else Front(table["name"], (sides[0], sides[1])), flaws


def read_fronts(
    layers: Iterable[Layer], board: Board, problems: Problems, names: OwnNames | None = None
) -> tuple[Front, ...]:
    """The scenario's own fronts. One with the name of an earlier file's replaces it."""
    fronts: dict[str, Front] = {}
    for layer in layers:
        own: dict[str, Front] = {}
        for index, table in layer.entries("front"):
            front, flaws = read_front(table, board, ("front", index), names)
            problems.of(layer, flaws)
            if front and own.setdefault(fold(front.name), front) is not front:
                problems.at(
                    layer, ("front", index, "name"), "is a duplicate: an earlier front has this name."
                )
        fronts |= own
    return tuple(fronts.values())
