"""What a player sees on the map before any counter is down, as masks of the board's spots."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice

from setup_solver.game.data import load_table
from setup_solver.game.places import Region
from setup_solver.game.plausibility import plausibility_weights
from setup_solver.game.units import Unit
from setup_solver.rules.ruleset import Ruleset
from setup_solver.solver.model.home_ground import welcome_spots
from setup_solver.tactics.forts import fortified_sides
from setup_solver.tactics.grid import grid_of
from setup_solver.tactics.war import War

# The most hexes of a stretch of land that counts as an island, as Sicily and Sardinia do.
_ISLAND = 6
_NEAR_A_CITY = 2
_REMEMBERED = 512
# The keys of a role's weights that its habits heed. A change to any other asks for the weights alone.
_HEEDED = ("stacking", "together", "off_board", "unlisted")


class Survey:
    def __init__(self, ruleset: Ruleset) -> None:
        self.scenario = scenario = ruleset.scenario
        self.board, self.atlas, self.war = ruleset.board, ruleset.atlas, War(scenario)
        self.grid, self.welcome = grid_of(scenario.terrain), welcome_spots(ruleset)
        self.weights = plausibility_weights(scenario.plausibility)
        self.strongholds = self._by_spot(self.weights["strongholds"])
        # A scenario that gives a place less than 100 has said that it need not be held.
        given = self._by_spot(scenario.plausibility.get("strongholds", {}))
        self.excused = sum(1 << bit for bit, percent in given.items() if percent < 100)
        self.fleet_bases = self._by_spot(self.weights["fleet_bases"])
        self.hexes = self.board.kind_masks["hex"]
        self.passable = self.hexes & ~self.grid.mask(scenario.terrain.impassable)
        self.cities = sum(self.board.base_masks.values()) & self.hexes
        self.objectives = self.grid.mask(scenario.terrain.objectives)
        self.within: Callable[[int, int], int] = lru_cache(_REMEMBERED)(self.near)
        self.settled = self.within(self.cities, _NEAR_A_CITY)
        self.fortresses = self.grid.mask(
            name for name, each in scenario.terrain.grounds.items() if each.fortress
        )
        self.forts = self.fortresses | self.grid.mask(name for name, _ in fortified_sides(scenario))

    def _by_spot(self, percents: Mapping[str, int]) -> dict[int, int]:
        places = ((self.board.find(name), percent) for name, percent in percents.items())
        return {place.bit: percent for place, percent in places if place and place.bit >= 0}

    def by_weights_alone(self, section: str) -> bool:
        """Whether the scenario has changed what draws these units."""
        shipped, given = load_table("plausibility")[section], self.scenario.plausibility.get(section, {})
        return any(shipped[key] != value for key, value in given.items() if key not in _HEEDED)

    def near(self, mask: int, distance: int) -> int:
        """Over land or water, as air flies. `within` remembers the answer."""
        return self.board.near(Region(mask, mask), distance).certain

    def layers(self, start: int, through: int) -> Iterator[int]:
        """The hexes at 1, 2, 3... steps over land from the start."""
        while start := self.grid.beside(start) & (through := through & ~start):
            yield start

    def joined_to(self, start: int, through: int) -> int:
        return start + sum(self.layers(start, through))

    def land_masses(self, land: int) -> Iterator[int]:
        while land:
            mass = self.joined_to(land & -land, land)
            land &= ~mass
            yield mass

    def capital(self, nation: str) -> int:
        """Its hex as a mask; 0 if the map has none."""
        name = self.scenario.terrain.capitals.get(nation)
        return self.grid.bit[name] if name else 0

    def pace(self, nation: str) -> int:
        """The movement factor of the nation's armor."""
        return self.scenario.nations[nation].movement(Unit("armor", 1), "European")

    def is_island(self, mass: int) -> bool:
        return mass.bit_count() <= _ISLAND and not self.grid.beside(mass) & ~mass

    @cached_property
    def over_straits(self) -> list[int]:
        """The islands that only a strait joins to the mainland."""
        found = []
        for (near, far), kind in self.scenario.terrain.sides.items():
            if kind == "strait":
                start, mainland = self.grid.bit[near], self.grid.bit[far]
                land = start + sum(islice(self.layers(start, self.passable & ~mainland), _ISLAND))
                found += [land] * (land.bit_count() <= _ISLAND)
        return found

    @cached_property
    def far_islands(self) -> int:
        """The islands of the Pacific board: its one-hex areas, and the colonies of the Pacific front."""
        areas = self.board.spots_in(self.board.kind_masks["area"])
        colonies = (
            each for each in areas if each.front == "Pacific" and each.country not in self.scenario.nations
        )
        return self.board.kind_masks["site"] | sum(each.mask for each in colonies)
