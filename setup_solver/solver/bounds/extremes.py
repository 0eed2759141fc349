"""The least and most that a count can be over all legal setups."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from setup_solver.game.setup import Position
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Term
from setup_solver.solver.model.dealing import deal_plainly
from setup_solver.solver.model.engine import solve
from setup_solver.solver.model.focus import bare, counts_in, parts_for
from setup_solver.solver.model.problem import Part, problem_of
from setup_solver.solver.model.supply import PLENTY
from setup_solver.solver.model.variables import CellCounts, Layout, PartModel


@dataclass(frozen=True)
class Extreme:
    # None if unknown forces leave it unbounded.
    value: int | None
    # The parts that the count touches, each with a solution that reaches the value.
    solutions: tuple[tuple[Layout, CellCounts], ...]
    parts: Sequence[Part]


class Explorer:
    """Answers for some terms, known beforehand, under one reading. The rules must have a setup under it."""

    def __init__(self, ruleset: Ruleset, terms: Collection[Term], *, generous: bool, unknown: bool) -> None:
        self.problem = replace(bare(problem_of(ruleset, generous=generous, unknown=unknown)), wishes=())
        # At setup the parts are small. Later each term draws in its nations' whole pools, so it gets its own.
        self._shared = parts_for(self.problem, terms) if ruleset.scenario.at_setup else None

    def extremes(self, term: Term) -> tuple[Extreme, Extreme]:
        """The least and the most. Cautiously, each is what a certainly legal setup certainly has."""
        generous, masks = self.problem.generous, self.problem.masks(term)
        values = [0, 0]
        solutions: list[list[tuple[Layout, CellCounts]]] = [[], []]
        parts = self._shared or parts_for(self.problem, [term])
        for part in parts:
            if not counts_in(part, term):
                continue
            built = PartModel(Layout(part, dividers=masks))
            for most in (False, True):
                amount = built.expression(term, high=most == generous)
                built.model.minimize(-amount if most else amount)
                solver = solve(built.model)
                assert solver, "the caller has found that a setup exists"
                values[most] += solver.value(amount)
                solutions[most].append((built.layout, built.counts(solver)))
        greatest = values[1] if values[1] < PLENTY // 2 else None
        return Extreme(values[0], tuple(solutions[0]), parts), Extreme(greatest, tuple(solutions[1]), parts)

    def witness(self, extreme: Extreme) -> dict[Position, int]:
        """A whole setup that reaches the extreme."""
        reached = {layout.part: (layout, counts) for layout, counts in extreme.solutions}
        positions: dict[Position, int] = {}
        for part in extreme.parts:
            if part not in reached:
                built = PartModel(Layout(part))
                built.model.minimize(sum(built.cells.values()))
                reached[part] = built.layout, built.solution() or {}
            positions |= deal_plainly(*reached[part])
        return positions
