"""The counters that a nation can still place, and where they may stand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from setup_solver import api
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Position, Setup
from setup_solver.game.units import AIRBASE, Unit, listing_order
from setup_solver.views.map.counters import Stack, counter_face, unit_key
from setup_solver.web.edits import nation_named, take_off
from setup_solver.web.fields import Fields, unit_from_key
from setup_solver.web.work import Work

# As many as one base holds (AWAW 18.12).
_AIR_HANDFUL = 5


def trays_of(work: Work) -> dict[str, Counter[Unit]]:
    """Every nation's unplaced counters. A move on the map changes none, so they are remembered."""
    totals = Counter[Position]()
    for each in work.setup.placements:
        totals[Position(each.nation, each.unit, "")] += each.counters
    return _trays(work.scenario, frozenset(totals.items()), frozenset(work.setup.nations))


@lru_cache(maxsize=16)
def _trays(
    scenario: Scenario, totals: frozenset[tuple[Position, int]], nations: frozenset[str]
) -> dict[str, Counter[Unit]]:
    return api.unplaced(Setup.from_counts(dict(totals), tuple(nations)), scenario)


def required_count(units: Mapping[Unit, int]) -> int:
    return sum(count for unit, count in units.items() if not unit.info.optional)


def _unlimited(scenario: Scenario, nation: str, setup: Setup) -> Iterator[Unit]:
    """Counters of which the scenario does not say how many the nation has on the board."""
    own, forces, placed = scenario.nations[nation], scenario.forces[nation], setup.units_of(nation)
    for unit in (*own.counters, *own.ships, *forces.whole_pool(), *forces.producible):
        if not (scenario.at_setup and forces.knows_all(unit)) and not (unit.name and placed[unit]):
            yield unit
    if own.status == "major":
        yield AIRBASE


def tray_of(work: Work, nation: str, unplaced: Mapping[Unit, int]) -> dict[str, Any]:
    own = work.scenario.nations[nation]
    spare = set(_unlimited(work.scenario, nation, work.setup)) - set(unplaced)
    counters = [
        {
            "unit": unit_key(unit),
            "label": unit.name or own.label(unit),
            "face": counter_face(Stack(own, ((unit, 1),), own.theater)),
            "count": unplaced.get(unit),
            "single": bool(unit.name),
            "usual": min(unplaced.get(unit, 1), _AIR_HANDFUL if unit.branch == "air" else 1),
        }
        for unit in (*sorted(unplaced, key=listing_order), *sorted(spare, key=listing_order))
    ]
    left = required_count(unplaced)
    note = f"{left} to place." if left else "Nothing is left to place."
    if not work.scenario.forces[nation].complete:
        note = "The scenario does not give these forces, so take what your scenario card lists."
    return {"note": note, "counters": counters}


def places_open_to(work: Work, fields: Fields) -> list[str]:
    """Where each of some units may stand, once they are picked up."""
    nation, board, counts = nation_named(fields, work.scenario), work.scenario.board, work.setup.counts()
    units = {unit_from_key(key) for key in fields.required("units", list)}
    if start := fields.optional("from", str):
        for unit in units:
            take_off(counts, Position(nation, unit, start), 1)
    rest = Setup.from_counts(counts, work.setup.nations)
    names = set(board.places)
    for unit in {unit._replace(name="") for unit in units}:
        names &= set(api.open_places(rest, work.scenario, nation, unit))
    cities = (spot.name for spot in board.spots_in(board.kind_masks["city"]) if spot.area in names)
    return [*sorted(names), *cities]
