"""Cuts a problem down to what can bear on a question, without changing the answer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from setup_solver.rules.quantities import Term
from setup_solver.solver.model.components import Component, split
from setup_solver.solver.model.problem import PlacementProblem


def bare(problem: PlacementProblem) -> PlacementProblem:
    """The problem without what only a generated setup needs: optional counters, and soft constraints."""
    supplies = {kind: each._replace(usual=0) for kind, each in problem.supplies.items()}
    return replace(problem, supplies=supplies, soft=())


def components_for(
    problem: PlacementProblem, wanted: Collection[Term] = (), also: Mapping[str, int] | None = None
) -> list[Component]:
    """The components, with each nation that need place nothing held to where it counts, and to `also`.

    At the end of a turn anyone may stand anywhere, which would otherwise join every nation in one model.
    """
    useful: dict[str, int] = defaultdict(int, also or {})
    for term in (*wanted, *problem.helpful_terms()):
        spots = problem.masks(term).high
        for name in term.nations:
            useful[name] |= spots
    places = problem.ruleset.board.places
    for each in problem.sheet:
        useful[each.nation] |= problem.extent(places[each.place])
    bound = {name for name, _ in problem.owed}
    confined = {name: useful[name] for name in problem.ruleset.nations if name not in bound}
    return split(replace(problem, confined=confined), wanted)
