"""Makes the force-pool choices for a generated setup: the usual ones, unless others are needed."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from setup_solver.game.forces import Kind
from setup_solver.game.setup import Placement
from setup_solver.rules.ruleset import Ruleset
from setup_solver.solver.model.components import Component
from setup_solver.solver.model.focus import bare, components_for
from setup_solver.solver.model.layout import Layout
from setup_solver.solver.model.objectives import Objective, optimize
from setup_solver.solver.model.placement_model import PlacementModel
from setup_solver.solver.model.problem import problem_of
from setup_solver.solver.model.supply import PLENTY


def nearest_pool(
    ruleset: Ruleset, sheet: Sequence[Placement], nations: Collection[str]
) -> tuple[dict[Kind, int], list[Component]]:
    """Numbers for the nations' chosen counters that allow a setup; or else the components that have none."""
    holdings, pool, stuck = ruleset.counting.holdings, dict[Kind, int](), []
    for component in components_for(bare(problem_of(ruleset, sheet))):
        if set(component.nations).isdisjoint(nations):
            continue
        built = PlacementModel(Layout(component)).keep_sheet()
        changes = []
        for (name, unit), number in built.chosen.items():
            usual = holdings.at_hand(name).get(unit, 0)
            changes.append(built.model.new_int_var(0, PLENTY, ""))
            built.model.add(changes[-1] >= number - usual)
            built.model.add(changes[-1] >= usual - number)
        result = optimize(built.model, [Objective("counters unlike the usual pool", sum(changes))]).proven()
        if result.found:
            pool |= {kind: result.value_of(number) for kind, number in built.chosen.items()}
        else:
            stuck.append(component)
    return pool, stuck
