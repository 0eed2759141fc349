"""The force pools that no other choices better in every kind of counter.

The choices' own constraints have a weak relaxation. Stating this list beside them makes proofs quick.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from setup_solver.game.forces import Kind
from setup_solver.solver.model.engine import Expression, Model, Search
from setup_solver.solver.model.objectives import Objective, optimize
from setup_solver.solver.model.supply import OpenPool
from setup_solver.tactics.best.logic import Logic, total

# A longer list would cost more than it saves.
_MOST_POOLS = 120

Pool = Mapping[Kind, int]


def richest_pools(pool: OpenPool, extra: Pool) -> list[Pool]:
    """For the kinds in `extra`, which has the counters allowed beyond the choices.

    Empty if the choices change none of them, or if there are too many.
    """
    model, found = Model(), list[Pool]()
    numbers = {kind: each for kind, each in pool.choices.add_to(model, pool.turn).items() if kind in extra}
    numbers = {kind: each for kind, each in numbers.items() if kind in pool.bounds}
    wealth = [Objective("counters", total(numbers.values()), maximize=True)]
    while numbers and (result := optimize(model, wealth, Search(linearization=0)).proven()).found:
        found.append(richest := {kind: result.value_of(number) for kind, number in numbers.items()})
        if len(found) > _MOST_POOLS:
            return []
        model.add_bool_or([Logic(model).positive(numbers[kind] - most) for kind, most in richest.items()])
    return [{kind: number + extra[kind] for kind, number in each.items()} for each in found]


def hold_within(model: Model, totals: Mapping[Kind, Expression], pools: Sequence[Pool]) -> None:
    taken = [model.new_bool_var("") for _ in pools]
    model.add_exactly_one(taken)
    for kind in pools[0]:
        model.add(totals[kind] <= total(each[kind] * flag for each, flag in zip(pools, taken, strict=True)))
        for each, flag in zip(pools, taken, strict=True):
            model.add(totals[kind] <= each[kind]).only_enforce_if(flag)
