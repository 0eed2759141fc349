"""Limits on what a hex holds: stacking and basing.

A capacity is a "for each hex, at most" in the form that lets the solver add hexes together.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from functools import cache

from setup_solver.game.places import Place, Region
from setup_solver.game.rule import Rule
from setup_solver.game.units import Unit
from setup_solver.rules.lowering.carriers import ashore, deck, is_carried
from setup_solver.rules.quantities import Sum, Term, Total, Weigher, fixed
from setup_solver.rules.reading import NOTHING, UNBOUNDED, Span
from setup_solver.rules.regions import Atlas
from setup_solver.rules.tally import Requirement, Tally

_NO_LIMIT = Span(UNBOUNDED, UNBOUNDED)
_MAY_NOT_PACK = "It depends on how the counters are shared among the hexes: name them."
_DOUBTS = {
    "hex": "Our map's sources dispute some hexes of that area.",
    "base": "Our map may lack a city there.",
    "port": "Our map may lack a port there.",
}


@dataclass(frozen=True, eq=False)
class Capacity:
    """What counters take up in a spot, what they add to it, and how much each spot holds."""

    rule: Rule
    breach: str
    nations: frozenset[str]
    takes: Weigher
    adds: Weigher
    # The spots that hold each amount. Together they are the whole board.
    levels: dict[Span, int]
    # How many fractional counters make one factor. Above 1, carriers hold their own.
    parts: int = 1
    # The areas without a hex map that a plain limit covers, and what one of their hexes holds.
    unmapped: tuple[int, int] = (0, 0)
    _by_place: dict[str, Span] = field(default_factory=dict)
    _by_unit: dict[Unit, int] = field(default_factory=dict)

    @property
    def per(self) -> str:
        return str(self.rule.room.get("per", "hex"))

    def net(self, nation: str, unit: Unit) -> int:
        """What one counter uses up; below zero for one that makes space for others."""
        if nation not in self.nations:
            return 0
        if unit not in self._by_unit:
            carries = deck(unit).low if self.parts > 1 else 0
            self._by_unit[unit] = self.takes(unit).high - self.adds(unit).low - carries
        return self._by_unit[unit]

    def least_net(self, nation: str, unit: Unit) -> int:
        """As `net`, if a doubt about the counter's size falls its way."""
        low, high = self.takes(unit)
        return self.net(nation, unit) and self.net(nation, unit) - high + low

    def too_small_for(self, size: int) -> int:
        """The areas without a hex map in which no hex can hold one counter of this size."""
        areas, each = self.unmapped
        return areas if size > each else 0

    def _packed(self, place: Place, largest: int) -> Span:
        """What an area is sure to hold, and may, of counters that cannot be split between its hexes."""
        low, high = self.of_place(place)
        if place.kind == "area":
            return (
                Span(self.unmapped[1], self.unmapped[1])
                if self.too_small_for(largest) >> place.bit & 1
                else Span(low, high)
            )
        if place.kind != "spread" or largest <= self.parts or low >= UNBOUNDED:
            return Span(low, high)
        widest = max(level.high for level, spots in self.levels.items() if spots & place.reach)
        if widest < largest:
            return Span(widest, widest)
        # Each hex but the last may be left with too little to spare for the largest counter.
        spare = (
            max(level.low - largest + 1, 0) * (spots & place.mask).bit_count()
            for level, spots in self.levels.items()
        )
        return Span(min(sum(spare) + largest - 1, low), high)

    def fleet(self, nation: str, unit: Unit) -> str:
        """The nation, for a carrier or what it carries: what they leave unused is lost to all others."""
        return nation if self.parts > 1 and (is_carried(unit) or deck(unit).low) else ""

    def of_spots(self, mask: int, reach: int = 0) -> Span:
        """What some spots hold together. `reach` adds the disputed hexes that may be among them."""
        low = high = 0
        for level, spots in self.levels.items():
            low += level.low * (spots & mask).bit_count()
            high += level.high * (spots & (reach or mask)).bit_count()
        return Span(min(low, UNBOUNDED), min(high, UNBOUNDED))

    def of_place(self, place: Place) -> Span:
        if (found := self._by_place.get(place.name)) is None:
            if place.is_wide:
                found = self.of_spots(place.mask, place.reach)
            else:
                mask = place.mask
                found = next(level for level, spots in self.levels.items() if spots & mask)
            self._by_place[place.name] = found
        return found

    def requirement(
        self, place: Place, fleets: Collection[str] | None = None, largest: int = 1
    ) -> Requirement:
        """The limit for one place. `fleets` is as for `ashore`; `largest` is a counter's `net`."""
        region = Region(place.mask, place.mask)
        load, (low, high) = Term(self.nations, self.takes, region, strict=True), self._packed(place, largest)
        tally = Tally(
            ashore(load, fleets) if self.parts > 1 else Sum(load),
            most=Total((fixed(low, high), Sum(Term(self.nations, self.adds, region)))),
            selection=self.rule.selection,
            where=f"in {place.title}",
            parts=self.parts,
            doubt=""
            if low == high
            else _DOUBTS[self.per]
            if low == self.of_place(place).low
            else _MAY_NOT_PACK,
        )
        return Requirement(self.rule, tally, self.breach, place=place.name)


class Loads:
    """How much of one capacity is used in each spot."""

    def __init__(self) -> None:
        self.used: dict[Hashable, int] = defaultdict(int)
        self._fleets: dict[tuple[Hashable, str], int] = defaultdict(int)

    def add(self, spot: Hashable, fleet: str, amount: int) -> None:
        if fleet:
            before = self._fleets[spot, fleet]
            self._fleets[spot, fleet] += amount
            amount = max(before + amount, 0) - max(before, 0)
        self.used[spot] += amount

    def free_deck(self, spot: Hashable, fleet: str) -> int:
        return max(-self._fleets.get((spot, fleet), 0), 0)

    def spare(self, spot: Hashable, fleet: str, limit: int) -> int:
        """How much more fits under the limit."""
        return max(limit - self.used.get(spot, 0), 0) + (self.free_deck(spot, fleet) if fleet else 0)


def _levels(rule: Rule, atlas: Atlas, each: int, parts: int, region: Region) -> dict[Span, int]:
    board, per = atlas.board, rule.room.get("per", "hex")
    if per == "hex":
        known = {1: board.single_spots}
    else:
        known = board.base_masks if per == "base" else {1: board.port_mask}
    levels = {Span(count * each * parts, count * each * parts): spots for count, spots in known.items()}
    if each == 0:
        levels = {NOTHING: sum(known.values())}
    extras = [
        (board.region([name]).certain, more * parts) for name, more in rule.room.get("extra", {}).items()
    ]
    if more := rule.room.get("island_squadrons"):
        extras.append((atlas.of_terrain(("island",)).certain & sum(known.values()), more))
    # The map may lack a base, but no hex far from the sea has a port.
    inland = atlas.of_terrain(("landlocked",)).certain if per == "port" else 0
    levels[NOTHING] = levels.get(NOTHING, 0) | inland
    levels[Span(0, UNBOUNDED)] = board.kind_masks["hex"] & ~sum(known.values()) & ~inland
    for favored, more in extras:
        for level, spots in list(levels.items()):
            if moved := spots & favored:
                larger = Span(level.low + more, level.high + more)
                levels[level] &= ~moved
                levels[larger] = levels.get(larger, 0) | moved
                favored &= ~moved
    levels = {level: spots & region.possible for level, spots in levels.items()}
    levels[_NO_LIMIT] = board.everywhere.certain & ~sum(levels.values())
    return {level: spots for level, spots in levels.items() if spots}


@cache
def _in_parts(weigh: Weigher, parts: int) -> Weigher:
    @cache
    def takes(unit: Unit) -> Span:
        return weigh(unit) if unit.info.fractional else Span(*(each * parts for each in weigh(unit)))

    return takes


@cache
def _adding(counter: str, amount: int) -> Weigher:
    return lambda unit: Span(amount, amount) if unit.type == counter else NOTHING


def capacity_of(rule: Rule, breach: str, atlas: Atlas, load: Term, each: int) -> Capacity:
    """The limit on a term in every spot of its region, where a hex, base or port holds `each`."""
    parts = rule.room.get("squadrons_per_factor", 1)
    adds = _adding(rule.room.get("counter", ""), each * parts)
    levels = _levels(rule, atlas, each, parts, load.region)
    plain = parts == 1 and rule.room.get("per", "hex") == "hex" and not rule.room.get("counter")
    areas = atlas.board.kind_masks["area"] & load.region.certain if plain else 0
    return Capacity(
        rule, breach, load.nations, _in_parts(load.weigh, parts), adds, levels, parts, (areas, each)
    )
