"""Finds the entries of a sheet that one hex's or one counter's requirement concerns.

A sheet can break such a rule on every line, and reading it all for each would take time in its square.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Generic, TypeVar

from setup_solver.game.board import Board
from setup_solver.game.setup import Placement, Position
from setup_solver.game.units import Unit
from setup_solver.rules.allowances import ship_key
from setup_solver.rules.tally import Requirement

Entry = TypeVar("Entry", Placement, Position)


def _kind(unit: Unit) -> Unit | str:
    return ship_key(unit) if unit.name else unit.face_up


class SheetIndex(Generic[Entry]):
    def __init__(self, board: Board, entries: Iterable[Entry]) -> None:
        self._board = board
        self._entries: list[Entry] = list(entries)
        self._by_kind: dict[Unit | str, list[int]] = defaultdict(list)
        self._by_place: dict[str, list[int]] = defaultdict(list)
        for index, each in enumerate(self._entries):
            self._by_kind[_kind(each.unit)].append(index)
            self._by_place[each.place].append(index)
        places = map(board.places.__getitem__, self._by_place)
        self._wide = [place for place in places if place.is_wide]

    def concerning(self, requirement: Requirement) -> list[Entry]:
        """In the sheet's order, at least every entry that the requirement may count."""
        spots = reduce(or_, (term.region.possible for term in requirement.terms()), 0)
        if (tally := requirement.tally) and tally.unit:
            found = self._by_kind[_kind(tally.unit)]
        elif requirement.place and spots.bit_count() < len(self._entries):
            names = {spot.name for spot in self._board.spots_in(spots)}
            names.update(place.name for place in self._wide if (place.mask | place.reach) & spots)
            found = sorted(index for name in names for index in self._by_place.get(name, ()))
        else:
            return self._entries
        return [self._entries[index] for index in found]
