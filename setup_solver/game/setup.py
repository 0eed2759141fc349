"""A deployment: which counters stand where."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from setup_solver.game.units import Unit


class Position(NamedTuple):
    """A nation's counter of one kind in one place; the thing that a setup counts."""

    nation: str
    unit: Unit
    place: str


class Placement(NamedTuple):
    """An entry of a sheet. `place` is the board's name for it, and `counters` counts a cruiser once."""

    nation: str
    unit: Unit
    place: str
    counters: int
    line: int | None = None

    @property
    def position(self) -> Position:
        return Position(self.nation, self.unit, self.place)


@dataclass(frozen=True, slots=True)
class Setup:
    """The placements of a sheet, in its order."""

    placements: tuple[Placement, ...] = ()
    # Nations that have a heading. One without placements is still on the sheet, and is checked.
    headings: tuple[str, ...] = ()
    source: str = ""

    @classmethod
    def from_counts(cls, counts: Mapping[Position, int], headings: tuple[str, ...] = ()) -> Setup:
        return cls(
            tuple(Placement(*position, count) for position, count in counts.items() if count), headings
        )

    @property
    def nations(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.headings, *(each.nation for each in self.placements))))

    def counts(self) -> Counter[Position]:
        totals: Counter[Position] = Counter()
        for each in self.placements:
            totals[each.position] += each.counters
        return totals

    def units_of(self, nation: str) -> Counter[Unit]:
        totals: Counter[Unit] = Counter()
        for each in self.placements:
            if each.nation == nation:
                totals[each.unit] += each.counters
        return totals
