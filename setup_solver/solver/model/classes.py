"""Merges the spots that no rule tells apart into classes, each with the sum of their capacities.

A class's counts can always be dealt out to its spots: where that could fail, spots stay apart.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_

from setup_solver.game.places import bits_of
from setup_solver.rules.capacity import Capacity
from setup_solver.rules.reading import UNBOUNDED, Reading
from setup_solver.solver.model.components import Component


def _awkward_spots(component: Component) -> int:
    """Spots on the sheet that are overfull, or whose spare capacity is no plain number of counters."""
    places, awkward = component.problem.ruleset.board.places, 0
    for capacity in component.capacities:
        loads: dict[str, int] = defaultdict(int)
        for each in component.sheet:
            if places[each.place].kind != "spread" and (net := capacity.net(each.nation, each.unit)):
                loads[each.place] += net * each.counters
                awkward |= 1 << places[each.place].bit if net < 0 or net % capacity.parts else 0
        for name, load in loads.items():
            awkward |= 1 << places[name].bit if load > capacity.of_place(places[name]).low else 0
    return awkward


def _packs(component: Component, capacity: Capacity, mask: int) -> bool:
    """Whether any counters that fit the class's total capacity also fit its spots."""
    each = next(level.low for level, spots in capacity.levels.items() if spots & mask)
    if each >= UNBOUNDED:
        return True
    nets = {kind: capacity.net(*kind) for kind, allowed in component.allowed.items() if allowed & mask}
    sizes = {kind: net for kind, net in nets.items() if net > 0}
    if not sizes or (each == 0 and min(nets.values()) >= 0):
        return True
    if not capacity.rule.origin:
        return False
    if each % capacity.parts == 0 and all(size in (1, capacity.parts) for size in sizes.values()):
        return True
    demand = sum(size * component.problem.supplies[kind].most for kind, size in sizes.items())
    return demand <= max(each, mask.bit_count() * (each - max(sizes.values()) + 1))


def _dividers(component: Component) -> Iterator[int]:
    problem = component.problem
    yield from component.allowed.values()
    for term in component.terms():
        yield from problem.masks(term)
    for capacity in component.capacities:
        yield from capacity.levels.values()
    for each in component.sheet:
        if (place := problem.ruleset.board.places[each.place]).is_wide:
            yield problem.extent(place)


def classes_of(component: Component, dividers: Iterable[int] = (), apart: int = 0) -> list[int]:
    """The classes, as masks. None lies across one of the `dividers`, and the spots in `apart` stand alone."""
    whole = reduce(or_, component.allowed.values(), 0)
    cuts = dict.fromkeys(mask & whole for mask in (*_dividers(component), *dividers))
    apart = whole & reduce(
        or_, (cut for cut in cuts if cut.bit_count() == 1), apart | _awkward_spots(component)
    )
    rest = whole & ~apart
    classes = [rest] if rest else []
    for cut in dict.fromkeys(each & rest for each in cuts):
        if 0 != cut != rest:
            classes = [piece for mask in classes for piece in (mask & cut, mask & ~cut) if piece]
    # Merging too much only loosens the rules, which the generous reading may do.
    if component.problem.reading is Reading.CAUTIOUS:
        loose = [
            mask
            for mask in classes
            if not all(_packs(component, each, mask) for each in component.capacities)
        ]
        classes = [mask for mask in classes if mask not in loose]
        apart |= sum(loose)
    return classes + [1 << bit for bit in bits_of(apart)]
