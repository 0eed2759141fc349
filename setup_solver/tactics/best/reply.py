"""The attacker's best setup against a known defense: one small model for each way of getting at the hex."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from setup_solver.game.setup import Position
from setup_solver.rules.quantities import Term
from setup_solver.solver.model.engine import Search
from setup_solver.solver.model.objectives import Objective, optimize
from setup_solver.tactics.best.assault import Assault, assaults
from setup_solver.tactics.best.legal import Counts, LegalSetups, Side
from setup_solver.tactics.best.logic import total
from setup_solver.tactics.odds.battleground import Battleground
from setup_solver.tactics.odds.situation import Situation

_TIE = Search(effort=0.15)
# Closing up gets this effort for each promise. It tells hexes apart out to the distance given, and takes a
# fault for the loss of so many factors' steps.
_CLOSING_UP, _FURTHEST, _FAULT = 0.02, 6, 8


class Promise(NamedTuple):
    """Odds that a setup is to keep, by any one of some ways."""

    odds: int
    ways: Sequence[Assault]


class Reply(NamedTuple):
    odds: int
    way: Assault
    setup: Counts


class Replies:
    """What the attackers' legal setups can do to one defense."""

    def __init__(self, ground: Battleground, side: Side, defense: Mapping[Position, int]) -> None:
        attackers = ground.attack.attackers
        self._defense = {each: number for each, number in defense.items() if each.nation not in attackers}
        self._ground, self._side, self._situation = ground, side, Situation(ground, self._defense)
        self._ways: dict[str, list[Assault]] = {}

    def ways(self, target: str) -> list[Assault]:
        if target not in self._ways:
            self._ways[target] = assaults(self._situation, self._side, target)
        return self._ways[target]

    def situation(self, attack: Mapping[Position, int]) -> Situation:
        """The attackers of a setup, against this defense."""
        own = {
            each: number for each, number in attack.items() if each.nation in self._ground.attack.attackers
        }
        return Situation(self._ground, self._defense | own)

    def by_way(self, way: Assault, floor: int, promises: Sequence[Promise] = ()) -> Reply | None:
        """The best setup for one way, if its odds are above the floor.

        With promises to keep it is a matter of ties, which get limited effort.
        """
        if way.ceiling <= floor or (promises and not self.by_way(way, floor)):
            return None
        setups = LegalSetups(self._side, [*way.dividers, *_dividers(promises)])
        _keep(setups, promises)
        odds = way.add_to(setups)
        setups.model.add(odds > floor)
        objectives = [Objective("odds", odds, maximize=True)]
        result = (
            optimize(setups.model, objectives, _TIE)
            if promises
            else optimize(setups.model, objectives).proven()
        )
        return Reply(result.value, way, setups.setup(result)) if result.found else None

    def best_odds(self, target: str) -> int:
        odds = 0
        for way in self.ways(target):
            if reply := self.by_way(way, odds):
                odds = reply.odds
        return odds

    def weakest(self) -> Reply | None:
        """The best direct attack on any defended hex."""
        ways, best = (Assault(self._situation, self._side, name) for name in self._situation.defended), None
        for way in sorted(ways, key=lambda each: (-each.ceiling, each.target)):
            best = self.by_way(way, best.odds if best else 0) or best
        return best

    def most_left(self, term: Term, target: str, aims: Iterable[int]) -> Iterator[int]:
        """For each of some rising odds on the target, the most that a setup with them has of a count."""
        problem, before = self._side.whole.problem, None
        for odds in aims:
            best = -1
            able = [[Promise(odds, [way])] for way in self.ways(target) if way.ceiling >= odds]
            for promises in able if odds else [[]]:
                setups = LegalSetups(self._side, [*_dividers(promises), *problem.masks(term)])
                _keep(setups, promises)
                left = setups.built.expression(term, problem.reading.credit)
                setups.logic.require(best + 1, left)
                if (
                    result := optimize(setups.model, [Objective("left", left, maximize=True)]).proven()
                ).found:
                    best = result.value
                if best == before:
                    break
            if best < 0:
                return
            yield (before := best)

    def closed_up(self, promises: Sequence[Promise]) -> Counts | None:
        """A setup that keeps the promises, with every unit as near the first attack as it can be.

        Less can stop it there. It also has few airbases, and keeps to trusted ground.
        """
        ground, side, way = self._ground, self._side, promises[0].ways[0]
        first = ground.grid.bit[way.through or way.target]
        discs = list(islice(ground.scenario.board.rings(first), _FURTHEST + 1))
        setups = LegalSetups(side, [*_dividers(promises), *discs, side.trusted])
        _keep(setups, promises)
        ranges = (ground.air_range(name) for name in (way.target, way.through) if name)
        near = [setups.factors(side.ground, disc) for disc in discs]
        near += (setups.factors(side.air, hexes) for hexes in ranges)
        faults = [setups.counters(side.spots, ground.grid.land & ~side.trusted)]
        faults += (number for kind, number in setups.totals.items() if kind[1].info.installation)
        nearness = Objective("nearness", total(near) - _FAULT * total(faults), maximize=True)
        result = optimize(setups.model, [nearness], Search(effort=_CLOSING_UP * len(promises)))
        return setups.setup(result) if result.found else None


def _dividers(promises: Sequence[Promise]) -> list[int]:
    return [mask for each in promises for way in each.ways for mask in way.dividers]


def _keep(setups: LegalSetups, promises: Sequence[Promise]) -> None:
    for odds, ways in promises:
        setups.model.add_bool_or([setups.logic.positive(way.add_to(setups) - odds + 1) for way in ways])
