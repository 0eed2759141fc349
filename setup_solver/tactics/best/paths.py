"""Where a known attacker gets, with the defender's setup left to the solver.

Each literal is only forced to be true, by a path that is open. The defender wants it false, so that is exact.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

from setup_solver.tactics.best.legal import LegalSetups
from setup_solver.tactics.best.logic import Literal, negated
from setup_solver.tactics.odds.situation import Situation


class Paths:
    """`through` is the breakthrough hex of a move in exploitation, and None in the movement phase."""

    def __init__(self, setups: LegalSetups, empty: Situation) -> None:
        """`empty` has no defenders in it, and only the units that stand in everyone's way."""
        self._setups, self._logic, self._ground = setups, setups.logic, empty.ground
        self._open, self._bit = empty.movement, empty.ground.grid.bit
        self._armor = [kind for kind in setups.side.ground if kind[1].info.zoc]
        self.held: Callable[[str], Literal] = cache(self._held)
        self.reaches: Callable[[str, int, str, bool], Literal] = cache(self._reaches)
        self._paid: Callable[[str, int, str, bool], Literal] = cache(self._paid_for)
        self._charges: Callable[[str, int, bool], Literal] = cache(self._charges_more)
        self._tolls: Callable[[str, str], list[tuple[int, list[Literal]]]] = cache(self._tolls_of)

    def _held(self, name: str) -> Literal:
        return self._logic.positive(self._setups.counters(self._setups.side.ground, self._bit[name]))

    def _reaches(self, start: str, allowance: int, end: str, exploiting: bool) -> Literal:
        """Whether a unit can end its move in a hex. In exploitation it starts in the breakthrough hex."""
        if self._ground.grid.beside(self._bit[start]) & self._bit[end] & self._open.passable:
            return negated(self.held(end))
        return self._paid(start, allowance, end, exploiting)

    def _paid_for(self, start: str, points: int, end: str, exploiting: bool) -> Literal:
        if points < 0 or not self._open.paid_for(self._bit[start], points) & self._bit[end]:
            return False
        return start == end or self._logic.implied_by(self._last_steps(start, points, end, exploiting))

    def _last_steps(self, start: str, points: int, end: str, exploiting: bool) -> Iterator[list[Literal]]:
        terrain, model = self._ground.terrain, self._ground.model
        left = points - (model.rough_cost if terrain.ground(end).is_rough else model.clear_cost)
        for before in terrain.land_neighbors(end):
            for toll, conditions in self._tolls(before, start * exploiting):
                yield [
                    self._paid(start, left - toll, before, exploiting),
                    negated(self.held(end)),
                    *conditions,
                ]

    def _cost(self, nation: str, name: str, exploiting: bool) -> int:
        return self._ground.model.zoc_cost if exploiting else self._ground.zoc_cost(nation, name)

    def _charges_more(self, name: str, toll: int, exploiting: bool) -> Literal:
        """Whether the hex has armor whose zone of control costs more than the toll."""
        dearer = (kind for kind in self._armor if self._cost(kind[0], name, exploiting) > toll)
        return self._logic.positive(self._setups.counters(dearer, self._bit[name]))

    def _tolls_of(self, name: str, breakthrough: str) -> list[tuple[int, list[Literal]]]:
        """What leaving a hex may cost, each with the conditions under which it costs no more."""
        terrain, spots, exploiting = self._ground.terrain, self._setups.side.spots, bool(breakthrough)
        around = [
            each
            for each in terrain.neighbors(name)
            if each != breakthrough and name in terrain.zone_of_control(each)
        ]
        costs = {
            self._cost(kind[0], each, exploiting)
            for each in around
            for kind in self._armor
            if spots[kind] & self._bit[each]
        }
        return [
            (toll, [negated(self._charges(each, toll, exploiting)) for each in around])
            for toll in sorted({0, *costs})
        ]
