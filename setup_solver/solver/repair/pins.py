"""Pinned places as a problem of their own, to explain why no repair can leave them alone."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from setup_solver.game.places import Region
from setup_solver.game.rule import Rule
from setup_solver.game.setup import Setup
from setup_solver.game.units import Unit
from setup_solver.rules.quantities import Sum, Term, Weigher, fixed
from setup_solver.rules.reading import NOTHING, Reading, Span
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Requirement, Tally
from setup_solver.solver.model.focus import bare
from setup_solver.solver.model.problem import PlacementProblem, problem_of

_PINS = Rule("pinned", "Pinned places stay as they are")


def _among(units: frozenset[Unit], wanted: bool) -> Weigher:
    return lambda unit: Span(1, 1) if (unit in units) == wanted else NOTHING


def pinned_problem(ruleset: Ruleset, setup: Setup, pinned: int, reading: Reading) -> PlacementProblem:
    """The sheet's counters may go anywhere, but the pinned spots hold just what they do now."""
    places, problem = ruleset.board.places, bare(problem_of(ruleset, setup.placements, reading))
    kept = [each for each in setup.placements if places[each.place].mask & ~pinned == 0]
    touching: dict[str, Counter[Unit]] = {name: Counter() for name in ruleset.nations}
    for each in (each for each in setup.placements if places[each.place].mask & pinned):
        touching[each.nation][each.unit] += each.counters
    closed = [
        Requirement(
            _PINS, Tally(Sum(Term(frozenset([name]), weigh, Region(pinned, pinned))), most=fixed(most))
        )
        for name, units in (touching.items() if pinned else ())
        for weigh, most in [
            (_among(frozenset(units), False), 0),
            *((_among(frozenset([unit]), True), n) for unit, n in units.items()),
        ]
    ]
    return replace(problem, sheet=kept, requirements=[*problem.requirements, *closed])
