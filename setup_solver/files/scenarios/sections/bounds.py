"""Gives a rule a new minimum, maximum or radius."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from setup_solver.game.rule import Clause, Limit, Near, Rule

BOUND_WORDS = {"min": "minimum", "max": "maximum", "within": "radius"}
Demand = TypeVar("Demand", Rule, Clause)


def has_bound(rule: Rule, key: str) -> bool:
    return any(_zones(rule)) if key == "within" else getattr(rule, key) is not None


def with_bound(rule: Rule, key: str, number: int) -> Rule:
    """The widest of several zones gets the new radius, and the others move by as much."""
    if key == "within":
        return _widened(rule, number - max(zone.within for zone in _zones(rule)))
    return replace(rule, min=Limit(number)) if key == "min" else replace(rule, max=Limit(number))


def _zones(demand: Rule | Clause) -> Iterator[Near]:
    yield from demand.selection.near
    for branch in (*demand.any_of, *demand.all_of):
        yield from _zones(branch)


def _widened(demand: Demand, hexes: int) -> Demand:
    zones = tuple(replace(zone, within=max(0, zone.within + hexes)) for zone in demand.selection.near)
    return replace(
        demand,
        selection=replace(demand.selection, near=zones),
        any_of=tuple(_widened(each, hexes) for each in demand.any_of),
        all_of=tuple(_widened(each, hexes) for each in demand.all_of),
    )
