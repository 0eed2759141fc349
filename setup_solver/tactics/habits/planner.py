"""Sets the nations up one after another, each answering what is on the board."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from random import Random

from setup_solver.game.forces import Kind
from setup_solver.game.places import bits_of
from setup_solver.rules.ruleset import Ruleset
from setup_solver.solver.generate.plan import Lot, Placer, Plan
from setup_solver.tactics.habits.air import Airfields, board_carriers
from setup_solver.tactics.habits.armor import gather_reserves, mass_armor
from setup_solver.tactics.habits.fleets import form_fleets
from setup_solver.tactics.habits.infantry import Infantry
from setup_solver.tactics.habits.muster import (
    AIR,
    AIRBASE,
    ARMOR,
    INFANTRY,
    NAVAL,
    SPECIALIZED,
    Field,
    Muster,
    role_of,
)
from setup_solver.tactics.habits.stance import Stance
from setup_solver.tactics.habits.strike import Offensive, Strike
from setup_solver.tactics.habits.survey import Survey
from setup_solver.tactics.habits.uniform import UniformPlacer
from setup_solver.tactics.habits.weights import PlacementWeights

# The infantry that joins an attack on an undefended hex. Each defending factor nearby draws one more.
_LEAST_ASSAULT = 3


def placer_for(ruleset: Ruleset, uniform: bool = False) -> Placer:
    return UniformPlacer() if uniform else Planner(ruleset)


class Planner:
    """The `Placer` of ordinary generation."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._survey = survey = Survey(ruleset)
        self._stance_of: Callable[[str], Stance] = cache(lambda nation: Stance(survey, nation))
        self._weights = PlacementWeights(survey, self._stance_of)
        self._staff_of: Callable[[str], _Staff] = cache(
            lambda name: _Staff(self._stance_of(name), self._weights)
        )

    def place(self, plan: Plan, lots: Sequence[Lot], random: Random) -> None:
        field, by_nation = Field(plan), defaultdict(list)
        for lot in lots:
            by_nation[lot.kind[0]].append(lot)
        for nation in self._survey.war.setup_order:
            if nation in by_nation:
                self._staff_of(nation).set_up(Muster(nation, by_nation[nation], plan, field, random))

    def share(self, kind: Kind, spots: int) -> float:
        role = role_of(kind[1])
        sound = spots & ~self._stance_of(kind[0]).no_armor if role == ARMOR else spots
        return self._weights.share(kind[0], role, sound) if sound else 1e-6


class _Staff:
    """What one nation works out once, and uses for every setup."""

    def __init__(self, stance: Stance, weights: PlacementWeights) -> None:
        self._stance, self._weights = stance, weights
        self._infantry, self._airfields = Infantry(stance), Airfields(stance)
        self._by_habit = {
            name: not stance.survey.by_weights_alone(name) for name in ("ground", "armor", "air", "naval")
        }

    @cached_property
    def _offensives(self) -> list[Offensive]:
        sectors = [sector for sector in self._stance.main_sectors if sector.attacks and not sector.threatened]
        enemies = dict.fromkeys(sector.enemies[0] for sector in sectors)
        return [
            Offensive(self._stance, [each for each in sectors if each.enemies[0] == name]) for name in enemies
        ]

    def set_up(self, muster: Muster) -> None:
        stance, by_habit = self._stance, self._by_habit
        strike = muster.random.choice(self._offensives).choose(muster) if self._offensives else None
        if strike and by_habit["armor"]:
            mass_armor(stance, muster, strike.armor_from, muster.left(ARMOR, stance.usable))
        if by_habit["ground"]:
            self._infantry.hold_vitals(muster)
        else:
            self._infantry.hold_strongholds(muster)
        rallies = self._place_armor(muster)
        if muster.hands[NAVAL]:
            self._place_ships(muster)
        if by_habit["air"] and muster.left(AIR, stance.usable):
            self._airfields.deploy(muster, self._missions(muster, strike, rallies))
        if by_habit["ground"] and stance.usable:
            self._infantry.cover_borders(muster)
            if strike:
                self._join_assault(muster, strike)
            self._infantry.hold_the_rest(muster)
        self._place_what_is_left(muster)

    def _place_armor(self, muster: Muster) -> list[int]:
        stance = self._stance
        if not muster.left(ARMOR, stance.usable):
            return []
        rallies = gather_reserves(stance, muster) if self._by_habit["armor"] else []
        for hand in muster.hands[ARMOR]:
            if hand.left and (hexes := hand.spots & stance.usable & ~stance.no_armor):
                muster.spread(ARMOR, self._weights.round_a_rally(muster, hexes), hand.left)
        return rallies

    def _place_ships(self, muster: Muster) -> None:
        if self._by_habit["naval"]:
            form_fleets(self._stance.survey, self._weights, muster)
        for hand in muster.hands[NAVAL]:
            self._weights.scatter(muster, hand)
        if muster.hands[AIR]:
            board_carriers(muster)

    def _missions(self, muster: Muster, strike: Strike | None, rallies: list[int]) -> list[tuple[int, ...]]:
        """What the groups of air are to reach, in turn."""
        stance = self._stance
        if strike:
            return [(strike.aim, strike.point) if strike.aim else (strike.point,)]
        points = [*rallies]
        for sector in stance.main_sectors:
            if weights := stance.appeal(sector.depths[0]):
                points.append(1 << muster.random.choices(list(weights), list(weights.values()))[0])
        if stance.capital and (self._infantry.is_capital_in_peril or not stance.has_front_at_home):
            points = [stance.capital, *points[:1], stance.capital]
        return [(point,) for point in points or [stance.capital or stance.usable]]

    def _join_assault(self, muster: Muster, strike: Strike) -> None:
        most = (2 * muster.left(INFANTRY, strike.infantry_from) + 2) // 3
        if strike.defense is not None:
            most = min(most, _LEAST_ASSAULT + strike.defense)
        near = self._stance.survey.within(strike.point, 2)
        muster.spread(
            INFANTRY, {bit: 4 if near >> bit & 1 else 1 for bit in bits_of(strike.infantry_from)}, most
        )

    def _place_what_is_left(self, muster: Muster) -> None:
        """By the weights: first on the spots that suit each role, then on any."""
        stance, scatter, hands = self._stance, self._weights.scatter, muster.hands
        for role in (ARMOR, INFANTRY, SPECIALIZED, AIRBASE, AIR):
            for hand in hands[role]:
                if hand.left and not hand.optional:
                    if role == ARMOR:
                        scatter(muster, hand, ~stance.no_armor)
                    elif role != INFANTRY:
                        scatter(muster, hand, muster.occupied)
                    scatter(muster, hand)
        muster.plan.short.update(
            hand.kind for each in hands.values() for hand in each if hand.left and not hand.optional
        )
