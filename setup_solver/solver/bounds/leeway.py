"""How much freedom the rules leave in one part. Under the generous reading, a lack of it is proven."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property

from setup_solver.rules.tally import Tally
from setup_solver.solver.model.encoding import Expression
from setup_solver.solver.model.engine import solve
from setup_solver.solver.model.problem import Part
from setup_solver.solver.model.supply import Kind
from setup_solver.solver.model.variables import Cell, CellCounts, Layout, PartModel


class Leeway:
    """Questions about a part that has a setup. Each solution found spares some later solves."""

    def __init__(self, part: Part) -> None:
        self.part, self.layout = part, Layout(part)
        self._solutions: list[CellCounts] = []

    @cached_property
    def _built(self) -> PartModel:
        return PartModel(self.layout)

    def _most(self, amount: Expression) -> int:
        self._built.model.maximize(amount)
        solver = solve(self._built.model)
        assert solver, "the caller has found that a setup exists"
        self._solutions.append(self._built.counts(solver))
        return solver.value(amount)

    def slack(self, tally: Tally) -> int | None:
        """The most by which a setup can clear the tally's tighter bound; None if it has no bound to clear."""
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
        layout, supplies = self.layout, self.part.problem.supplies
        limiting = (tally for tally in self.part.tallies if tally.most or tally.guards)
        limited = {cell for tally in limiting for term in tally.terms() for cell, _ in layout.weights(term)}
        return [
            (kind, index)
            for kind, index in cells
            if supplies[kind].least or (kind, index) in limited or layout.classes[index].bit_count() == 1
        ]

    def _never_filled(self, cells: list[Cell]) -> set[Cell]:
        if not cells or not (self.part.tallies or self.part.rooms):
            return set()
        model, filled = self._built.model, {}
        for cell in cells:
            filled[cell] = model.new_bool_var("")
            model.add(self._built.cells[cell] >= filled[cell])
        while True:
            filled = {
                cell: flag
                for cell, flag in filled.items()
                if not any(cell in each for each in self._solutions)
            }
            if not filled or not self._most(sum(filled.values())):
                return set(filled)

    def fewest(self, kind: Kind, spots: int) -> int:
        """A number of such counters that every setup has on the spots."""
        layout = self.layout
        cells = [(kind, index) for index in layout.open_to[kind] if not layout.classes[index] & ~spots]
        if not cells or any(each.keys().isdisjoint(cells) for each in self._solutions):
            return 0
        return -self._most(-self._built.weighted((cell, 1) for cell in cells))
