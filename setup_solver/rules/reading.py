"""Numbers and outcomes that a doubt leaves open, and the two ways to read them."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from operator import attrgetter
from typing import NamedTuple

# Stands for "no limit": far above any total that a sheet can reach, and small enough for the solver.
UNBOUNDED = 10**12


class Span(NamedTuple):
    """A number that is only known to lie between two others."""

    low: int
    high: int

    @property
    def is_vague(self) -> bool:
        return self.low != self.high


class Outcome(NamedTuple):
    """Whether a rule is met however the doubts fall, and whether in some way that they can."""

    certainly: bool
    possibly: bool


NOTHING = Span(0, 0)
# Picks one end of a span.
End = Callable[[Span], int]
LOW: End = attrgetter("low")
HIGH: End = attrgetter("high")


def other_end(end: End) -> End:
    return HIGH if end is LOW else LOW


class Reading(Enum):
    """How doubts fall. The cautious reading finds setups; only the generous one proves that there is none."""

    CAUTIOUS = "against the player"
    GENEROUS = "in the player's favor"

    @property
    def credit(self) -> End:
        """Reads a number of which more helps: a garrison, a maximum, a capacity."""
        return HIGH if self is Reading.GENEROUS else LOW

    @property
    def charge(self) -> End:
        """Reads a number of which more hurts: a minimum, or a count that is held to a maximum."""
        return LOW if self is Reading.GENEROUS else HIGH

    def accepts(self, outcome: Outcome) -> bool:
        return outcome.possibly if self is Reading.GENEROUS else outcome.certainly

    def enforces(self, breach: str) -> bool:
        """Whether a setup must meet a rule whose breach is of this kind."""
        return breach == "violation" or (breach == "undecided" and self is Reading.CAUTIOUS)
