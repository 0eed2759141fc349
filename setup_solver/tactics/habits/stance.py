"""How one nation stands in this war: its lands, and the sectors in which it faces another country."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from setup_solver.game.nations import NEUTRAL
from setup_solver.game.places import bits_of
from setup_solver.tactics.habits.muster import union
from setup_solver.tactics.habits.survey import Survey
from setup_solver.tactics.war import WarFront

# How much a front matters, in percent: one that will be fought over, one between powers at war,
# one with a power that may well attack one day, and any other border.
MAIN, AT_WAR, RIVAL, NEIGHBOR = 100, 45, 35, 12
# A quiet front with no objective this near, such as a desert border, keeps a part of its worth.
_PRIZE_WITHIN, _WITHOUT_PRIZE = 5, 0.5
# So does a quiet one away from home.
_OVERSEAS = 0.87
# The hexes from a quiet border within which air needs a guard.
_QUIET_REACH = 2


class Facing(NamedTuple):
    """A country that the nation faces, whether or not they touch."""

    percent: float
    # The country's land, and that with any land between that it may come through.
    land: int
    beyond: int
    front: WarFront | None = None


@dataclass(frozen=True, eq=False)
class Sector:
    """The part of a front that lies on one stretch of the nation's land."""

    percent: float
    land: int
    beyond: int
    mass: int
    # The nation's hexes at 1, 2, 3 and 4 steps from the border.
    depths: tuple[int, ...]
    # The nations whose units matter here.
    enemies: tuple[str, ...] = ()
    at_war: bool = False
    attacks: bool = False
    # Whether the enemy may attack here before the nation has moved.
    threatened: bool = False
    # Whether the border needs an unbroken line.
    needs_line: bool = False


class Stance:
    def __init__(self, survey: Survey, nation: str) -> None:
        self.survey, self.nation = survey, nation
        territory = survey.atlas.territory(nation)
        # A Commonwealth country may stand on British soil, but it is not the one to defend it.
        self.land = 0 if survey.scenario.nations[nation].patron else territory.possible & survey.passable
        self.usable = self.land & survey.welcome[nation]
        self.capital = survey.capital(nation) & self.usable

    @cached_property
    def masses(self) -> list[int]:
        """The nation's separate stretches of land, its home first."""
        masses = self.survey.land_masses(self.land)
        return sorted(masses, key=lambda mass: (not mass & self.capital, -mass.bit_count()))

    @cached_property
    def islands(self) -> list[int]:
        offshore = [mass for mass in self.masses[1:] if self.survey.is_island(mass)]
        return [
            *offshore,
            *(each for each in self.survey.over_straits if each & self.land and not each & self.capital),
        ]

    @cached_property
    def no_armor(self) -> int:
        return self.survey.forts | union(self.islands) | self.survey.far_islands

    @cached_property
    def facings(self) -> list[Facing]:
        """From the war, unless the scenario lists the nation's enemies."""
        stated = self.survey.scenario.plausibility.get("enemies", {}).get(self.nation)
        if not self.land:
            return []
        return list(self._facings_of_war() if stated is None else self._stated_facings(stated))

    def _stated_facings(self, percents: dict[str, int]) -> Iterator[Facing]:
        board, war = self.survey.board, self.survey.war
        for word, percent in percents.items():
            if percent and (name := board.standard_spelling(word)):
                land = board.region([name]).certain & self.survey.hexes & ~self.land
                fronts = (each for each in war.fronts_of(self.nation) if war.land(each.enemy) & land)
                yield Facing(percent, land, land, next(fronts, None))

    def _facings_of_war(self) -> Iterator[Facing]:
        war = self.survey.war
        fronts, role = war.fronts_of(self.nation), war.role(self.nation)
        between = {name for front in fronts for name in front.through}
        for front in (front for front in fronts if front.enemy not in between):
            main = front.attacks if role == "attacker" else front.attacked
            land = war.land(front.enemy)
            beyond = (land | union(map(war.land, front.through))) & ~self.land
            yield Facing(MAIN if main else AT_WAR if front.at_war else RIVAL, land, beyond, front)
        border, side = self.survey.grid.beside(self.land), war.side(self.nation)
        for name in war.standing:
            if name == self.nation or name in between or any(name == front.enemy for front in fronts):
                continue
            land, is_major = war.land(name) & ~self.land, self.is_major(name)
            if name in war.enemies_of(self.nation):
                yield Facing(AT_WAR, land, land)
            elif land & border and (side == NEUTRAL or war.side(name) != side):
                if is_major and not self.is_major(self.nation):
                    yield Facing(NEIGHBOR if war.side(name) == "Allies" else RIVAL, land, land)
                elif not is_major and self.survey.scenario.forces[name].at_start:
                    yield Facing(NEIGHBOR, land, land)

    def is_major(self, name: str) -> bool:
        return self.survey.scenario.nations[name].status == "major"

    @cached_property
    def sectors(self) -> list[Sector]:
        """The weightiest first."""
        found = [
            self._sector(facing, mass)
            for facing in self.facings
            for border in [self.survey.grid.beside(facing.beyond)]
            for mass in self.masses
            if border & mass
        ]
        return sorted(found, key=lambda sector: -sector.percent)

    def _sector(self, facing: Facing, mass: int) -> Sector:
        survey, (percent, land, beyond, front) = self.survey, facing
        depths = tuple(islice(survey.layers(beyond, mass), 4))
        if percent in (RIVAL, NEIGHBOR) and not survey.within(depths[0], _PRIZE_WITHIN) & survey.objectives:
            percent *= _WITHOUT_PRIZE
        if percent <= RIVAL and mass != self.masses[0]:
            percent *= _OVERSEAS
        if front is None:
            return Sector(percent, land, beyond, mass, depths)
        enemies = (front.enemy, *(name for name in survey.war.enemies_of(self.nation) if name != front.enemy))
        threatened = front.attacked and survey.war.role(self.nation) != "attacker"
        needs_line = front.attacked or (front.at_war and self.is_major(front.enemy))
        return Sector(
            percent, land, beyond, mass, depths, enemies, front.at_war, front.attacks, threatened, needs_line
        )

    @cached_property
    def main_sectors(self) -> list[Sector]:
        """Those that draw the armor: the weightiest, and any that come near it."""
        focus = self.survey.weights["armor"]["focus"]
        return [each for each in self.sectors if (each.percent / self.sectors[0].percent) ** focus >= 0.5]

    @cached_property
    def has_front_at_home(self) -> bool:
        return any(sector.mass == self.masses[0] for sector in self.sectors)

    @cached_property
    def exposed(self) -> int:
        """The hexes that an enemy could walk to in one move if nothing stood in his way."""
        survey, found = self.survey, 0
        for sector in self.sectors:
            if sector.at_war or sector.threatened:
                found |= sum(
                    islice(survey.layers(sector.land, survey.passable), survey.pace(sector.enemies[0]))
                )
            found |= sum(sector.depths[:_QUIET_REACH])
        return found & self.land

    @cached_property
    def exploitable(self) -> int:
        """The hexes that armor could get to by exploitation, where the enemy may attack first."""
        survey = self.survey
        threats = (each for each in self.sectors if each.threatened)
        reaches = (
            islice(survey.layers(each.land, survey.passable), 2 * survey.pace(each.enemies[0]))
            for each in threats
        )
        return union(map(sum, reaches)) & self.usable

    def appeal(self, mask: int) -> dict[int, float]:
        """The usable hexes of the mask, with less weight for those far from any city."""
        remote = self.survey.weights["ground"]["remote"] / 100
        return {bit: 1 if self.survey.settled >> bit & 1 else remote for bit in bits_of(mask & self.usable)}
