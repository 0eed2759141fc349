"""A far smaller component in which to look for a repair of one move, which is often enough."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from setup_solver.game.forces import Kind
from setup_solver.rules.tally import Requirement
from setup_solver.solver.model.components import Component
from setup_solver.solver.model.supply import Supply


def _bystanders(component: Component, broken: Sequence[Requirement]) -> dict[Kind, int]:
    """The kinds that cannot mend a broken rule by themselves, each with the spots where it stands."""
    problem, places, nations = (
        component.problem,
        component.problem.ruleset.board.places,
        set(component.nations),
    )
    terms = [term for each in broken for term in each.terms() if term.nations & nations]
    wanted = [term for each in broken for term in each.helpful_terms() if term.nations & nations]
    held = {
        kind: 0
        for kind, spots in component.allowed.items()
        if not any(term.region.possible & spots and term.counts(*kind) for term in wanted)
    }
    for nation, unit, name, *_ in component.sheet:
        if any(term.weight(nation, unit, places[name]).high for term in terms):
            held.pop((nation, unit), None)
        elif (nation, unit) in held:
            held[nation, unit] |= problem.extent(places[name])
    return held


def _with_pool_as_shown(component: Component, broken: Sequence[Requirement]) -> Component:
    """If some choices give the counters on the sheet, a move needs no others."""
    chosen = {kind for pool in component.pools for kind in pool.bounds}
    faulty = (term for each in broken if each.tally and each.tally.unit for term in each.terms())
    if not chosen or any(term.counts(*kind) for term in faulty for kind in chosen):
        return component
    shown = Counter[Kind]()
    for each in component.sheet:
        shown[each.nation, each.unit] += each.counters
    settled = (kind for kind in component.allowed if (kind[0], kind[1].face_up) in chosen)
    supplies = {**component.problem.supplies, **{kind: Supply(shown[kind], shown[kind]) for kind in settled}}
    return replace(component, problem=replace(component.problem, supplies=supplies), pools=[])


def narrowed_to_one_move(component: Component, broken: Sequence[Requirement]) -> Component:
    """Any repair of it is one of the whole; the component itself, if there is little to leave out."""
    narrowed, held = _with_pool_as_shown(component, broken), _bystanders(component, broken)
    if len(held) <= len(component.allowed) // 2:
        return narrowed
    return replace(
        narrowed, allowed={kind: spots & held.get(kind, -1) for kind, spots in component.allowed.items()}
    )
