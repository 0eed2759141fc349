"""Where an attacker aims, given the defense that has been set up, and where his units can get there from."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from setup_solver.game.places import bits_of
from setup_solver.game.units import EUROPE, Unit
from setup_solver.tactics.habits.muster import Muster, draw, union
from setup_solver.tactics.habits.stance import Sector, Stance
from setup_solver.tactics.movement import Movement

# A hex keeps this much of its appeal for each step that it lies from the prize.
_STEP_AWAY = 0.4
_FURTHEST_PRIZE = 8
# Raises the odds on the better points of attack.
_CHOOSINESS = 2
# The factors that a hex is taken to hold when the defender is not on the board.
_UNSEEN = 2


class Strike(NamedTuple):
    # The hex to attack, and the capital if that is near enough to be the first turn's aim; each a mask.
    point: int
    aim: int
    # The attacker's hexes from which armor reaches the point, the nearest first; and those of infantry.
    armor_from: tuple[int, ...]
    infantry_from: int
    # The ground factors round the point, or None if the defender has not set up.
    defense: int | None


class Offensive:
    """An attack on one enemy, from every sector that faces him."""

    def __init__(self, stance: Stance, sectors: list[Sector]) -> None:
        self._stance, self._survey = stance, stance.survey
        survey, first = stance.survey, sectors[0]
        self._enemies, self._land = first.enemies, first.land
        self._border = union(sector.depths[0] for sector in sectors)
        attack = next(
            each
            for each in survey.war.attacks
            if stance.nation in each.attackers and first.enemies[0] in (*each.defenders, *each.through)
        )
        lands = union(map(survey.war.land, (*attack.attackers, *attack.defenders, *attack.through)))
        self._passable = (stance.land | lands) & survey.passable
        self._bystanders = [name for name in attack.through if name in survey.scenario.nations]
        self._pace = survey.pace(stance.nation)
        self._march = survey.scenario.nations[stance.nation].movement(Unit("infantry", 1), EUROPE)
        capital = survey.capital(first.enemies[0]) & self._land
        self._aim = capital & survey.within(self._border, survey.scenario.combat.air_range)
        self._prizes = self._aim or (survey.objectives | capital) & self._land or self._land
        self._rings = list(islice(survey.board.rings(self._prizes), _FURTHEST_PRIZE))

    def choose(self, muster: Muster) -> Strike | None:
        survey, field = self._survey, muster.field
        defended = field.held_by(self._enemies)
        armor = field.armor_of(self._enemies)
        movement = Movement(
            survey.scenario.terrain,
            survey.scenario.combat,
            self._passable & ~defended & ~field.held_by(self._bystanders),
            dict.fromkeys(survey.grid.names(armor & survey.hexes), survey.scenario.combat.zoc_cost),
        )
        reach = movement.flood(self._border, self._pace - 2)
        is_seen = bool(field.occupied[self._enemies[0]])
        # The enemy's units that can be got at, and prizes that he has left open.
        points = survey.grid.beside(reach) & self._land & (defended | self._prizes)
        points = points or survey.grid.beside(self._border) & self._land or reach & self._land
        if not points:
            return None
        factors = field.factors[self._enemies[0]]
        weights = {
            bit: self._appeal(bit, factors.get(bit, 0) if is_seen else _UNSEEN) for bit in bits_of(points)
        }
        point = 1 << draw(muster.random, weights)
        foot = survey.grid.beside(point) & movement.passable
        within_move = movement.flood(foot, self._pace - 1) & self._stance.usable
        layers = islice(survey.layers(point, movement.passable), self._pace)
        armor_from = tuple(filter(None, (layer & within_move for layer in layers)))
        around = survey.within(point, 2)
        defense = sum(number for bit, number in factors.items() if around >> bit & 1) if is_seen else None
        return Strike(
            point, self._aim, armor_from, movement.flood(foot, self._march - 1) & self._stance.usable, defense
        )

    def _appeal(self, bit: int, factors: int) -> float:
        survey, model = self._survey, self._survey.scenario.combat
        steps = next((steps for steps, ring in enumerate(self._rings) if ring >> bit & 1), _FURTHEST_PRIZE)
        multiplier = model.defense_multiplier + model.rough_bonus * (survey.grid.rough >> bit & 1)
        multiplier += model.fortress_bonus * (survey.forts >> bit & 1)
        return float(_STEP_AWAY**steps / (1 + factors * multiplier)) ** _CHOOSINESS
