"""Literals and sums for a CP-SAT model, which stay plain Python values for as long as they are constant."""

from __future__ import annotations

from collections.abc import Iterable
from typing import cast

from ortools.sat.python import cp_model

from setup_solver.solver.model.engine import Expression, Model
from setup_solver.solver.model.objectives import span_of

Literal = cp_model.IntVar | cp_model.NotBooleanVariable | bool


def negated(literal: Literal) -> Literal:
    return not literal if isinstance(literal, bool) else cast(Literal, ~literal)


def total(amounts: Iterable[Expression]) -> Expression:
    terms = list(amounts)
    return sum(terms) if all(isinstance(each, int) for each in terms) else cp_model.LinearExpr.sum(terms)


class Logic:
    def __init__(self, model: Model) -> None:
        self.model = model

    def _variable(self, least: int, most: int) -> cp_model.IntVar:
        return self.model.new_int_var(least, most, "")

    def named(self, amount: Expression, most: int | None = None) -> Expression:
        """A sum as one variable, about which the solver can learn; with a cap that is known to hold."""
        if isinstance(amount, int):
            return amount
        low, high = span_of(self.model, amount)
        result = self._variable(low, high if most is None else max(min(high, most), low))
        self.model.add(result == amount)
        return result

    def positive(self, amount: Expression) -> Literal:
        """True just when the amount is above zero."""
        low, high = span_of(self.model, amount)
        if low > 0 or high <= 0:
            return low > 0
        literal = self.model.new_bool_var("")
        self.model.add(amount >= 1).only_enforce_if(literal)
        self.model.add(amount <= 0).only_enforce_if(~literal)
        return literal

    def implied_by(self, cases: Iterable[Iterable[Literal]]) -> Literal:
        """True if every literal of some case is. Otherwise it is free, for a solver that wants it false."""
        open_cases = [case for case in map(_unsettled, cases) if case is not None]
        if not all(open_cases) or not open_cases:
            return bool(open_cases)
        if len(open_cases) == len(open_cases[0]) == 1:
            return open_cases[0][0]
        literal = self.model.new_bool_var("")
        for case in open_cases:
            self.model.add_bool_or([literal, *map(negated, case)])
        return literal

    def any_of(self, literals: Iterable[Literal]) -> Literal:
        """As `implied_by`."""
        return self.implied_by([each] for each in literals)

    def require(self, least: Expression, most: Expression, when: Iterable[Literal] = ()) -> None:
        """`least <= most`, if all the literals are true."""
        if (case := _unsettled(when)) is not None:
            self.model.add(least <= most).only_enforce_if(case)

    def greatest(self, one: Expression, other: Expression) -> Expression:
        (one_low, one_high), (other_low, other_high) = (span_of(self.model, each) for each in (one, other))
        if one_low >= other_high or other_low >= one_high:
            return one if one_low >= other_high else other
        result = self._variable(max(one_low, other_low), max(one_high, other_high))
        self.model.add_max_equality(result, [one, other])
        return result

    def least(self, one: Expression, other: Expression) -> Expression:
        return -self.greatest(-one, -other)

    def product(self, one: Expression, other: Expression) -> Expression:
        """Of two amounts that are not negative."""
        result = self._variable(0, span_of(self.model, one)[1] * span_of(self.model, other)[1])
        self.model.add_multiplication_equality(result, [one, self.named(other)])
        return result

    def rounded_up(self, amount: Expression, divisor: int) -> Expression:
        low, high = span_of(self.model, amount)
        result = self._variable(low // divisor, high // divisor + 1)
        self.model.add_linear_constraint(divisor * result - amount, 0, divisor - 1)
        return result

    def either(self, literal: Literal, if_true: Expression, if_false: Expression) -> Expression:
        if isinstance(literal, bool):
            return if_true if literal else if_false
        ends = [end for each in (if_true, if_false) for end in span_of(self.model, each)]
        result = self._variable(min(ends), max(ends))
        self.model.add(result == if_true).only_enforce_if(literal)
        self.model.add(result == if_false).only_enforce_if(~literal)
        return result


def _unsettled(literals: Iterable[Literal]) -> list[Literal] | None:
    """The literals that are not constant, or None if one is false."""
    found: list[Literal] = []
    for each in literals:
        if each is False:
            return None
        if each is not True:
            found.append(each)
    return found
