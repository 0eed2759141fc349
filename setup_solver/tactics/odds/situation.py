"""One war's units as they stand: who can attack, what holds each hex, and how far each unit gets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from setup_solver.game.setup import Position
from setup_solver.game.units import Unit
from setup_solver.tactics.movement import Movement
from setup_solver.tactics.odds.battleground import AAF, ARMOR, Battleground

# A breakthrough and the attack that follows it are each made from six hexes at most.
_MOST_HEXES = 12


class Mover(NamedTuple):
    """One attacking armor or infantry counter."""

    nation: str
    unit: Unit
    start: str
    allowance: int
    # The hexes in which it can end its move.
    reach: int

    @property
    def is_armor(self) -> bool:
        return self.unit.type == ARMOR


class Situation:
    """Units that stand anywhere but in a European hex take no part."""

    def __init__(self, ground: Battleground, counts: Mapping[Position, int]) -> None:
        self.ground = ground
        attackers, defenders, grid = ground.attack.attackers, ground.attack.defenders, ground.grid
        # The ground factors in each hex of all but the attackers, and those that armor would surprise.
        self.factors, self.surprised = Counter[str](), Counter[str]()
        self.attacking_air, self.defending_air = Counter[tuple[str, str]](), Counter[str]()
        self.defended: dict[str, None] = {}
        self._zones: dict[str, int] = {}
        self._own: list[tuple[Position, int]] = []
        for position, count in counts.items():
            nation, unit, name = position
            if not count or name not in grid.bit:
                continue
            if nation in attackers:
                if unit.type == AAF.type:
                    self.attacking_air[nation, name] += count * unit.factor
                elif ground.allowance(nation, unit):
                    self._own.append((position, count))
            elif unit.branch == "ground":
                self.factors[name] += unit.factor * count
                if nation in defenders:
                    self._add_defender(position, count)
            elif unit.type == AAF.type and nation in defenders:
                self.defending_air[name] += count * unit.factor
        self._passable = ground.open_land & ~grid.mask(self.factors)
        self.movement = Movement(ground.terrain, ground.model, self._passable, self._zones)
        self._after: dict[str, Movement] = {}

    def _add_defender(self, position: Position, count: int) -> None:
        nation, unit, name = position
        self.defended[name] = None
        if self.ground.can_be_surprised(nation, unit, name):
            self.surprised[name] += unit.factor * count
        if unit.info.zoc:
            self._zones[name] = max(self._zones.get(name, 0), self.ground.zoc_cost(nation, name))

    @cached_property
    def movers(self) -> list[Mover]:
        """Strongest first, and among equals armor first."""
        movers, most = [], _MOST_HEXES * self.ground.model.units_per_hex
        for (nation, unit, name), count in self._own:
            allowance = self.ground.allowance(nation, unit)
            reach = self.movement.flood(self.ground.grid.bit[name], allowance)
            movers += [Mover(nation, unit, name, allowance, reach)] * min(count, most)
        return sorted(
            movers, key=lambda each: (-each.unit.factor, not each.is_armor, each.start, each.nation)
        )

    def movement_after(self, breakthrough: str) -> Movement:
        """Exploitation: the hex's defenders are gone, and surprise is over (GS 9.83B)."""
        gone = breakthrough if breakthrough in self._zones else ""
        if gone not in self._after:
            terrain, model = self.ground.terrain, self.ground.model
            zones = dict.fromkeys(self._zones.keys() - {gone}, model.zoc_cost)
            self._after[gone] = Movement(terrain, model, self._passable, zones)
        return self._after[gone]

    def breakable(self, reached: int) -> int:
        """The hexes that armor which gets to these can try to break through."""
        grid = self.ground.grid
        empty = self.ground.defended_land & self.movement.passable
        return grid.beside(reached) & (empty | grid.mask(self.defended))

    def reach_from(self, breakthrough: str, allowance: int) -> int:
        """Where armor gets by exploiting."""
        left = self.ground.allowance_from(breakthrough, allowance)
        return self.movement_after(breakthrough).flood(self.ground.grid.bit[breakthrough], left)

    def defense(self, target: str, bonus: int, by_surprise: bool) -> int:
        return self.ground.defense(target, self.factors[target], bonus, self.surprised[target] * by_surprise)

    def air_on(self, target: str) -> dict[tuple[str, str], int]:
        """The attackers' AAF in range, by nation and base."""
        in_range = self.ground.in_air_range
        return {key: count for key, count in self.attacking_air.items() if in_range(key[1], target)}

    def air_within(self, hexes: int) -> int:
        bit = self.ground.grid.bit
        return sum(count for (_, base), count in self.attacking_air.items() if bit[base] & hexes)

    def cover_within(self, hexes: int) -> int:
        """The attacking AAF that the defenders on these hexes cancel."""
        bit, each = self.ground.grid.bit, self.ground.model.air_cancels
        return each * sum(count for base, count in self.defending_air.items() if bit[base] & hexes)

    def cover_of(self, target: str) -> dict[str, int]:
        """The attacking AAF that the defenders in range cancel, by base."""
        in_range, each = self.ground.in_air_range, self.ground.model.air_cancels
        return {base: count * each for base, count in self.defending_air.items() if in_range(base, target)}
