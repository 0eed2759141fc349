"""Objectives as data, and the one function that pursues them."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from ortools.sat.python import cp_model

from setup_solver.solver.clock import OutOfTime
from setup_solver.solver.model.engine import Expression, Model, Search, run

# Objectives share one search while its weights stay small enough for a precise linear relaxation.
_HEAVIEST_WEIGHT = 2**26
_USUAL_SEARCH = Search()


@dataclass(frozen=True, slots=True)
class Objective:
    name: str
    amount: Expression
    maximize: bool = False

    @property
    def cost(self) -> Expression:
        return -self.amount if self.maximize else self.amount


class Status(Enum):
    OPTIMAL = "a solution that is proven the best"
    FEASIBLE = "a solution, but the search was cut short"
    INFEASIBLE = "there is provably no solution"
    UNKNOWN = "the search was cut short before any solution"


_STATUSES = {getattr(cp_model, status.name): status for status in Status}


@dataclass(frozen=True)
class Result:
    status: Status
    runtime: float
    # The first objective's value in the solution, and one that no solution can better.
    value: int = 0
    bound: int = 0
    _solver: cp_model.CpSolver | None = None

    @property
    def found(self) -> bool:
        return self._solver is not None

    def proven(self) -> Result:
        """The result itself; or `OutOfTime`, for a caller that has no use for an unfinished search."""
        if self.status in (Status.FEASIBLE, Status.UNKNOWN):
            raise OutOfTime
        return self

    def value_of(self, expression: Expression) -> int:
        assert self._solver, "there is no solution"
        return self._solver.value(expression)

    @cached_property
    def solution(self) -> list[int]:
        """Every variable's value, by its index."""
        assert self._solver, "there is no solution"
        return list(self._solver.response_proto.solution)


def span_of(model: Model, cost: Expression) -> tuple[int, int]:
    """The least and the most that the variables' domains allow."""
    if isinstance(cost, int):
        return cost, cost
    flat = cp_model.FlatIntExpr(cost)
    low = high = flat.offset
    variables = model.proto.variables
    for variable, weight in zip(flat.vars, flat.coeffs, strict=True):
        domain = variables[variable.index].domain
        first, last = weight * domain[0], weight * domain[len(domain) - 1]
        low, high = low + min(first, last), high + max(first, last)
    return low, high


def _stages(model: Model, objectives: Sequence[Objective]) -> list[tuple[Expression, int]]:
    """The cost for each search, with what one unit of its first objective weighs in it.

    An objective joins the one before it by weighing less, over its whole range, than one unit of that.
    """
    stages: list[tuple[Expression, int]] = []
    for objective in objectives:
        low, high = span_of(model, objective.cost) if stages else (0, 0)
        width = high - low + 1
        if stages and stages[-1][1] * width <= _HEAVIEST_WEIGHT:
            cost, weight = stages.pop()
            stages.append((cost * width + objective.cost - low, weight * width))
        else:
            stages.append((objective.cost, 1))
    return stages


def optimize(model: Model, objectives: Sequence[Objective] = (), search: Search = _USUAL_SEARCH) -> Result:
    """The best solution, by the objectives in their order. The model's constraints stay as they were."""
    started, stages = time.perf_counter(), _stages(model, objectives) or [(0, 1)]
    model = model.copy() if len(stages) > 1 else model
    best, status, bound = None, Status.UNKNOWN, 0
    for index, (cost, weight) in enumerate(stages):
        if isinstance(cost, int):
            model.clear_objective()  # type: ignore[no-untyped-call]
        else:
            model.minimize(cost)
        try:
            solver, outcome = run(model, search)
        except OutOfTime:
            outcome = cp_model.UNKNOWN
        status = _STATUSES[outcome]
        if status in (Status.INFEASIBLE, Status.UNKNOWN):
            status = Status.FEASIBLE if best else status
            break
        if best is None:
            reached = (
                solver.value(cost) if status is Status.OPTIMAL else math.ceil(solver.best_objective_bound)
            )
            bound = reached // weight
        best = solver
        if status is Status.FEASIBLE:
            break
        if index + 1 < len(stages):
            model.add(cost <= solver.value(cost))
    runtime = time.perf_counter() - started
    if best is None or not objectives:
        return Result(status, runtime, _solver=best)
    first = objectives[0]
    return Result(status, runtime, best.value(first.amount), -bound if first.maximize else bound, best)
