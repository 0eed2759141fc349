"""Pinned places as a problem of their own, to explain why no repair can leave them alone."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from setup_solver.game.places import Region
from setup_solver.game.rule import Rule
from setup_solver.game.setup import Setup
from setup_solver.rules.quantities import Sum, Term, fixed, weigher
from setup_solver.rules.reading import Reading
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Requirement, Tally
from setup_solver.solver.model.focus import bare
from setup_solver.solver.model.problem import PlacementProblem, problem_of

_PINS = Rule("pinned", "Pinned places stay as they are")


def pinned_problem(ruleset: Ruleset, setup: Setup, pinned: int, reading: Reading) -> PlacementProblem:
    """The sheet's counters may go anywhere, but the pinned spots hold just what they do now."""
    places, problem = ruleset.board.places, bare(problem_of(ruleset, setup.placements, reading))
    kept = [each for each in setup.placements if places[each.place].mask & ~pinned == 0]
    touching = Counter[str]()
    for each in setup.placements:
        touching[each.nation] += each.counters if places[each.place].mask & pinned else 0
    everything, region = weigher(_PINS.selection, {}), Region(pinned, pinned)
    closed = [
        Requirement(
            _PINS, Tally(Sum(Term(frozenset([name]), everything, region)), most=fixed(touching[name]))
        )
        for name in (ruleset.nations if pinned else ())
    ]
    return replace(problem, sheet=kept, requirements=[*problem.requirements, *closed])
