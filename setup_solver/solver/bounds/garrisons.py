"""The cheapest units that fill a legal setup's minimums: those that its garrisons tie down."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from ortools.sat.python import cp_model

from setup_solver.game.forces import Kind
from setup_solver.rules.quantities import Lesser, Sum, Term, fixed, span_of, terms_of, total
from setup_solver.rules.reading import End, Reading
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Node, Requirement, Tally
from setup_solver.solver.model.components import Component
from setup_solver.solver.model.encoding import Encoder
from setup_solver.solver.model.engine import Expression
from setup_solver.solver.model.focus import bare, components_for
from setup_solver.solver.model.layout import Cell, Layout
from setup_solver.solver.model.objectives import Objective, Result, optimize
from setup_solver.solver.model.placement_model import PlacementModel
from setup_solver.solver.model.problem import problem_of


@dataclass(frozen=True)
class Garrisons:
    # For each group of nations: the units that binding minimums need, and those needed with what is due.
    bound: dict[str, Counter[Kind]]
    with_due: dict[str, Counter[Kind]]
    # By how much each due quota is missed when as much as possible is met.
    shortfalls: dict[Requirement, int]


def _has_minimum(requirement: Requirement) -> bool:
    return any(tally.least and terms_of(tally.amount) for tally in requirement.demand.tallies())


class _Roster:
    """A component's model, in which some placed counters are on duty, and those alone meet the minimums."""

    def __init__(self, component: Component) -> None:
        self._built = PlacementModel(Layout(component))
        self._model, self._holdings = self._built.model, component.problem.ruleset.counting.holdings
        self._on_duty: dict[Cell, cp_model.IntVar] = {}
        # For each term that counts only the counters on duty, the one that counts them all.
        self._originals: dict[Term, Term] = {}
        encoder = Encoder(self._model, self, Reading.CAUTIOUS)
        duties = [self._as_duty(each) for each in component.requirements if _has_minimum(each)]
        self._missed = {
            each: encoder.shortfall(self._as_duty(each))
            for each in component.soft
            if _has_minimum(each) and not any(tally.doubt for tally in each.demand.tallies())
        }
        if self._holdings.turn is None:
            for duty in duties:
                encoder.require(duty.tree)
        else:
            self._settle(Objective("unmanned", sum(map(encoder.shortfall, duties))))

    def expression(self, term: Term, end: End) -> Expression:
        if term not in self._originals:
            return self._built.expression(term, end)
        weights = self._built.layout.weights(self._originals[term])
        return sum(self._duty(cell) * weight.low for cell, weight in weights)

    def ceiling(self, term: Term) -> int:
        return self._built.ceiling(self._originals.get(term, term))

    def _duty(self, cell: Cell) -> cp_model.IntVar:
        if cell not in self._on_duty:
            self._on_duty[cell] = self._model.new_int_var(0, self._built.problem.supplies[cell[0]].most, "")
            self._model.add(self._on_duty[cell] <= self._built.cells[cell])
        return self._on_duty[cell]

    def _as_duty(self, requirement: Requirement) -> Requirement:
        # At the end of a turn an empty board would excuse every quota, so assume no losses.
        shortages = requirement.shortages if self._holdings.turn else ()
        lapsed = [each for each in shortages if not each.outcome(self._holdings.at_start).certainly]
        excuses = tuple(each for each in requirement.excuses if each not in lapsed)
        return replace(requirement, demand=self._manned(requirement.demand), excuses=excuses)

    def _manned(self, node: Node) -> Node:
        if not isinstance(node, Tally):
            return type(node)(tuple(map(self._manned, node.branches)))
        if node.least is None:
            return node
        twins = [replace(term) for term in terms_of(node.amount, raising=True)]
        self._originals.update(zip(twins, terms_of(node.amount, raising=True), strict=True))
        least = node.least
        if isinstance(least, Lesser) and self._holdings.turn:
            quota, supply = least.parts
            least = Lesser((quota, fixed(*span_of(supply, self._holdings.at_start))))
        return replace(node, amount=total(*map(Sum, twins)) if twins else node.amount, least=least)

    def _best(self, *objectives: Objective) -> Result:
        result = optimize(self._model, objectives).proven()
        assert result.found, "the caller has found that a setup exists"
        return result

    def _settle(self, objective: Objective) -> Result:
        """Keep it at its least from now on."""
        result = self._best(objective)
        self._model.add(objective.amount <= result.value)
        return result

    def meet_what_is_due(self) -> dict[Requirement, int]:
        if not self._missed:
            return {}
        result = self._settle(Objective("shortfall", sum(self._missed.values())))
        return {requirement: result.value_of(missed) for requirement, missed in self._missed.items()}

    def cheapest(self, nations: Collection[str]) -> Counter[Kind]:
        own = [(kind, number) for (kind, _), number in self._on_duty.items() if kind[0] in nations]
        units: Counter[Kind] = Counter()
        if own:
            values = self._holdings.scenario.unit_values
            result = self._best(
                Objective("BRPs", sum((unit.brps(values) or 0) * number for (_, unit), number in own)),
                Objective("factors", sum(unit.factor * number for (_, unit), number in own)),
            )
            for kind, number in own:
                units[kind] += result.value_of(number)
        return +units


def garrisons(ruleset: Ruleset, groups: Mapping[str, Collection[str]]) -> Garrisons:
    """Each group is spared as far as it can be, so a shared minimum may fall on a side but on no member."""
    found = Garrisons({name: Counter() for name in groups}, {name: Counter() for name in groups}, {})
    problem = problem_of(ruleset, unknown=True)
    for component in components_for(replace(bare(problem), soft=problem.soft)):
        if any(map(_has_minimum, (*component.requirements, *component.soft))):
            roster = _Roster(component)
            bound = {name: roster.cheapest(nations) for name, nations in groups.items()}
            found.shortfalls.update(roster.meet_what_is_due())
            for name, nations in groups.items():
                found.bound[name] += bound[name]
                found.with_due[name] += roster.cheapest(nations) if component.soft else bound[name]
    return found
