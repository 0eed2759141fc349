"""Whether a rule can be broken by a setup that meets the others.

The others are read generously, and the rule counts as broken if it may be. So "no" is a proof.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from setup_solver.game.places import Region
from setup_solver.rules.capacity import Capacity
from setup_solver.rules.quantities import Term
from setup_solver.rules.reading import UNBOUNDED, Reading
from setup_solver.rules.tally import ForEachHex, Requirement
from setup_solver.solver.model.components import Component
from setup_solver.solver.model.encoding import Encoder
from setup_solver.solver.model.focus import components_for
from setup_solver.solver.model.layout import Layout
from setup_solver.solver.model.placement_model import PlacementModel
from setup_solver.solver.model.problem import PlacementProblem

_FEW_NATIONS = 4


def _counted(problem: PlacementProblem, components: Sequence[Component], terms: Sequence[Term]) -> Component:
    """The components that the terms count, as one."""
    return Component.joined(problem, (each for each in components if any(map(each.counts_in, terms))))


def _can_miss(component: Component, requirement: Requirement) -> bool:
    dividers = [mask for term in requirement.terms() for mask in component.problem.masks(term)]
    built = PlacementModel(Layout(component, dividers))
    Encoder(built.model, built, Reading.CAUTIOUS).forbid(requirement.tree)
    return built.solution() is not None


def _trials(others: PlacementProblem, terms: Sequence[Term]) -> Iterator[list[Component]]:
    """First with one nation's optional counters, which is often enough for a breach; then with all."""
    nations = [name for name in others.ruleset.nations if any(name in term.nations for term in terms)]
    if len(nations) > _FEW_NATIONS:
        first = frozenset(nations[:1])
        yield components_for(others, [replace(term, nations=term.nations & first) for term in terms])
    yield components_for(others, terms)


def can_break(others: PlacementProblem, requirements: Sequence[Requirement]) -> bool:
    """Whether some setup of `others`, which must have one, may miss any of the requirements."""
    return any(
        _can_miss(_counted(others, components, list(each.terms())), each)
        for components in _trials(others, [term for each in requirements for term in each.terms()])
        for each in requirements
    )


def _typical_spots(component: Component, dividers: Iterable[int], within: int) -> Iterator[int]:
    """One spot of each class that lies within a mask."""
    for mask in Layout(component, dividers).classes:
        if inside := mask & within:
            yield inside & -inside


def can_break_in_a_hex(others: PlacementProblem, rule: ForEachHex) -> bool:
    terms = list(rule.whole.terms())
    components = components_for(others, terms)
    whole = _counted(others, components, terms)

    def spots_of(term: Term) -> int:
        return reduce(or_, (spots for kind, spots in whole.allowed.items() if term.counts(*kind)), 0)

    exposed = rule.exposed(spots_of)
    suspects = map(rule.at, _typical_spots(whole, [exposed, rule.region.certain], exposed))
    return any(_can_miss(_counted(others, components, list(each.terms())), each) for each in suspects)


def _sharing_spots(
    others: PlacementProblem, components: Sequence[Component], load: Term
) -> Iterator[Component]:
    """Each component that the load counts, with those that might add to it on the same spots."""
    for each in components:
        if each.counts_in(load):
            spots = reduce(or_, each.allowed.values())
            yield _counted(others, components, [replace(load, region=Region(spots, spots))])


def can_overfill(others: PlacementProblem, capacity: Capacity) -> bool:
    """Whether some setup of `others` may put more in one spot than it holds."""
    board = others.ruleset.board
    limited = sum(spots for level, spots in capacity.levels.items() if level.low < UNBOUNDED)
    load = Term(capacity.nations, capacity.takes, Region(limited, limited))
    return any(
        _can_miss(component, capacity.requirement(next(board.spots_in(spot)), component.nations))
        for components in _trials(others, [load])
        for component in _sharing_spots(others, components, load)
        for spot in _typical_spots(component, capacity.levels.values(), limited)
    )
