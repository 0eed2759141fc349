"""The sums of an attack as constraints. Either side's numbers may be variables."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from setup_solver.solver.model.engine import Expression
from setup_solver.tactics.best.logic import Literal, Logic, negated
from setup_solver.tactics.odds.battleground import Battleground


class Air(NamedTuple):
    """One side's AAF, by whether they are in range of the breakthrough, of the target, or of both."""

    first: Expression
    both: Expression
    second: Expression

    @classmethod
    def of(cls, ground: Battleground, through: str, target: str, within: Callable[[int], Expression]) -> Air:
        """`within` gives the AAF on some hexes."""
        first, second = ground.air_range(through), ground.air_range(target)
        return cls(within(first & ~second), within(first & second), within(second & ~first))

    @property
    def on_target(self) -> Expression:
        return self.both + self.second


def with_air(logic: Logic, ground: Battleground, factors: Expression, air: Expression) -> Expression:
    """As `Battleground.with_air`."""
    return factors + logic.least(logic.greatest(air, 0), ground.model.air_support * factors)


def break_through(
    logic: Logic, ground: Battleground, factors: Expression, needed: Expression, air: Air, cover: Air
) -> tuple[Literal, Expression]:
    """Whether these ground factors fail to break through, and the uncancelled AAF that are left if not.

    It is `SharedAir`, as constraints.
    """
    support = logic.greatest(needed - factors, 0)
    flies, sent = logic.positive(support), support + cover.first + cover.both
    short = logic.greatest(support - ground.model.air_support * factors, sent - air.first - air.both)
    lost = logic.greatest(sent - air.first, 0)
    # Where no air is needed, defenders in range of both hexes cancel no more than their number.
    lost = logic.either(negated(flies), logic.least(lost, cover.both), lost)
    return logic.positive(logic.either(flies, short, 0)), air.on_target - cover.second - lost
