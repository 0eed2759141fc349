"""The peer's model: the same rules in CPMpy, with a variable for each nation, unit and hex.

It reads our compiled tallies, so that both sides have the same rules, but none of our model building.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import cpmpy as cp
from cpmpy.expressions.core import Operator

from setup_solver.game.places import Place
from setup_solver.game.scenario import Scenario
from setup_solver.game.setup import Position, Setup
from setup_solver.rules.compile import compile_rules
from setup_solver.rules.ruleset import ship_key
from setup_solver.rules.tally import NOTHING, UNBOUNDED, Lesser, Quantity, Sum, Tally, Term
from setup_solver.solver.model.supply import Kind, nations_to_place, supplies

# A CPMpy variable, expression or constraint, or a constant in the place of one.
Expression = Any


def weighted(pairs: Iterable[tuple[int, Expression]]) -> Expression:
    """One flat sum, which CPMpy takes far faster than a chain of `+`."""
    used = [pair for pair in pairs if pair[0]]
    return Operator("wsum", [list(column) for column in zip(*used, strict=True)]) if used else 0


class PeerModel:
    """A setup that meets `rules` is certainly legal. Unless `anywhere`, hopeless hexes get no variable."""

    def __init__(self, scenario: Scenario, setup: Setup, anywhere: bool = False) -> None:
        self._ruleset = ruleset = compile_rules(scenario, setup.nations or nations_to_place(scenario))
        self.sheet: dict[Kind, Counter[str]] = defaultdict(Counter)
        for each in setup.placements:
            self.sheet[each.nation, each.unit][each.place] += each.counters
        self.supplies = supplies(ruleset, {kind: places.total() for kind, places in self.sheet.items()})
        # The limits that a counter such as an airbase can raise leave no hex hopeless.
        self._fixed_rooms = [
            room for room in ruleset.rooms if all(room.net(*kind) >= 0 for kind in self.supplies)
        ]
        self.cells: dict[Kind, list[tuple[Place, Expression]]] = {}
        self._kinds: dict[str, list[Kind]] = defaultdict(list)
        for kind, supply in self.supplies.items():
            self.cells[kind] = [(place, cp.intvar(0, supply.most)) for place in self._places(kind, anywhere)]
            self._kinds[kind[0]].append(kind)
        self.rules: dict[str, list[Expression]] = defaultdict(list)
        self._add_pools()
        self._add_rooms()
        for tally in (*ruleset.tallies, *self._ship_tallies()):
            if tally.binds:
                self.rules[tally.rule.id] += self._constraints(tally)

    def _places(self, kind: Kind, anywhere: bool) -> list[Place]:
        """The nation's territory, less the hexes that hold no such unit; and wherever the sheet has one."""
        board = self._ruleset.board
        mask = (board.everywhere if anywhere else self._ruleset.atlas.territory(kind[0])).certain
        for room in () if anywhere else self._fixed_rooms:
            if room.net(*kind):
                mask &= sum(spots for capacity, spots in room.levels.items() if capacity.low)
        names = [spot.name for spot in board.spots_in(mask & ~board.kind_masks["city"])]
        return [board.places[name] for name in dict.fromkeys([*names, *self.sheet.get(kind, ())])]

    def total(self, kind: Kind) -> Expression:
        return weighted((1, variable) for _, variable in self.cells[kind])

    def _add_pools(self) -> None:
        if rule := self._ruleset.pool_rule:
            for kind, (least, most, _) in self.supplies.items():
                total = self.total(kind)
                self.rules[rule.id] += [total == most] if least == most else [total >= least, total <= most]

    def _add_rooms(self) -> None:
        for room in self._ruleset.rooms:
            loads = defaultdict(list)
            for kind, cells in self.cells.items():
                for place, variable in cells if (net := room.net(*kind)) else ():
                    loads[place.name].append((net, variable))
            for name, load in loads.items():
                if (capacity := room.capacity(self._ruleset.board.places[name]).low) < UNBOUNDED:
                    self.rules[room.rule.id].append(weighted(load) <= capacity)

    def _ship_tallies(self) -> Iterator[Tally]:
        """Only a name that comes twice needs a constraint."""
        copies = Counter[str]()
        for (_, unit), supply in self.supplies.items():
            copies[ship_key(unit)] += supply.most
        return self._ruleset.ship_tallies(unit for _, unit in self.supplies if copies[ship_key(unit)] > 1)

    def _count(self, term: Term, high: bool) -> Expression:
        kinds = (kind for nation in sorted(term.nations) for kind in self._kinds[nation])
        return weighted(
            (term.weight(*kind, place)[high], variable)
            for kind in kinds
            if term.weigh(kind[1]) != NOTHING
            for place, variable in self.cells[kind]
            if place.reach & term.region.possible
        )

    def _value(self, quantity: Quantity, high: bool) -> Expression:
        if isinstance(quantity, Sum):
            return (self._count(quantity.term, high) if quantity.term else 0) + quantity.constant[high]
        parts = [self._value(part, high) for part in quantity.parts]
        return cp.min(parts) if isinstance(quantity, Lesser) else sum(parts) * quantity.times

    def _may_hold(self, guard: Tally) -> Expression:
        if guard.absent or guard.least is None:
            return True
        return self._value(guard.amount, True) >= self._value(guard.least, False)

    def _constraints(self, tally: Tally) -> list[Expression]:
        bounds = []
        if tally.least:
            bounds.append(self._value(tally.amount, False) >= self._value(tally.least, True))
        if tally.most:
            bounds.append(self._value(tally.amount, True) <= self._value(tally.most, False))
        bounds = [bound for bound in bounds if bound is not True]
        if not (tally.guards and bounds):
            return bounds
        applies = cp.all([cp.any([self._may_hold(guard) for guard in group]) for group in tally.guards])
        return [(cp.BoolVal(applies) if isinstance(applies, bool) else applies).implies(cp.all(bounds))]

    def constraints(self) -> list[Expression]:
        return [each for group in self.rules.values() for each in group]

    def setup(self) -> Setup:
        """The last solution."""
        return Setup.from_counts(
            {
                Position(*kind, place.name): variable.value()
                for kind, cells in self.cells.items()
                for place, variable in cells
            }
        )
