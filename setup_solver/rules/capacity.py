"""Limits that hold in every hex: stacking and basing. A tally for a hex is made only when one is needed."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from setup_solver.game.board import Board
from setup_solver.game.places import Place, Region
from setup_solver.game.rule import Rule
from setup_solver.game.units import Unit
from setup_solver.rules.tally import NOTHING, UNBOUNDED, Span, Sum, Tally, Term, Total, Weigher, fixed

_NO_LIMIT = Span(UNBOUNDED, UNBOUNDED)
_DOUBTS = {
    "hex": "Our map's sources dispute some hexes of that area.",
    "base": "Our map may lack a city there.",
    "port": "Our map may lack a port there.",
}


@dataclass(frozen=True, eq=False)
class Room:
    """What units take up in a spot, what they add to its capacity, and the capacity of each spot."""

    rule: Rule
    nations: frozenset[str]
    takes: Weigher
    adds: Weigher
    # The spots that have each capacity. Together they are the whole board.
    levels: dict[Span, int]
    parts: int = 1
    _capacities: dict[str, Span] = field(default_factory=dict)

    def net(self, nation: str, unit: Unit) -> int:
        """The capacity that one counter uses up; below zero for one that adds some."""
        return self.takes(unit).high - self.adds(unit).low if nation in self.nations else 0

    def capacity_of(self, mask: int, reach: int = 0) -> Span:
        """The capacity of some spots together. `reach` adds the disputed hexes that may be among them."""
        low = sum(each.low * (spots & mask).bit_count() for each, spots in self.levels.items())
        high = sum(each.high * (spots & (reach or mask)).bit_count() for each, spots in self.levels.items())
        return Span(min(low, UNBOUNDED), min(high, UNBOUNDED))

    def capacity(self, place: Place) -> Span:
        if place.name in self._capacities:
            return self._capacities[place.name]
        if place.kind in ("spread", "area"):
            found = self.capacity_of(place.mask, place.reach)
        else:
            found = next(level for level, spots in self.levels.items() if spots & place.mask)
        self._capacities[place.name] = found
        return found

    def tally(self, place: Place) -> Tally:
        region = Region(place.mask, place.mask)
        added = Sum(Term(self.nations, self.adds, region))
        low, high = self.capacity(place)
        doubt = _DOUBTS[self.rule.room["per"]] if low < high else ""
        return Tally(
            self.rule,
            Sum(Term(self.nations, self.takes, region, strict=True)),
            most=Total((fixed(low, high), added)),
            breach=self.rule.breach,
            where=f"in {place.title}",
            parts=self.parts,
            doubt=doubt,
        )


def _levels(rule: Rule, board: Board, each: int, parts: int, region: Region) -> dict[Span, int]:
    kinds, per = board.kind_masks, rule.room["per"]
    if per == "hex":
        known = {1: kinds["hex"] | kinds["site"] | kinds["city"] | kinds["stated"]}
    else:
        known = board.base_masks if per == "base" else {1: board.port_mask}
    levels = {Span(count * each * parts, count * each * parts): spots for count, spots in known.items()}
    if each == 0:
        levels = {NOTHING: sum(known.values())}
    levels[Span(0, UNBOUNDED)] = kinds["hex"] & ~sum(known.values())
    for name, extra in rule.room.get("extra", {}).items():
        for level, spots in list(levels.items()):
            if spot := spots & board.region([name]).certain:
                roomier = Span(level.low + extra * parts, level.high + extra * parts)
                levels[level] = spots & ~spot
                levels[roomier] = levels.get(roomier, 0) | spot
    levels = {level: spots & region.possible for level, spots in levels.items()}
    levels[_NO_LIMIT] = board.everywhere.certain & ~sum(levels.values())
    return {level: spots for level, spots in levels.items() if spots}


@cache
def _taking(weigh: Weigher, parts: int, with_squadrons: bool) -> Weigher:
    @cache
    def takes(unit: Unit) -> Span:
        if parts > 1 and unit.matches("squadron"):
            return weigh(unit) if with_squadrons or unit.type != "NAS" else NOTHING
        carried = unit.factor if with_squadrons and unit.matches("carrier") else 0
        return Span(*(each * parts - carried for each in weigh(unit)))

    return takes


@cache
def _adding(counter: str, capacity: int) -> Weigher:
    return lambda unit: Span(capacity, capacity) if unit.type == counter else NOTHING


def rooms_of(
    rule: Rule, board: Board, nations: frozenset[str], weigh: Weigher, each: int, region: Region
) -> list[Room]:
    """The limits that a rule with `each = "hex"` sets, where a hex, base or port holds `each`."""
    parts = rule.room.get("squadrons_per_factor", 1)
    levels = _levels(rule, board, each, parts, region)
    adds = _adding(rule.room.get("counter", ""), each * parts)
    # A carrier makes room for NAS alone, so the hex must hold its air both with and without the two.
    readings = (True, False) if parts > 1 else (False,)
    return [Room(rule, nations, _taking(weigh, parts, reading), adds, levels, parts) for reading in readings]
