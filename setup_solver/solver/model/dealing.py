"""Deals a class's counters out to its spots, within each spot's capacity."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from setup_solver.game.forces import Kind
from setup_solver.game.places import bits_of
from setup_solver.game.setup import Position
from setup_solver.rules.capacity import Loads
from setup_solver.solver.model.components import Component
from setup_solver.solver.model.layout import CellCounts, Layout


class Dealer:
    """What a component's counters need of each capacity, worked out once for many deals."""

    def __init__(self, component: Component) -> None:
        self.component, self.board = component, component.problem.ruleset.board
        # For each capacity that a kind bears on: its index, the amount, and the fleet.
        self.needs = {
            kind: [
                (index, net, capacity.fleet(*kind))
                for index, capacity in enumerate(component.capacities)
                if (net := capacity.net(*kind))
            ]
            for kind in component.allowed
        }
        self.capacity: Callable[[int, int], int] = cache(self._capacity)
        self.turn = {kind: turn for turn, kind in enumerate(sorted(component.allowed, key=self._precedence))}

    def _capacity(self, index: int, bit: int) -> int:
        limit = self.component.capacities[index].of_place(self.board.spots[bit])
        return self.component.problem.reading.credit(limit)

    def _precedence(self, kind: Kind) -> tuple[int, int, bool, int]:
        """What adds capacity goes first, then the bulky, what has a zone of control, and the weakest."""
        nets = [net for _, net, _ in self.needs[kind]] or [0]
        return min(0, *nets), -max(nets), not kind[1].info.zoc, kind[1].factor

    def with_capacity(self, kind: Kind) -> int:
        """The spots open to the kind that can hold it without another counter's help."""
        mask = self.component.allowed[kind]
        for index, net, _ in self.needs[kind]:
            levels = self.component.capacities[index].levels
            mask &= sum(spots for level, spots in levels.items() if level.low >= net)
        return mask


class Deal:
    """Counters placed so far."""

    def __init__(self, dealer: Dealer) -> None:
        self.dealer = dealer
        self.placed: dict[tuple[Kind, int], int] = defaultdict(int)
        self._loads = [Loads() for _ in dealer.component.capacities]

    def fitting(self, kind: Kind, bit: int, wanted: int = 1) -> int:
        """How many of the wanted counters fit on the spot."""
        for index, net, fleet in self.dealer.needs[kind]:
            if net > 0:
                wanted = min(
                    wanted, self._loads[index].spare(bit, fleet, self.dealer.capacity(index, bit)) // net
                )
        return wanted

    def is_occupied(self, kind: Kind, bit: int) -> bool:
        return any(self._loads[index].used.get(bit, 0) > 0 for index, _, _ in self.dealer.needs[kind])

    def is_overfull(self, kind: Kind, bit: int) -> bool:
        limits = (index for index, net, _ in self.dealer.needs[kind] if net > 0)
        return any(self._loads[index].used.get(bit, 0) > self.dealer.capacity(index, bit) for index in limits)

    def has_deck_for(self, kind: Kind, bit: int) -> bool:
        return any(
            net > 0 and self._loads[index].free_deck(bit, fleet)
            for index, net, fleet in self.dealer.needs[kind]
        )

    def put(self, kind: Kind, bit: int, count: int = 1) -> None:
        self.placed[kind, bit] += count
        for index, net, fleet in self.dealer.needs[kind]:
            self._loads[index].add(bit, fleet, net * count)

    def put_spots_of_sheet(self) -> None:
        """Place the sheet's entries that name a single spot."""
        for each in self.dealer.component.sheet:
            place = self.dealer.board.places[each.place]
            if not place.is_wide:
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
        for kind, index in sorted(counts, key=lambda cell: self.dealer.turn[cell[0]]):
            yield kind, layout.classes[index], counts[kind, index] - placed[kind, index]

    def fill(self, kind: Kind, mask: int, count: int) -> None:
        """Place counters on the first spots that hold them, and on their own carriers before any base."""
        for bit in bits_of(mask) if any(fleet for _, _, fleet in self.dealer.needs[kind]) else ():
            while count and self.has_deck_for(kind, bit) and self.fitting(kind, bit):
                self.put(kind, bit)
                count -= 1
        for bit in bits_of(mask):
            if count and (fitting := self.fitting(kind, bit, count)):
                self.put(kind, bit, fitting)
                count -= fitting
        assert count == 0, "a class holds what its spots do"

    def positions(self) -> dict[Position, int]:
        spots = self.dealer.board.spots
        return {
            Position(*kind, spots[bit].name): number for (kind, bit), number in self.placed.items() if number
        }


def deal_plainly(layout: Layout, counts: CellCounts) -> dict[Position, int]:
    """Any one way to stand a solution's counters on spots."""
    deal = Deal(Dealer(layout.component))
    deal.put_spots_of_sheet()
    for kind, mask, number in deal.still_to_deal(layout, counts):
        deal.fill(kind, mask, number)
    return deal.positions()
