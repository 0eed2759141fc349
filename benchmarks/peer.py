"""The four jobs as a Python user would write them in CPMpy on CP-SAT."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any
from unittest.mock import patch

import cpmpy as cp
from cpmpy.solvers.ortools import CPM_ortools
from cpmpy.solvers.solver_interface import ExitStatus
from cpmpy.tools.explain import mus

from benchmarks.cases import SEED, Given
from benchmarks.peer_model import Expression, PeerModel, weighted
from setup_solver.game.setup import Setup

_LEAN = {
    "cp_model_presolve": False,
    "symmetry_level": 0,
    "cp_model_probing_level": 0,
    "linearization_level": 2,
}
TUNINGS: dict[str, Mapping[str, Any]] = {
    "lean": {"num_workers": 1, **_LEAN},
    "lean with presolve": {"num_workers": 1, **_LEAN, "cp_model_presolve": True},
    "default": {},
}
# A random objective is there only for variety, so coming this near its optimum will do.
_VARIETY_GAP = 0.25


class Capped(Exception):
    """The peer had no answer by its deadline."""


@dataclass(frozen=True)
class Peer:
    parameters: Mapping[str, Any]
    deadline: float

    def _solver(self, model: Expression = None, **more: Any) -> Any:
        """A CPMpy solver whose every solve is tuned, and ends by the deadline."""
        solver = CPM_ortools(model)
        untuned = solver.solve

        def solve(**options: Any) -> bool:
            if (left := self.deadline - time.perf_counter()) <= 0:
                raise Capped
            found = untuned(time_limit=left, **self.parameters, **more, **options)
            status = solver.status().exitstatus
            if status == ExitStatus.UNKNOWN or (status == ExitStatus.FEASIBLE and solver.has_objective()):
                raise Capped
            return bool(found)

        solver.solve = solve
        return solver

    def is_legal(self, given: Given) -> bool:
        built = PeerModel(*given)
        fixed = [
            variable == built.sheet[kind][place.name]
            for kind, cells in built.cells.items()
            for place, variable in cells
            if place.name in built.sheet[kind]
        ]
        nothing_else = [built.total(kind) == built.sheet[kind].total() for kind in built.cells]
        return bool(self._solver(cp.Model(fixed, nothing_else, built.constraints())).solve())

    def has_setup_anywhere(self, given: Given) -> bool:
        return bool(self._solver(cp.Model(PeerModel(*given, anywhere=True).constraints())).solve())

    def one_setup(self, given: Given) -> Setup | None:
        built, random = PeerModel(*given), Random(SEED)
        # Optional units are placed too, as in our setups.
        whole = [
            built.total(kind) >= each.usual
            for kind, each in built.supplies.items()
            if each.usual > each.least
        ]
        prices = weighted(
            (random.randint(1, 100), variable) for cells in built.cells.values() for _, variable in cells
        )
        model = cp.Model(built.constraints(), whole, minimize=prices)
        return built.setup() if self._solver(model, relative_gap_limit=_VARIETY_GAP).solve() else None

    def fewest_moves(self, given: Given) -> int | None:
        """A kind of counter costs the greater of its old and new totals, less the counters that stay."""
        built = PeerModel(*given)
        model, costs = cp.Model(built.constraints()), []
        for kind, cells in built.cells.items():
            before, staying = built.sheet[kind], []
            for place, variable in cells:
                if before[place.name]:
                    staying.append(cp.intvar(0, before[place.name]))
                    model += staying[-1] <= variable
            greater = cp.intvar(before.total(), max(before.total(), built.supplies[kind].most))
            model += built.total(kind) <= greater
            costs += [(1, greater), *((-1, each) for each in staying)]
        model.minimize(weighted(costs))
        solver = self._solver(model)
        return int(solver.objective_value()) if solver.solve() else None

    def conflict(self, given: Given) -> set[str]:
        rules = {name: cp.all(group) for name, group in PeerModel(*given).rules.items() if group}
        # The tool takes no solver parameters, so it is handed a solver that has them.
        with patch.object(cp.SolverLookup, "get", lambda _name, model=None: self._solver(model)):
            clashing = set(map(id, mus(list(rules.values()))))
        return {name for name, rule in rules.items() if id(rule) in clashing}
