"""Runs CP-SAT: repeatably, within the time limit, and so that Ctrl-C works."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from setup_solver.solver.clock import OutOfTime, seconds_left

# Python sees Ctrl-C only between solves, so one that takes longer than this starts again on a thread.
_LONGEST_DIRECT_SOLVE = 0.3


class Model(cp_model.CpModel):
    """A model without OR-Tools' CamelCase aliases, which take longer to attach than a small solve does."""

    def _add_pre_pep8_methods(self) -> None:
        pass


def _solver() -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    # One worker makes results repeatable. The models are small, so presolve and probing cost more than
    # they save, and the full linear relaxation is what proves a conflict between counts.
    parameters.num_workers = 1
    parameters.cp_model_presolve = False
    parameters.symmetry_level = 0
    parameters.cp_model_probing_level = 0
    parameters.linearization_level = 2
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


def solve_or_settle(model: cp_model.CpModel) -> tuple[cp_model.CpSolver | None, bool]:
    """The best solution found in time, or None if there is none; and whether it is proven the best."""
    first = _solver()
    limit = seconds_left()
    first.parameters.max_time_in_seconds = min(limit, _LONGEST_DIRECT_SOLVE)
    attempts = [(first, first.solve(model))]
    if attempts[0][1] in (cp_model.UNKNOWN, cp_model.FEASIBLE) and limit > 2 * _LONGEST_DIRECT_SOLVE:
        second = _solver()
        attempts.insert(0, (second, _run_on_thread(second, model)))
    for solver, status in attempts:
        if status == cp_model.MODEL_INVALID:
            raise ValueError(f"invalid model: {model.validate()}")
        if status != cp_model.UNKNOWN:
            return (None if status == cp_model.INFEASIBLE else solver), status != cp_model.FEASIBLE
    raise OutOfTime


def solve(model: cp_model.CpModel) -> cp_model.CpSolver | None:
    """The solver holding a best solution, or None if there is provably none."""
    solver, proven = solve_or_settle(model)
    if not proven:
        raise OutOfTime
    return solver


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
    solver, collector = _solver(), _Collector(variables, wanted)
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.linearization_level = 1
    status = _run_on_thread(solver, model, collector)
    if len(collector.found) < wanted and status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise OutOfTime
    return list(collector.found)
