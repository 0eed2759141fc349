"""Runs CP-SAT: repeatably, within the time limit, and so that Ctrl-C works."""

from __future__ import annotations

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

from ortools.sat.python import cp_model

from setup_solver.solver.clock import OutOfTime, seconds_left

# Python sees Ctrl-C only between solves, so a large model runs on a thread, and a slow one restarts there.
_MOST_DIRECT_VARIABLES, _LONGEST_DIRECT_SOLVE = 1500, 0.3
_FULL_RELAXATION = 2


class Model(cp_model.CpModel):
    """A model without OR-Tools' CamelCase aliases, which take longer to attach than a small solve does."""

    def _add_pre_pep8_methods(self) -> None:
        pass

    def new_counts(self, most: int, how_many: int) -> list[cp_model.IntVar]:
        """Unnamed variables from 0 to `most`, made in half the time that `new_int_var` takes."""
        proto, domain = self.proto, cp_model.Domain(0, most)
        return [cp_model.IntVar(proto).with_domain(domain) for _ in range(how_many)]

    def copy(self) -> Model:
        """A twin, in which the original's variables can be used."""
        twin = Model()
        twin.proto.copy_from(self.proto)
        return twin


Expression = cp_model.LinearExpr | int


class Search(NamedTuple):
    """How to search. The defaults suit the small models of the rules."""

    # The full linear relaxation is what proves a conflict between counts.
    linearization: int = _FULL_RELAXATION
    presolve: bool = False
    # A limit in CP-SAT's deterministic seconds, which stops every machine at the same point.
    effort: float = math.inf


def _solver(search: Search) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    # One worker makes results repeatable. In a small model, symmetry and probing cost more than they save.
    parameters.num_workers = 1
    parameters.symmetry_level = 0
    parameters.cp_model_probing_level = 0
    parameters.cp_model_presolve = search.presolve
    parameters.use_sat_inprocessing = search.presolve
    parameters.linearization_level = search.linearization
    parameters.add_lp_constraints_lazily = search.linearization < _FULL_RELAXATION
    parameters.max_deterministic_time = search.effort
    parameters.catch_sigint_signal = False
    return solver


def _run_on_thread(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    callback: cp_model.CpSolverSolutionCallback | None = None,
) -> cp_model.CpSolverStatus:
    solver.parameters.max_time_in_seconds = seconds_left()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(solver.solve, model, callback)
        try:
            while not wait([running], timeout=0.1).done:
                pass
        finally:
            while not running.done():
                solver.stop_search()
                wait([running], timeout=0.05)
    return running.result()


def run(model: cp_model.CpModel, search: Search) -> tuple[cp_model.CpSolver, cp_model.CpSolverStatus]:
    """The solver after its search, and how far it got."""
    solver, limit = _solver(search), seconds_left()
    is_small = len(model.proto.variables) < _MOST_DIRECT_VARIABLES
    solver.parameters.max_time_in_seconds = min(limit, _LONGEST_DIRECT_SOLVE)
    status = solver.solve(model) if is_small else _run_on_thread(solver, model)
    if status == cp_model.MODEL_INVALID:
        raise ValueError(f"invalid model: {model.validate()}")
    cut_short = status in (cp_model.UNKNOWN, cp_model.FEASIBLE) and solver.deterministic_time < search.effort
    if is_small and cut_short and limit > 2 * _LONGEST_DIRECT_SOLVE:
        again = _solver(search)
        if (later := _run_on_thread(again, model)) != cp_model.UNKNOWN:
            return again, later
    return solver, status


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, variables: Sequence[cp_model.IntVar], wanted: int) -> None:
        super().__init__()
        self._variables, self._wanted = variables, wanted
        self.found: dict[tuple[tuple[int, int], ...], None] = {}

    def on_solution_callback(self) -> None:
        values = map(self.value, self._variables)
        self.found[tuple((index, value) for index, value in enumerate(values) if value)] = None
        if len(self.found) >= self._wanted:
            self.stop_search()


def solutions(
    model: cp_model.CpModel, variables: Sequence[cp_model.IntVar], wanted: int
) -> list[tuple[tuple[int, int], ...]]:
    """Up to `wanted` different solutions, each as the indexes and values of its nonzero variables."""
    solver, collector = _solver(Search(linearization=1)), _Collector(variables, wanted)
    solver.parameters.enumerate_all_solutions = True
    status = _run_on_thread(solver, model, collector)
    if len(collector.found) < wanted and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise OutOfTime
    return list(collector.found)
