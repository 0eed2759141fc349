"""The `[counters]` and `[ships]` tables: pieces that a scenario brings into the game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from setup_solver.files.scenarios.layers import Layer, Problems
from setup_solver.files.scenarios.sections.forces import read_unit_list
from setup_solver.files.units.lists import UnitReader, split_list
from setup_solver.files.units.words import find_type
from setup_solver.game.errors import fold, nearest
from setup_solver.game.nations import Nation, find_nation, shipped_nations
from setup_solver.game.selectors import unit_selector
from setup_solver.game.shapes import Flaw, KeyPath, shown
from setup_solver.game.units import Unit
from setup_solver.rules.language.names import as_list

MOST_OWN_COUNTERS = 100
# What a sheet can hold between two commas, and does not take for a count.
_COUNTER_NAME = re.compile(r"(?:\d-\w+ )?[^\W\d_][^\W\d_]*(?:[ '-][^\W\d_]+){0,4}")


def nations_named(words: Iterable[str], layer: Layer, path: KeyPath, problems: Problems) -> list[str]:
    found = {word: find_nation(word) for word in words}
    for word in (word for word, nation in found.items() if nation is None):
        problems.at(layer, path, f"names no known nation: {shown(word)}.", nearest(word, shipped_nations()))
    return list(dict.fromkeys(nation.name for nation in found.values() if nation))


def read_nations(layers: Sequence[Layer], problems: Problems) -> dict[str, Nation]:
    """Every nation, with the scenario's counters and ships among its own."""
    nations = dict(shipped_nations())
    counters = {
        fold(name): (layer, name, keys) for layer in layers for name, keys in layer.entries("counters")
    }
    for count, (layer, name, keys) in enumerate(counters.values()):
        if count == MOST_OWN_COUNTERS:
            problems.at(layer, ("counters", name), f"is over the limit of {MOST_OWN_COUNTERS} counters.")
            break
        nations |= _with_counter(nations, layer, name, keys, problems)
    for layer in layers:
        for key, listed in layer.entries("ships"):
            for name in nations_named([key], layer, ("ships", key), problems):
                nations[name] = _with_ships(nations[name], listed, layer, ("ships", key), problems)
    return nations


def _with_counter(
    nations: Mapping[str, Nation], layer: Layer, name: str, keys: Mapping[str, Any], problems: Problems
) -> dict[str, Nation]:
    path, unit = ("counters", name), Unit(keys["type"], keys["factor"])
    owners = nations_named(as_list(keys.get("nations", list(nations))), layer, (*path, "nations"), problems)
    changed = {}
    for nation in map(nations.__getitem__, owners):
        if fault := _counter_fault(nation, name, unit):
            problems.at(layer, path, fault)
            return {}
        changed[nation.name] = replace(
            nation, counters=(*nation.counters, unit), own_counters=(*nation.own_counters, (name, unit))
        )
    return changed


def _counter_fault(nation: Nation, name: str, unit: Unit) -> str:
    if unit in nation.counters or unit.info.factor == unit.factor:
        same = f"is the same as the {nation.label(unit)} of {nation.name}"
        return f"{same}: counters are told apart only by their type and factor."
    if len(name) > 40 or not _COUNTER_NAME.fullmatch(name) or len(split_list(name)) > 1:
        return 'needs a name that a sheet can list, such as "air wing".'
    read_as = UnitReader(nation).single(name, nation.theater)
    selector = unit_selector(name)
    if (
        find_type(name)
        or read_as not in (None, unit)
        or (selector and not (name[0].isdigit() and unit.matches(selector)))
    ):
        return "needs another name, since sheets or rules already use this one."
    return ""


def _with_ships(nation: Nation, listed: Any, layer: Layer, path: KeyPath, problems: Problems) -> Nation:
    flaws: list[Flaw] = []
    ships = read_unit_list(listed, nation, path, flaws)
    problems.of(layer, flaws)
    if not all(ship.name for ship in ships):
        problems.at(layer, path, 'may list only ships with names, such as "BB4 Bismarck".')
    return replace(
        nation, ships=tuple(dict.fromkeys((*nation.ships, *(each for each in ships if each.name))))
    )
