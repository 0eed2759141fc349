"""Judges a setup with CP-SAT: the second reader of the tallies, which `evaluate` must agree with."""

from __future__ import annotations

from functools import cache

from ortools.sat.python import cp_model

from setup_solver.game.setup import Setup
from setup_solver.rules.evaluate import report_of
from setup_solver.rules.findings import Report
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Outcome, Span, Tally, Term
from setup_solver.solver.model.encoding import Encoder, Expression
from setup_solver.solver.model.engine import solve


def _every_tally(ruleset: Ruleset, setup: Setup) -> list[Tally]:
    kinds = [(name, unit) for name in ruleset.nations for unit in ruleset.scenario.forces[name].at_start]
    kinds += [(each.nation, each.unit) for each in setup.placements]
    hexes = [
        room.tally(ruleset.board.places[name])
        for room in ruleset.rooms
        for name in dict.fromkeys(each.place for each in setup.placements if room.net(each.nation, each.unit))
    ]
    pools = filter(None, (ruleset.pool_tally(*kind) for kind in dict.fromkeys(kinds)))
    return [*pools, *ruleset.ship_tallies(unit for _, unit in kinds), *ruleset.tallies, *hexes]


def report_by_solver(ruleset: Ruleset, setup: Setup) -> Report:
    """Fix a variable to each count on the sheet, and let the solver meet as many tallies as it can."""
    model, places = cp_model.CpModel(), ruleset.board.places
    variables = {position: model.new_int_var(count, count, "") for position, count in setup.counts().items()}

    @cache
    def weights(term: Term) -> list[tuple[cp_model.IntVar, Span]]:
        return [
            (variable, term.weight(nation, unit, places[name]))
            for (nation, unit, name), variable in variables.items()
            if nation in term.nations and places[name].reach & term.region.possible
        ]

    def expression(term: Term, high: bool) -> Expression:
        return sum(variable * weight[high] for variable, weight in weights(term) if weight[high])

    tallies = _every_tally(ruleset, setup)
    met = [(model.new_bool_var(""), model.new_bool_var("")) for _ in tallies]
    for generous in (False, True):
        encoder = Encoder(model, expression, generous)
        for tally, literals in zip(tallies, met, strict=True):
            encoder.require(tally, only_if=[literals[generous]])
    model.maximize(sum(literal for pair in met for literal in pair))
    solver = solve(model)
    assert solver, "every tally may go unmet, so there is always a solution"

    def count(term: Term) -> Span:
        return Span(solver.value(expression(term, False)), solver.value(expression(term, True)))

    outcomes = [Outcome(*map(solver.boolean_value, pair)) for pair in met]
    return report_of(ruleset, setup, count, zip(tallies, outcomes, strict=True))
