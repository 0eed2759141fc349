"""Pinned places as a problem of their own, to explain why no repair can leave them alone."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

from setup_solver.game.places import Region
from setup_solver.game.rule import Rule
from setup_solver.game.setup import Setup
from setup_solver.rules.ruleset import Ruleset
from setup_solver.rules.tally import Sum, Tally, Term, fixed, weigher
from setup_solver.solver.model.problem import PlacementProblem, problem_of

_PINS = Rule("pinned", "Pinned places stay as they are")


def pinned_problem(ruleset: Ruleset, setup: Setup, pinned: int, generous: bool) -> PlacementProblem:
    """The sheet's counters may go anywhere, but the pinned spots hold just what they do now."""
    places = ruleset.board.places
    problem = problem_of(ruleset, setup.placements, generous=generous)
    kept = [each for each in setup.placements if places[each.place].mask & ~pinned == 0]
    touching = Counter[str]()
    for each in setup.placements:
        touching[each.nation] += each.counters if places[each.place].mask & pinned else 0
    everything = weigher(_PINS.selection, {})
    closed = [
        Tally(
            _PINS,
            Sum(Term(frozenset([name]), everything, Region(pinned, pinned))),
            most=fixed(touching[name]),
            nations=(name,),
            where="there",
        )
        for name in (ruleset.nations if pinned else ())
    ]
    return replace(problem, sheet=kept, tallies=[*problem.tallies, *closed], wishes=())
