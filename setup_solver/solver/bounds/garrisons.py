"""The cheapest units that fill a legal setup's minimums: those that its garrisons tie down."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from ortools.sat.python import cp_model

from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Lesser, Span, Sum, Tally, Term, fixed, span_of
from setup_solver.solver.model.encoding import Encoder, Expression
from setup_solver.solver.model.engine import solve
from setup_solver.solver.model.focus import bare, parts_for
from setup_solver.solver.model.problem import Part, problem_of
from setup_solver.solver.model.supply import Kind
from setup_solver.solver.model.variables import Cell, Layout, PartModel

# One BRP outweighs any number of factors that a garrison can have.
_BRP = 10_000


@dataclass(frozen=True)
class Garrisons:
    # For each group of nations: the units that binding minimums need, and those needed with what is due.
    bound: dict[str, Counter[Kind]]
    with_due: dict[str, Counter[Kind]]
    # By how much each due quota is missed when as much as possible is met.
    shortfalls: dict[Tally, int]


class _Roster:
    """A part's model, in which some of the placed counters are on duty, and those alone meet the minimums."""

    def __init__(self, part: Part) -> None:
        self._built = PartModel(Layout(part))
        self._model, self._scenario = self._built.model, part.problem.ruleset.scenario
        self._on_duty: dict[Cell, cp_model.IntVar] = {}
        self._duties: dict[Term, Expression] = {}
        encoder = Encoder(self._model, self._expression, generous=False)
        duties = [self._as_duty(tally) for tally in part.tallies if _is_minimum(tally)]
        self._missed = {
            wish: encoder.shortfall(self._as_duty(wish))
            for wish in part.wishes
            if _is_minimum(wish) and not wish.doubt
        }
        if self._scenario.at_setup:
            for duty in duties:
                encoder.require(duty)
        else:
            self._settle(sum(map(encoder.shortfall, duties)))

    def _expression(self, term: Term, high: bool) -> Expression:
        return self._duties[term] if term in self._duties else self._built.expression(term, high)

    def _as_duty(self, tally: Tally) -> Tally:
        assert tally.amount.term
        weights = self._built.layout.weights(tally.amount.term)
        for cell, _ in weights:
            if cell not in self._on_duty:
                self._on_duty[cell] = self._model.new_int_var(
                    0, self._built.problem.supplies[cell[0]].most, ""
                )
                self._model.add(self._on_duty[cell] <= self._built.cells[cell])
        twin = replace(tally.amount.term)
        self._duties[twin] = sum(self._on_duty[cell] * weight.low for cell, weight in weights)
        least = tally.least
        if isinstance(least, Lesser):
            # At the end of a turn an empty board would excuse every quota, so assume no losses.
            quota, supply = least.parts
            least = Lesser((quota, fixed(*span_of(supply, self._at_start))))
        return replace(tally, amount=Sum(twin, tally.amount.constant), least=least, most=None)

    def _at_start(self, term: Term) -> Span:
        pools = (self._scenario.forces[name].at_start for name in term.nations)
        total = sum(term.weigh(unit).low * count for pool in pools for unit, count in pool.items())
        return Span(total, total)

    def _best(self, cost: Expression) -> cp_model.CpSolver:
        self._model.minimize(cost)
        solver = solve(self._model)
        assert solver, "the caller has found that a setup exists"
        return solver

    def _settle(self, cost: Expression) -> cp_model.CpSolver:
        """Keep the cost at its least from now on."""
        solver = self._best(cost)
        self._model.add(cost <= solver.value(cost))
        return solver

    def meet_what_is_due(self) -> dict[Tally, int]:
        if not self._missed:
            return {}
        solver = self._settle(sum(self._missed.values()))
        return {wish: solver.value(missed) for wish, missed in self._missed.items()}

    def cheapest(self, nations: Collection[str]) -> Counter[Kind]:
        own = [(kind, number) for (kind, _), number in self._on_duty.items() if kind[0] in nations]
        units: Counter[Kind] = Counter()
        if own:
            values = self._scenario.unit_values
            prices = (((unit.brps(values) or 0) * _BRP + unit.factor) * number for (_, unit), number in own)
            solver = self._best(sum(prices))
            for kind, number in own:
                units[kind] += solver.value(number)
        return +units


def _is_minimum(tally: Tally) -> bool:
    return bool(tally.least and tally.amount.term)


def garrisons(ruleset: Ruleset, groups: Mapping[str, Collection[str]]) -> Garrisons:
    """Each group is spared as far as it can be, so a shared minimum may fall on a side but on no member."""
    found = Garrisons({name: Counter() for name in groups}, {name: Counter() for name in groups}, {})
    problem = bare(problem_of(ruleset, unknown=True))
    for part in parts_for(problem):
        if any(map(_is_minimum, (*part.tallies, *part.wishes))):
            roster = _Roster(part)
            bound = {name: roster.cheapest(nations) for name, nations in groups.items()}
            found.shortfalls.update(roster.meet_what_is_due())
            for name, nations in groups.items():
                found.bound[name] += bound[name]
                found.with_due[name] += roster.cheapest(nations) if part.wishes else bound[name]
    return found
