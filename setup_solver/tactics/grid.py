"""Sets of European hexes as the bits of an integer, so that a whole front moves in one step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from setup_solver.game.terrain import STEPS, Terrain


class Grid:
    """A hex has the bit that `Board` gives it, so the masks of the two can be mixed."""

    def __init__(self, terrain: Terrain) -> None:
        # A spare row keeps a step from wrapping round to the next column.
        height = max(row for row, _ in terrain.coordinates.values()) + 2
        self._names = {column * height + row: name for name, (row, column) in terrain.coordinates.items()}
        self.bit = {name: 1 << index for index, name in self._names.items()}
        self.land = self.mask(self.bit)
        self.rough = self.mask(name for name, ground in terrain.grounds.items() if ground.is_rough)
        shifts = [abs(across * height + down) for down, across in STEPS[:3]]
        # For each of three directions, the hexes that may be left that way; the other three are the way back.
        exits = {shift: self.land & self.land >> shift for shift in shifts}
        for (one, other), kind in terrain.sides.items():
            shift = self.bit[other].bit_length() - self.bit[one].bit_length()
            if kind == "water" and shift > 0:
                exits[shift] &= ~self.bit[one]
        self._exits = tuple(exits.items())

    def mask(self, names: Iterable[str]) -> int:
        found = 0
        for name in names:
            found |= self.bit[name]
        return found

    def names(self, mask: int) -> Iterator[str]:
        """In the order of the map: column by column."""
        while mask:
            lowest = mask & -mask
            yield self._names[lowest.bit_length() - 1]
            mask ^= lowest

    def beside(self, mask: int) -> int:
        """The hexes that touch any of these, and that water does not part from it."""
        found = 0
        for shift, exits in self._exits:
            found |= (mask & exits) << shift | mask >> shift & exits
        return found


@lru_cache(maxsize=4)
def grid_of(terrain: Terrain) -> Grid:
    return Grid(terrain)
