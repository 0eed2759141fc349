"""The tree of a rule as CP-SAT constraints, under the cautious or the generous reading of its doubts."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import Protocol

from ortools.sat.python import cp_model

from setup_solver.rules.quantities import Excess, Greater, Lesser, Quantity, Share, Sum, Term, Total, span_of
from setup_solver.rules.reading import End, Reading, Span, other_end
from setup_solver.rules.tally import AllOf, Node, Requirement, Tally
from setup_solver.solver.model.engine import Expression

Literals = Sequence[cp_model.LiteralT]


class TermVariables(Protocol):
    def expression(self, term: Term, end: End) -> Expression:
        """What certainly counts for the term, or what may."""

    def ceiling(self, term: Term) -> int:
        """A number that the term cannot exceed."""


class _Side(IntEnum):
    """An expression for a minimum or a maximum need only be safe on one side, and can always be exact."""

    NEVER_ABOVE = -1
    NEVER_BELOW = 1


class Encoder:
    """Cautiously, a rule must be met however the doubts fall; generously, in some way that they can."""

    def __init__(self, model: cp_model.CpModel, variables: TermVariables, reading: Reading) -> None:
        self.model, self._variables, self.reading = model, variables, reading

    def require(self, node: Node, only_if: Literals = (), slack: Expression = 0) -> None:
        if isinstance(node, Tally):
            for margin in self.margins(node):
                self._add(margin + slack >= 0, only_if)
        elif isinstance(node, AllOf):
            for branch in node.branches:
                self.require(branch, only_if, slack)
        else:
            for branch, taken in zip(node.branches, self._one_of(len(node.branches), only_if), strict=True):
                self.require(branch, [taken], slack)

    def forbid(self, node: Node, only_if: Literals = ()) -> None:
        """Require that it is not met."""
        if isinstance(node, Tally):
            margins = self._margins(node, _Side.NEVER_BELOW)
            for margin, taken in zip(margins, self._one_of(len(margins), only_if), strict=True):
                self._add(margin <= -1, [taken])
        elif isinstance(node, AllOf):
            for branch, taken in zip(node.branches, self._one_of(len(node.branches), only_if), strict=True):
                self.forbid(branch, [taken])
        else:
            for branch in node.branches:
                self.forbid(branch, only_if)

    def shortfall(self, requirement: Requirement) -> cp_model.IntVar:
        """A variable that is at least the amount by which the demand is missed, unless it is excused."""
        parts = (
            part for each in requirement.demand.tallies() for part in (each.least, each.most and each.amount)
        )
        slack = self.model.new_int_var(0, max(0, *(self._span(part).high for part in parts if part)), "")
        excused = [self.model.new_bool_var("") for _ in requirement.excuses]
        for excuse, taken in zip(requirement.excuses, excused, strict=True):
            self.require(excuse, [taken])
        self.require(requirement.demand, [~taken for taken in excused], slack)
        return slack

    def margins(self, tally: Tally) -> list[Expression]:
        """By how much the tally clears each of its bounds, at least; below zero where it does not."""
        return self._margins(tally, _Side.NEVER_ABOVE)

    def _margins(self, tally: Tally, side: _Side) -> list[Expression]:
        pairs = []
        if tally.least and not (tally.absent and self.reading is Reading.GENEROUS):
            pairs.append((tally.amount, tally.least))
        if tally.most:
            pairs.append((tally.most, tally.amount))
        return [self._difference(*pair, self.reading.credit, side) for pair in pairs]

    def _add(self, condition: cp_model.BoundedLinearExpression | bool, only_if: Literals) -> None:
        if condition is not True:
            constraint = self.model.add(condition)
            if only_if:
                constraint.only_enforce_if(only_if)

    def _one_of(self, count: int, only_if: Literals = ()) -> list[cp_model.IntVar]:
        taken = [self.model.new_bool_var("") for _ in range(count)]
        self.model.add_bool_or(taken).only_enforce_if(only_if)
        return taken

    def _difference(self, more: Quantity, less: Quantity, end: End, side: _Side) -> Expression:
        return self._value(more, end, side) - self._value(less, other_end(end), _Side(-side))

    def _value(self, quantity: Quantity, end: End, side: _Side) -> Expression:
        if isinstance(quantity, Sum):
            constant = end(quantity.constant)
            if quantity.term is None:
                return constant
            count = self._variables.expression(quantity.term, end)
            return count + constant if constant else count
        if isinstance(quantity, Excess):
            return self._extreme(quantity, [self._difference(*quantity.parts, end, side), 0], side)
        parts = [self._value(part, end, side) for part in quantity.parts]
        if isinstance(quantity, Total):
            return sum(parts) * quantity.times
        if isinstance(quantity, Share):
            share = self._variable(quantity)
            self.model.add_linear_constraint(100 * share - quantity.percent * parts[0], 0, 99)
            return share
        return self._extreme(quantity, parts, side)

    def _variable(self, quantity: Quantity) -> cp_model.IntVar:
        return self.model.new_int_var(*self._span(quantity), "")

    def _span(self, quantity: Quantity) -> Span:
        return span_of(quantity, lambda term: Span(0, self._variables.ceiling(term)))

    def _extreme(
        self, quantity: Lesser | Greater | Excess, parts: list[Expression], side: _Side
    ) -> Expression:
        is_least = isinstance(quantity, Lesser)
        numbers = [part for part in parts if isinstance(part, int)]
        if len(numbers) == len(parts):
            return min(numbers) if is_least else max(numbers)
        extreme = self._variable(quantity)
        # Below a minimum is below every part, but above it is above some part. Proofs branch on which.
        choices = None if is_least == (side is _Side.NEVER_ABOVE) else self._one_of(len(parts))
        for index, part in enumerate(parts):
            self._add((extreme - part) * int(side) >= 0, [choices[index]] if choices else ())
        return extreme
