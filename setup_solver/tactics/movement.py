"""How far a ground unit gets in one move."""

from __future__ import annotations

from collections.abc import Iterable

from setup_solver.game.combat import CombatModel
from setup_solver.game.terrain import Terrain
from setup_solver.tactics.grid import grid_of


class Movement:
    """Moves through the `passable` hexes, where leaving one of `in_zoc` costs `zoc_cost` more.

    Both are masks of `grid`; `Movement.among` takes names.
    """

    def __init__(
        self, terrain: Terrain, model: CombatModel, passable: int, in_zoc: int = 0, zoc_cost: int = 0
    ) -> None:
        self.grid = grid = grid_of(terrain)
        self.passable = passable & ~grid.mask(terrain.impassable)
        self.in_zoc, self.zoc_cost = in_zoc, zoc_cost
        self._entering = (
            (model.clear_cost, self.passable & ~grid.rough),
            (model.rough_cost, self.passable & grid.rough),
        )
        self._known: dict[tuple[int, int], int] = {}

    @classmethod
    def among(
        cls, terrain: Terrain, model: CombatModel, passable: Iterable[str], enemy_armor: Iterable[str] = ()
    ) -> Movement:
        """`passable` leaves out the hexes that the enemy's ground units stand in."""
        grid = grid_of(terrain)
        in_zoc = grid.mask(name for armor in enemy_armor for name in terrain.zone_of_control(armor))
        return cls(terrain, model, grid.mask(passable), in_zoc, model.zoc_cost)

    def reach(self, starts: Iterable[str], allowance: int) -> set[str]:
        """The hexes in which a unit from any of the starts can end its move, the starts among them."""
        return set(self.grid.names(self.flood(self.grid.mask(starts), allowance)))

    def flood(self, starts: int, allowance: int) -> int:
        """As `reach`, by masks."""
        if (starts, allowance) not in self._known:
            # A move of one hex is always possible.
            one_hex = self.grid.beside(starts) & self.passable
            self._known[starts, allowance] = self._paid_for(starts, allowance) | one_hex
        return self._known[starts, allowance]

    def _paid_for(self, starts: int, allowance: int) -> int:
        arriving = [starts] + [0] * allowance
        reached = 0
        for spent, arrived in enumerate(arriving):
            new = arrived & ~reached
            reached |= new
            for left, leaving in ((new & ~self.in_zoc, spent), (new & self.in_zoc, spent + self.zoc_cost)):
                if left and leaving < allowance:
                    beside = self.grid.beside(left)
                    for cost, hexes in self._entering:
                        if leaving + cost <= allowance:
                            arriving[leaving + cost] |= beside & hexes
        return reached
