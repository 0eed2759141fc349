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
    needed: dict[str, int] = defaultdict(int)
    for term in (*wanted, *problem.helpful_terms()):
        spots = problem.masks(term).high
        for name in term.nations:
            needed[name] |= spots
    places = problem.ruleset.board.places
    for each in problem.sheet:
        needed[each.nation] |= problem.extent(places[each.place])
    bound = {name for name, _ in problem.owed}
    confined = {
        name: needed[name] | (also or {}).get(name, 0)
        for name in problem.ruleset.nations
        if name not in bound
    }
    sides = {name: problem.ruleset.atlas.side_of(name) for name in confined}
    by_side: dict[str, int] = defaultdict(int)
    for name, side in sides.items():
        by_side[side] |= needed[name]
    return split(
        replace(problem, confined=confined, lent={name: by_side[side] for name, side in sides.items()}),
        wanted,
    )
