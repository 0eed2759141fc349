"""Bounds on what any set of choices can give, worked out without the solver."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from setup_solver.transition.pool.ledger import Amount, Ledger


@dataclass(frozen=True, slots=True)
class Interval:
    """An amount that lies between two different numbers."""

    low: int
    high: int

    def __add__(self, other: Amount) -> Amount:
        low, high = ends(other)
        return between(self.low + low, self.high + high)

    def __mul__(self, times: int) -> Amount:
        return between(*sorted((self.low * times, self.high * times)))

    def __neg__(self) -> Amount:
        return self * -1

    def __sub__(self, other: Amount) -> Amount:
        return self + -other

    def __rsub__(self, other: Amount) -> Amount:
        return -self + other

    __radd__, __rmul__ = __add__, __mul__


def ends(amount: Amount) -> tuple[int, int]:
    return (amount.low, amount.high) if isinstance(amount, Interval) else (amount, amount)


def between(low: int, high: int) -> Amount:
    return low if low == high else Interval(low, high)


class IntervalLedger(Ledger):
    """Each open choice is an interval. Its results are safe, but may be wider than any choice reaches."""

    def choose(self, name: str, least: Amount, most: Amount, default: Amount = 0, step: int = 1) -> Amount:
        low = max(ends(least)[0], 0)
        return self.basis.state.choices.get(name, between(low, max(ends(most)[1], low)))

    def lesser(self, *amounts: Amount) -> Amount:
        return between(*map(min, zip(*map(ends, amounts), strict=True)))

    def greater(self, *amounts: Amount) -> Amount:
        return between(*map(max, zip(*map(ends, amounts), strict=True)))

    def quotient(self, amount: Amount, divisor: int) -> Amount:
        return between(*(max(each, 0) // divisor for each in ends(amount)))

    def remainder(self, amount: Amount, divisor: int) -> Amount:
        return between(0, divisor - 1) if isinstance(amount, Interval) else amount % divisor

    def forbid(self, shortfall: Amount, cites: Sequence[str], what: str) -> None:
        """Leaving a rule out only widens the bounds."""
