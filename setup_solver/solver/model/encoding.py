"""Tallies as CP-SAT constraints, under the cautious or the generous reading of their doubts."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ortools.sat.python import cp_model

from setup_solver.rules.tally import UNBOUNDED, Lesser, Quantity, Sum, Tally, Term

Expression = cp_model.LinearExpr | int
# A term's count: what may count if the flag is set, and otherwise what certainly does.
TermExpression = Callable[[Term, bool], Expression]


class Encoder:
    """Cautiously, a tally must be met however the doubts fall; generously, in some way that they can."""

    def __init__(self, model: cp_model.CpModel, term_expression: TermExpression, generous: bool) -> None:
        self.model, self._term_expression, self.generous = model, term_expression, generous

    def value(self, quantity: Quantity, high: bool) -> Expression:
        if isinstance(quantity, Sum):
            constant = quantity.constant[high]
            return self._term_expression(quantity.term, high) + constant if quantity.term else constant
        parts = [self.value(part, high) for part in quantity.parts]
        if not isinstance(quantity, Lesser):
            return sum(parts) * quantity.times
        if all(isinstance(part, int) for part in parts):
            return min(part for part in parts if isinstance(part, int))
        least = self.model.new_int_var(-UNBOUNDED, 100 * UNBOUNDED, "")
        self.model.add_min_equality(least, parts)
        return least

    def margins(self, tally: Tally) -> list[Expression]:
        """By how much the tally clears each of its bounds; below zero where it does not."""
        generous, margins = self.generous, []
        if tally.least and not (generous and tally.absent):
            margins.append(self.value(tally.amount, generous) - self.value(tally.least, not generous))
        if tally.most:
            margins.append(self.value(tally.most, generous) - self.value(tally.amount, not generous))
        return margins

    def require(self, tally: Tally, only_if: Sequence[cp_model.LiteralT] = (), slack: Expression = 0) -> None:
        conditions = [*only_if, *(~self._switched_off(group) for group in tally.guards)]
        for margin in self.margins(tally):
            constraint = self.model.add(margin + slack >= 0)
            if conditions:
                constraint.only_enforce_if(conditions)

    def _switched_off(self, group: Sequence[Tally]) -> cp_model.IntVar:
        """True only if every guard of the group fails.

        A guard's doubts fall the opposite way to its tally's.
        """
        off = self.model.new_bool_var("")
        opposite = Encoder(self.model, self._term_expression, not self.generous)
        for guard in group:
            margins = opposite.margins(guard)
            self.model.add(margins[0] <= -1 if margins else False).only_enforce_if(off)
        return off

    def shortfall(self, tally: Tally) -> cp_model.IntVar:
        """A variable that is at least the amount by which the tally is missed."""
        slack = self.model.new_int_var(0, 100_000, "")
        self.require(tally, slack=slack)
        return slack
