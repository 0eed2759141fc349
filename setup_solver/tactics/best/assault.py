"""One way of getting at a hex of a known defense, with the attacker's setup left to the solver."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from ortools.sat.python import cp_model

from setup_solver.game.forces import Kind
from setup_solver.solver.model.engine import Expression
from setup_solver.tactics.best.combat import Air, break_through, with_air
from setup_solver.tactics.best.legal import LegalSetups, Side
from setup_solver.tactics.best.logic import negated, total
from setup_solver.tactics.best.outcome import OPEN
from setup_solver.tactics.odds.battleground import ARMOR
from setup_solver.tactics.odds.situation import Situation


class _Group(NamedTuple):
    """Hexes from which counters of a kind can all do the same."""

    kind: Kind
    starts: int
    # The hexes from which they can make the first attack, and those whose attack they can exploit.
    attacks_from: tuple[str, ...]
    follows: tuple[str, ...]


# The counters that attack from each hex.
_Lineup = Mapping[str, Sequence[tuple[Kind, cp_model.IntVar]]]


def _is_armor(kind: Kind) -> bool:
    return kind[1].type == ARMOR


def _factors(lineup: _Lineup) -> Expression:
    return total(kind[1].factor * number for stack in lineup.values() for kind, number in stack)


def _counters(lineup: _Lineup, hexes: Iterable[str], armor_only: bool = False) -> Expression:
    stacks = (lineup.get(name, ()) for name in hexes)
    return total(number for stack in stacks for kind, number in stack if _is_armor(kind) or not armor_only)


class Assault:
    """A direct attack on the target, or exploitation through another hex."""

    def __init__(self, defense: Situation, side: Side, target: str, through: str | None = None) -> None:
        self.target, self.through = target, through
        self._defense, self._ground, self._side = defense, defense.ground, side
        self._per_hex = self._ground.model.units_per_hex
        # The hexes from which the target is attacked, with their bonuses. An empty target is entered.
        self._goals = self._ground.approaches(target) if defense.factors[target] else {target: 0}
        self._ring = self._ground.approaches(through) if through else self._goals
        self._drives_through = bool(through and not defense.factors[through])

    @cached_property
    def _goals_of(self) -> dict[Kind, list[str]]:
        """Those that each kind of armor reaches by exploiting."""
        ground, found = self._ground, {}
        for kind in filter(_is_armor, self._side.ground) if self.through else ():
            assert self.through
            reach = self._defense.reach_from(self.through, ground.allowance(*kind))
            if goals := [name for name in self._goals if ground.grid.bit[name] & reach]:
                found[kind] = goals
        return found

    @cached_property
    def _groups(self) -> list[_Group]:
        grid, origins, found = self._ground.grid, self._defense.movement.origins, []
        for kind in (kind for kind in self._side.ground if _is_armor(kind) or not self._drives_through):
            allowance, groups = self._ground.allowance(*kind), [_Group(kind, self._side.spots[kind], (), ())]
            for name in self._ring:
                able = origins(grid.bit[name], allowance)
                near = origins(grid.bit[name] | grid.beside(grid.bit[name]), allowance)
                near *= kind in self._goals_of
                groups = [
                    _Group(
                        kind, starts, each.attacks_from + (name,) * attacks, each.follows + (name,) * follows
                    )
                    for each in groups
                    for attacks, some in ((True, each.starts & able), (False, each.starts & ~able))
                    for follows, starts in ((True, some & near), (False, some & ~near))
                    if starts
                ]
            found += [each for each in groups if each.attacks_from or each.follows]
        return found

    @property
    def dividers(self) -> list[int]:
        ranges = (self._ground.air_range(name) for name in (self.target, self.through) if name)
        return [*(each.starts for each in self._groups), *ranges]

    def _strongest(self, kinds: Iterable[Kind], places: int, spared: int = 0) -> int:
        """The most factors that fit in so many hexes, if so many of the weakest counters are busy."""
        fitting = places * self._per_hex
        numbers = ((kind, min(self._side.most(kind), fitting + spared)) for kind in dict.fromkeys(kinds))
        factors = sorted((kind[1].factor for kind, number in numbers for _ in range(number)), reverse=True)
        return sum(factors[: max(min(fitting, len(factors) - spared), 0)])

    @cached_property
    def ceiling(self) -> int:
        """Odds that no setup betters, found without the solver."""
        if self.through and not self._goals_of:
            return 0
        ground, defense, side = self._ground, self._defense, self._side
        able = [each for each in self._groups if each.attacks_from]
        front = {name for each in able for name in each.attacks_from}
        factors, hexes = self._strongest((each.kind for each in able), len(front)), front
        flown = sum(side.most(kind) * kind[1].factor for kind in side.air)
        if self.through:
            armor = [each.kind for each in self._groups if _is_armor(each.kind)]
            if not any(_is_armor(each.kind) for each in able):
                return 0
            if not self._drives_through:
                bonus = min(map(self._ring.__getitem__, front))
                needed = ground.needed_to_break(defense.defense(self.through, bonus, by_surprise=True))
                if ground.with_air(factors, flown - sum(defense.cover_of(self.through).values())) < needed:
                    return 0
            hexes = {name for goals in self._goals_of.values() for name in goals}
            factors = self._strongest(armor, len(hexes), spared=1)
        if not (factors and defense.factors[self.target]):
            return OPEN * bool(factors)
        # Air that is of no use on the target may draw off the defenders, but each costs one of its own.
        attack = ground.with_air(factors, flown - sum(defense.cover_of(self.target).values()))
        bonus = min(map(self._goals.__getitem__, hexes))
        return attack * 100 // defense.defense(self.target, bonus, by_surprise=not self.through)

    def add_to(self, setups: LegalSetups) -> cp_model.IntVar:
        """Odds that the setup reaches in this way. They may always be lower, down to nothing."""
        model, logic = setups.model, setups.logic
        odds, made = model.new_int_var(0, self.ceiling, ""), model.new_bool_var("")
        logic.require(odds, 0, [negated(made)])
        first, spare = self._first_attack(setups)
        if self.through:
            logic.require(1, _counters(first, self._ring, armor_only=True), [made])
            last, air = self._exploiters(setups, first, spare), self._air_left(setups, first, made)
        else:
            cover = sum(self._defense.cover_of(self.target).values())
            last, air = first, setups.factors(self._side.air, self._ground.air_range(self.target)) - cover
        logic.require(1, _counters(last, self._goals), [made])
        if self._defense.factors[self.target]:
            attack = with_air(logic, self._ground, logic.named(_factors(last), self._most_factors(last)), air)
            for chosen, defense in self._defenses(setups, self.target, last, made, not self.through):
                logic.require(odds * defense, 100 * attack, [chosen])
        return odds

    def _most_factors(self, lineup: _Lineup) -> int:
        return self._strongest((kind for stack in lineup.values() for kind, _ in stack), len(lineup))

    def _stacked(self, setups: LegalSetups, lineup: _Lineup) -> _Lineup:
        for name in lineup:
            setups.logic.require(_counters(lineup, [name]), self._per_hex)
        return lineup

    def _first_attack(self, setups: LegalSetups) -> tuple[_Lineup, dict[_Group, Expression]]:
        """Its counters, and those of each group that take no part in it."""
        lineup: dict[str, list[tuple[Kind, cp_model.IntVar]]] = defaultdict(list)
        spare = {}
        for group in self._groups:
            sent = [setups.model.new_int_var(0, self._per_hex, "") for _ in group.attacks_from]
            for name, number in zip(group.attacks_from, sent, strict=True):
                lineup[name].append((group.kind, number))
            spare[group] = setups.counters([group.kind], group.starts) - total(sent)
            setups.logic.require(0, spare[group])
        if self._drives_through:
            setups.logic.require(_counters(lineup, self._ring), 1)
        return self._stacked(setups, lineup), spare

    def _exploiters(self, setups: LegalSetups, first: _Lineup, spare: Mapping[_Group, Expression]) -> _Lineup:
        model, logic = setups.model, setups.logic
        used = {name: logic.positive(_counters(first, [name])) for name in self._ring}
        lineup: dict[str, list[tuple[Kind, cp_model.IntVar]]] = defaultdict(list)
        for kind, goals in self._goals_of.items():
            most, following = min(self._side.most(kind), len(goals) * self._per_hex), []
            for group in (each for each in self._groups if each.kind == kind and each.follows):
                following.append(number := model.new_int_var(0, most, ""))
                logic.require(number, spare[group])
                logic.require(number, most * total(used[name] for name in group.follows))
            arriving = [model.new_int_var(0, self._per_hex, "") for _ in goals]
            exploiting = logic.named(total(arriving), most)
            logic.require(exploiting, total(following))
            busy = total(number for stack in first.values() for each, number in stack if each == kind)
            logic.require(exploiting + busy, setups.totals[kind])
            for name, number in zip(goals, arriving, strict=True):
                lineup[name].append((kind, number))
        return self._stacked(setups, lineup)

    def _air_left(self, setups: LegalSetups, first: _Lineup, made: cp_model.IntVar) -> Expression:
        """The uncancelled AAF on the target, once the breakthrough has had what it needs."""
        assert self.through
        ground, hexes = self._ground, (self.through, self.target)
        air = Air.of(ground, *hexes, lambda mask: setups.factors(self._side.air, mask))
        cover = Air.of(ground, *hexes, self._defense.cover_within)
        if self._drives_through:
            return air.on_target - cover.on_target
        defenses = self._defenses(setups, self.through, first, made, True)
        needed = total(chosen * ground.needed_to_break(defense) for chosen, defense in defenses)
        fails, left = break_through(
            setups.logic,
            ground,
            setups.logic.named(_factors(first), self._most_factors(first)),
            needed,
            air,
            cover,
        )
        setups.logic.require(made, 0, [fails])
        return left

    def _defenses(
        self, setups: LegalSetups, name: str, lineup: _Lineup, made: cp_model.IntVar, can_surprise: bool
    ) -> list[tuple[cp_model.IntVar, int]]:
        """Each strength that a hex may have against the lineup, of which one is chosen if it attacks."""
        bonuses, found = self._ground.approaches(name), []
        for bonus in sorted({bonuses[each] for each in lineup}):
            for by_surprise in {False, can_surprise and bool(self._defense.surprised[name])}:
                chosen = setups.model.new_bool_var("")
                sides = (each for each in lineup if bonuses[each] <= bonus)
                setups.logic.require(chosen, _counters(lineup, sides))
                if by_surprise:
                    setups.logic.require(chosen, _counters(lineup, bonuses, armor_only=True))
                found.append((chosen, self._defense.defense(name, bonus, by_surprise)))
        setups.model.add(total(chosen for chosen, _ in found) == made)
        return found


def assaults(defense: Situation, side: Side, target: str) -> list[Assault]:
    """Every way in which some setup might get at the target, the most promising first."""
    ways = (Assault(defense, side, target, name) for name in (None, *_breakable(defense, side, target)))
    distance = defense.ground.terrain.distance
    return sorted(
        (each for each in ways if each.ceiling),
        key=lambda each: (-each.ceiling, distance(each.through or target, target)),
    )


def _breakable(defense: Situation, side: Side, target: str) -> Iterator[str]:
    ground, grid, reached, fastest = defense.ground, defense.ground.grid, 0, 0
    for kind in filter(_is_armor, side.ground):
        fastest = max(fastest, ground.allowance(*kind))
        reached |= defense.movement.flood(side.spots[kind], ground.allowance(*kind))
    near = ground.within(grid.bit[target], fastest + 1) & ~grid.bit[target]
    return grid.names(defense.breakable(reached) & near)
