"""What a nation has to place."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from setup_solver.game.units import Unit

UnitCounts = Mapping[Unit, int]
# A nation's counters of one type and factor.
Kind = tuple[str, Unit]


class Quota(NamedTuple):
    """A garrison's claim on a force pool: so much in all, with each kind of counter at its weight."""

    weights: Mapping[Kind, int]
    amount: int


class PoolChoices(Protocol):
    """Kinds of counter whose numbers a player's choices decide together.

    The numbers are those At Start if `turn` is None, and otherwise all that have arrived by that turn.
    """

    def __hash__(self) -> int: ...

    @property
    def cites(self) -> tuple[str, ...]: ...

    def bounds(self, turn: int | None) -> Mapping[Kind, tuple[int, int]]:
        """The kinds concerned, each with numbers that no choice goes below or above."""

    def add_to(self, model: Any, turn: int | None) -> Mapping[Kind, Any]:
        """State the choices and their rules in a CP-SAT model. Returns each kind's number there."""

    def nearest(
        self, shown: Mapping[Kind, int], exact: Collection[Kind], turn: int | None
    ) -> dict[Kind, int]:
        """The numbers that best explain a sheet, which should have all of the `exact` kinds."""

    def left_for(self, quotas: Sequence[Quota]) -> list[tuple[int, int]]:
        """The least and most At Start for each quota, among the choices that leave the least shortage."""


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
    # Where the player has a say, the lists hold the usual pool, and these give the others.
    choices: tuple[PoolChoices, ...] = field(default=(), compare=False, repr=False)
    # For each turn in which production opened up: what it could add before then.
    producible_before: Mapping[int, UnitCounts] = field(default_factory=dict)
    # The most infantry factors that production adds in all, where its kinds of counter are alternatives.
    producible_factors: int | None = None
    # Where a claim or a scenario has settled some choices: the forces with all of them open.
    before_choosing: Forces | None = field(default=None, compare=False, repr=False)

    def knows_all(self, unit: Unit) -> bool:
        """Whether the lists hold every such unit that the nation has."""
        return self.complete and not any(unit.matches(selector) for selector in self.unlisted)

    def all_delayed(self) -> Counter[Unit]:
        return sum(map(Counter, self.delayed.values()), Counter[Unit]())

    def whole_pool(self) -> Counter[Unit]:
        return Counter(self.at_start) + Counter(self.allowable) + self.all_delayed()

    def at_hand(self, turn: int | None) -> UnitCounts:
        """The At Start units if `turn` is None, and otherwise those that have arrived."""
        return self.at_start if turn is None else self.arrived_by(turn)

    def arrived_by(self, turn: int) -> Counter[Unit]:
        """The part of the pool that can certainly be on the board at the end of a turn."""
        arrived = [units for due, units in self.delayed.items() if due is not None and due <= turn]
        return sum(map(Counter, arrived), Counter(self.at_start) + Counter(self.allowable))

    def possible_by(self, turn: int, produced: bool = True) -> Counter[Unit]:
        """Every unit that can have joined the pool by the end of a turn; by turn 0, those At Start."""
        if turn < 1:
            return Counter(self.at_start)
        opens = min((each for each in self.producible_before if each > turn), default=None)
        added = self.producible if opens is None else self.producible_before[opens]
        return (
            self.arrived_by(turn) + Counter(added if produced else {}) + Counter(self.delayed.get(None, {}))
        )

    def arrival_turns(self) -> set[int]:
        return {turn for turn in (*self.delayed, *self.producible_before) if turn is not None}
