"""The defender's legal setups, each with odds no lower than the attacks met so far would have against it.

An attack becomes a constraint that holds for every defense: its units count if their paths stay open, and
its sums are done again for whatever stands in the two hexes. So the least odds here are a true bound.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ortools.sat.python import cp_model

from setup_solver.solver.model.engine import Expression
from setup_solver.tactics.best.combat import Air, break_through, with_air
from setup_solver.tactics.best.legal import LegalSetups
from setup_solver.tactics.best.logic import Literal, negated, total
from setup_solver.tactics.best.outcome import OPEN
from setup_solver.tactics.best.paths import Paths
from setup_solver.tactics.odds.battleground import AAF, ARMOR
from setup_solver.tactics.odds.situation import Mover, Situation
from setup_solver.tactics.odds.threat import Threat


class _Attacker(NamedTuple):
    """A unit of the first attack."""

    factor: int
    is_armor: bool
    hex: str
    arrives: Literal


class Cuts:
    def __init__(self, setups: LegalSetups, empty: Situation) -> None:
        """`empty` is as for `Paths`."""
        self._setups, self._logic, self._empty, self._ground = setups, setups.logic, empty, empty.ground
        self._paths = Paths(setups, empty)
        self.held = self._paths.held
        # The odds on a target, in hundredths.
        self.odds: Callable[[str], cp_model.IntVar] = cache(lambda _: setups.model.new_int_var(0, OPEN, ""))
        self._withstood: Callable[[str, int, bool], Expression] = cache(self._odds_times_defense)
        self._needed: Callable[[str, int], Expression] = cache(self._needed_to_break)

    def add(self, situation: Situation, threat: Threat) -> None:
        """An attack that was found in a situation."""
        first = list(self._attackers(threat.breakthrough or threat))
        if threat.breakthrough:
            self._add_exploitation(situation, threat, first)
        elif threat.defense:
            self._add_direct(situation, threat.hex, first)
        if not threat.breakthrough:
            walks = (self._gets(each, threat.hex) for each in dict.fromkeys(situation.movers))
            self._logic.require(OPEN, self.odds(threat.hex), [self._logic.any_of(walks)])

    def _gets(self, mover: Mover, end: str) -> Literal:
        return self._paths.reaches(mover.start, mover.allowance, end, False)

    def _attackers(self, threat: Threat) -> Iterator[_Attacker]:
        for nation, unit, counters, start, end in threat.units:
            if unit != AAF:
                arrives = self._paths.reaches(start, self._ground.allowance(nation, unit), end, False)
                yield from [_Attacker(unit.factor, unit.type == ARMOR, end, arrives)] * counters

    def _defense(self, name: str, bonus: int, by_surprise: bool) -> Expression:
        ground, hexes = self._ground, self._ground.grid.bit[name]
        kinds, factors = self._setups.side.ground, self._setups.factors
        surprised = [kind for kind in kinds if by_surprise and ground.can_be_surprised(*kind, name)]
        full, loss = (
            ground.defense(name, 1, bonus),
            ground.defense(name, 1, bonus) - ground.defense(name, 1, bonus, 1),
        )
        return full * (self._empty.factors[name] + factors(kinds, hexes)) - loss * factors(surprised, hexes)

    def _odds_times_defense(self, target: str, bonus: int, by_surprise: bool) -> Expression:
        """A hundred times the least attack that would have higher odds."""
        return self._logic.product(self.odds(target) + 1, self._defense(target, bonus, by_surprise))

    def _needed_to_break(self, name: str, bonus: int) -> Expression:
        exact = self._ground.model.breakthrough_percent * self._defense(name, bonus, by_surprise=True)
        return self._logic.rounded_up(exact, 100)

    def _cover(self, hexes: int) -> Expression:
        return self._ground.model.air_cancels * self._setups.factors(self._setups.side.air, hexes)

    def _withstand(
        self, target: str, attack: Expression, bonus: int, by_surprise: bool, when: Sequence[Literal]
    ) -> None:
        held = bool(self._empty.factors[target]) or self._paths.held(target)
        self._logic.require(100 * attack + 1, self._withstood(target, bonus, by_surprise), [held, *when])

    def _add_direct(self, situation: Situation, target: str, units: Sequence[_Attacker]) -> None:
        logic, ground, bonuses = self._logic, self._ground, self._ground.approaches(target)
        air = situation.air_within(ground.air_range(target)) - self._cover(ground.air_range(target))
        attack = with_air(logic, ground, total(each.factor * each.arrives for each in units), air)
        armor = logic.any_of(each.arrives for each in units if each.is_armor)
        for bonus in sorted({bonuses[each.hex] for each in units}):
            crosses = logic.any_of(each.arrives for each in units if bonuses[each.hex] <= bonus)
            self._withstand(target, attack, bonus, False, [crosses])
            if ground.surprised:
                self._withstand(target, attack, bonus, True, [crosses, armor])

    def _add_exploitation(self, situation: Situation, threat: Threat, first: Sequence[_Attacker]) -> None:
        assert threat.breakthrough
        logic, ground, through = self._logic, self._ground, threat.breakthrough.hex
        air = Air.of(ground, through, threat.hex, situation.air_within)
        cover = Air.of(ground, through, threat.hex, self._cover)
        tanks, held = _idle_armor(situation, threat), self._paths.held(through)
        armor = [each for each in first if each.is_armor]
        if ground.grid.bit[through] & ground.defended_land & self._empty.movement.passable:
            left = air.on_target - cover.on_target
            self._exploit(threat, tanks, armor[:1], left, [negated(held), armor[0].arrives])
        if held is not False:
            bonuses = ground.approaches(through)
            bonus = min(bonuses[each.hex] for each in first)
            factors = total(each.factor * each.arrives for each in first)
            fails, left = break_through(logic, ground, factors, self._needed(through, bonus), air, cover)
            crosses = logic.any_of(each.arrives for each in first if bonuses[each.hex] == bonus)
            leads = logic.any_of(each.arrives for each in armor)
            self._exploit(threat, tanks, first, left, [held, negated(fails), crosses, leads])

    def _follows(self, tank: Mover, first: Sequence[_Attacker]) -> Literal:
        neighbors = self._ground.terrain.land_neighbors
        pairs = {(each.hex, id(each.arrives)): each for each in first}.values()
        if any(each.arrives is True and tank.start in (each.hex, *neighbors(each.hex)) for each in pairs):
            return True
        return self._logic.implied_by(
            [each.arrives, self._gets(tank, end)]
            for each in pairs
            for end in (each.hex, *neighbors(each.hex))
        )

    def _exploit(
        self,
        threat: Threat,
        tanks: Sequence[Mover],
        first: Sequence[_Attacker],
        air: Expression,
        when: Sequence[Literal],
    ) -> None:
        """The second attack, from whichever hexes the tanks reach."""
        assert threat.breakthrough
        logic, ground, target, through = self._logic, self._ground, threat.hex, threat.breakthrough.hex
        bonuses = ground.approaches(target)

        def gets(tank: Mover, end: str) -> Literal:
            return self._paths.reaches(through, ground.allowance_from(through, tank.allowance), end, True)

        following = {tank: self._follows(tank, first) for tank in dict.fromkeys(tanks)}
        enters = logic.implied_by([follows, gets(tank, target)] for tank, follows in following.items())
        logic.require(OPEN, self.odds(target), [*when, enters])
        counted, has_room = [], {}
        for rank, tank in enumerate(tanks):
            # A tank that reaches enough hexes for itself and all before it is sure of a place.
            key = tank.allowance, rank // ground.model.units_per_hex
            if key not in has_room:
                has_room[key] = logic.positive(total(gets(tank, end) for end in bonuses) - key[1])
            counted.append((tank, logic.implied_by([[following[tank], has_room[key]]])))
        attack = with_air(logic, ground, total(tank.unit.factor * counts for tank, counts in counted), air)
        for bonus in sorted(set(bonuses.values())):
            ends = [end for end in bonuses if bonuses[end] <= bonus]
            crosses = logic.implied_by([counts, gets(tank, end)] for tank, counts in counted for end in ends)
            self._withstand(target, attack, bonus, False, [*when, crosses])


def _idle_armor(situation: Situation, threat: Threat) -> list[Mover]:
    """The armor that is not in the breakthrough: first that which exploits it, the slowest leading."""
    assert threat.breakthrough
    idle = [each for each in situation.movers if each.is_armor]

    def taken(attack: Threat) -> Iterator[Mover]:
        for nation, unit, counters, start, _ in attack.units:
            for mover in [each for each in idle if each[:3] == (nation, unit, start)][:counters]:
                idle.remove(mover)
                yield mover

    list(taken(threat.breakthrough))
    exploiting = sorted(taken(threat), key=lambda each: each.allowance)
    near = situation.ground.terrain.distance
    return [
        *exploiting,
        *(each for each in idle if near(each.start, threat.breakthrough.hex) <= each.allowance + 2),
    ]
