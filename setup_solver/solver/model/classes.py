"""Merges the spots that no rule tells apart into classes, each with the sum of their capacities.

A class's counts can always be dealt out to its spots: where that could fail, spots stay apart.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_

from setup_solver.game.places import bits_of
from setup_solver.rules.capacity import Room
from setup_solver.rules.tally import UNBOUNDED
from setup_solver.solver.model.problem import Part


def _awkward_spots(part: Part) -> int:
    """Spots on the sheet that are overfull, or whose spare room is no plain number of counters."""
    places, awkward = part.problem.ruleset.board.places, 0
    for room in part.rooms:
        loads: dict[str, int] = defaultdict(int)
        for each in part.sheet:
            if places[each.place].kind != "spread" and (net := room.net(each.nation, each.unit)):
                loads[each.place] += net * each.counters
                awkward |= 1 << places[each.place].bit if net < 0 or net % room.parts else 0
        for name, load in loads.items():
            awkward |= 1 << places[name].bit if load > room.capacity(places[name]).low else 0
    return awkward


def _packs(part: Part, room: Room, mask: int) -> bool:
    """Whether any counters that fit the class's total capacity also fit its spots."""
    each = next(level.low for level, spots in room.levels.items() if spots & mask)
    if each >= UNBOUNDED:
        return True
    if not room.rule.origin:
        return False
    sizes = {
        kind: net for kind, allowed in part.allowed.items() if allowed & mask and (net := room.net(*kind)) > 0
    }
    if each == 0 or all(size in (1, room.parts) for size in sizes.values()):
        return True
    demand = sum(size * part.problem.supplies[kind].most for kind, size in sizes.items())
    return demand <= max(each, mask.bit_count() * (each - max(sizes.values()) + 1))


def _dividers(part: Part) -> Iterator[int]:
    problem = part.problem
    yield from part.allowed.values()
    for tally in (*part.tallies, *part.wishes):
        for term in tally.terms():
            yield from problem.masks(term)
    for room in part.rooms:
        yield from room.levels.values()
    for each in part.sheet:
        place = problem.ruleset.board.places[each.place]
        if place.kind in ("spread", "area"):
            yield problem.extent(place)


def classes_of(part: Part, dividers: Iterable[int] = (), apart: int = 0) -> list[int]:
    """The classes, as masks.

    No class lies across one of the `dividers`, and the spots in `apart` stand alone.
    """
    whole = reduce(or_, part.allowed.values(), 0)
    apart = whole & (apart | _awkward_spots(part))
    classes = [whole & ~apart] if whole & ~apart else []
    for divider in dict.fromkeys(mask & whole for mask in (*_dividers(part), *dividers)):
        if 0 != divider != whole:
            classes = [piece for mask in classes for piece in (mask & divider, mask & ~divider) if piece]
    # Merging too much only loosens the rules, which the generous reading may do.
    if not part.problem.generous:
        loose = [mask for mask in classes if not all(_packs(part, room, mask) for room in part.rooms)]
        classes = [mask for mask in classes if mask not in loose]
        apart |= sum(loose)
    return classes + [1 << bit for bit in bits_of(apart)]
