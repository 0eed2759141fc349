"""The units, nations and places that the page names."""

from __future__ import annotations

import re
from functools import lru_cache

from setup_solver.files.place_names import PlaceFinder
from setup_solver.files.sheets.builder import unknown_nation
from setup_solver.game.errors import InputError
from setup_solver.game.nations import Nation
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import Unit, unit_types
from setup_solver.rules.compile import nations_with_forces
from setup_solver.views.map.counters import unit_key

_UNIT_KEY = re.compile(r"([^/]+)/([1-9][0-9]?)/(.*)")
_finder = lru_cache(maxsize=4)(PlaceFinder)


def unit_from_key(key: object, nation: Nation) -> Unit | None:
    """Read the name that the map gives a unit in `data-units`."""
    found = _UNIT_KEY.fullmatch(key) if isinstance(key, str) else None
    info = unit_types().get(found[1]) if found else None
    if not found or not info:
        return None
    unit = Unit(found[1], int(found[2]), found[3])
    is_usual = info.factor in (None, unit.factor) and unit.factor < 10 and (info.named or not unit.name)
    return unit if is_usual or unit in dict(nation.own_counters).values() else None


def ship_types() -> list[str]:
    return [name for name, each in unit_types().items() if each.branch == "naval"]


def factors_by_key() -> dict[str, int]:
    """The size of each counter that a sheet counts in factors, such as a cruiser."""
    units = (Unit(name, each.factor or 1) for name, each in unit_types().items() if each.in_factors)
    return {unit_key(unit): unit.factor for unit in units}


def place_named(text: str, scenario: Scenario) -> str:
    finder = _finder(scenario.board)
    if place := finder.find(text.strip()):
        return place.name
    raise InputError(finder.problem(text.strip()))


def nation_named(name: str, scenario: Scenario) -> str:
    if name not in scenario.nations:
        raise InputError(unknown_nation(name))
    return name


def playing_nations(scenario: Scenario) -> list[str]:
    return list(nations_with_forces(scenario) or scenario.nations)
