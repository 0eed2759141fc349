"""How far a setup is from an ordinary one. The best setup that is nearest keeps the most of its habits."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from setup_solver.game.setup import Position
from setup_solver.solver.model.engine import Expression
from setup_solver.solver.model.home_ground import welcome_spots
from setup_solver.tactics.best.legal import LegalSetups, Side
from setup_solver.tactics.best.logic import total
from setup_solver.tactics.forts import fortified_sides
from setup_solver.tactics.odds.battleground import Battleground

# What each departure costs: a factor short of what is due, a counter off its own trusted ground, a hex left
# empty, a counter taken from its place, and a counter of any kind on the board.
_SHORTFALL, _UNWELCOME, _KEY_HEX, _CITY, _HEX, _MOVED, _COUNTER = 60, 30, 24, 6, 3, 4, 1


class Usual:
    """One side's part of an ordinary setup."""

    def __init__(self, ground: Battleground, side: Side, setup: Mapping[Position, int]) -> None:
        ruleset, terrain, self._grid = side.whole.problem.ruleset, ground.terrain, ground.grid
        places = ruleset.board.places
        self._placed = {
            ((nation, unit), places[place].bit): number
            for (nation, unit, place), number in setup.items()
            if (nation, unit) in side.whole.allowed
        }
        self._welcome = welcome_spots(ruleset)
        forts = [name for name, _ in fortified_sides(ground.scenario)]
        forts += (name for name, each in terrain.grounds.items() if each.fortress)
        self._keys = self._grid.mask([*forts, *terrain.objectives, *terrain.capitals.values()])
        self._cities = sum(ruleset.board.base_masks.values())
        self._side, self.setup = side, setup

    def setups(self, dividers: Iterable[int] = (), apart: int = 0) -> LegalSetups:
        """A model that can tell each setup's changes."""
        own = (self._welcome[name] for name in self._side.whole.nations if name in self._welcome)
        used = sum({1 << bit for _, bit in self._placed})
        return LegalSetups(self._side, [*dividers, *own], apart | used)

    def changes(self, setups: LegalSetups) -> Expression:
        built, logic = setups.built, setups.logic
        costs: list[Expression] = [_SHORTFALL * each for each in built.shortfalls]
        usual = setups.cells_of(self.setup)
        for (kind, index), variable in built.cells.items():
            is_welcome = usual[kind, index] or setups.layout.classes[index] & self._welcome[kind[0]]
            costs.append((_COUNTER if is_welcome else _UNWELCOME) * variable)
        costs += (_MOVED * logic.at_least(number - built.cells[cell]) for cell, number in usual.items())
        kinds = [kind for kind in self._side.whole.allowed if kind[1].branch == "ground"]
        held = {1 << bit for kind, bit in self._placed if kind[1].branch == "ground"}
        for spot in sorted(each for each in held if each & self._grid.land):
            cost = _KEY_HEX if spot & self._keys else _CITY if spot & self._cities else _HEX
            costs.append(cost * logic.at_least(1 - setups.counters(kinds, spot)))
        return total(costs)
