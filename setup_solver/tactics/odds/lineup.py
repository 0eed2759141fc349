"""Which units attack from which hexes: a matching, in which a hex takes only so many units.

Sets of units that fit form a matroid, so taking the strongest first gives the most factors. And if some
hexes can each be given a unit, the strongest set can be arranged to hold them too (Mendelsohn and Dulmage).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeVar

from setup_solver.tactics.odds.situation import Mover

# A unit, and the hexes next to the target that it can reach.
Candidate = tuple[Mover, tuple[str, ...]]
Left = TypeVar("Left")
Right = TypeVar("Right")


def _seat(
    new: tuple[Left, Sequence[Right]],
    seated: dict[Right, list[tuple[Left, Sequence[Right]]]],
    capacity: int,
    tried: set[Right],
) -> bool:
    """Find the newcomer one of its options, moving others to make room."""
    for option in new[1]:
        if len(seated.setdefault(option, [])) < capacity:
            seated[option].append(new)
            return True
    for option in new[1]:
        if option not in tried:
            tried.add(option)
            for index, other in enumerate(seated[option]):
                if _seat(other, seated, capacity, tried):
                    seated[option][index] = new
                    return True
    return False


def fitting(candidates: Iterable[Candidate], per_hex: int) -> list[Candidate]:
    """Each candidate in turn, if there is still room for it."""
    seated: dict[str, list[tuple[Mover, Sequence[str]]]] = {}
    full: set[str] = set()
    chosen = []
    for each in candidates:
        if not full.issuperset(each[1]):
            tried: set[str] = set()
            if _seat(each, seated, per_hex, tried):
                chosen.append(each)
            else:
                full |= tried
    return chosen


def factors(chosen: Iterable[Candidate]) -> int:
    return sum(mover.unit.factor for mover, _ in chosen)


def _holders(chosen: Sequence[Candidate], hexes: Iterable[str]) -> dict[int, str]:
    """A different unit, by its index, for as many of the hexes as can have one; earlier hexes first."""
    seated: dict[int, list[tuple[str, Sequence[int]]]] = {}
    for name in hexes:
        _seat((name, [index for index, each in enumerate(chosen) if name in each[1]]), seated, 1, set())
    return {index: held[0][0] for index, held in seated.items() if held}


def widest_fronts(chosen: Sequence[Candidate]) -> Iterator[tuple[str, ...]]:
    """Each largest set of hexes from which these units can attack all at once."""
    hexes = tuple(dict.fromkeys(name for _, options in chosen for name in options))
    size = len(_holders(chosen, hexes))
    for front in combinations(hexes, size):
        if size == len(hexes) or len(_holders(chosen, front)) == size:
            yield front


def lined_up(chosen: Sequence[Candidate], per_hex: int, front: Iterable[str]) -> list[tuple[Mover, str]]:
    """A hex for each of some units that fit, with at least one unit in each hex of the front."""
    holders = _holders(chosen, front)
    seated: dict[str, list[tuple[Mover, Sequence[str]]]] = {
        name: [chosen[index]] for index, name in holders.items()
    }
    for index, each in enumerate(chosen):
        if index not in holders:
            _seat(each, seated, per_hex, set())
    return [(mover, name) for name, held in seated.items() for mover, _ in held]
