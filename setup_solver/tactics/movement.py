"""How far a ground unit gets in one move."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from setup_solver.game.combat import CombatModel
from setup_solver.game.terrain import Terrain
from setup_solver.tactics.grid import grid_of


class Movement:
    """Moves through the `passable` hexes, a mask of `grid`; `Movement.among` takes names.

    `zones` has the hex of each enemy armor unit, with the further cost of leaving its zone of control.
    """

    def __init__(self, terrain: Terrain, model: CombatModel, passable: int, zones: Mapping[str, int]) -> None:
        self.grid = grid = grid_of(terrain)
        self.passable = passable & ~grid.mask(terrain.impassable)
        self._leaving, free = [], grid.land
        for cost in sorted(set(zones.values()), reverse=True):
            armor = (name for name, own in zones.items() if own == cost)
            held = grid.mask(each for name in armor for each in terrain.zone_of_control(name)) & free
            self._leaving.append((cost, held))
            free &= ~held
        self._leaving.append((0, free))
        self._entering = (
            (model.clear_cost, self.passable & ~grid.rough),
            (model.rough_cost, self.passable & grid.rough),
        )
        self._known: dict[tuple[int, int], int] = {}
        self._paid: dict[tuple[int, int], int] = {}
        self._origins: dict[tuple[int, int], int] = {}

    @classmethod
    def among(
        cls, terrain: Terrain, model: CombatModel, passable: Iterable[str], enemy_armor: Iterable[str] = ()
    ) -> Movement:
        """`passable` leaves out the hexes that the enemy's ground units stand in."""
        return cls(
            terrain, model, grid_of(terrain).mask(passable), dict.fromkeys(enemy_armor, model.zoc_cost)
        )

    def reach(self, starts: Iterable[str], allowance: int) -> set[str]:
        """The hexes in which a unit from any of the starts can end its move, the starts among them."""
        return set(self.grid.names(self.flood(self.grid.mask(starts), allowance)))

    def flood(self, starts: int, allowance: int) -> int:
        """As `reach`, by masks."""
        if (starts, allowance) not in self._known:
            # A move of one hex is always possible.
            one_hex = self.grid.beside(starts) & self.passable
            self._known[starts, allowance] = self._spread(starts, allowance) | one_hex
        return self._known[starts, allowance]

    def paid_for(self, starts: int, points: int) -> int:
        """As `flood`, without the one hex that is always possible."""
        if (starts, points) not in self._paid:
            self._paid[starts, points] = self._spread(starts, points)
        return self._paid[starts, points]

    def origins(self, ends: int, allowance: int) -> int:
        """The hexes from which a unit can end its move in any of these: `flood`, backward."""
        if (ends, allowance) not in self._origins:
            remaining, reached = [ends] + [0] * allowance, 0
            for spent, hexes in enumerate(remaining):
                new, reached = hexes & ~reached, reached | hexes
                for cost, entered in self._entering:
                    before = self.grid.beside(new & entered)
                    for toll, held in self._leaving:
                        if spent + cost + toll <= allowance:
                            remaining[spent + cost + toll] |= before & held
            self._origins[ends, allowance] = reached | self.grid.beside(ends & self.passable)
        return self._origins[ends, allowance]

    def _spread(self, starts: int, allowance: int) -> int:
        arriving = [starts] + [0] * allowance
        reached = 0
        for spent, arrived in enumerate(arriving):
            new = arrived & ~reached
            reached |= new
            for toll, held in self._leaving:
                if (leaving := spent + toll) < allowance and (left := new & held):
                    beside = self.grid.beside(left)
                    for cost, hexes in self._entering:
                        if leaving + cost <= allowance:
                            arriving[leaving + cost] |= beside & hexes
        return reached
