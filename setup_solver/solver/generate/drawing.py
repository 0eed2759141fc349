"""Draws legal setups: a plan, which is made again from tighter lots for as long as it breaks a rule."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import IntEnum
from random import Random
from typing import NamedTuple

from setup_solver.game.forces import Kind
from setup_solver.game.setup import Position
from setup_solver.solver.generate.allotment import Allotter, Placed
from setup_solver.solver.generate.plan import Lot, Placer, Plan
from setup_solver.solver.model.components import Component, split
from setup_solver.solver.model.dealing import Dealer
from setup_solver.solver.model.layout import CellCounts
from setup_solver.solver.model.problem import PlacementProblem

# Once a component has been solved this often, most draws start from one of its earlier solutions.
_FRESH_SOLVES, _REUSED_SHARE = 24, 0.95


class _Latitude(IntEnum):
    """How much the lots leave to the placer."""

    FREE = 3
    BY_ZONE = 2
    BY_CLASS = 1
    NONE = 0


class _Orders(NamedTuple):
    latitude: _Latitude
    lots: Sequence[Lot]
    counts: CellCounts


class Drawer:
    def __init__(self, problem: PlacementProblem, placer: Placer, welcome: Mapping[str, int]) -> None:
        self.placer, components = placer, split(problem)
        self.allotters = [Allotter(component, placer, welcome) for component in components]
        # The components that have no legal placement.
        self.stuck: list[Component] = []
        self._owners = {kind: each for each in self.allotters for kind in each.component.allowed}
        allowed = {kind: each.component.allowed[kind] for kind, each in self._owners.items()}
        sheet = [entry for component in components for entry in component.sheet]
        self._dealer = Dealer(Component(problem, allowed, sheet=sheet))
        self._kept = [key for each in self.allotters for key in each.kept]
        self._free = {each: _Orders(_Latitude.FREE, each.free_lots(), {}) for each in self.allotters}
        self._solved: dict[Allotter, list[_Orders]] = {each: [] for each in self.allotters}

    def draw(self, random: Random) -> dict[Position, int] | None:
        """A legal setup, or None if a component is stuck."""
        orders = dict(self._free)
        if random.random() < _REUSED_SHARE:
            orders |= {
                each: random.choice(old) for each, old in self._solved.items() if len(old) >= _FRESH_SOLVES
            }
        while not self.stuck:
            plan = self._plan(orders, random)
            placed: dict[Allotter, dict[tuple[Kind, int], int]] = {each: {} for each in self.allotters}
            for key, number in plan.placed.items():
                placed[self._owners[key[0]]][key] = number
            short = {self._owners[kind] for kind in plan.short | plan.crowded(self._kept)}
            faulty = [
                each
                for each in self.allotters
                if each in short or not self._obeys(each, orders[each], placed[each])
            ]
            if not faulty:
                return plan.positions()
            for each in faulty:
                orders[each] = self._tighter(each, orders[each], plan, placed[each], random)
        return None

    def _plan(self, orders: Mapping[Allotter, _Orders], random: Random) -> Plan:
        plan, turn = Plan(self._dealer), self._dealer.turn
        plan.put_spots_of_sheet()
        lots: list[Lot] = []
        for latitude, own, _ in orders.values():
            if latitude is _Latitude.NONE:
                for lot in sorted(own, key=lambda lot: turn[lot.kind]):
                    plan.fill(lot.kind, lot.spots, lot.counters)
            else:
                lots += own
        self.placer.place(plan, sorted(lots, key=lambda lot: turn[lot.kind]), random)
        return plan

    @staticmethod
    def _obeys(allotter: Allotter, orders: _Orders, placed: Placed) -> bool:
        if orders.latitude is _Latitude.FREE:
            return allotter.is_plannable and allotter.obeys(placed, with_soft=True)
        # Solved lots keep the rules wherever they are put, but for any optional counters.
        return not any(kind[1].info.installation for kind, _ in placed) or allotter.obeys(
            placed, with_soft=False
        )

    def _tighter(
        self, allotter: Allotter, orders: _Orders, plan: Plan, placed: Placed, random: Random
    ) -> _Orders:
        if orders.latitude is not _Latitude.FREE:
            lots = allotter.lots(orders.counts, by_class=True)
            return _Orders(_Latitude(orders.latitude - 1), lots, orders.counts)
        counts = allotter.nearest(placed, plan.posts, random)
        if counts is None:
            self.stuck.append(allotter.component)
            return orders
        self._solved[allotter].append(_Orders(_Latitude.BY_ZONE, allotter.lots(counts), counts))
        return self._solved[allotter][-1]
