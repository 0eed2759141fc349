"""Finds the entries of a sheet that one hex's or one counter's tally concerns.

A sheet can break such a rule on every line, and reading it all for each would take time in its square.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from setup_solver.game.board import Board
from setup_solver.game.places import bits_of
from setup_solver.game.setup import Placement, Position
from setup_solver.game.units import Unit
from setup_solver.rules.ruleset import ship_key
from setup_solver.rules.tally import Tally

Entry = TypeVar("Entry", Placement, Position)


def _kind(unit: Unit) -> Unit | str:
    return ship_key(unit) if unit.name else unit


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
        self._wide = [place for place in places if place.kind in ("spread", "area")]

    def concerning(self, tally: Tally) -> list[Entry]:
        """In the sheet's order, at least every entry that the tally's terms may count."""
        if tally.unit:
            found = self._by_kind[_kind(tally.unit)]
        elif tally.rule.each == "hex" and tally.amount.term:
            spots = tally.amount.term.region.possible
            names = {self._board.spots[bit].name for bit in bits_of(spots)}
            names.update(place.name for place in self._wide if (place.mask | place.reach) & spots)
            found = sorted(index for name in names for index in self._by_place.get(name, ()))
        else:
            return self._entries
        return [self._entries[index] for index in found]
