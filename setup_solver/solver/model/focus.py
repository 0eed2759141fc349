"""Cuts a problem down to what can bear on a question, without changing the answer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from setup_solver.rules.tally import Term
from setup_solver.solver.model.problem import Part, PlacementProblem, split


def bare(problem: PlacementProblem) -> PlacementProblem:
    """The problem without the generator's habit of placing optional counters."""
    return replace(
        problem, supplies={kind: each._replace(usual=0) for kind, each in problem.supplies.items()}
    )


def parts_for(problem: PlacementProblem, wanted: Collection[Term] = ()) -> list[Part]:
    """The parts of a `bare` problem, with nations that need place nothing held to where they count.

    At the end of a turn anyone may stand anywhere, which would otherwise join every nation in one model.
    """
    helpful = list(wanted)
    for tally in (*problem.tallies, *problem.wishes):
        helpful += tally.helpful_terms()
    useful: dict[str, int] = defaultdict(int)
    for term in helpful:
        for name in term.nations:
            useful[name] |= problem.masks(term)[1]
    bound = {name for (name, _), supply in problem.supplies.items() if supply.least}
    confined = {name: useful[name] for name in problem.ruleset.nations if name not in bound}
    return split(replace(problem, confined=confined), wanted)


def counts_in(part: Part, term: Term) -> bool:
    """Whether any of the part's counters can stand where the term may count it."""
    spots = part.problem.masks(term)[1]
    return any(
        name in term.nations and allowed & spots and term.weigh(unit).high
        for (name, unit), allowed in part.allowed.items()
    )
