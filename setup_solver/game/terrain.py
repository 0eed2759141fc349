"""The ground of the European board: what is in each hex, and what lies between two of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from setup_solver.game.maps import HexRow, hex_coordinates, read_rows, shipped_hexes

ROUGH_KINDS = ("mountain", "swamp", "forest")
IMPASSABLE = "qattara"
TERRAIN_KINDS = ("clear", *ROUGH_KINDS, IMPASSABLE)
SIDE_KINDS = ("land", "river", "strait", "water")
FORT_KINDS = ("none", "fortification", "fortress")
# Rows and columns to the six neighbors, clockwise from the east.
STEPS = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))


class Ground(NamedTuple):
    """What is in a hex. `source` is the evidence for its kind, as in `scenarios/maps/README.md`."""

    kind: str = "clear"
    beach: bool = False
    objective: bool = False
    fortress: bool = False
    source: str = "both"

    @property
    def is_rough(self) -> bool:
        return self.kind in ROUGH_KINDS


_CLEAR = Ground()


@dataclass(frozen=True, eq=False)
class Terrain:
    """Never changed once built. Everything goes by hex id, and a hex that is not listed is clear."""

    hexes: Mapping[str, HexRow]
    grounds: Mapping[str, Ground]
    # Rivers, straits and water, each under both orders of its two hexes.
    sides: Mapping[tuple[str, str], str]
    # By country.
    capitals: Mapping[str, str]
    # Those that a scenario states, by (hex protected, hex faced). `tactics.forts` adds the rules' own.
    forts: Mapping[tuple[str, str], str]

    def ground(self, name: str) -> Ground:
        return self.grounds.get(name, _CLEAR)

    def side(self, one: str, other: str) -> str:
        """What lies between two adjacent hexes: one of `SIDE_KINDS`."""
        return self.sides.get((one, other), "land")

    @cached_property
    def objectives(self) -> tuple[str, ...]:
        return tuple(name for name, ground in self.grounds.items() if ground.objective)

    @cached_property
    def impassable(self) -> frozenset[str]:
        return frozenset(name for name, ground in self.grounds.items() if ground.kind == IMPASSABLE)

    @cached_property
    def coordinates(self) -> Mapping[str, tuple[int, int]]:
        """Each hex's row and column."""
        return {name: found for name in self.hexes if (found := hex_coordinates(name))}

    @cached_property
    def _neighbors(self) -> dict[str, tuple[str, ...]]:
        at = {position: name for name, position in self.coordinates.items()}
        return {
            name: tuple(filter(None, [at.get((row + down, column + across)) for down, across in STEPS]))
            for (row, column), name in at.items()
        }

    @cached_property
    def _land_neighbors(self) -> dict[str, tuple[str, ...]]:
        found = dict(self._neighbors)
        for (one, other), kind in self.sides.items():
            if kind == "water":
                found[one] = tuple(each for each in found[one] if each != other)
        return found

    def neighbors(self, name: str) -> tuple[str, ...]:
        """The adjacent hexes that have land in them, whatever lies between."""
        return self._neighbors[name]

    def land_neighbors(self, name: str) -> tuple[str, ...]:
        """The adjacent hexes that water does not part from this one. A strait can be crossed."""
        return self._land_neighbors[name]

    def zone_of_control(self, name: str) -> tuple[str, ...]:
        """The hexes that armor in this one controls: the adjacent ones, but not over water or a strait."""
        return tuple(each for each in self._land_neighbors[name] if self.side(name, each) != "strait")

    def is_landlocked(self, name: str) -> bool:
        """Whether a hex has no port, and dry land on all six sides."""
        return not self.hexes[name].ports and len(self.zone_of_control(name)) == len(STEPS)

    def distance(self, one: str, other: str) -> int:
        """In hexes, over land or water."""
        (row, column), (other_row, other_column) = self.coordinates[one], self.coordinates[other]
        rows, columns = row - other_row, column - other_column
        return max(abs(rows), abs(columns), abs(rows + columns))


def both_ways(sides: Iterable[tuple[str, str, str]]) -> dict[tuple[str, str], str]:
    return {pair: kind for one, other, kind in sides for pair in ((one, other), (other, one))}


@cache
def shipped_terrain() -> Terrain:
    grounds = {
        row["hex"]: Ground(
            row["terrain"], bool(row["beach"]), bool(row["objective"]), bool(row["fortress"]), row["source"]
        )
        for row in read_rows("terrain.csv")
    }
    sides = both_ways((row["hex"], row["neighbor"], row["kind"]) for row in read_rows("hexsides.csv"))
    capitals = {row["country"]: row["hex"] for row in read_rows("capitals.csv")}
    return Terrain({row.name: row for row in shipped_hexes()}, grounds, sides, capitals, {})
