"""What a nation has to place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from setup_solver.game.units import Unit

UnitCounts = Mapping[Unit, int]


@dataclass(frozen=True, slots=True)
class Forces:
    """A nation's force pool, in counters."""

    at_start: UnitCounts = field(default_factory=dict)
    allowable: UnitCounts = field(default_factory=dict)
    # By the turn of arrival; None where the turn is not given.
    delayed: Mapping[int | None, UnitCounts] = field(default_factory=dict)
    # False: the lists may lack anything, so a sheet is not compared with them.
    complete: bool = True
    # Unit selectors, such as "replacement", of which the nation may have more than the lists show.
    unlisted: tuple[str, ...] = ()
    # Units outside the pool that production may have added by the end of the turn.
    producible: UnitCounts = field(default_factory=dict)

    def knows_all(self, unit: Unit) -> bool:
        """Whether the lists hold every such unit that the nation has."""
        return self.complete and not any(unit.matches(selector) for selector in self.unlisted)

    def all_delayed(self) -> Counter[Unit]:
        return sum(map(Counter, self.delayed.values()), Counter[Unit]())

    def whole_pool(self) -> Counter[Unit]:
        return Counter(self.at_start) + Counter(self.allowable) + self.all_delayed()

    def arrived_by(self, turn: int) -> Counter[Unit]:
        """The part of the pool that can certainly be on the board at the end of a turn."""
        arrived = [units for due, units in self.delayed.items() if due is not None and due <= turn]
        return sum(map(Counter, arrived), Counter(self.at_start) + Counter(self.allowable))
