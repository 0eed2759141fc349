"""How much freedom the rules leave in one component. Under the generous reading, a lack of it is proven."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from itertools import product

from setup_solver.game.forces import Kind
from setup_solver.rules.quantities import constant_of
from setup_solver.rules.tally import Requirement, Tally
from setup_solver.solver.bounds.nudging import Effects, Nudged
from setup_solver.solver.model.components import Component
from setup_solver.solver.model.engine import Expression
from setup_solver.solver.model.layout import Cell, CellCounts, Layout
from setup_solver.solver.model.objectives import Objective, optimize
from setup_solver.solver.model.placement_model import PlacementModel


class Leeway:
    """Questions about a component that has a setup. Each solution found spares some later solves."""

    def __init__(self, component: Component) -> None:
        self.component, self.layout = component, Layout(component)
        self._solutions: list[CellCounts] = []

    @cached_property
    def _built(self) -> PlacementModel:
        return PlacementModel(self.layout)

    def _most(self, amount: Expression) -> int:
        result = optimize(self._built.model, [Objective("leeway", amount, maximize=True)]).proven()
        self._solutions.append(self._built.counts(result))
        return result.value

    @cached_property
    def _effects(self) -> Effects:
        return Effects(self.layout)

    def _nudged(self, waived: Collection[Requirement] = ()) -> Nudged:
        if not self._solutions:
            self._most(0)
        return Nudged(self._effects, self._solutions[0], waived)

    def easily_breaks(self, requirement: Requirement) -> bool:
        """Whether a few moves show that the other requirements let a setup break this one."""
        tally, term = requirement.tally, requirement.term
        if not (tally and term):
            return False
        nudged = self._nudged([requirement])
        directions = [upward for upward, bound in ((True, tally.most), (False, tally.least)) if bound]
        return any(
            nudged.push(term, upward, lambda: not requirement.outcome(nudged.count).certainly)
            for upward in directions
        )

    def slack(self, tally: Tally) -> int | None:
        """The most by which a setup can clear the tally's tighter bound; None if it has no bound to clear."""
        term, most = tally.term, constant_of(tally.most)
        if term and most and not tally.least:
            nudged = self._nudged()
            if nudged.push(term, False, lambda: not nudged.count(term).high):
                return self.layout.problem.reading.credit(most)
        return min(map(self._most, self._built.encoder.margins(tally)), default=None)

    def reach(self, kinds: Collection[Kind]) -> dict[Kind, int]:
        """The spots on which some setup has a counter of each kind."""
        layout = self.layout
        cells = [(kind, index) for kind in kinds for index in layout.open_to[kind]]
        unseen = self._never_filled(self._doubtful(cells))
        spots = dict.fromkeys(kinds, 0)
        for kind, index in cells:
            spots[kind] |= 0 if (kind, index) in unseen else layout.classes[index]
        return spots

    def _doubtful(self, cells: list[Cell]) -> list[Cell]:
        """An optional counter that no rule limits is taken to fit wherever there is more than one spot."""
        layout, owed = self.layout, self.component.problem.owed
        limiting = (
            each for each in self.component.requirements if any(tally.most for tally in each.tree.tallies())
        )
        limited = {cell for each in limiting for term in each.terms() for cell, _ in layout.weights(term)}
        return [
            (kind, index)
            for kind, index in cells
            if kind in owed or (kind, index) in limited or layout.classes[index].bit_count() == 1
        ]

    def _never_filled(self, cells: list[Cell]) -> set[Cell]:
        if not cells or not (
            self.component.requirements or self.component.capacities or self.component.pools
        ):
            return set()
        unseen = self._beyond_one_move(cells, self._nudged())
        model, filled = self._built.model, {}
        for cell in unseen:
            filled[cell] = model.new_bool_var("")
            model.add(self._built.cells[cell] >= filled[cell])
        while unseen and self._most(sum(filled[cell] for cell in unseen)):
            unseen = self._beyond_one_move(unseen, Nudged(self._effects, self._solutions[-1]))
        return set(unseen)

    @staticmethod
    def _beyond_one_move(cells: list[Cell], nudged: Nudged) -> list[Cell]:
        starts = {kind: nudged.occupied(kind) for kind in {kind for kind, _ in cells}}
        return [
            (kind, end)
            for kind, end in cells
            if not any(nudged.move(kind, start, end, only_try=True) for start in starts[kind])
        ]

    def fewest(self, kind: Kind, spots: int) -> int:
        """A number of such counters that every setup has on the spots."""
        layout = self.layout
        cells = [(kind, index) for index in layout.open_to[kind] if not layout.classes[index] & ~spots]
        if not cells or any(each.keys().isdisjoint(cells) for each in self._solutions):
            return 0
        nudged, elsewhere = (
            self._nudged(),
            [each for each in layout.open_to[kind] if layout.classes[each] & ~spots],
        )
        for (_, start), end in product(cells, elsewhere):
            while nudged.counts[kind, start] and nudged.move(kind, start, end):
                pass
        if not any(nudged.counts[cell] for cell in cells):
            self._solutions.append(+nudged.counts)
            return 0
        return -self._most(-self._built.weighted((cell, 1) for cell in cells))
