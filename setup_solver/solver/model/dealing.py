"""Deals a class's counters out to its spots, within each spot's capacity."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from setup_solver.game.places import bits_of
from setup_solver.game.setup import Position
from setup_solver.solver.model.problem import Part
from setup_solver.solver.model.supply import Kind
from setup_solver.solver.model.variables import CellCounts, Layout


class Dealer:
    """What a part's counters need of each room, worked out once for many deals."""

    def __init__(self, part: Part) -> None:
        self.part, self.board = part, part.problem.ruleset.board
        self.needs = {
            kind: [(index, net) for index, room in enumerate(part.rooms) if (net := room.net(*kind))]
            for kind in part.allowed
        }
        self.capacity: Callable[[int, int], int] = cache(self._capacity)
        self.turn = {kind: turn for turn, kind in enumerate(sorted(part.allowed, key=self._precedence))}

    def _capacity(self, room: int, bit: int) -> int:
        return self.part.rooms[room].capacity(self.board.spots[bit])[self.part.problem.generous]

    def _precedence(self, kind: Kind) -> tuple[int, int, bool, int]:
        """What makes room goes first, then the bulky. Among ground units: armor, then the weakest."""
        nets = [net for _, net in self.needs[kind]] or [0]
        return min(0, *nets), -max(nets), kind[1].type != "armor", kind[1].factor

    def with_room(self, kind: Kind) -> int:
        """The spots open to the kind that can hold it without an airbase or a carrier."""
        mask = self.part.allowed[kind]
        for index, net in self.needs[kind]:
            mask &= sum(spots for level, spots in self.part.rooms[index].levels.items() if level.low >= net)
        return mask


class Deal:
    """Counters placed so far."""

    def __init__(self, table: Dealer) -> None:
        self.table = table
        self.placed: dict[tuple[Kind, int], int] = defaultdict(int)
        self._used: list[dict[int, int]] = [defaultdict(int) for _ in table.part.rooms]

    def room_for(self, kind: Kind, bit: int, wanted: int = 1) -> int:
        """How many of the wanted counters fit on the spot."""
        for room, net in self.table.needs[kind]:
            if net > 0:
                wanted = min(wanted, (self.table.capacity(room, bit) - self._used[room][bit]) // net)
        return max(wanted, 0)

    def is_occupied(self, kind: Kind, bit: int) -> bool:
        return any(self._used[room][bit] > 0 for room, _ in self.table.needs[kind])

    def put(self, kind: Kind, bit: int, count: int = 1) -> None:
        self.placed[kind, bit] += count
        for room, net in self.table.needs[kind]:
            self._used[room][bit] += net * count

    def put_spots_of_sheet(self) -> None:
        """Place the sheet's entries that name a single spot."""
        for each in self.table.part.sheet:
            place = self.table.board.places[each.place]
            if place.kind not in ("spread", "area"):
                self.put((each.nation, each.unit), place.bit, each.counters)

    def cell_counts(self, layout: Layout) -> dict[tuple[Kind, int], int]:
        counts: dict[tuple[Kind, int], int] = defaultdict(int)
        for (kind, bit), number in self.placed.items():
            if (index := layout.class_at(bit)) is not None:
                counts[kind, index] += number
        return counts

    def still_to_deal(self, layout: Layout, counts: CellCounts) -> Iterator[tuple[Kind, int, int]]:
        """Each kind, class mask and number that the counts hold beyond what is placed, in dealing order."""
        placed = self.cell_counts(layout)
        for kind, index in sorted(counts, key=lambda cell: self.table.turn[cell[0]]):
            yield kind, layout.classes[index], counts[kind, index] - placed[kind, index]

    def fill(self, kind: Kind, mask: int, count: int) -> None:
        """Place counters on the first spots that have room."""
        for bit in bits_of(mask):
            if count and (fitting := self.room_for(kind, bit, count)):
                self.put(kind, bit, fitting)
                count -= fitting
        assert count == 0, "a class holds what its spots do"

    def positions(self) -> dict[Position, int]:
        spots = self.table.board.spots
        return {
            Position(*kind, spots[bit].name): number for (kind, bit), number in self.placed.items() if number
        }


def deal_plainly(layout: Layout, counts: CellCounts) -> dict[Position, int]:
    """Any one way to stand a solution's counters on spots."""
    deal = Deal(Dealer(layout.part))
    deal.put_spots_of_sheet()
    for kind, mask, number in deal.still_to_deal(layout, counts):
        deal.fill(kind, mask, number)
    return deal.positions()
