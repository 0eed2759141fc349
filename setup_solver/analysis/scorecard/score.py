"""One figure of a scorecard."""

from __future__ import annotations

from dataclasses import dataclass

PROVEN, MODELLED, UNKNOWN = "proven", "modelled", "unknown"
FIRST_TURN, SURPRISE, FORCES, ECONOMY, POLITICS, ARRIVALS = TOPICS = (
    "first turn",
    "surprise",
    "forces",
    "economy",
    "politics",
    "arrivals",
)
AXIS, ALLIES, RUSSIA = SIDES = ("Axis", "Allies", "Russia")
ALLIES_AND_RUSSIA = "Allies and Russia"
_OWNERS = {AXIS: "the Axis's", ALLIES: "the Allies'"}


def opponent(side: str) -> str:
    return ALLIES_AND_RUSSIA if side == AXIS else AXIS


def owner_words(name: str) -> str:
    """`Germany's`, `the Allies'`."""
    return _OWNERS.get(name, f"{name}'s")


@dataclass(frozen=True, slots=True)
class Score:
    """A figure, and whom it favors. Its `key` names it in a sweep, a comparison and goal seeking."""

    topic: str
    subject: str
    name: str
    # None if it is unknown.
    value: float | None
    # How a sentence names it: `Germany's BRP level`.
    words: str
    # The sides that gain if it rises and if it falls; empty where it is only information.
    more_favors: str = ""
    less_favors: str = ""
    modelled: bool = False
    # The value as a player reads it, where that is not the plain number.
    shown: str = ""
    # The nations that a total leaves out, and whether that makes it a mere floor.
    without: tuple[str, ...] = ()
    partial: bool = False
    # What a reader must know to trust it, or why it is unknown.
    note: str = ""

    @property
    def key(self) -> str:
        return f"{self.subject}: {self.name}"

    @property
    def basis(self) -> str:
        """proven, modelled or unknown."""
        return UNKNOWN if self.value is None or self.partial else MODELLED if self.modelled else PROVEN

    @property
    def text(self) -> str:
        if self.value is None or (self.partial and not self.value):
            return UNKNOWN
        return self.shown or f"{self.value:g}{'+' * self.partial}"
