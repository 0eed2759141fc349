"""What one war's first turn takes from the scenario, wherever the units stand."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from setup_solver.game.data import load_table
from setup_solver.game.outbreak import Attack
from setup_solver.game.places import Region
from setup_solver.game.scenario import Scenario
from setup_solver.game.units import EUROPE, Unit
from setup_solver.tactics.forts import fortified_sides
from setup_solver.tactics.grid import grid_of
from setup_solver.tactics.odds.surprise import russian_surprise
from setup_solver.tactics.war import War

ARMOR, INFANTRY, AAF = "armor", "infantry", Unit("AAF")
_AXIS_CONTROLLERS = ("Germany", "Italy", "Axis")


class Battleground:
    """Masks are those of `grid`."""

    def __init__(self, scenario: Scenario, attack: Attack, war: War | None = None) -> None:
        self.scenario, self.attack, self._war = scenario, attack, war or War(scenario)
        self.terrain, self.model, self.grid = scenario.terrain, scenario.combat, grid_of(scenario.terrain)
        self.defended_land = self._land(attack.defenders)
        # A minor ally's ground is open to the powers of its side.
        sides = {self._war.side(name) for name in attack.attackers} & {"Axis", "Allies"}
        self.moves_first = "Axis" in sides
        self.open_land = self.defended_land | self._land([*attack.attackers, *sides])
        self.surprised, self.surprise_note = russian_surprise(scenario, attack)
        self._forts = fortified_sides(scenario)
        self._approaches: dict[str, dict[str, int]] = {}
        self._air_ranges: dict[str, int] = {}

    def _land(self, holders: Iterable[str]) -> int:
        spots = self.scenario.board.spots_in
        return self.grid.mask(spot.name for name in holders for spot in spots(self._war.land(name)))

    @cached_property
    def capitals(self) -> tuple[str, ...]:
        """The defenders' capitals that they still hold, in the order of the defenders."""
        board, nations = self.scenario.board, self.scenario.nations
        homes = {
            name: nations[name].home or (name,) if name in nations else (name,)
            for name in self.attack.defenders
        }
        areas = [
            area for home in homes.values() for each in home for area in board.countries.get(each, [each])
        ]
        seats = [name for area in areas for name in self._capitals_in(area)]
        return tuple(name for name in dict.fromkeys(seats) if self.grid.bit[name] & self.defended_land)

    def _capitals_in(self, area: str) -> list[str]:
        return [name for name in self.terrain.capitals.values() if self.terrain.hexes[name].area == area]

    @cached_property
    def prizes(self) -> tuple[str, ...]:
        """The capitals, and then the other objectives on the defenders' ground."""
        held = (name for name in self.terrain.objectives if self.grid.bit[name] & self.defended_land)
        return tuple(dict.fromkeys((*self.capitals, *held)))

    def allowance(self, nation: str, unit: Unit) -> int:
        """The movement factor of a unit that can attack, and 0 for any other."""
        return self.scenario.nations[nation].movement(unit, EUROPE) if unit.type in (ARMOR, INFANTRY) else 0

    def allowance_from(self, breakthrough: str, allowance: int) -> int:
        """What armor has for exploiting out of a hex."""
        slowed = self.terrain.ground(breakthrough).is_rough * self.model.rough_exploitation_cost
        return max(allowance - slowed, 0)

    def approaches(self, target: str) -> dict[str, int]:
        """The hexes from which a hex can be attacked, each with its hexside's bonus, lowest first."""
        if target not in self._approaches:
            model = self.model
            bonuses = {"river": model.river_bonus, "strait": model.strait_bonus}
            bonuses |= {"fortification": model.fortification_bonus, "fortress": model.fortress_bonus}
            found = {
                name: bonuses.get(self.terrain.side(target, name), 0)
                + bonuses.get(self._forts.get((target, name), ""), 0)
                for name in self.terrain.land_neighbors(target)
            }
            self._approaches[target] = dict(sorted(found.items(), key=lambda each: each[1]))
        return self._approaches[target]

    def multiplier(self, target: str, bonus: int) -> int:
        ground, model = self.terrain.ground(target), self.model
        terrain = ground.is_rough * model.rough_bonus + ground.fortress * model.fortress_hex_bonus
        return model.defense_multiplier + terrain + bonus

    def defense(self, target: str, factors: int, bonus: int, surprised: int = 0) -> int:
        """`surprised` of the hex's factors are Russian infantry that armor catches unready."""
        multiplier = self.multiplier(target, bonus)
        return factors * multiplier - surprised * min(self.model.surprise_penalty, multiplier - 1)

    def can_be_surprised(self, nation: str, unit: Unit, name: str) -> bool:
        """GS 9.83B. It also spares ICs, which the map lacks."""
        if not self.surprised or nation != "Russia" or unit.type != INFANTRY:
            return False
        row, places = self.terrain.hexes[name], load_table("defenses")["surprised_in"]
        return (row.area in places or row.country in places) and not self.terrain.ground(name).objective

    def zoc_cost(self, nation: str, name: str) -> int:
        """What a defending armor unit in a hex charges in the movement phase (GS 9.83B)."""
        if not self.surprised or nation != "Russia":
            return self.model.zoc_cost
        at_border = self.grid.mask(self.terrain.neighbors(name)) & self._axis_land
        return 0 if at_border else self.model.surprise_zoc_cost

    @cached_property
    def _axis_land(self) -> int:
        return self._land(_AXIS_CONTROLLERS)

    def in_air_range(self, base: str, target: str) -> bool:
        return self.terrain.distance(base, target) <= self.model.air_range

    def within(self, hexes: int, distance: int) -> int:
        """Over land or water."""
        return self.scenario.board.near(Region(hexes, hexes), distance).certain

    def air_range(self, target: str) -> int:
        """The hexes from which air reaches the target."""
        if target not in self._air_ranges:
            self._air_ranges[target] = self.within(self.grid.bit[target], self.model.air_range)
        return self._air_ranges[target]

    def with_air(self, ground: int, air: int) -> int:
        """An attack's factors, given the AAF that the defenders have not cancelled."""
        return ground + min(max(air, 0), self.model.air_support * ground)

    def needed_to_break(self, defense: int) -> int:
        return -(-defense * self.model.breakthrough_percent // 100)
