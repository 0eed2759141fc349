"""Judges a setup with CP-SAT: the second reader of the rules, which `evaluate` must agree with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ortools.sat.python import cp_model

from setup_solver.game.forces import Kind
from setup_solver.game.setup import Setup
from setup_solver.rules.findings import Report
from setup_solver.rules.quantities import Term
from setup_solver.rules.reading import HIGH, LOW, End, Outcome, Reading, Span
from setup_solver.rules.reporting import report_of
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Requirement
from setup_solver.solver.model.encoding import Encoder
from setup_solver.solver.model.engine import Expression, Model
from setup_solver.solver.model.objectives import Objective, optimize


class _FixedSheet:
    """A variable for each count on the sheet, with that one value."""

    def __init__(self, model: Model, ruleset: Ruleset, setup: Setup) -> None:
        self._places, self._counts = ruleset.board.places, setup.counts()
        self._variables = {at: model.new_int_var(count, count, "") for at, count in self._counts.items()}
        self._weights: dict[Term, list[tuple[cp_model.IntVar, int, Span]]] = {}

    def _weighed(self, term: Term) -> list[tuple[cp_model.IntVar, int, Span]]:
        if term not in self._weights:
            self._weights[term] = [
                (variable, self._counts[at], term.weight(at.nation, at.unit, self._places[at.place]))
                for at, variable in self._variables.items()
                if self._places[at.place].reach & term.region.possible and term.counts(at.nation, at.unit)
            ]
        return self._weights[term]

    def expression(self, term: Term, end: End) -> Expression:
        return sum(variable * end(weight) for variable, _, weight in self._weighed(term) if end(weight))

    def ceiling(self, term: Term) -> int:
        return sum(count * weight.high for _, count, weight in self._weighed(term))

    def spots(self, term: Term) -> int:
        mask = 0
        for at in self._counts:
            place = self._places[at.place]
            if term.counts(at.nation, at.unit) and not (term.strict and place.is_wide):
                mask |= place.reach
        return mask


def _every_requirement(ruleset: Ruleset, setup: Setup, sheet: _FixedSheet) -> Iterator[Requirement]:
    board, allowances, forces = ruleset.board, ruleset.allowances, ruleset.scenario.forces
    totals = Counter[Kind]({(name, unit): 0 for name in ruleset.nations for unit in forces[name].at_start})
    for each in setup.placements:
        totals[each.nation, each.unit.face_up] += each.counters
    chosen = allowances.chosen_for(totals)
    yield from filter(
        None, (allowances.requirement(*kind, chosen.get(kind)) for kind in {**totals, **chosen})
    )
    yield from allowances.ship_requirements(unit for _, unit in totals)
    yield from ruleset.requirements
    for capacity in ruleset.capacities:
        counted = [each for each in setup.placements if capacity.net(each.nation, each.unit)]
        fleets = {capacity.fleet(each.nation, each.unit) for each in counted}
        largest: dict[str, int] = {}
        for each in counted:
            largest[each.place] = max(largest.get(each.place, 0), capacity.least_net(each.nation, each.unit))
        yield from (capacity.requirement(board.places[name], fleets, size) for name, size in largest.items())
    for rule in ruleset.hex_rules:
        yield from (rule.at(spot.mask) for spot in board.spots_in(rule.exposed(sheet.spots)))


def report_by_solver(ruleset: Ruleset, setup: Setup) -> Report:
    """Fix the sheet, and let the solver meet as many requirements as it can under each reading."""
    model = Model()
    sheet = _FixedSheet(model, ruleset, setup)
    requirements = list(_every_requirement(ruleset, setup, sheet))
    met = {reading: [model.new_bool_var("") for _ in requirements] for reading in Reading}
    for reading, literals in met.items():
        encoder = Encoder(model, sheet, reading)
        for requirement, literal in zip(requirements, literals, strict=True):
            encoder.require(requirement.tree, only_if=[literal])
    total = cp_model.LinearExpr.sum([literal for literals in met.values() for literal in literals])
    result = optimize(model, [Objective("requirements met", total, maximize=True)]).proven()

    def count(term: Term) -> Span:
        return Span(*(result.value_of(sheet.expression(term, end)) for end in (LOW, HIGH)))

    pairs = zip(met[Reading.CAUTIOUS], met[Reading.GENEROUS], strict=True)
    outcomes = (Outcome(*(bool(result.value_of(each)) for each in pair)) for pair in pairs)
    return report_of(ruleset, setup, count, zip(requirements, outcomes, strict=True))
