"""Counters that others can carry. A carrier holds only those of its own nation."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache

from setup_solver.game.units import Unit, unit_types
from setup_solver.rules.quantities import Excess, Quantity, Sum, Term, Weigher, total
from setup_solver.rules.reading import NOTHING, Span


@cache
def is_carried(unit: Unit) -> bool:
    return any(unit.matches(each.carries) for each in unit_types().values() if each.carries)


@cache
def deck(unit: Unit) -> Span:
    """How many counters this one can carry."""
    return Span(unit.factor, unit.factor) if unit.info.carries else NOTHING


@cache
def _only(weigh: Weigher, carried: bool) -> Weigher:
    return cache(lambda unit: weigh(unit) if is_carried(unit) == carried else NOTHING)


def ashore(term: Term, fleets: Collection[str] | None = None) -> Quantity:
    """The term, less what each nation's carriers in its region can hold. A carried counter weighs 1.

    `fleets` are the only nations that can have carriers, or counters for them.
    """
    left_over = []
    for name in sorted(term.nations if fleets is None else term.nations.intersection(fleets)):
        own = frozenset([name])
        carried = Term(own, _only(term.weigh, True), term.region, term.strict)
        left_over.append(Excess((Sum(carried), Sum(Term(own, deck, term.region)))))
    return total(Sum(Term(term.nations, _only(term.weigh, False), term.region, term.strict)), *left_over)
