"""One component as a CP-SAT model: a variable for each kind of counter in each class of spots."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from ortools.sat.python import cp_model

from setup_solver.game.forces import Kind
from setup_solver.rules.capacity import Capacity
from setup_solver.rules.quantities import Term
from setup_solver.rules.reading import UNBOUNDED, End, Reading
from setup_solver.solver.model.encoding import Encoder
from setup_solver.solver.model.engine import Expression, Model
from setup_solver.solver.model.layout import Cell, Layout
from setup_solver.solver.model.objectives import Result, optimize
from setup_solver.solver.model.supply import OpenPool


class PlacementModel:
    """Supplies, force-pool choices, requirements and capacities. Callers add the sheet and objectives."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.component, self.problem = layout, layout.component, layout.problem
        self.model = Model()
        self.cells: dict[Cell, cp_model.IntVar] = {}
        self.totals: dict[Kind, Expression] = {}
        # The number of each kind that the force-pool choices give.
        self.chosen: dict[Kind, Expression] = {}
        self.encoder = Encoder(self.model, self, self.problem.reading)
        self._add_variables()
        for pool in self.component.pools:
            self._add_pool(pool)
        for requirement in self.component.requirements:
            self.encoder.require(requirement.tree)
        for capacity in self.component.capacities:
            self._add_capacity(capacity)

    def weighted(self, weights: Iterable[tuple[Cell, int]]) -> Expression:
        used = [(self.cells[cell], weight) for cell, weight in weights if weight]
        return cp_model.LinearExpr.weighted_sum(*zip(*used, strict=True)) if used else 0

    def expression(self, term: Term, end: End) -> Expression:
        return self.weighted((cell, end(weight)) for cell, weight in self.layout.weights(term))

    def ceiling(self, term: Term) -> int:
        heaviest = {kind: weight.high for (kind, _), weight in self.layout.weights(term)}
        return sum(weight * self.problem.supplies[kind].most for kind, weight in heaviest.items())

    def _add_variables(self) -> None:
        for kind, indexes in self.layout.open_to.items():
            least, most, _ = self.problem.supplies[kind]
            variables = self.model.new_counts(most, len(indexes))
            self.cells.update(zip(((kind, index) for index in indexes), variables, strict=True))
            self.totals[kind] = cp_model.LinearExpr.sum(variables)
            self.model.add_linear_constraint(self.totals[kind], least, most)

    def _add_pool(self, pool: OpenPool) -> None:
        numbers, placed = pool.choices.add_to(self.model, pool.turn), defaultdict(list)
        for (name, unit), total in self.totals.items():
            placed[name, unit.face_up].append(total)
        for kind in pool.bounds:
            self.chosen[kind] = number = numbers[kind]
            total = cp_model.LinearExpr.sum(placed[kind])
            beyond = self.problem.ruleset.allowances.of(*kind, 0).most.low
            self.model.add(total == number if kind in pool.exact else total <= number + beyond)

    def _add_capacity(self, capacity: Capacity) -> None:
        reading, cells = self.problem.reading, self.cells
        net_of = capacity.net if reading is Reading.CAUTIOUS else capacity.least_net
        fleets: dict[str, list[tuple[Kind, int]]] = defaultdict(list)
        for kind in self.layout.open_to:
            if net := net_of(*kind):
                fleets[capacity.fleet(*kind)].append((kind, net))
        limited = sum(spots for level, spots in capacity.levels.items() if reading.credit(level) < UNBOUNDED)
        for index, mask in enumerate(self.layout.classes):
            if mask & limited == mask:
                used = [
                    self._left_ashore(load) if name else self.weighted(load)
                    for name, kinds in fleets.items()
                    if (load := [((kind, index), net) for kind, net in kinds if (kind, index) in cells])
                ]
                if used:
                    self.model.add(cp_model.LinearExpr.sum(used) <= reading.credit(capacity.of_spots(mask)))

    def _left_ashore(self, load: list[tuple[Cell, int]]) -> Expression:
        """What a fleet's carriers cannot hold. Their spare decks are of no use to anyone else."""
        if all(net > 0 for _, net in load):
            return self.weighted(load)
        most = sum(net * self.problem.supplies[cell[0]].most for cell, net in load if net > 0)
        if not most:
            return 0
        left = self.model.new_int_var(0, most, "")
        self.model.add(left >= self.weighted(load))
        return left

    def keep_sheet(self) -> PlacementModel:
        """Require every entry of the sheet; one that names an area may stand anywhere in it."""
        layout, places = self.layout, self.problem.ruleset.board.places
        kept: dict[Kind, dict[frozenset[int], int]] = defaultdict(lambda: defaultdict(int))
        for each in self.component.sheet:
            kind, extent = (each.nation, each.unit), self.problem.extent(places[each.place])
            within = frozenset(index for index in layout.open_to[kind] if layout.classes[index] & extent)
            kept[kind][within] += each.counters
        for kind, entries in kept.items():
            self.model.add(self.totals[kind] >= sum(entries.values()))
            for within in entries:
                needed = sum(count for other, count in entries.items() if other <= within)
                self.model.add(self.weighted(((kind, index), 1) for index in sorted(within)) >= needed)
        return self

    @cached_property
    def shortfalls(self) -> list[cp_model.IntVar]:
        """By how much each soft constraint is missed."""
        return [self.encoder.shortfall(each) for each in self.component.soft]

    def counts(self, result: Result) -> dict[Cell, int]:
        values = result.solution
        return {cell: number for cell, variable in self.cells.items() if (number := values[variable.index])}

    def solution(self) -> dict[Cell, int] | None:
        """Any one solution, or None if there is provably none."""
        result = optimize(self.model).proven()
        return self.counts(result) if result.found else None
