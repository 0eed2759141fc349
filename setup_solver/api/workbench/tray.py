"""The counters that a nation can still place, and where they may stand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from setup_solver.api.checking import open_places, unplaced
from setup_solver.api.workbench.game import Game
from setup_solver.api.workbench.placing import take_off
from setup_solver.api.workbench.scenarios import Recipe
from setup_solver.game.setup import Position, Setup
from setup_solver.game.units import AIRBASE, Unit, listing_order


def trays_of(game: Game) -> dict[str, Counter[Unit]]:
    """Every nation's unplaced counters."""
    trays = unplaced(game.setup, game.scenario)
    # Any ship that is not in sight may be in a hidden task force.
    secretive = {each.nation for each in game.setup.task_forces if each.hidden}
    return {nation: _listed(units, with_ships=nation not in secretive) for nation, units in trays.items()}


def _listed(units: Mapping[Unit, int], with_ships: bool) -> Counter[Unit]:
    ordered = sorted(units, key=listing_order)
    return Counter({unit: units[unit] for unit in ordered if with_ships or unit.branch != "naval"})


def required_count(units: Mapping[Unit, int]) -> int:
    return sum(count for unit, count in units.items() if not unit.info.optional)


def spare_counters(game: Game, nation: str) -> list[Unit]:
    """Counters that the nation may set up, though the scenario does not say how many it has."""
    placed = game.setup.units_of(nation)
    return [unit for unit in _unlimited(game.recipe, nation) if not (unit.name and placed[unit])]


@lru_cache(maxsize=64)
def _unlimited(recipe: Recipe, nation: str) -> list[Unit]:
    scenario = recipe.scenario
    own, forces = scenario.nations[nation], scenario.forces[nation]
    printed = (*own.counters, *own.ships, *forces.whole_pool(), *forces.producible)
    units = {unit for unit in printed if not (scenario.at_setup and forces.knows_all(unit))}
    units |= {AIRBASE} if own.status == "major" else set()
    return [unit for unit in sorted(units, key=listing_order) if open_places(Setup(), scenario, nation, unit)]


def places_open_to(game: Game, nation: str, units: Iterable[Unit], start: str | None) -> list[str]:
    """Where each of some units may stand, once they are picked up."""
    board, counts, units = game.scenario.board, game.setup.counts(), set(units)
    if start:
        for unit in units:
            take_off(counts, Position(nation, unit, start), 1)
    rest = Setup.from_counts(counts, game.setup.nations)
    names = set(board.places)
    for unit in {unit._replace(name="") for unit in units}:
        names &= set(open_places(rest, game.scenario, nation, unit))
    cities = (spot.name for spot in board.spots_in(board.kind_masks["city"]) if spot.area in names)
    return [*sorted(names), *cities]
