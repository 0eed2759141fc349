"""The least and most that a count can be over all legal setups."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from setup_solver.game.setup import Position
from setup_solver.rules.quantities import Term
from setup_solver.rules.reading import Reading
from setup_solver.rules.ruleset import Ruleset
from setup_solver.solver.model.components import Component
from setup_solver.solver.model.dealing import deal_plainly
from setup_solver.solver.model.focus import bare, components_for
from setup_solver.solver.model.layout import CellCounts, Layout
from setup_solver.solver.model.objectives import Objective, optimize
from setup_solver.solver.model.placement_model import PlacementModel
from setup_solver.solver.model.problem import problem_of
from setup_solver.solver.model.supply import PLENTY


@dataclass(frozen=True)
class Extreme:
    # None if unknown forces leave it unbounded.
    value: int | None
    # The components that the count touches, each with a solution that reaches the value.
    solutions: tuple[tuple[Layout, CellCounts], ...]
    components: Sequence[Component]


class Explorer:
    """Answers for some terms, known beforehand, under one reading. The rules must have a setup under it."""

    def __init__(self, ruleset: Ruleset, terms: Collection[Term], reading: Reading) -> None:
        self.problem = bare(problem_of(ruleset, reading=reading, unknown=True, measured=terms))
        # After setup each term draws in its nations' whole pools, so it gets components of its own.
        self._shared = components_for(self.problem, terms) if ruleset.scenario.at_setup else None

    def extremes(self, term: Term) -> tuple[Extreme, Extreme]:
        """The least and the most. Cautiously, each is what a certainly legal setup certainly has."""
        reading, masks = self.problem.reading, self.problem.masks(term)
        components = self._shared or components_for(self.problem, [term])
        models = [PlacementModel(Layout(each, dividers=masks)) for each in components if each.counts_in(term)]

        def extreme(maximize: bool) -> Extreme:
            end, total, solutions = reading.credit if maximize else reading.charge, 0, []
            for built in models:
                result = optimize(built.model, [Objective("count", built.expression(term, end), maximize)])
                total += result.proven().value
                solutions.append((built.layout, built.counts(result)))
            return Extreme(None if maximize and total >= PLENTY // 2 else total, tuple(solutions), components)

        return extreme(maximize=False), extreme(maximize=True)

    def witness(self, extreme: Extreme) -> dict[Position, int]:
        """A whole setup that reaches the extreme."""
        reached = {layout.component: (layout, counts) for layout, counts in extreme.solutions}
        positions: dict[Position, int] = {}
        for component in extreme.components:
            if component not in reached:
                built = PlacementModel(Layout(component))
                result = optimize(built.model, [Objective("counters", sum(built.totals.values()))]).proven()
                reached[component] = built.layout, built.counts(result)
            positions |= deal_plainly(*reached[component])
        return positions
