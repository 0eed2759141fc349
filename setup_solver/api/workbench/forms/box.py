"""The box file: what is printed on the board and the counters, and so is the same in every game."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from setup_solver.api.threats import hex_named
from setup_solver.api.workbench.forms.own_file import Document, written
from setup_solver.api.workbench.scenarios import Recipe
from setup_solver.files.scenarios import scenario_table
from setup_solver.files.scenarios.layers import CLASSIC
from setup_solver.files.scenarios.shape import BOX_SECTIONS, FORMAT
from setup_solver.game.errors import InputError, Problem

# What a fault calls the file.
BOX = "box"
# The keys that lead to a field, and its value; None leaves the field blank.
Change = tuple[Sequence[str], Any]


def box_table(box: bytes, name: str) -> Document:
    return scenario_table(box, name) if box.strip() else {"format": FORMAT}


def _changed(table: Any, path: Sequence[str], value: Any) -> Any:
    if not path:
        return value
    table = table if isinstance(table, dict) else {}
    table = table | {path[0]: _changed(table.get(path[0]), path[1:], value)}
    return {key: each for key, each in table.items() if each is not None} or None


def with_changes(box: bytes, name: str, changes: Iterable[Change]) -> bytes:
    """Field by field, so that one tab never undoes what another has entered."""
    table = box_table(box, name)
    for path, value in changes:
        table = _changed(table, path, value) or {}
    return written(table, box)


def faults_in(box: bytes) -> Sequence[Problem]:
    try:
        _ = Recipe(CLASSIC, None, (), box).scenario
    except InputError as error:
        return error.problems
    return ()


def refuse_unless_box(data: bytes, name: str) -> None:
    if not box_table(data, name).keys() & set(BOX_SECTIONS):
        raise InputError(Problem("The file holds nothing that is printed in the box.", name))
    if faults := faults_in(data):
        raise InputError(*(Problem(each.message, name, each.line, each.suggestion) for each in faults))


def shipped_hex(name: str) -> tuple[str, Document]:
    """A hex's id, and what the shipped map says of it and its sides, laid out as in a box file."""
    scenario = Recipe(CLASSIC, None, (), b"").scenario
    name, terrain = hex_named(scenario, name), scenario.terrain
    place, ground = scenario.board.places[name], terrain.ground(name)
    keys = {
        "area": place.area,
        "front": terrain.hexes[name].front,
        "terrain": ground.kind,
        **{key: getattr(ground, key) for key in ("beach", "objective", "fortress")},
        "capital": name in terrain.capitals.values(),
    }
    others = terrain.neighbors(name)
    # A hexside has one name, from whichever of its hexes it is reached.
    sides = {"/".join(sorted((name, other))): terrain.side(name, other) for other in others}
    forts = {f"{name}/{other}": None for other in others}
    return name, {"hexes": {name: keys}, "hexsides": sides, "forts": forts}
